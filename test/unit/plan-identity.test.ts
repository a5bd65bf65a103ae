import { describe, expect, test } from "vitest";
import { block, call, resource, variable } from "../support/blocks.ts";
import { movesIn, shift, withPlan } from "../support/plan-moves.ts";
import { change, created, deleted, explained, planJson } from "../support/plans.ts";

const KEY = /Another `for_each` key usually means another item.*A wrong move would give/;
const GENERATED = /makes its own value.*A wrong move would keep the old value/;
const UNNAMED = /No name or id shows.*A wrong move would keep the old object/;

/** An old and a new object with the same `settings`. `own` is what only the old one has. */
const alike = (from, to, settings, own = {}, rest = {}) => [
  deleted(from, { ...settings, ...own }, rest),
  created(to, settings, { after_unknown: Object.fromEntries(["id", ...Object.keys(own)].map((name) => [name, true])) }),
];
const repeated = (address, ...lines) => resource(address, "for_each = var.keys", ...lines);
const renamed = (type, ...values) => withPlan(resource(`${type}.b`), alike(`${type}.a`, `${type}.b`, ...values));
const rekeyed = (type, settings, own, more = "") =>
  withPlan(repeated(`${type}.a`) + more, alike(`${type}.a["alice"]`, `${type}.a["bob"]`, settings, own));

function expectAsked(files, reason) {
  const { moved, doubtful, reasons } = movesIn(files);
  expect([moved, doubtful.length]).toEqual([[], 1]);
  expect(reasons).toMatch(reason);
}

describe("a rename", () => {
  test.each([
    ["aws_s3_bucket", { bucket: "logs" }, { id: "logs" }],
    ["aws_db_instance", { identifier: "shop" }, { arn: "arn:aws:rds:eu-west-1:1:db:shop" }],
    ["azurerm_key_vault_key", { name: "disk" }, { id: "https://v.example/keys/disk" }],
    ["google_service_account", { account_id: "ci" }, { id: "projects/p/serviceAccounts/ci@p.iam.example" }],
    ["aws_secretsmanager_secret", { name: "db" }, { id: "arn:aws:secretsmanager:eu-west-1:1:secret:db-AbC123" }],
    ["aws_security_group", { name: "web" }],
    ["aws_instance", { ami: "ami-1", tags: { Name: "web" } }],
    ["aws_iam_role_policy_attachment", { role: "ci", policy_arn: "arn:aws:iam::aws:policy/A" }],
    ["aws_subnet", { vpc_id: "vpc-1", cidr_block: "10.0.1.0/24" }],
    ["terraform_data", { input: "kept" }],
  ])("of %s with %j is written", (type, settings, own) => {
    const { moved, left } = movesIn(renamed(type, settings, own));
    expect([moved, left]).toEqual([[`${type}.a > ${type}.b`], []]);
  });

  test.each([
    ["random_password", { length: 24 }, GENERATED],
    ["tls_cert_request", { name: "a" }, GENERATED],
    ["time_rotating", { rotation_days: 30 }, GENERATED],
    ["aws_iam_access_key", { user: "ci" }, GENERATED],
    ["aws_kms_key", { tags: { Name: "data" } }, GENERATED],
    ["acme_api_token", { name: "ci" }, GENERATED],
    ["aws_ebs_volume", { size: 100, availability_zone: "a" }, UNNAMED],
    ["aws_instance", { ami: "ami-1", subnet_id: "subnet-1" }, UNNAMED],
    ["acme_seat", { plan: "gold" }, UNNAMED],
    ["acme_upload", { bucket: "shared" }, UNNAMED],
    ["aws_iam_policy", { policy: "{}" }, UNNAMED],
  ])("of %s with %j is only a question", (type, settings, reason) => expectAsked(renamed(type, settings), reason));

  test("of an unknown type that makes a secret is only a question", () => {
    const marks = { before_sensitive: { value: true } };
    expectAsked(renamed("acme_client", { name: "ci" }, { value: "example-secret" }, marks), GENERATED);
  });

  test("is a question when a move would skip a provisioner, or when nothing is held", () => {
    const code = resource("null_resource.b", block('provisioner "local-exec"', 'command = "true"'));
    expectAsked(withPlan(code, alike("null_resource.a", "null_resource.b", { triggers: { host: "a" } })), UNNAMED);
    const files = { "main.tf": call("m"), "m/main.tf": resource("terraform_data.a") };
    expectAsked(withPlan(files, alike("terraform_data.a", "module.m.terraform_data.a", {})), UNNAMED);
  });

  test("of a whole block is one question, and a yes also moves what is named after it", () => {
    const unknown = { after_unknown: { id: true, bucket: true } };
    const files = withPlan(
      repeated("random_id.b") + repeated("aws_s3_bucket.b", "bucket = random_id.b[each.key].hex"),
      [
        ...["x", "y"].flatMap((key) => [
          ...alike(`random_id.a["${key}"]`, `random_id.b["${key}"]`, { byte_length: 4 }, { hex: key.repeat(8) }),
          deleted(`aws_s3_bucket.a["${key}"]`, { id: key.repeat(8), bucket: key.repeat(8) }),
          created(`aws_s3_bucket.b["${key}"]`, {}, unknown),
        ]),
      ],
    );
    const { moved, doubtful, left } = movesIn(files);
    expect([moved, doubtful.map(({ subject }) => subject), left.length]).toEqual([[], ["random_id.a"], 2]);
    const confirmed = Object.fromEntries(doubtful[0].moves.map(({ from, to }) => [from, to]));
    expect(movesIn(files, { confirmed }).moved).toEqual([
      "random_id.a > random_id.b",
      "aws_s3_bucket.a > aws_s3_bucket.b",
    ]);
  });
});

