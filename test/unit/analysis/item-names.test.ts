import { describe, expect, test } from "vitest";
import { fix } from "../../support/analysis.ts";
import { block, call, resource, variable } from "../../support/blocks.ts";

// Nothing was applied from a root module that has no backend and no state.
const ROOT = block('provider "aws"');
const locals = (...lines) => block("locals", ...lines);
const COUNT = "count = length(local.items)";
const ITEM = "local.items[count.index]";
/** Two items, in which every field has a value of its own. */
const objects = (...fields) =>
  locals(
    `items = [${["one", "two"].map((item) => `{ ${fields.map((field) => `${field} = "v-${field}-${item}"`)} }`)}]`,
  );
const texts = (name = "items") => locals(`${name} = ["v-one", "v-two"]`);
const thing = (...lines) => resource("a_thing.a", COUNT, ...lines);

/** The key that is written, or the answers that are offered, or why nothing is. */
async function outcome(code, answers) {
  const files = typeof code === "string" ? { "main.tf": ROOT + code } : { ...code, "main.tf": ROOT + code["main.tf"] };
  const { changes, left } = await fix(files, answers);
  const [{ reason, unanswered } = {}] = left;
  if (changes.length > 0) return /for_each += (?:.* : (.*) => |(toset))/.exec(changes[0].after).findLast(Boolean);
  expect(JSON.stringify([reason, unanswered])).not.toContain("v-");
  return unanswered ? unanswered.choices.map(({ value }) => value) : reason;
}

const SECRET = expect.stringMatching(/looks like a secret/);
const SETTING = expect.stringMatching(/a setting that can change/);

