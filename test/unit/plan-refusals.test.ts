import { readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { block, call, resource, variable } from "../support/blocks.ts";
import { projectRoot } from "../support/folders.ts";
import { movesIn, shift, withPlan } from "../support/plan-moves.ts";
import { change, created, deleted, replaced } from "../support/plans.ts";

const named = (name) => ({ name });
const rename = (from = "a_user.old", to = "a_user.new") => [deleted(from, named("ann")), created(to, named("ann"))];
const moved = (from, to) => block("moved", `from = ${from}`, `to = ${to}`);
const CODE = resource("a_user.new", "name = var.name") + variable("name");
const GOOD = withPlan(CODE, rename());
const PLAN = GOOD["plan.json"];
const secretVariable = (value) => ({
  variables: { hidden: { value } },
  root_module: { variables: { hidden: { sensitive: true } } },
});

test("the plan that the others are made from is written", () => {
  expect(movesIn(GOOD).moved).toEqual(["a_user.old > a_user.new"]);
});

test.each([
  ["PK\u0003\u0004", /is a saved plan.*plan\.json \| tf-wizard fix --plan -`/],
  ["\n", /is empty\. .*`terraform show -json tfplan \| tf-wizard fix --plan -`/],
  ['{"@level":"info"}\n', /output of `plan -json`/],
  [readFileSync(join(projectRoot, "test/fixtures/plans/rename/plan.txt"), "utf8"), /is plan text/],
  [PLAN.slice(0, 90), /is cut off/],
  [`${PLAN}\n${PLAN.slice(0, 90)}`, /is cut off/],
  [PLAN + PLAN, /is not JSON/],
  ['{"format_version":"1.0","values":{}}', /is a state/],
  ['{"format_version":"1.2","planned_values":{}}', /is not a plan/],
  [withPlan(CODE, rename(), { errored: true })["plan.json"], /stopped at an error/],
])("input %# is refused", (input, message) => {
  expect(() => movesIn({ ...GOOD, "plan.json": input })).toThrow(message);
});

describe("a plan of other code is refused", () => {
  const counted = (count) => resource("a_user.new", `count = ${count}`) + block("locals", "size = 1");
  const COUNTED = withPlan(counted("local.size"), rename("a_user.old", "a_user.new[0]"));
  const CALLED = withPlan({ "main.tf": call("m"), "m/main.tf": CODE }, rename("a_user.old", "module.m.a_user.new"));
  const DEFAULT = withPlan(CODE, rename(), { root_module: { variables: { name: { default: "ann" } } } });
  test.each([
    [/no configuration in/, { "plan.json": PLAN }],
    [/Not all of the code/, { ...GOOD, "broken.tf": "resource {{" }],
    [/the code has `a_user.more`/, { ...GOOD, "more.tf": resource("a_user.more") }],
    [/the plan has `a_user.new`/, { ...GOOD, "main.tf": variable("name") }],
    [/`name` of `a_user.new` is different/, { ...GOOD, "main.tf": CODE.replace("var.name", '"bo"') }],
    [/`count` of `a_user.new` is different/, { ...COUNTED, "main.tf": counted("1") }],
    [/has other instances/, { ...COUNTED, "main.tf": counted("local.size").replace("size = 1", "size = 2") }],
    [/`name` of `module.m.a_user.new`/, { ...CALLED, "m/main.tf": CODE.replace("var.name", '"bo"') }],
    [
      /default of `var.name`/,
      { ...DEFAULT, "main.tf": CODE.replace(variable("name"), variable("name", 'default = "bo"')) },
    ],
    [/older than the code/, { ...GOOD, "moved.tf": moved("a_user.old", "a_user.new") }],
  ])("%s", (message, files) => expect(() => movesIn(files)).toThrow(message));
});

function expectLeft(files, message) {
  const { changes, reasons, doubtful } = movesIn(files);
  expect([changes, doubtful]).toEqual([[], []]);
  expect(reasons).toMatch(message);
}

test("instances are moved one by one where the engine would refuse the whole block", () => {
  const code = resource("a_user.new", "count = 1") + moved("a_user.gone", "a_user.new");
  expect(movesIn(withPlan(code, rename("a_user.old[0]", "a_user.new[0]"))).moved).toEqual([
    "a_user.old[0] > a_user.new[0]",
  ]);
});

describe("a rename is left", () => {
  const keyed = resource("a_user.new", "for_each = var.keys");
  test.each([
    [/already names the old address/, withPlan(CODE + moved("a_user.old", "a_user.typo"), rename())],
    [/block at \S+ already names the new/, withPlan(CODE + moved("a_user.new", "a_user.later"), rename())],
    [/already names the new address/, withPlan(CODE + moved("a_user.typo", "a_user.new"), rename())],
    [
      /old block is still in the code/,
      withPlan(CODE + resource("a_user.old", "for_each = var.keys"), [
        ...rename(),
        created('a_user.old["x"]', { size: 1 }),
      ]),
    ],
    [/other objects under the new name/, withPlan(CODE, [...rename(), deleted("a_user.new[1]", named("bo"))])],
    [
      /a key holds a sensitive value/,
      withPlan(keyed, rename("a_user.old", 'a_user.new["hunter2"]'), secretVariable("hunter2")),
    ],
    [
      /No move is offered, because a key/,
      withPlan(
        keyed,
        [deleted("a_user.old", { size: 1 }), created('a_user.new["hunter2"]', { size: 1 })],
        secretVariable("hunter2"),
      ),
    ],
    [/cannot tell which is which/, withPlan(CODE, [...rename(), deleted("a_user.twin", named("ann"))])],
    [
      /cannot be read. Run `terraform init`/,
      withPlan(resource("a_user.new", "team = module.far.id") + block('module "far"', 'source = "a/b/c"'), [
        deleted("a_user.old", { name: "ann", team: "t" }),
        created("a_user.new", named("ann"), { after_unknown: { id: true, team: true } }),
      ]),
    ],
  ])("%s", (message, files) => expectLeft(files, message));
});

const LIST = block("locals", 'users = ["bo", "cy"]');
const COUNT = "count = length(local.users)";
const NAME = "name = local.users[count.index]";
const user = (...lines) => resource("a_user.a", COUNT, NAME, ...lines);
const SHIFT = shift("a_user.a", named);

describe("a shift is left", () => {
  const three = block("locals", 'users = ["bo", "cy", "di"]');
  const step = (index, from, to) => replaced(`a_user.a[${index}]`, named(from), named(to), ["name"]);
  const inModule = {
    "main.tf": LIST + call("m", COUNT),
    "m/main.tf": resource("a_user.a") + resource("a_user.b"),
  };
  const swap = [0, 1].map((at) => replaced(`module.m[${at}].a_user.b`, named(`n${at}`), named(`n${1 - at}`), []));
  test.each([
    [
      /two of its items have the same values/,
      withPlan(three + user(), [
        step(0, "ann", "bo"),
        step(1, "bo", "cy"),
        step(2, "cy", "ann"),
        deleted("a_user.a[3]", named("cy")),
      ]),
    ],
    [
      /one item left the list while another is new/,
      withPlan(three + resource("a_user.a", "count = 3", NAME), [
        step(0, "ann", "bo"),
        step(1, "bo", "cy"),
        step(2, "cy", "di"),
      ]),
    ],
    [
      /`rank` would still change/,
      withPlan(
        LIST + user("rank = count.index"),
        SHIFT.map((one, rank) => ({
          ...one,
          change: {
            ...one.change,
            before: { ...one.change.before, rank },
            after: one.change.after && { ...one.change.after, rank },
          },
        })),
      ),
    ],
    [/do not all move in the same way/, withPlan(inModule, [...shift("module.m[].a_user.a", named), ...swap])],
  ])("%s", (message, files) => expectLeft(files, message));
});

describe("a block that is counted in step", () => {
  const code = LIST + user() + resource("a_desk.a", COUNT, "user = a_user.a[count.index].id", "floor = var.floor");
  const desks = (userAt, floorAt) =>
    ["delete,create", "delete,create", "delete"].map((actions, at) =>
      change(
        `a_desk.a[${at}]`,
        actions,
        { user: userAt(at), floor: floorAt(at) },
        { floor: floorAt(at) },
        { after_unknown: { user: true } },
      ),
    );
  const own = (at) => `id-of-a_user.a[${at}]`;
  const movedDesks = (changes) => movesIn(withPlan(code, changes)).moved.filter((move) => move.startsWith("a_desk"));

  test("moves with the other one", () => expect(movedDesks([...SHIFT, ...desks(own, () => 1)])).toHaveLength(3));

  test.each([
    [
      "its old objects belong to others",
      [
        ...SHIFT,
        ...desks(
          () => "someone-else",
          () => 1,
        ),
      ],
    ],
    ["it has values of its own at each position", [...SHIFT, ...desks(own, (at) => at + 1)]],
    ["nothing names the other one", [...shift("a_user.a", (size) => ({ size })), ...desks(own, () => 1)]],
  ])("stays when %s", (_, changes) => expect(movedDesks(changes)).toEqual([]));
});

describe("a shifted block", () => {
  const OBJECTS = (field) =>
    block("locals", `users = [{ ${field} = "bo", size = "1" }, { ${field} = "cy", size = "2" }]`);
  const picking = (field) => resource("a_user.a", COUNT, `name = local.users[count.index].${field}`);
  const use = (value) => block('output "o"', `value = ${value}`);

  test.each([
    [LIST + user(), "toset(local.users)"],
    [OBJECTS("handle") + picking("handle"), "item.handle => item"],
    [LIST + user().replaceAll("local.users", "concat(local.users, [])"), "toset(concat(local.users, []))"],
    [LIST + user() + use("reverse(a_user.a)"), "reverse([for item in local.users : a_user.a[item]])"],
  ])("gets for_each: %#", (code, expected) => expect(movesIn(withPlan(code, SHIFT)).written).toContain(expected));

  test.each([
    ["a key is a secret of the plan", withPlan(LIST + user(), SHIFT, secretVariable("cy"))],
    ["the code makes its items sensitive", withPlan(LIST + user() + use("sensitive(local.users)"), SHIFT)],
    ["it is not counted over a list", withPlan(LIST + resource("a_user.a", "count = 2", NAME), SHIFT)],
    ["it uses its position", withPlan(LIST + user("note = count.index > 9 ? 1 : null"), SHIFT)],
    [
      "it is indexed with a block that keeps count",
      withPlan(
        LIST +
          user("team = a_team.a[count.index].id") +
          resource("a_team.a", COUNT, NAME, "note = count.index > 9 ? 1 : null"),
        [...SHIFT, ...shift("a_team.a", named)],
      ),
    ],
  ])("is left, with commands for the state, when %s", (_, files) => {
    const { changes, left } = movesIn(files);
    expect(changes).toEqual([]);
    expect(left[0].lines).toContain("terraform state mv 'a_user.a[1]' 'a_user.a[0]'");
  });

  test("asks what names its items, and offers no secret and no size", () => {
    const items = ["bo", "cy"].map(
      (who) => `{ owner = "${who}", size = "${who}", pin = "${who}", password = "pw-${who}" }`,
    );
    const code =
      block("locals", `users = [${items}]`) + resource("a_user.a", COUNT, "owner = local.users[count.index].owner");
    const files = withPlan(
      code,
      shift("a_user.a", (owner) => ({ owner, name: owner })),
    );
    const { keyQuestions, changes } = movesIn(files);
    expect(keyQuestions.map(({ choices }) => choices.map(({ value }) => value))).toEqual([["owner"]]);
    expect(changes).toEqual([]);
    expect(movesIn(files, { key: "owner" }).written).toContain("item.owner => item");
  });
});
