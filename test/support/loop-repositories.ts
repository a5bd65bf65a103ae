import { chance } from "./chance.ts";

const NAMES = ["zed", "amy", "Bo", "cat", "a-b", "é", "10", "9", "no", "x y"];
const json = JSON.stringify;

/** Ways to hold the users: the variable's type, its value, the items to loop over, and an item's name. */
const HOLDERS = [
  { type: "list(string)" },
  { type: "any" },
  { type: "set(string)", isSet: true },
  { type: "set(number)", isSet: true, pool: [443, 80, 9, 10, 8080, 1.5] },
  { type: "list(number)", pool: [443, 80, 9, 10, 8080] },
  { type: "any", pool: [443, "80", 9, true], text: ["b"], items: "toset(var.users)", isSet: true },
  {
    type: "map(number)",
    value: (users) => json(Object.fromEntries(users.map((user) => [user, 1]))),
    items: "keys(var.users)",
  },
  ...["set", "list"].map((kind) => ({
    type: `${kind}(object({ name = string, age = number }))`,
    value: (users) => json(users.map((name) => ({ name, age: (name.charCodeAt(0) * 7) % 31 }))),
    name: ".name",
    isSet: kind === "set",
  })),
  {
    type: "string",
    pool: ["010", "no", "1.50", "amy", "on", "0x1F"],
    text: ["zed"],
    value: (users) => json(users.map((user) => `- ${user}\n`).join("")),
    items: "yamldecode(var.users)",
  },
  { type: "list(string)", items: "[for user in var.users : title(user)]" },
  { type: "list(string)", items: "concat(var.users, [terraform.workspace])" },
];

/** Each gives its repetition and the code of the server and the user. */
const SHAPES = [
  () => ["count = length(local.pairs)", "local.pairs[count.index].server", "local.pairs[count.index].user"],
  () => ["count = length(local.pairs)", 'element(local.pairs, count.index)["server"]', "local.pairs[count.index].user"],
  () => ["count = local.size", "local.pairs[count.index].server", "local.pairs[count.index].user"],
  () => ["count = local.on ? local.size : 0", "local.pairs[count.index].server", "local.pairs[count.index].user"],
  () => ["count = local.on ? length(local.names) : 0", "local.servers[0]", "local.names[count.index]"],
  ({ name }) => [
    "count = length(local.product)",
    "local.product[count.index][0]",
    `local.product[count.index][1]${name}`,
  ],
  () => ["for_each = { for i, pair in local.pairs : i => pair }", "each.value.server", "each.value.user"],
  () => [
    "count = length(local.servers) * length(local.names)",
    "local.servers[floor(count.index / length(local.names))]",
    "element(local.names, count.index)",
  ],
  () => [
    "count = length(local.servers) * length(local.names)",
    "element(local.servers, count.index)",
    "local.names[floor(count.index / length(local.servers))]",
  ],
  () => [
    "count = length(local.servers) * length(local.names)",
    "element(local.servers, count.index)",
    "element(local.names, count.index)",
  ],
  () => [
    "for_each = merge([for s in local.servers : { for u in local.names : u => { server = s, user = u } }]...)",
    "each.value.server",
    "each.value.user",
  ],
];

const INPUTS = [
  (server, user) => `"\${${server}}:\${${user}}"`,
  (server, user) => `"\${${server}}-\${${user}}"`,
  (server, user) => `{ server = ${server}, user = ${user} }`,
  (server, user) => `[${server}, ${user}]`,
  (server, user) => `upper(join(":", [${server}, ${user}]))`,
  (server, user) => `[terraform_data.server[${server}].id, ${user}]`,
  (server, user) => `sha1("\${${server}}:\${${user}}")`,
];

const SOURCES =
  "default default tfvars auto named two-named flag override caller caller callers ignored-caller roots roots".split(
    " ",
  );

/**
 * One repository. `files(users)` is its text. Each of `roots` is applied, with the values that the engine would take
 * from value files and flags. `edited` are the users after a hand edit that follows the apply.
 */