describe("a counted list", () => {
  test.each([
    ["a user name", objects("username", "password") + thing(`input = ${ITEM}`), "item.username"],
    ["a name beside a size", objects("size", "name") + thing(`input = ${ITEM}`), "item.name"],
    ["what the object is called", objects("name", "handle") + thing(`name = ${ITEM}.handle`), "item.handle"],
    [
      "a name of two parts",
      objects("app", "env", "size") + thing(`name = "@{${ITEM}.app}-@{${ITEM}.env}-@{${ITEM}.size}"`),
      '"${item.app}/${item.env}"',
    ],
    ["a tag's key", objects("key", "value") + thing(`input = ${ITEM}`), "item.key"],
    ["a name that selects a secret", objects("name") + thing(`password = var.all[${ITEM}.name]`), "item.name"],
    [
      "a name beside its password",
      objects("name", "word") + thing(`name = ${ITEM}.name`, `secret_string = "@{${ITEM}.name}:@{${ITEM}.word}"`),
      "item.name",
    ],
    [
      "the keys of a map",
      locals("all = { a = 1, b = 2 }") + thing(`name = ${ITEM}`).replaceAll("local.items", "keys(local.all)"),
      "toset",
    ],
    ["plain names", texts() + thing(`user = ${ITEM}`), "toset"],
    ["the names of secrets", texts("secrets") + thing(`name = ${ITEM}`).replaceAll("items", "secrets"), "toset"],
  ])("is keyed by %s", async (_, code, key) => expect(await outcome(code)).toBe(key));

  const inModule = (...lines) => ({
    "main.tf": objects("owner", "word") + call("m", COUNT, `given = ${ITEM}.word`),
    "m/main.tf": lines.join(""),
  });
  test.each([
    ["a size", objects("owner", "disk_size", "instance_type", "description") + thing(`input = ${ITEM}`)],
    [
      "a switch",
      locals('items = [{ owner = "a", on = true }, { owner = "b", on = false }]') + thing(`input = ${ITEM}`),
    ],
    ["what only sets a size", objects("owner", "word") + thing(`instance_type = ${ITEM}.word`)],
    ["a secret by its name", objects("owner", "apiToken", "pin", "ssh_key") + thing(`input = ${ITEM}`)],
    [
      "a secret by its form",
      locals(
        `items = [${["a", "b"].map((one) => `{ owner = "${one}", link = "db://u:${one}@h", pay = "sk_test_example000${one}", how = "x --token ${one}" }`)}]`,
      ) + thing(`input = ${ITEM}`),
    ],
    [
      "a name that is sensitive already",
      objects("owner", "name").replace(/"v-name-\w+"/g, "sensitive($&)") + thing(`input = ${ITEM}`),
    ],
    [
      "a secret of a list that is worked out",
      objects("owner", "name") +
        thing(`input = sensitive(${ITEM}.name)`).replaceAll("local.items", "concat(local.items, [])"),
    ],
    ["a name in sensitive()", objects("owner", "name") + thing(`input = sensitive(upper(${ITEM}.name))`)],
    [
      "a secret of another block",
      objects("owner", "word") +
        thing(`input = ${ITEM}.owner`) +
        locals("all = [for one in local.items : sensitive(one.word)]"),
    ],
    ["a secret argument", objects("owner", "word") + thing(`input = { password = lookup(${ITEM}, "word") }`)],
    [
      "what the provider hides",
      objects("owner", "word") +
        resource("aws_glue_connection.a", COUNT, `connection_properties = { A = ${ITEM}.word }`),
    ],
    [
      "a sensitive output",
      objects("owner", "word") +
        thing(`input = ${ITEM}`) +
        block('output "o"', "sensitive = true", "value = local.items[*].word"),
    ],
    ["a sensitive variable of a module", inModule(variable("given", "sensitive = true"))],
    ["what a module hides", inModule(variable("given"), resource("a_thing.b", "input = sensitive(var.given)"))],
    [
      "a password under another name",
      objects("owner", "password").replace("items", "given") +
        locals('items = [for one in local.given : { owner = one.owner, name = "x-@{one.password}" }]') +
        thing(`input = ${ITEM}`),
    ],
  ])("asks, and does not offer %s", async (_, code) => expect(await outcome(code)).toEqual(["owner"]));

  test("takes the answer, and only one that was offered", async () => {
    const code = objects("owner", "team", "password") + thing(`input = ${ITEM}`);
    expect(await outcome(code)).toEqual(["owner", "team", "owner,team"]);
    expect(await outcome(code, { key_field: "owner,team" })).toBe('"${item.owner}/${item.team}"');
    expect(await outcome(code, { key_field: "password" })).toMatch(/Nothing plainly names/);
  });

  test("asks whether a text is a name", async () => {
    expect(await outcome(texts() + thing(`motto = ${ITEM}`))).toEqual(["item"]);
  });

  const over = (name, ...lines) => texts(name) + thing(...lines).replaceAll("items", name);
  test.each([
    ["passwords", over("passwords", `input = ${ITEM}`), SECRET],
    ["hidden texts", over("words", `name = ${ITEM}`, `input = sensitive(${ITEM})`), SECRET],
    [
      "texts that another block hides",
      over("words", `name = ${ITEM}`) + locals("all = [for w in local.words : sensitive(w)]"),
      SECRET,
    ],
    ["hidden objects", objects("owner") + thing(`input = sensitive(${ITEM})`), SECRET],
    [
      "a sensitive list",
      locals('items = sensitive(["a", "b"])') + thing(`name = ${ITEM}`),
      expect.stringMatching(/Terraform refuses/),
    ],
    [
      "a sensitive switch",
      texts() + thing(`name = ${ITEM}`).replace(COUNT, "count = sensitive(true) ? length(local.items) : 0"),
      expect.stringMatching(/Terraform refuses/),
    ],
    ["sizes", over("sizes", `input = ${ITEM}`), SETTING],
    ["machine types", over("machines", `instance_type = ${ITEM}`), SETTING],
    [
      "two lists",
      texts() + texts("more") + thing(`name = ${ITEM}`, "b = local.more[count.index]"),
      expect.stringMatching(/also picks from/),
    ],
    ["a position", texts() + thing(`name = ${ITEM}`, "b = count.index"), expect.stringMatching(/as a number/)],
    [
      "a count that may be another number",
      texts() + thing(`name = ${ITEM}`).replace(COUNT, "count = true ? length(local.items) : 1"),
      expect.stringMatching(/not simply the length/),
    ],
  ])("of %s is left", async (_, code, reason) => expect(await outcome(code)).toEqual(reason));
});

