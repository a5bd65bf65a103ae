import { relative } from "node:path";
import { describe, expect, test } from "vitest";
import { layout } from "../../source/base/text/blocks.ts";
import { previewJson } from "../../source/features/preview/json.ts";
import { previewMarkdown } from "../../source/features/preview/markdown.ts";
import { moveOffersFor } from "../../source/features/preview/move-offers.ts";
import { failsPreview } from "../../source/features/preview/preview.ts";
import { givenPlans, holdPlan } from "../../source/features/preview/real-plan.ts";
import { previewBlocks } from "../../source/features/preview/text.ts";
import { destructionVerdict } from "../../source/features/review/plan-words.ts";
import { block, data, resource, variable } from "../support/blocks.ts";
import { previewIn, withEdits } from "../support/git-repository.ts";
import { change, created, deleted, planJson, replaced } from "../support/plans.ts";
import { backend, SHOP } from "../support/shop-repository.ts";

const previewFor = (files) => previewIn(withEdits(typeof files === "string" ? { "main.tf": files } : files));
const shop = (path, from, to) => ({ ...SHOP, [path]: SHOP[path].replace(from, `«${from}»«${to}»`) });
const linesOf = (preview, options = {}) =>
  layout(previewBlocks(preview, moveOffersFor(preview), options), 80).map((line) =>
    line
      .map(({ text }) => text)
      .join("")
      .trimEnd(),
  );
const thing = (name, ...lines) => resource(`terraform_data.${name}`, ...lines);

describe("JSON", () => {
  test("has only what changes, and hides what is secret or not known", async () => {
    const code =
      variable("token", "sensitive = true", 'default = "«one»«two»"') +
      data("acme_thing.x") +
      thing("a", "input = { n = «1»«2», t = var.token, u = data.acme_thing.x.«a»«b» }") +
      thing("b", 'triggers_replace = "«x»«y»"') +
      resource("acme_box.c", "size = «1»«2»") +
      thing("same");
    const row = (address, action, ...all) => ({ address, action, from: null, certain: true, arguments: all });
    const argument = (path, before, after, replaces) => ({ path, known: before !== null, before, after, replaces });
    expect(previewJson(await previewFor(code))).toEqual({
      format: 1,
      problems: [],
      deployments: [
        {
          id: ".",
          doubts: [],
          changes: [
            row("terraform_data.b", "replace", argument("triggers_replace", "x", "y", true)),
            row(
              "terraform_data.a",
              "update",
              argument("input.n", 1, 2, false),
              argument("input.t", null, null, false),
              argument("input.u", null, null, false),
            ),
            row("acme_box.c", "update", argument("size", 1, 2, null)),
          ],
        },
      ],
    });
  });

  test("has a problem once for each deployment, and the text has it once", async () => {
    const preview = await previewFor(shop("modules/db/main.tf", "var.size", "var.sise"));
    expect(previewJson(preview).problems).toMatchObject(
      ["envs/prod", "envs/staging"].map((deployment) => ({ deployment, file: "modules/db/main.tf", line: 5 })),
    );
    expect(linesOf(preview).filter((line) => line.startsWith("✗") && line.includes("main.tf:5"))).toHaveLength(1);
    expect(failsPreview(preview, undefined)).toBe(true);
  });
});

test.each([
  ["an update", thing("a", "input = «1»«2»"), "success", false],
  ["an unchecked update", resource("acme_box.a", "size = «1»«2»"), "warning", false],
  ["a module that is not here", block('module "a"', 'source = "acme/a/aws"', "size = «1»«2»"), "warning", false],
  ["a replacement", thing("a", "triggers_replace = «1»«2»"), "error", true],
  [
    "a possible replacement",
    data("acme_thing.x") + thing("a", "triggers_replace = data.acme_thing.x.«a»«b»"),
    "warning",
    true,
  ],
  [
    "another region",
    block('provider "aws"', 'region = "«eu-west-1»«us-east-1»"') + resource("aws_sqs_queue.a"),
    "warning",
    true,
  ],
])("the verdict on %s, and --fail-on destroy", async (_, code, kind, fails) => {
  const preview = await previewFor(code);
  expect(destructionVerdict(preview.impact).kind).toBe(kind);
  expect([failsPreview(preview, undefined), failsPreview(preview, "destroy")]).toEqual([false, fails]);
});

