// Random edits of a repository, and code that gives them more to reach. They know the syntax, and nothing of the prediction.

import { posix } from "node:path";
import { parseFile } from "../../source/hcl/syntax/file.ts";
import { allArguments } from "../../source/hcl/syntax/tree.ts";
import { findAll } from "../../source/hcl/syntax/walk.ts";

const FACTS = { team: "blue", zones: ["a", "b"], sizes: { s: 1, l: 2 }, on: true };
const OUTPUTS = {
  team: { value: FACTS.team, type: "string" },
  zones: { value: FACTS.zones, type: ["list", "string"] },
  sizes: { value: FACTS.sizes, type: ["map", "number"] },
  on: { value: FACTS.on, type: "bool" },
};
/** What a data source reads. The engine knows it during the plan, and the prediction never does. */
const FACTS_STATE = JSON.stringify({
  version: 4,
  terraform_version: "1.5.0",
  serial: 1,
  lineage: "x",
  outputs: OUTPUTS,
});

const lookUp = (name, more = "") => `data "terraform_remote_state" "${name}" {
  backend = "local"
  config  = { path = "\${path.module}/data/facts.json" }${more}
}
`;

const READER = `variable "label" {
  default = "reader-1"
}

${lookUp("facts")}
resource "terraform_data" "table" {
  input            = var.label
  triggers_replace = data.terraform_remote_state.facts.outputs.team
}

output "id" {
  value = try(terraform_data.table.id, null)
}
`;

const SOURCES = [
  "terraform_data.database.id",
  "terraform_data.network.id",
  "terraform_data.network.output",
  "terraform_data.network.input",
  "terraform_data.subnet[0].id",
  'terraform_data.member["ann"].id',
  "local.facts.team",
  "local.stage",
  "var.size",
  "local.prefix",
  '"plain-1"',
];

function valueFrom(random) {
  const [one, other] = [random.pick(SOURCES), random.pick(SOURCES)];
  return random.pick([
    one,
    one,
    `"app-1-\${${one}}"`,
    `[${one}, "item-1", ${other}]`,
    `{ first = ${one}, size = 3, second = ${other} }`,
    `jsonencode({ Resource = ${one}, Action = ["get-1", "put-2"] })`,
    `merge(var.tags, { Name = ${one}, Cost = "cost-1" })`,
    `templatefile("\${path.module}/data/boot.tftpl", { name = ${one}, port = 8080 })`,
    `local.enabled ? ${one} : "off-1"`,
    `join("/", [${one}, "tail-1"])`,
    `lookup({ one = ${one} }, "one", ${other})`,
    `upper(${one})`,
    "terraform_data.subnet[*].id",
    '[for name in local.names : "${name}-1"]',
  ]);
}

/** References of every kind between the blocks of the root module at `root`. */
export function wiringFiles(random, root) {
  const user = (name) => {
    const extras = [
      random.odds(0.4) && `  triggers_replace = ${valueFrom(random)}`,
      random.odds(0.25) &&
        `  lifecycle {\n    ${random.pick([
          "ignore_changes = [input]",
          "create_before_destroy = true",
          "replace_triggered_by = [terraform_data.network]",
          "replace_triggered_by = [terraform_data.network.id]",
          "replace_triggered_by = [terraform_data.subnet[0].input]",
          "replace_triggered_by = [terraform_data.member]",
        ])}\n  }`,
    ];
    return `resource "terraform_data" "${name}" {\n${[`  input = ${valueFrom(random)}`, ...extras.filter(Boolean)].join("\n")}\n}\n`;
  };
  const waits = random.pick(["terraform_data.network", "terraform_data.member", "module.service"]);
  const code = `locals {
  facts   = data.terraform_remote_state.shared.outputs
  prefix  = "corp-1-\${local.stage}"
  names   = ["ann", "bo", "cy"]
  ranges  = ["10.0.1.0/24", "10.0.2.0/24", "10.0.3.0/24"]
  enabled = true
}

${lookUp("shared")}
${lookUp("late", `\n  ${random.pick([`depends_on = [${waits}]`, "defaults = { net = terraform_data.network.input }"])}`)}
resource "terraform_data" "network" {
  input            = "net-1"
  triggers_replace = "10.0.0.0/16"
}

resource "terraform_data" "subnet" {
  count            = length(local.ranges)
  input            = "\${local.prefix}-\${count.index}"
  triggers_replace = [terraform_data.network.id, local.ranges[count.index]]
}

resource "terraform_data" "member" {
  for_each = toset(local.names)
  input    = { name = each.key, level = 1 }
}

resource "terraform_data" "zone" {
  for_each = toset(local.facts.zones)
  input    = "zone-1-\${each.key}"
}

resource "terraform_data" "alarm" {
  count = local.enabled ? 1 : 0
  input = data.terraform_remote_state.late.outputs.team
}

resource "terraform_data" "upload" {
  for_each = fileset("\${path.module}/data/site", "*.html")
  input    = filemd5("\${path.module}/data/site/\${each.key}")
}

module "reader" {
  source = "${posix.relative(root, "modules/reader").replace(/^(?!\.)/, "./")}"
  label  = ${random.pick(SOURCES)}${random.odds(0.6) ? `\n  depends_on = [${random.pick([waits, "terraform_data.subnet"])}]` : ""}
}

resource "terraform_data" "client" {
  input = module.reader.id
}

${["first", "second", "third", "fourth"].map(user).join("\n")}`;
  return {
    "modules/reader/main.tf": READER,
    "modules/reader/data/facts.json": FACTS_STATE,
    [`${root}/wiring.tf`]: code,
    [`${root}/data/facts.json`]: FACTS_STATE,
    [`${root}/data/boot.tftpl`]: "#!/bin/sh\nstart-1 ${name} ${port}\n",
    [`${root}/data/site/index.html`]: "page-1\n",
  };
}

