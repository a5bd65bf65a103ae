import { afterAll, beforeAll, expect, test } from "vitest";
import { fixIn, tree } from "../support/analysis.ts";
import { block, resource, variable } from "../support/blocks.ts";
import { ENGINES, workspace } from "./support/engine.ts";
import { startMoto } from "./support/moto.ts";

const REGIONS = { terraform: "us-east-1", tofu: "us-west-2" };
const HTTPS = ["from_port = 443", "to_port = 443"];
const UNUSED = ['nat_gateway_id = ""', "transit_gateway_id = null"];
const route = (to) => block("route", `cidr_block = ${to}`, "gateway_id = aws_internet_gateway.main.id", ...UNUSED);

const code = (region) =>
  tree(
    [
      block("terraform", block("required_providers", 'aws = { source = "hashicorp/aws" }')),
      block('provider "aws"', `region = "${region}"`),
      variable("partner", 'default = "192.0.2.0/24"'),
      resource("aws_vpc.main", 'cidr_block = "10.0.0.0/16"'),
      resource("aws_internet_gateway.main", "vpc_id = aws_vpc.main.id"),
      resource("aws_route_table.public", "vpc_id = aws_vpc.main.id", route('"0.0.0.0/0"'), route("var.partner")),
      resource(
        "aws_route.office",
        "route_table_id = aws_route_table.public.id",
        'destination_cidr_block = "198.51.100.0/24"',
        "gateway_id = aws_internet_gateway.main.id",
      ),
      resource(
        "aws_security_group.web",
        'name = "web"',
        "vpc_id = aws_vpc.main.id",
        block("ingress", ...HTTPS, 'protocol = "tcp"', 'cidr_blocks = ["10.1.0.0/24", "10.2.0.0/24"]'),
      ),
      resource(
        "aws_vpc_security_group_ingress_rule.office",
        "security_group_id = aws_security_group.web.id",
        ...HTTPS,
        'ip_protocol = "tcp"',
        'cidr_ipv4 = "198.51.100.0/24"',
      ),
    ].join("\n"),
  );

let moto: Awaited<ReturnType<typeof startMoto>>;
beforeAll(async () => {
  moto = await startMoto();
});
afterAll(() => moto?.stop());

test.concurrent.each(ENGINES)("%s only imports after fix, and the two no longer undo each other", async (name) => {
  const engine = await workspace(name, code(REGIONS[name]), { env: moto.env });
  await engine.apply();
  expect(await engine.plan()).toEqual(["update aws_route_table.public", "update aws_security_group.web"]);
  expect((await fixIn(engine.folder)).left).toEqual([]);
  const plan = await engine.plan("-out=plan");
  expect(plan.map((change) => change.replace(/\..*/, ""))).toEqual([
    ...Array(2).fill("import aws_route"),
    ...Array(2).fill("import aws_vpc_security_group_ingress_rule"),
  ]);
  await engine.apply("plan");
  expect(await engine.plan()).toEqual([]);
});