describe("the text", () => {
  test("tells equal deployments once, and names those that are not affected", async () => {
    const lines = linesOf(
      await previewFor(
        shop("modules/app/main.tf", 'resource "aws_iam_role"', `${thing("new")}resource "aws_iam_role"`),
      ),
    );
    expect(lines.filter((line) => line.includes("terraform_data.new"))).toHaveLength(1);
    expect(lines.filter((line) => /^(prod|staging) .* 1 to add$|^dns +not affected$/.test(line))).toHaveLength(3);
  });

  test("puts losses first and never folds them", async () => {
    const preview = await previewFor(thing("a", "count = «0»«40»") + thing("b", "count = «40»«0»"));
    const signs = (options) =>
      linesOf(preview, options)
        .flatMap((line) => /^ +([-+]) terraform/.exec(line)?.[1] ?? [])
        .join("");
    expect(signs()).toBe("-".repeat(40) + "+".repeat(8));
    expect(signs({ isWhole: true })).toBe("-".repeat(40) + "+".repeat(40));
  });

  test("breaks a long address after a dot", async () => {
    const [call, name] = ["a".repeat(50), "b".repeat(40)];
    const files = {
      "main.tf": block(`module "${call}"`, 'source = "./m"'),
      "m/main.tf": thing(name, "count = «0»«1»"),
    };
    expect(linesOf(await previewFor(files))).toContain(`  + module.${call}.terraform_data.`);
  });

  test("shows a long text as the lines that differ, and no secret or control character", async () => {
    const script = `<<-E\n${"echo a long line that stays\n".repeat(30)}echo «old»«new\x1b[2J»\nE`;
    const lines = linesOf(
      await previewFor(thing("a", `input = ${script}`) + resource("acme_db.b", 'password = "«hunter2»«hunter3»"')),
    );
    expect(lines.filter((line) => line.includes("echo")).map((line) => line.trim().slice(0, 10))).toEqual([
      "- echo old",
      "+ echo new",
    ]);
    expect(lines.join()).not.toContain("hunter");
    expect(lines.join()).not.toContain("\x1b");
  });
});

test("a deployment that reads a changed output has a doubt, and one that reads another has none", async () => {
  const reader = (name) =>
    backend("s3", 'bucket = "b"', `key = "${name}"`) +
    data("terraform_remote_state.net", 'backend = "s3"', 'config = { bucket = "b", key = "net" }') +
    thing("a", `input = data.terraform_remote_state.net.outputs.${name}`);
  const outputs = block('output "cidr"', "value = «1»«2»") + block('output "zone"', "value = 1");
  const preview = await previewFor({
    "net/main.tf": backend("s3", 'bucket = "b"', 'key = "net"') + outputs,
    "cidr/main.tf": reader("cidr"),
    "zone/main.tf": reader("zone"),
  });
  expect(previewJson(preview).deployments).toEqual([
    { id: "cidr", changes: [], doubts: [expect.stringContaining("`cidr` of `net`")] },
  ]);
});

describe("traps", () => {
  const trap = (name, more = "") => resource(`aws_instance.${name}`, `count = length(aws_vpc.main.id)${more}`);
  const VPC = resource("aws_vpc.main");
  const trapsIn = async (files) =>
    (await previewFor(files)).impact.problems
      .filter(({ kind }) => kind === "trap")
      .map(({ deployment }) => deployment.id);

  test.each([
    ["a new one", `${VPC}«»«${trap("a")}»`, ["."]],
    ["a second one", `${VPC}${trap("a")}«»«${trap("b")}»`, ["."]],
    ["an old one beside the edit", VPC + trap("a") + thing("b", "input = «1»«2»"), []],
    ["an old one that is edited", VPC + trap("a", "«»« + 1»"), []],
    ["an old one that is renamed", VPC + trap("«a»«b»"), []],
  ])("%s", async (_, code, expected) => {
    expect(await trapsIn(code)).toEqual(expected);
  });

  test("one in a module is a problem of each deployment that calls it", async () => {
    expect(await trapsIn(shop("modules/db/main.tf", "resource", `${VPC}${trap("a")}resource`))).toEqual([
      "envs/prod",
      "envs/staging",
    ]);
  });
});

