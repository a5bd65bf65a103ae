// Seeded refactors of terraform_data. Each gives the code before and after, and the items that really leave.

function randomFrom(seed) {
  let state = Math.imul(seed + 1, 2654435761);
  return (below) => {
    state = (Math.imul(state, 1664525) + 1013904223) | 0;
    return (state >>> 8) % below;
  };
}

const WORDS = ["ana", "bo", "cy", "di", "ed", "flo", "gus", "é ü", 'q"t', "a.b[0]", "$${x}", "b\\c"];
const text = (word) => `"${word.replace(/["\\]/g, "\\$&")}"`;
const list = (words) => `[${words.map(text).join(", ")}]`;
const data = (name, ...lines) =>
  `resource "terraform_data" "${name}" {\n${lines.map((line) => `  ${line}\n`).join("")}}\n`;
const call = (name, source, ...lines) =>
  `module "${name}" {\n  source = "./${source}"\n${lines.map((line) => `  ${line}\n`).join("")}}\n`;
const local = (name, words) => `locals {\n  ${name} = ${list(words)}\n}\n`;

/** A resource, and one that holds its id. */
const linked = (first, second, value) =>
  data(first, `triggers_replace = ${value}`) + data(second, `triggers_replace = "of-\${terraform_data.${first}.id}"`);
const counted = (name, over, argument) => data(name, `count = length(${over})`, `${argument} = ${over}[count.index]`);
const inStep = (name, leader, over) =>
  data(name, `count = length(${over})`, `triggers_replace = terraform_data.${leader}[count.index].id`);
const NAMED_MODULE = `variable "name" {}\n${linked("main", "extra", "var.name")}`;

function edited(words, random) {
  const at = random(words.length - 1);
  const [first, ...rest] = words;
  return [
    { now: words.toSpliced(at, 1), gone: [words[at]] },
    { now: words.toSpliced(at, 0, `${first}-new`), gone: [] },
    { now: [...rest, first], gone: [] },
  ][random(3)];
}