const put = (text, { start, end }, replacement) => text.slice(0, start) + replacement + text.slice(end);
const slice = (text, { start, end }) => text.slice(start, end);
const STRUCTURAL =
  /^(source|backend|config|type|path|config_path|remote_state|generate|ignore_changes|depends_on|replace_triggered_by)$/;
const nodesOf = (text, kind) =>
  allArguments(parseFile(text))
    .filter(({ name }) => !STRUCTURAL.test(name))
    .flatMap(({ value }) => findAll(value, (node) => node.kind === kind));
const blocksOf = (text, pattern) => parseFile(text).blocks.filter(({ type }) => pattern.test(type));
const addressOf = ({ type, labels }) => (type === "module" ? `module.${labels[0]}` : labels.join("."));
const isRepeated = (block) => block.arguments.some(({ name }) => /^(count|for_each)$/.test(name));
const inBlock = (text, { end }, line) => put(text, { start: end - 1, end: end - 1 }, `  ${line}\n`);
const moved = (from, to) => `\nmoved {\n  from = ${from}\n  to   = ${to}\n}\n`;

/** Each takes the text of one file of code or values. Undefined means that it finds nothing to edit there. */
const TEXT_EDITS = {
  item(text, random) {
    const tuple = random.pick(nodesOf(text, "tuple").filter(({ items }) => items.length > 0));
    const items = tuple?.items.map((item) => slice(text, item));
    const edited =
      items &&
      random.pick([
        items.slice(1),
        items.slice(0, -1),
        items.toReversed(),
        ['"new-1"', ...items],
        [...items, '"new-2"'],
      ]);
    return edited && put(text, tuple, `[${edited.join(", ")}]`);
  },
  entry(text, random) {
    const entry = random.pick(nodesOf(text, "object").flatMap(({ entries }) => entries));
    if (!entry) return undefined;
    const whole = { start: entry.key.start, end: entry.value.end + (text[entry.value.end] === "," ? 1 : 0) };
    const copy = `extra = ${slice(text, entry.value)}, ${slice(text, whole)}`;
    return put(text, whole, random.pick(["", copy]));
  },
  flip: (text) => (/\btrue\b/.test(text) ? text.replace(/\btrue\b/, "false") : undefined),
  reference(text, random) {
    const used = random.pick(SOURCES.filter((one) => text.includes(one) && text.includes("local.facts")));
    const at = used && text.lastIndexOf(used);
    return used && put(text, { start: at, end: at + used.length }, random.pick(SOURCES));
  },
  extract(text, random, name) {
    const argument = random.pick(blocksOf(text, /^resource$/).flatMap((block) => block.arguments));
    const code = argument && slice(text, argument.value);
    if (!code || /\b(each|count)\./.test(code) || argument.name === "depends_on") return undefined;
    return `${put(text, argument.value, `local.${name}`)}\nlocals {\n  ${name} = ${code}\n}\n`;
  },
  dropArgument(text, random) {
    const body = parseFile(text);
    const argument = random.pick([
      ...body.arguments,
      ...blocksOf(text, /^(resource|module)$/).flatMap((block) => block.arguments),
    ]);
    return argument && argument.name !== "source" ? put(text, argument, "") : undefined;
  },
  addArgument(text, random) {
    const block = random.pick(blocksOf(text, /^resource$/));
    const name = ["triggers_replace", "input"].find((one) => !block?.arguments.some((own) => own.name === one));
    return block && name && inBlock(text, block, `${name} = "added-1"`);
  },
  lifecycle(text, random) {
    const block = random.pick(blocksOf(text, /^resource$/).filter(({ blocks }) => blocks.length === 0));
    const setting = random.pick([
      "ignore_changes = all",
      "ignore_changes = [triggers_replace]",
      "prevent_destroy = true",
    ]);
    return block && inBlock(text, block, `lifecycle {\n    ${setting}\n  }`);
  },
  repeat(text, random) {
    const block = random.pick(blocksOf(text, /^(resource|module)$/).filter((one) => !isRepeated(one)));
    return (
      block && inBlock(text, block, random.pick(["count = 1", "count = 2", "count = 0", 'for_each = toset(["a"])']))
    );
  },
  remove(text, random) {
    const block = random.pick(blocksOf(text, /^(resource|module)$/));
    const kept = block && `\nremoved {\n  from = ${addressOf(block)}\n  lifecycle {\n    destroy = false\n  }\n}\n`;
    return block && put(text, block, "") + random.pick(["", "", kept]);
  },
  copy(text, random, name) {
    const block = random.pick(blocksOf(text, /^(resource|module)$/));
    if (!block) return undefined;
    const copy =
      slice(text, { start: block.start, end: block.lastLabel.start }) +
      `"${name}"` +
      text.slice(block.lastLabel.end, block.end).replace(/^"/, "");
    return `${text}\n${copy.replace(`""${name}"`, `"${name}"`)}\n`;
  },
  rekey(text, random) {
    if (!text.includes("length(local.ranges)")) return undefined;
    const keys = [1, 2, 3].map((third) => `"10.0.${third}.0/24"`);
    const order = random.pick([keys, keys, keys.toReversed(), keys.slice(0, 2), []]);
    const edited = text
      .replace(/count( +)= length\(local\.ranges\)/, "for_each = toset(local.ranges)")
      .replace("${count.index}", "${index(local.ranges, each.key)}")
      .replace("local.ranges[count.index]", "each.key")
      .replaceAll("subnet[0]", `subnet[${keys[0]}]`)
      .replaceAll("terraform_data.subnet[*]", "values(terraform_data.subnet)[*]");
    return (
      edited + order.map((key, at) => moved(`terraform_data.subnet[${at}]`, `terraform_data.subnet[${key}]`)).join("")
    );
  },
};

function literal(text, random) {
  const found = [...text.matchAll(/(?<![\w.[/])\d+(?![\w.\]/])|(?<=[a-z]-)\d+(?![\w-]*\.|-\d)|(?<=10\.)0(?=\.0\.0)/g)];
  const { index, 0: digits } = random.pick(found) ?? {};
  const number = Number(digits) + (Number(digits) > 0 && random.odds(0.4) ? -1 : 1);
  return digits && put(text, { start: index, end: index + digits.length }, String(number));
}

/** A new name for a block, also in the other files of its folder. */
function rename(files, path, random, name) {
  const block = random.pick(blocksOf(files[path], /^(resource|module)$/));
  if (!block) return undefined;
  const [from, to] = [addressOf(block), addressOf(block).replace(/[^.]+$/, name)];
  const header = slice(files[path], { start: block.start, end: block.open }).replace(/"[^"]+" *$/, `"${name}" `);
  const own = { ...files, [path]: put(files[path], { start: block.start, end: block.open }, header) };
  const beside = Object.keys(files).filter((one) => one.endsWith(".tf") && posix.dirname(one) === posix.dirname(path));
  const edited = Object.fromEntries(beside.map((one) => [one, own[one].replace(new RegExp(`\\b${from}\\b`, "g"), to)]));
  return { ...edited, [path]: edited[path] + (random.odds(0.6) ? moved(from, to) : "") };
}

function oneEdit(files, random, name) {
  const paths = Object.keys(files).filter(
    (path) =>
      files[path] !== undefined &&
      /\.(tf|tfvars|hcl|json|yaml|tftpl|html)$/.test(path) &&
      !/facts\.json|backend|atlantis|tf-wizard|root\.hcl/.test(path),
  );
  const wiring = paths.filter((path) => path.endsWith("wiring.tf"));
  const path = random.pick(random.odds(0.4) ? wiring : paths);
  const kind = random.pick([
    "literal",
    "literal",
    "literal",
    "literal",
    "item",
    "rename",
    "file",
    ...Object.keys(TEXT_EDITS),
  ]);
  if (kind === "file") {
    const site = `${posix.dirname(random.pick(wiring))}/data/site`;
    return {
      kind,
      edits: random.pick([{ [`${site}/${name}.html`]: "page-2\n" }, { [`${site}/index.html`]: undefined }]),
    };
  }
  if (kind !== "literal" && !/\.(tf|tfvars|hcl)$/.test(path)) return undefined;
  if (kind === "rename") return path.endsWith(".tf") ? { kind, edits: rename(files, path, random, name) } : undefined;
  const text = (TEXT_EDITS[kind] ?? literal)(files[path], random, name);
  return text && text !== files[path] ? { kind, edits: { [path]: text } } : undefined;
}

/** One to three edits. `edits` has the new text by path, and undefined for a file that goes. Some break the code. */
export function randomEdit(files, random) {
  const [edits, kinds] = [{}, []];
  for (const wanted = random.pick([1, 1, 2, 3]); kinds.length < wanted; ) {
    const made = oneEdit({ ...files, ...edits }, random, `made_${kinds.length}`);
    if (made?.edits && kinds.push(made.kind)) Object.assign(edits, made.edits);
  }
  return { edits, kinds };
}