describe("a renamed call", () => {
  const renamedCall = (...objects) =>
    withPlan(
      { "main.tf": call("b"), "b/main.tf": objects.map(([local]) => resource(local)).join("") },
      objects.flatMap(([local, before, after = before]) => [
        deleted(`module.a.${local}`, before),
        created(`module.b.${local}`, after),
      ]),
    );
  const [USER, PASSWORD] = [
    ["aws_iam_user.u", { name: "ann" }],
    ["random_password.p", { length: 20 }],
  ];

  test("is one move where an object in it keeps its name", () => {
    expect(movesIn(renamedCall(USER, PASSWORD))).toMatchObject({ moved: ["module.a > module.b"], left: [] });
  });

  test("is one question where none does", () => {
    expectAsked(renamedCall(["terraform_data.v", { input: "v1" }], PASSWORD), /`module.a` \(old\) may be `module.b`/);
  });

  test("is moved object by object where one of them differs", () => {
    const { moved } = movesIn(renamedCall(USER, ["random_password.p", { length: 20 }, { length: 30 }]));
    expect(moved).toEqual(["module.a.aws_iam_user.u > module.b.aws_iam_user.u"]);
  });
});

describe("a changed key", () => {
  test.each([
    ["random_password", { length: 20 }],
    ["terraform_data", { input: "same" }],
    ["aws_instance", { tags: { Name: "desk" } }],
    ["aws_lightsail_key_pair", { name: "vpn" }, { id: "vpn" }],
    ["aws_iam_role_policy_attachment", { role: "ci", policy_arn: "arn:aws:iam::aws:policy/A" }],
  ])("of %s is only a question", (type, settings, own) => expectAsked(rekeyed(type, settings, own), KEY));

  test.each([
    ['["alice"]', '["bob"]'],
    ['["1001"]', '["1002"]'],
  ])("of a module call, from %s to %s, is only a question", (from, to) => {
    const files = { "main.tf": call("m", "for_each = var.keys"), "m/main.tf": resource("terraform_data.a") };
    const [old, now] = [from, to].map((key) => `module.m${key}.terraform_data.a`);
    expectAsked(withPlan(files, alike(old, now, { input: "same" })), KEY);
  });

  test("is written for the same name in the cloud, with what belongs to that object", () => {
    const move = (type, ...values) => alike(`${type}.a["1"]`, `${type}.a["ann"]`, ...values);
    const types = ["aws_iam_user", "aws_iam_user_policy_attachment", "aws_iam_access_key"];
    const { moved, doubtful } = movesIn(
      withPlan(types.map((type) => repeated(`${type}.a`)).join(""), [
        ...move(types[1], { user: "ann", policy_arn: "arn:aws:iam::aws:policy/A" }),
        ...move(types[0], { name: "ann" }, { id: "ann" }),
        ...move(types[2], { user: "ann" }),
      ]),
    );
    expect(moved).toEqual(types.slice(0, 2).map((type) => `${type}.a["1"] > ${type}.a["ann"]`));
    expect(doubtful.map(({ subject }) => subject)).toEqual(['aws_iam_access_key.a["1"]']);
  });

  test("is a question when each key may have its own provider", () => {
    const providers = block('provider "aws"', 'alias = "all"', "for_each = var.keys");
    expectAsked(rekeyed("aws_iam_role", { name: "deploy" }, { id: "deploy" }, providers), KEY);
  });
});