export const REFACTORS = {
  rename: (n, [word]) => ({
    before: linked(`${n}a`, `${n}b`, text(word)),
    after: linked(`${n}c`, `${n}d`, text(word)),
  }),
  "rename of a repeated block": (n, words) => {
    const block = (name) => data(name, `for_each = toset(${list(words)})`, "input = each.key");
    return { before: block(`${n}a`), after: block(`${n}b`) };
  },
  "rename after an earlier one": (n, [word]) => {
    const earlier = `moved {\n  from = terraform_data.${n}a\n  to   = terraform_data.${n}b\n}\n`;
    const block = (name) => data(name, `input = ${text(word)}`);
    return { before: block(`${n}b`) + earlier, after: block(`${n}c`) + earlier };
  },
  "two blocks become one with count": (n, [first, second]) => ({
    before: data(`${n}a`, `input = ${text(first)}`) + data(`${n}b`, `input = ${text(second)}`),
    after: local(n, [first, second]) + counted(`${n}a`, `local.${n}`, "input"),
  }),
  "into a module": (n, [word]) => ({
    before: linked(`${n}a`, `${n}b`, text(word)),
    after: call(n, "named", `name = ${text(word)}`),
  }),
  "out of a module": (n, [word]) => ({
    before: call(n, "named", `name = ${text(word)}`),
    after: linked(`${n}a`, `${n}b`, text(word)),
  }),
  "rename of a module call": (n, words) => {
    const code = (name) => call(name, "named", `for_each = toset(${list(words)})`, "name = each.key");
    return { before: code(`${n}a`), after: code(`${n}b`) };
  },
  "a module gets for_each": (n, words) => ({
    before: local(n, words) + call(n, "named", `count = length(local.${n})`, `name = local.${n}[count.index]`),
    after: local(n, words) + call(n, "named", `for_each = toset(local.${n})`, "name = each.key"),
  }),
  "count to for_each": (n, words) => ({
    before:
      local(n, words) + counted(`${n}a`, `local.${n}`, "triggers_replace") + inStep(`${n}b`, `${n}a`, `local.${n}`),
    after:
      local(n, words) +
      data(`${n}a`, `for_each = toset(local.${n})`, "triggers_replace = each.key") +
      data(`${n}b`, `for_each = terraform_data.${n}a`, "triggers_replace = each.value.id"),
  }),
  shift: (n, words, random) => {
    const { now, gone } = edited(words, random);
    const argument = ["input", "triggers_replace"][random(2)];
    const code = `${counted(n, `local.${n}`, argument)}output "${n}" {\n  value = terraform_data.${n}[*].${argument}\n}\n`;
    return { before: local(n, words) + code, after: local(n, now) + code, gone };
  },
  "shift with a block in step": (n, words, random) => {
    const { now, gone } = edited(words, random);
    const code = counted(`${n}a`, `local.${n}`, "triggers_replace") + inStep(`${n}b`, `${n}a`, `local.${n}`);
    return { before: local(n, words) + code, after: local(n, now) + code, gone, dependents: gone.length };
  },
  "shift of names that the state shows only in part": (n, words, random) => {
    const { now, gone } = edited(words, random);
    const list = `local.${n}`;
    const code = data(n, `count = length(${list})`, `triggers_replace = trimspace(${list}[count.index])`);
    const use = `output "${n}" {\n  value = terraform_data.${n}[0].triggers_replace\n}\n`;
    return { before: local(n, words) + code + use, after: local(n, now) + code + use, gone };
  },
  "shift under a switch, after a rename": (n, words, random) => {
    const { now, gone } = edited(words, random);
    const code = (name) =>
      `locals {\n  ${n}_size = length(local.${n})\n}\n` +
      data(name, `count = local.${n} != null ? local.${n}_size : 0`, `triggers_replace = local.${n}[count.index]`);
    const moved = `moved {\n  from = terraform_data.${n}a\n  to   = terraform_data.${n}b\n}\n`;
    return { before: local(n, words) + code(`${n}a`), after: local(n, now) + code(`${n}b`) + moved, gone };
  },
  "shift of a module": (n, words, random) => {
    const { now, gone } = edited(words, random);
    const code = call(n, "named", `count = length(local.${n})`, `name = local.${n}[count.index]`);
    return { before: local(n, words) + code, after: local(n, now) + code, gone, dependents: gone.length };
  },
  "shift inside a module": (n, words, random) => {
    const { now, gone } = edited(words, random);
    const items = (names) => `items = [${names.map((name) => `{ name = ${text(name)}, size = 1 }`).join(", ")}]`;
    const code = data("item", "count = length(var.items)", "triggers_replace = var.items[count.index].name");
    const files = { [`${n}/main.tf`]: `variable "items" {}\n${code}` };
    return { before: call(n, n, items(words)), after: call(n, n, items(now)), gone, files };
  },
};

/** One configuration that holds every refactor once, so that one engine command judges them all. */
export function seededRefactors(seed) {
  const random = randomFrom(seed);
  const cases = Object.values(REFACTORS).map((make, index) => {
    const pool = [...WORDS];
    const words = Array.from({ length: 3 + random(3) }, () => `${pool.splice(random(pool.length), 1)}-${index}`);
    return make(`r${index}`, words, random);
  });
  const files = Object.assign({ "named/main.tf": NAMED_MODULE }, ...cases.map((one) => one.files));
  return {
    before: { ...files, "main.tf": cases.map(({ before }) => before).join("\n") },
    after: { "main.tf": cases.map(({ after }) => after).join("\n") },
    gone: cases.flatMap(({ gone = [] }) => gone.map((word) => word.replace("$$", "$"))),
    dependents: cases.reduce((sum, { dependents = 0 }) => sum + dependents, 0),
  };
}