describe("combinations", () => {
  const LISTS = locals(
    'servers = ["a", "b"]',
    'words = ["v-one", "v-two"]',
    'passwords = ["v-three", "v-four"]',
    'sizes = ["s", "m"]',
  );
  const nested = (member) =>
    objects("name", "size", "password", "team").replace("items", "users") +
    locals(`items = flatten([for s in local.servers : [for i, u in local.users : { server = s, ${member} }]])`);
  const over = (list, ...lines) => LISTS + list + thing(`input = ${ITEM}`, ...lines);
  const arithmetic = (name) =>
    LISTS +
    resource(
      "a_thing.a",
      `count = length(local.servers) * length(local.${name})`,
      `a = local.servers[floor(count.index / length(local.${name}))]`,
      `b = local.${name}[count.index % length(local.${name})]`,
    );
  const NO_NAMES = expect.stringMatching(/No names in its items/);
  const each = (list, ...lines) => resource("a_thing.a", `for_each = ${list}`, ...lines);

  test.each([
    ["one name for each loop", over(nested("big = u.size, who = u.name")), '"${item.server}/${item.who}"'],
    [
      "objects made from a product",
      over(locals("items = [for p in setproduct(local.servers, local.words) : { a = p[0], b = p[1] }]")),
      '"${item.a}/${item.b}"',
    ],
    ["a loop with no name", over(nested("team = u.team")), ["server,team"]],
    ["a position for a name", over(nested("at = i")), ["server,at"]],
    ["a name that differs by chance", over(nested('name = "@{s}@{u.team}"')), ["name", "server,name"]],
    ["a loop with only a password", over(nested("x = u.password")), NO_NAMES],
    ["a product with passwords", over(locals("items = setproduct(local.servers, local.passwords)")), NO_NAMES],
    [
      "a product whose part is hidden",
      over(locals("items = setproduct(local.servers, local.words)"), `b = sensitive(${ITEM}[1])`),
      NO_NAMES,
    ],
    [
      "a loop over sizes",
      over(locals("items = flatten([for s in local.servers : [for z in local.sizes : { server = s, z = z }]])")),
      ["server,z"],
    ],
    ["a product with sizes", over(locals("items = setproduct(local.servers, local.sizes)")), ["0,1"]],
    [
      "pairs that repeat, beside an id that is not known yet",
      over(
        resource("a_zone.z") +
          locals('items = flatten([for s in ["a", "a"] : [for w in ["b"] : { s = s, w = w, zone = a_zone.z.id }]])'),
      ),
      expect.stringMatching(/have the same names/),
    ],
    [
      "passwords whose values are not in the code",
      over(
        variable("given") +
          locals("items = flatten([for s in local.servers : [for p in var.given : { server = s, password = p }]])"),
      ),
      SECRET,
    ],
    ["for_each over unseen passwords", variable("passwords", "type = list(string)") + each("var.passwords"), SECRET],
    ["arithmetic over passwords", arithmetic("passwords"), SECRET],
    ["arithmetic over sizes", arithmetic("sizes"), SETTING],
    ["for_each over passwords", LISTS + each("local.passwords"), SECRET],
    ["for_each over objects", objects("username", "password") + each("local.items"), "item.username"],
    ["for_each over objects with no name", objects("owner", "size") + each("local.items"), ["owner"]],
    [
      "an inner list of secrets",
      locals('all = { a = { words = ["v-one"], token = "v-one" } }') +
        each("local.all", 'input = "x@{each.value.words}"'),
      SECRET,
    ],
    [
      "an inner list of sizes",
      locals('all = { a = { sizes = ["s"] } }') + each("local.all", 'input = "x@{each.value.sizes}"'),
      expect.stringMatching(/do not look like names/),
    ],
    [
      "keys that a secret would keep apart",
      LISTS +
        locals("all = [for w in local.words : sensitive(w)]") +
        each("merge([for w in local.words : { for s in local.servers : s => w }]...)"),
      SECRET,
    ],
  ])("%s", async (_, code, expected) => expect(await outcome(code)).toEqual(expected));
});