describe("why", () => {
  const told = async (changes) => explained(planJson(changes));
  const leaver = (from, to) => alike(`random_password.a["${from}"]`, `random_password.a["${to}"]`, { length: 20 });

  test.each([
    ["one leaver", leaver("alice", "bob")],
    ["two leavers", [...leaver("alice", "bob"), ...leaver("cy", "di")]],
  ])("does not call %s a rename", async (_, changes) => {
    const { causes, text } = await told(changes);
    expect(causes).toEqual(["removed-from-code"]);
    expect(text).toMatch(KEY);
    expect(text).not.toContain("# Add this");
  });

  test("words a generated value as a possibility", async () => {
    const { text } = await told(alike("random_password.ftp", "random_password.db", { length: 24 }));
    expect(text).toMatch(/This may be a rename.*# If it is the same object/s);
    expect(text).toMatch(GENERATED);
  });

  test("warns about a shift of generated values", async () => {
    expect((await told(shift("aws_iam_access_key.a", (user) => ({ user })))).text).toMatch(GENERATED);
  });
});

describe("a shift", () => {
  const LIST = block("locals", 'users = ["bo", "cy"]');
  const COUNT = "count = length(local.users)";
  const shifted = (type, valuesOf) =>
    withPlan(LIST + resource(`${type}.a`, COUNT, "user = local.users[count.index]"), shift(`${type}.a`, valuesOf));

  test.each(["aws_iam_access_key", "acme_disk"])("of %s is written where each object shows its item", (type) => {
    expect(movesIn(shifted(type, (user) => ({ user }))).moved).toEqual(
      ["ann", "bo", "cy"].map((name, at) => `${type}.a[${at}] > ${type}.a["${name}"]`),
    );
  });

  const expectOnlyCommands = (files, reason) => {
    const { changes, left } = movesIn(files);
    expect([changes, left]).toMatchObject([[], [{ reason: expect.stringMatching(reason) }]]);
    expect(left[0].lines[0]).toContain("terraform state mv");
  };

  test.each([
    ["random_password", (user) => ({ keepers: { user } }), GENERATED],
    ["aws_instance", (size) => ({ size, tags: { Name: "web" } }), UNNAMED],
  ])("of %s that only settings show is left, with a warning", (type, valuesOf, reason) =>
    expectOnlyCommands(shifted(type, valuesOf), reason),
  );

  test("of named objects is written, with a key that is counted in step", () => {
    const link = (index, actions) =>
      change(
        `aws_iam_access_key.a[${index}]`,
        actions,
        { user: `id-of-aws_iam_user.a[${index}]` },
        {},
        { after_unknown: { user: true } },
      );
    const { moved } = movesIn(
      withPlan(
        LIST +
          resource("aws_iam_user.a", COUNT, "name = local.users[count.index]") +
          resource("aws_iam_access_key.a", COUNT, "user = aws_iam_user.a[count.index].id"),
        [
          ...shift("aws_iam_user.a", (name) => ({ name })),
          link(0, "delete,create"),
          link(1, "delete,create"),
          link(2, "delete"),
        ],
      ),
    );
    expect(moved).toContain('aws_iam_user.a[1] > aws_iam_user.a["bo"]');
    expect(moved).toContain('aws_iam_access_key.a[1] > aws_iam_access_key.a["bo"]');
  });

  test("of a module needs one named object in it", () => {
    const files = {
      "main.tf": LIST + call("m", COUNT, "name = local.users[count.index]"),
      "m/main.tf": variable("name") + resource("aws_iam_access_key.a") + resource("aws_iam_user.a", "name = var.name"),
    };
    const keys = shift("module.m[].aws_iam_access_key.a", (user) => ({ user }));
    expectOnlyCommands(withPlan(files, keys), GENERATED);
    const users = shift("module.m[].aws_iam_user.a", (name) => ({ name }));
    expect(movesIn(withPlan(files, [...keys, ...users])).moved).toContain('module.m[1] > module.m["bo"]');
  });
});
