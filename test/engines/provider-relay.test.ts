// Holds the relay, on which most engine tests rest, to an engine that starts its providers itself.

import { join } from "node:path";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { tempFolder } from "../support/folders.ts";
import { ENGINES, engineIn } from "./support/engine.ts";
import { startMoto } from "./support/moto.ts";

let moto: Awaited<ReturnType<typeof startMoto>>;
beforeAll(async () => {
  moto = await startMoto();
});
afterAll(() => moto?.stop());

const TWO_REGIONS = {
  "live/main.tf": `
provider "aws" {}
provider "aws" {
  alias  = "london"
  region = "eu-west-2"
}
data "aws_availability_zones" "all" {}
resource "aws_sqs_queue" "near" {
  name = data.aws_availability_zones.all.names[0]
}
module "far" {
  source    = "../far"
  providers = { aws = aws.london }
}
`,
  "far/main.tf":
    'resource "aws_vpc_security_group_ingress_rule" "far" {\n  security_group_id = "sg-1"\n  ip_protocol = "-1"\n  cidr_ipv4 = "10.0.0.0/8"\n}\n',
};

const FAULTS = `
resource "aws_vpc" "refused_by_the_provider" {
  cidr_block = "10.0.0.0/99"
}
resource "aws_subnet" "refused_by_the_schema" {
  colour = "red"
}
resource "aws_no_such_type_at_all" "unknown" {}
`;

describe.each(ENGINES)("on %s", (engine) => {
  const bothWays = (folder, env, job) =>
    Promise.all([true, false].map((relayed) => job(engineIn(engine, folder(), { env, relayed }))));

  test("a plan is the same, with each provider's own region and the command's environment", async () => {
    const folder = () => join(tempFolder(TWO_REGIONS), "live");
    const [relayed, plain] = await bothWays(folder, { ...moto.env, AWS_REGION: "ap-south-1" }, async (stack) => {
      await stack.init();
      await stack.run("plan", "-out=plan");
      const { resource_changes, prior_state, configuration } = JSON.parse(await stack.run("show", "-json", "plan"));
      return { resource_changes, prior_state, configuration };
    });
    expect(relayed).toEqual(plain);
    expect(relayed.resource_changes.map(({ change }) => change.after.region)).toEqual(["ap-south-1", "eu-west-2"]);
  });

  test("faults get the same errors", async () => {
    const folder = () => tempFolder({ "main.tf": FAULTS });
    const [relayed, plain] = await bothWays(folder, {}, async (stack) => {
      const { diagnostics } = JSON.parse((await stack.attempt("validate", "-json")).stdout);
      const errors = diagnostics.filter(({ severity }) => severity === "error");
      return errors.map(({ range, summary, detail }) => `${range.start.line} ${summary} ${detail}`).sort();
    });
    expect(relayed).toEqual(plain);
    expect(relayed.join("\n")).toMatch(/^3 .*10\.0\.0\.0\/99.*^6 Unsupported argument.*^8 Invalid resource type/ms);
  });
});