describe("moved blocks", () => {
  const offers = async (files) => {
    const preview = await previewFor(files);
    return moveOffersFor(preview).map(({ isProven, moves, files: written }) => {
      const paths = written.map(({ path }) => relative(preview.layout.top, path));
      return `${isProven ? "" : "? "}${paths}: ${moves.map(({ from, to }) => `${from} > ${to}`).join(", ")}`;
    });
  };
  const queue = (name, ...lines) =>
    resource(`aws_sqs_queue.${name}`, ...(lines.length > 0 ? lines : ['name = "jobs"']));
  const NAMES = 'locals {\n names = ["a", "b"]\n}\n';

  test.each([
    ["a name shows that it is the same", queue("«a»«b»"), ["moved.tf: aws_sqs_queue.a > aws_sqs_queue.b"]],
    ["a bucket", resource("aws_s3_bucket.«a»«b»", 'bucket = "logs"'), ["moved.tf: aws_s3_bucket.a > aws_s3_bucket.b"]],
    [
      "a name with a hole",
      variable("env") + queue("«a»«b»", 'name = "${var.env}-jobs"'),
      ["moved.tf: aws_sqs_queue.a > aws_sqs_queue.b"],
    ],
    [
      "keys that are not known",
      variable("all") + queue("«a»«b»", "for_each = var.all", "name = each.key"),
      ["moved.tf: aws_sqs_queue.a > aws_sqs_queue.b"],
    ],
    [
      "what belongs to it goes along",
      queue("«a»«b»") +
        resource("aws_sqs_queue_policy.«a»«b»", "queue_url = aws_sqs_queue.«a»«b».url", 'policy = "{}"'),
      ["moved.tf: aws_sqs_queue.a > aws_sqs_queue.b, aws_sqs_queue_policy.a > aws_sqs_queue_policy.b"],
    ],
    [
      "count to for_each",
      NAMES + queue("a", "«count = 2»«for_each = toset(local.names)»", "name = «local.names[count.index]»«each.key»"),
      ['moved.tf: aws_sqs_queue.a[0] > aws_sqs_queue.a["a"], aws_sqs_queue.a[1] > aws_sqs_queue.a["b"]'],
    ],
    [
      "into a module",
      { "main.tf": `«${queue("a")}»«${block('module "m"', 'source = "./m"')}»`, "m/main.tf": queue("a") },
      ["moved.tf: aws_sqs_queue.a > module.m.aws_sqs_queue.a"],
    ],
    [
      "out of a module",
      { "main.tf": `«${block('module "m"', 'source = "./m"')}»«${queue("a")}»`, "m/main.tf": queue("a") },
      ["moved.tf: module.m.aws_sqs_queue.a > aws_sqs_queue.a"],
    ],
    [
      "in a shared module",
      shop("modules/app/main.tf", '"this"', '"main"'),
      ["modules/app/moved.tf: aws_ecs_service.this > aws_ecs_service.main"],
    ],
    [
      "a call whose code is not here",
      shop("envs/prod/main.tf", '"vpc"', '"net"'),
      ["envs/prod/moved.tf: module.vpc > module.net"],
    ],
    [
      "a call, with all that is in it",
      {
        "main.tf": block('module "«a»«b»"', 'source = "./m"'),
        "m/main.tf": queue("a") + resource("random_password.a", "length = 9"),
      },
      ["moved.tf: module.a > module.b"],
    ],
    [
      "a password is a question",
      resource("random_password.«a»«b»", "length = 20"),
      ["? moved.tf: random_password.a > random_password.b"],
    ],
    ["another name is another object", queue("«a»«b»", 'name = "«jobs»«mail»"'), []],
    ["a move that would replace it anyway", thing("«a»«b»", 'input = "x"', "triggers_replace = «1»«2»"), []],
    [
      "keys that would swap another environment's objects",
      {
        "main.tf":
          variable("names") +
          queue(
            "a",
            "«count = length(var.names)»«for_each = toset(var.names)»",
            "name = «var.names[count.index]»«each.key»",
          ),
        "dev.tfvars": 'names = ["a", "b"]\n',
        "prod.tfvars": 'names = ["b", "a"]\n',
      },
      [],
    ],
  ])("%s", async (_, files, expected) => {
    expect(await offers(files)).toEqual(expected);
  });
});

