import { rmSync } from "node:fs";
import { join } from "node:path";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { readTree, writeTree } from "../support/folders.ts";
import { attempt, generate } from "../support/generate.ts";
import { ENGINES, workspace } from "./support/engine.ts";
import { startMoto } from "./support/moto.ts";

const PROVIDER = 'provider "aws" {\n  region = "us-east-1"\n}\n';
const [A, B, C, D, V6] = ["10.1.0.0/24", "10.2.0.0/24", "10.3.0.7/32", "10.4.0.0/24", "2001:db8::/48"];
const PER_RULE = "aws_vpc_security_group_ingress_rule.this";

let moto: Awaited<ReturnType<typeof startMoto>>;
beforeAll(async () => {
  moto = await startMoto();
});
afterAll(() => moto?.stop());

async function ec2(Action, parameters = {}) {
  const response = await fetch(moto.url, {
    method: "POST",
    headers: { Authorization: "AWS4-HMAC-SHA256 Credential=testing/20260101/us-east-1/ec2/aws4_request" },
    body: new URLSearchParams({ Action, Version: "2016-11-15", ...parameters }),
  });
  const xml = await response.text();
  expect(response.ok, xml).toBe(true);
  return xml;
}

const field = (xml, name) => new RegExp(`<${name}>([^<]*)<`).exec(xml)?.[1];

/** What the cloud itself holds: each rule's id by "protocol port address". */
async function liveRules(group, { egress = false } = {}) {
  const xml = await ec2("DescribeSecurityGroupRules", { "Filter.1.Name": "group-id", "Filter.1.Value.1": group });
  const rules = xml.split("<item>").filter((item) => field(item, "isEgress") === String(egress));
  return Object.fromEntries(
    rules.map((rule) => [
      [field(rule, "ipProtocol"), field(rule, "fromPort"), field(rule, "cidrIpv4") || field(rule, "cidrIpv6")].join(
        " ",
      ),
      field(rule, "securityGroupRuleId"),
    ]),
  );
}

/** Applies, and returns the plan that was carried out with the warnings that it gave. */
async function applied(folder) {
  const lines = (await folder.apply("-json")).split("\n").filter((line) => line.startsWith("{"));
  const events = lines.map((line) => JSON.parse(line));
  const changes = events.flatMap(({ type, change }) => (type === "planned_change" ? change : []));
  return {
    actions: (action) => changes.filter((one) => one.action === action).map(({ resource }) => resource.addr),
    summary: events.find(({ type }) => type === "change_summary").changes,
    warnings: events.flatMap(({ diagnostic }) => diagnostic?.detail ?? []).join("\n"),
  };
}

async function rewrite(folder, files) {
  for (const path of Object.keys(readTree(folder.folder)).filter((path) => /\.(tf|hcl)$/.test(path)))
    rmSync(join(folder.folder, path));
  writeTree(folder.folder, files);
  await folder.init();
}

const listRule = (name, group, [protocol, port], cidrs) => `
resource "aws_security_group_rule" "${name}" {
  security_group_id = ${group}
  type              = "ingress"
  protocol          = "${protocol}"
  from_port         = ${port}
  to_port           = ${port}
  cidr_blocks       = ${JSON.stringify(cidrs.filter((cidr) => cidr !== V6))}
  ipv6_cidr_blocks  = ${JSON.stringify(cidrs.filter((cidr) => cidr === V6))}
}
`;