function repository({ pick, odds, shuffled }) {
  const holder = { pool: NAMES, value: json, items: "var.users", name: "", ...pick(HOLDERS) };
  // Numbers and bools share a type only beside a string.
  const draw = () => shuffled([...shuffled(holder.pool).slice(0, pick([1, 2, 2, 3, 3, 4])), ...(holder.text ?? [])]);
  const [users, decoy] = [draw(), draw()];
  const second = odds(0.5) ? users : draw();
  const servers = shuffled(["north", "east", "eu-west"]).slice(0, pick([2, 2, 3]));
  const [repetition, server, user] = pick(SHAPES)(holder);
  const [source, withState, isSensitive, isModule] = [
    pick(SOURCES),
    odds(0.85),
    odds(0.08) && repetition.startsWith("count"),
    odds(0.15),
  ];
  const edited = odds(0.4) && source !== "roots" ? pick([shuffled(users), draw()]) : undefined;
  const input = pick(INPUTS)(server, user);
  const address = isModule ? "module.subject" : "terraform_data.subject";
  const isCounted = repetition.startsWith("count");
  const hasOutput = !edited && odds(0.4);
  // Two named value files stand for two states, which one folder keeps only through a backend.
  const hasBackend = odds(0.4) || source === "two-named";
  const declaration = (fallback) =>
    `variable "users" {\ntype = ${holder.type}\n${fallback ? `default = ${holder.value(fallback)}\n` : ""}${isSensitive ? "sensitive = true\n" : ""}}\n`;
  const loop = `
locals {
servers = ${json(servers)}
on = true
size = length(local.pairs)
names = [for item in ${holder.items} : item${holder.name}]
pairs = flatten([for s in local.servers : [for u in ${holder.items} : { server = s, user = u${holder.name} }]])
product = ${holder.isSet ? "tolist" : ""}(setproduct(local.servers, ${holder.items}))
}

resource "terraform_data" "server" {
for_each = toset(local.servers)
}

${isModule ? 'module "subject" {\nsource = "./one"' : 'resource "terraform_data" "subject" {'}
${repetition}
${isModule ? "value" : "triggers_replace"} = ${input}
}

${odds(0.25) ? `moved {\nfrom = ${address.replace("subject", "older")}\nto = ${address}\n}\n` : ""}
output "all" {
value = ${hasOutput ? `${isCounted ? address : `values(${address})`}[*].triggers_replace` : '["none"]'}
sensitive = ${isSensitive}
}
`;
  const one =
    'variable "value" {}\nresource "terraform_data" "it" {\ntriggers_replace = var.value\n}\noutput "triggers_replace" {\nvalue = var.value\n}\n';
  const module = (folder, fallback) => ({
    [`${folder}main.tf`]: declaration(fallback) + loop,
    ...(isModule && { [`${folder}one/main.tf`]: one }),
  });
  const call = (name, path, given) =>
    `module "${name}" {\nsource = "${path}"\nusers = ${holder.value(given)}\n}\nresource "terraform_data" "${name}" {\ntriggers_replace = module.${name}.all[0]\n}\n`;
  const values = (given) => `users = ${holder.value(given)}\n`;
  const layouts = {
    default: (now) => module("", now),
    tfvars: (now) => ({ ...module("", decoy), "terraform.tfvars": values(now) }),
    auto: (now) => ({ ...module(""), "terraform.tfvars": values(decoy), "a.auto.tfvars": values(now) }),
    named: (now) => ({ ...module("", decoy), "env/prod.tfvars": values(now) }),
    "two-named": (now) => ({ ...module(""), "prod.tfvars": values(now), "dev.tfvars": values(second) }),
    flag: () => module(""),
    override: (now) => ({
      ...module("", decoy),
      "override.tf": `variable "users" {\ndefault = ${holder.value(now)}\n}\n`,
      ".gitignore": "override.tf\n",
    }),
    caller: (now) => ({ ...module("m/", decoy), "main.tf": call("a", "./m", now) }),
    callers: (now) => ({ ...module("m/", decoy), "main.tf": call("a", "./m", now) + call("b", "./m", second) }),
    "ignored-caller": (now) => ({
      ...module("m/", decoy),
      "live/main.tf": call("a", "../m", now),
      ".gitignore": "live\n",
    }),
    roots: (now) => ({
      ...module("m/"),
      "prod/main.tf": call("a", "../m", now),
      "dev/main.tf": call("a", "../m", second),
    }),
  };
  const folder = { "ignored-caller": "live", roots: "prod" }[source] ?? ".";
  const takesValues = /^(tfvars|auto|named|two-named|flag)$/.test(source);
  const rootFolders = hasBackend ? [folder, ...(source === "roots" ? ["dev"] : [])] : [];
  const kept = Object.fromEntries(
    rootFolders.map((at) => [`${at}/backend.tf`, 'terraform {\nbackend "local" {}\n}\n']),
  );
  const git = odds(0.7) ? { ".git/HEAD": "" } : {};
  return {
    users,
    edited,
    withState,
    hasBackend,
    paths: source.startsWith("caller") && odds(0.5) ? ["m"] : ["."],
    files: (now) => ({ ...layouts[source](now), ...kept, ...git }),
    roots: (now) => [
      { folder, values: takesValues ? values(now) : "" },
      ...(source === "roots" ? [{ folder: "dev", values: "" }] : []),
      ...(source === "two-named" ? [{ folder, values: values(second) }] : []),
    ],
  };
}

export function loopRepositories(seed, count) {
  const dice = chance(seed);
  return Array.from({ length: count }, () => repository(dice));
}
