import { expect, test } from "vitest";
import { describeAnswer } from "../../source/questions/describe.ts";
import { resolve } from "../../source/questions/resolve.ts";
import { tempFolder } from "../support/folders.ts";
import { attempt, generate } from "../support/generate.ts";
import { created, deleted, explained, planJson } from "../support/plans.ts";
import { explanationsOf } from "../support/why.ts";

test("an approach is shown without its id", async () => {
  const { wizard, answers } = await attempt("user-data");
  const options = wizard.questions.find(({ key }) => key === "approach").options(answers, {});
  expect(options.slice(0, 3).map(({ note }) => note)).toEqual(["recommended", undefined, undefined]);
});

test("the review shows what a group holds", async () => {
  const { wizard, answers } = await attempt("dynamic-firewall");
  const question = wizard.questions.find(({ key }) => key === "apps");
  expect(describeAnswer(question, { "linux-web": ["shop"] }, answers, {})).toBe("linux-web: shop");
});

test.each(["us-east1", "US East 1", "us-east-1a"])("the region %s is offered its repair", async (region) => {
  const { wizard } = await attempt("nested-iteration");
  const { problems } = resolve(wizard, { region }, {}).answered.find(({ question }) => question.key === "region");
  expect(problems).toMatchObject([{ severity: "error", repair: { value: "us-east-1" } }]);
});

test("an ACL rule takes a service's name, as a security group does", async () => {
  const rules = async (inbound) => (await generate("ordering", { inbound }))["variables.tf"];
  expect(await rules(["SSH from 10.0.0.0/8"])).toBe(await rules(["22 from 10.0.0.0/8"]));
});

test("a web app on the Free plan is not sent to a plan for functions only", async () => {
  const { errors } = await attempt("dynamic-firewall", {
    approach: "two-pass",
    plan: "F1",
    kinds: ["linux-web", "linux-function"],
  });
  expect(errors).toEqual([expect.stringMatching(/Choose Basic \(B1\)\.$/)]);
});

test("an ACL that opens a database to everyone gets the warning that a security group gets", async () => {
  const { wizard } = await attempt("ordering");
  const { problems } = resolve(wizard, { inbound: ["1433"] }, {}).answered.find(
    (one) => one.question.key === "inbound",
  );
  expect(problems).toMatchObject([{ message: expect.stringContaining("SQL Server is open") }]);
});

test.each([
  ["kafka_sg_id", "If you meant `sg_kafka_id`"],
  ["kafka_group", "outputs are `sg_kafka_id`, "],
])("an unknown output %s leads to the one that shares its words", async (name, said) => {
  const line = `locals { a = module.net.${name} }`;
  const outputs = [..."abcdefghij", "sg_kafka_id"].map((one) => `output "${one}" { value = 1 }\n`).join("");
  const folder = tempFolder({ "main.tf": `${line}\nmodule "net" { source = "./net" }\n`, "net/main.tf": outputs });
  const error = `Error: Unsupported attribute\n\n  on main.tf line 1, in locals:\n   1: ${line}\n    ├────────────────\n    │ module.net is a object\n\nThis object does not have an attribute named "${name}".\n`;
  expect((await explanationsOf(error, folder))[0].remedy).toContain(said);
});

test("a renamed instance is known by its Name tag, though AWS filled in a block", async () => {
  const values = { tags: { Name: "web" }, instance_type: "t3.micro" };
  const { causes } = await explained(
    planJson([
      deleted("aws_instance.a", { ...values, credit_specification: [{ cpu_credits: "unlimited" }] }),
      created("aws_instance.b", { ...values, credit_specification: [] }),
    ]),
  );
  expect(causes).toEqual(["rename"]);
});