test("Markdown holds only values that are known to be safe, and no live text", async () => {
  const preview = await previewFor(
    variable(
      "pin",
      'default = "«a»«swordfish»"',
      block("validation", "condition = length(var.pin) < 3", 'error_message = "Not ${var.pin}."'),
    ) +
      resource(
        "acme_box.a",
        'instance_type = "«t3.small»«t3.large»"',
        'note = "«a»«opensesame»"',
        'tags = { "@team <b>" = «1»«2» }',
      ) +
      thing("b", 'for_each = toset(["«»«x9Qz71LmPw»"])'),
  );
  const { text } = previewMarkdown(preview, [], [], false);
  expect(preview.impact.problems).toHaveLength(1);
  expect(text).toContain('`"t3.small"` → `"t3.large"`');
  for (const hidden of ["swordfish", "opensesame", "x9Qz71LmPw", "@team", "<b>"]) expect(text).not.toContain(hidden);
});

describe("a real plan", () => {
  const DB = "module.app.module.db.aws_db_instance.this";
  const held = (preview, input) => {
    const [plan] = givenPlans(typeof input === "string" ? input : planJson(input), "The input").plans;
    const { alike, fromEdit, perhapsFromEdit, notFromEdit, missing } = holdPlan(plan, preview.impact.predictions, "");
    const parts = Object.entries({ fromEdit, perhapsFromEdit, notFromEdit, missing }).filter(
      ([, rows]) => rows.length > 0,
    );
    return {
      like: alike.map(({ deployment }) => deployment.id).join(),
      ...Object.fromEntries(parts.map(([name, rows]) => [name, rows.map(({ address }) => address)])),
    };
  };
  const resized = (from, to, more = {}) =>
    change(DB, "update", { instance_class: from, port: 1 }, { instance_class: to, port: 1, ...more });

  test("is matched to its deployment, and split by cause", async () => {
    const preview = await previewFor({
      ...shop("envs/prod/main.tf", "r6g.large", "r6g.xlarge"),
      "envs/staging/main.tf": shop("envs/staging/main.tf", "t4g.small", "t4g.medium")["envs/staging/main.tf"],
    });
    const ours = resized("db.t4g.small", "db.t4g.medium");
    expect(held(preview, [ours, deleted("aws_vpc.old", {})])).toEqual({
      like: "envs/staging",
      fromEdit: [DB],
      notFromEdit: ["aws_vpc.old"],
    });
    expect(held(preview, [resized("db.r6g.large", "db.r6g.xlarge")])).toEqual({ like: "envs/prod", fromEdit: [DB] });
    expect(held(preview, [resized("db.t4g.small", "db.t4g.medium", { port: 2 })])).toEqual({
      like: "envs/staging",
      notFromEdit: [DB],
    });
    expect(held(preview, [deleted("aws_vpc.old", {})])).toEqual({ like: "", notFromEdit: ["aws_vpc.old"] });
  });

  test("may do more than the edit, or less", async () => {
    const preview = await previewFor(
      thing("a", "input = «1»«2»") +
        thing("b", "input = «1»«2»") +
        `«»«${thing("c")}»` +
        block('module "far"', 'source = "acme/a/aws"', "size = «1»«2»"),
    );
    const plan = [
      replaced("terraform_data.a", { input: 1, triggers_replace: 1 }, { input: 2, triggers_replace: 2 }, [
        "triggers_replace",
      ]),
      change("terraform_data.b", "update", { input: 1 }, { input: 3 }),
      created("module.far.aws_vpc.x", {}),
      created("module.farther.aws_vpc.x", {}),
    ];
    expect(held(preview, plan)).toEqual({
      like: ".",
      notFromEdit: ["terraform_data.a", "terraform_data.b", "module.farther.aws_vpc.x"],
      perhapsFromEdit: ["module.far.aws_vpc.x"],
      missing: ["terraform_data.c"],
    });
  });

  test("is refused if there is none", () => {
    expect(() => givenPlans("Error: Invalid reference", "plan.txt")).toThrow(/plan.txt holds no plan/);
  });
});