describe.concurrent.each(ENGINES)("security-group on %s", (engine) => {
  test("an edit to the list touches only its own address, where the list form is replaced", async () => {
    const start = [A, B, V6];
    const edits = { add: [A, C, B, V6], remove: [A, V6], reorder: [V6, B, A] };
    const mixed = { services: ["dns", "udp/5000-5100", "icmp", "all"], cidrs: [`${A} Office`, V6] };
    const vpc = field(await ec2("CreateVpc", { CidrBlock: "10.0.0.0/16" }), "vpcId");

    // Every case is a module of one root, so that they share one start of the provider.
    const root = async (edited) => {
      const cases = {};
      for (const [edit, after] of Object.entries(edits)) {
        const cidrs = edited ? after : start;
        cases[`list-${edit}`] = {
          "main.tf": `resource "aws_security_group" "this" {}\n${listRule("list", "aws_security_group.this.id", ["tcp", 443], cidrs)}`,
        };
        for (const approach of ["per-rule", "for-each", "ignore-changes"])
          cases[`${approach}-${edit}`] = await generate("security-group", { approach, cidrs, vpc });
      }
      for (const approach of ["per-rule", "for-each"]) {
        const answers = { ...mixed, approach, vpc, direction: "egress", layout: "module" };
        cases[`${approach}-mixed`] = await generate("security-group", answers);
      }
      const files = Object.entries(cases).flatMap(([name, own]) =>
        Object.entries(own).flatMap(([path, text]) =>
          path.endsWith(".tf") && path !== "versions.tf" ? [[`${name}/${path}`, text]] : [],
        ),
      );
      const calls = Object.keys(cases).map((name) => `module "${name}" {\n  source = "./${name}"\n}\n`);
      const output = 'output "mixed" {\n  value = [module.per-rule-mixed, module.for-each-mixed]\n}\n';
      return { ...Object.fromEntries(files), "main.tf": [PROVIDER, ...calls, output].join("") };
    };

    const folder = await workspace(engine, await root(false), { env: moto.env });
    await folder.apply();
    for (const { security_group_id } of (await folder.outputs()).mixed) {
      const traffic = ["-1 -1", "tcp 53", "udp 5000", "udp 53"];
      const expected = [
        ...traffic.flatMap((one) => [`${one} ${A}`, `${one} ${V6}`]),
        `icmp -1 ${A}`,
        `icmpv6 -1 ${V6}`,
      ];
      expect(Object.keys(await liveRules(security_group_id, { egress: true })).sort()).toEqual(expected.sort());
      expect(await liveRules(security_group_id)).toEqual({});
    }

    writeTree(folder.folder, await root(true));
    expect(await folder.plan()).toEqual([
      `create module.for-each-add.aws_security_group_rule.per_address["tcp/443/${C}"]`,
      `create module.per-rule-add.${PER_RULE}["tcp/443/${C}"]`,
      `delete module.for-each-remove.aws_security_group_rule.per_address["tcp/443/${B}"]`,
      `delete module.per-rule-remove.${PER_RULE}["tcp/443/${B}"]`,
      "replace module.list-add.aws_security_group_rule.list",
      "replace module.list-remove.aws_security_group_rule.list",
      "replace module.list-reorder.aws_security_group_rule.list",
    ]);
  });

  test("a live rule is handed over with its ids, and none is left behind", async () => {
    const team = (revision) => `
resource "aws_security_group" "web" {
  name = "web-${engine}"
  tags = { Revision = "${revision}" }
}
${listRule("metrics", "aws_security_group.web.id", ["tcp", 9100], [A])}
output "group" {
  value = aws_security_group.web.id
}
`;
    const old = [
      listRule("https", "aws_security_group.web.id", ["tcp", 443], [A, B, V6]),
      listRule("admin", "aws_security_group.web.id", ["-1", 0], [D]),
    ];
    const folder = await workspace(engine, { "team.tf": PROVIDER + team(1) + old.join("") }, { env: moto.env });
    await folder.apply();
    const { group } = await folder.outputs();
    const before = await liveRules(group);
    expect(Object.keys(before)).toHaveLength(5);

    // The group is a reference, and has a change of its own in the same plan.
    const handOver = async (cidrs) => ({
      "team.tf": team(2),
      ...(await generate("security-group", {
        old_rules: ["aws_security_group_rule.https", "aws_security_group_rule.admin"],
        security_group: { ref: "aws_security_group.web.id" },
        services: ["https", "all"],
        cidrs,
        cidrs_by_service: { all: [D] },
      })),
    });

    await rewrite(folder, await handOver([A, V6]));
    const refused = await folder.attempt("plan");
    expect(refused.exitCode).toBe(1);
    expect(refused.all.replace(/\s+/g, " ")).toContain(
      `Live, but not in your list: ${group}_ingress_tcp_443_443_${B}. Nothing`,
    );

    await rewrite(folder, await handOver([A, `${B} Office`, V6, C]));
    const plan = await applied(folder);
    expect(plan.summary).toMatchObject({ import: 4, add: 1, remove: 0 });
    expect(plan.actions("create")).toEqual([`${PER_RULE}["tcp/443/${C}"]`]);
    expect(plan.actions("update").sort()).toEqual(["aws_security_group.web", `${PER_RULE}["tcp/443/${B}"]`]);
    expect(plan.warnings).toContain(`not handed over: ${group}_ingress_tcp_9100_9100_${A}.`);
    expect(await liveRules(group)).toEqual({ ...before, [`tcp 443 ${C}`]: expect.stringMatching(/^sgr-/) });
    expect(await folder.plan()).toEqual([]);
  });

  test("a change of approach or layout keeps every rule", async () => {
    const run = (approach, layout) =>
      attempt("security-group", { approach, layout, name: `on-${engine}`, services: ["https", "all"], cidrs: [A, V6] });
    let current = await run("ignore-changes", "root");
    const folder = await workspace(engine, current.files, { env: moto.env });
    await folder.apply();
    const { security_group_id: group } = await folder.outputs();
    const ids = await liveRules(group);
    expect(Object.keys(ids)).toHaveLength(4);

    for (const [approach, layout, imports] of [
      ["for-each", "module", 4],
      ["for-each", "root", 0],
      ["per-rule", "module", 4],
      ["ignore-changes", "root", 2],
    ]) {
      const next = await run(approach, layout);
      const { files, moves = [] } = next.wizard.transition(current.answers, next.answers, {});
      const moved = moves.map(({ from, to }) => `moved {\n  from = ${from}\n  to = ${to}\n}\n`).join("");
      await rewrite(folder, { ...next.files, ...files, "moved.tf": moved });
      const { summary } = await applied(folder);
      expect(summary, `${approach} as ${layout}`).toMatchObject({ import: imports, add: 0, change: 0, remove: 0 });
      expect(await liveRules(group)).toEqual(ids);
      current = next;
    }
    expect(await folder.plan()).toEqual([]);
    // The hand-over is still there, and under mocks its group has no id yet.
    expect(await folder.run("test")).toContain("Success!");
  });
});
