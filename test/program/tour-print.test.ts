import { describe, expect, test } from "vitest";
import { block, resource, variable } from "../support/blocks.ts";
import { tempFolder } from "../support/folders.ts";
import { tfWizard } from "../support/program.ts";
import { backend } from "../support/shop-repository.ts";

const repository = (files) => tempFolder({ ".git/HEAD": "", ...files });
const root = (...blocks) => backend("s3", 'bucket = "b"', 'key = "k"') + blocks.join("");
const printed = async (cwd, ...args) => (await tfWizard(["tour", ...args], { cwd })).stdout;
const compared = async (cwd, ...args) =>
  (await printed(cwd, "--env", "staging", "--env", "prod", ...args))
    .replace(/[\s\S]*(?=What differs)/, "")
    .replace(/\s+/g, " ");
const unit = (source, inputs = "") => `${block("terraform", `source = "${source}"`)}inputs = { ${inputs} }\n`;
const call = (name, source, ...lines) => block(`module "${name}"`, `source = "${source}"`, ...lines);
const REMOTE = "git::https://example.com/infra.git//db?ref=v1";
const DATABASE = {
  "modules/db/main.tf":
    variable("instance_class") +
    variable("port", "type = number", "default = 1") +
    variable("unset", "default = 7") +
    variable("phrase", "sensitive = true", 'default = ""') +
    resource("aws_db_instance.a", "instance_class = var.instance_class"),
};

describe("a comparison with code that is not here", () => {
  const given = (size) => [`instance_class = "db.r6g.${size}"`, 'port = "5432"', `phrase = "HIDDEN${size}"`];
  const layouts = {
    "prod/db": {
      "staging/db/terragrunt.hcl": unit("../../modules/db", given("large").join(", ")),
      "prod/db/terragrunt.hcl": unit(REMOTE, `${given("xlarge").join(", ")}, unseen = run_cmd("x")`),
    },
    "module.db": {
      "staging/main.tf": root(call("db", "../modules/db", ...given("large"))),
      "prod/main.tf": root(call("db", REMOTE, ...given("xlarge"))),
    },
  };

  test.each(Object.keys(layouts))("has only the inputs of %s", async (name) => {
    const cwd = repository({ ...DATABASE, ...layouts[name] });
    for (const format of ["text", "markdown"]) {
      const text = (await compared(cwd, "--format", format)).replaceAll("`", "");
      expect(text).toContain(`The resources of ${name} were not compared, because in prod their code is not here.`);
      expect(text).toMatch(/"db.r6g.large" [│|] "db.r6g.xlarge"/);
      expect(text.replace(/## Modules.*/, "")).not.toMatch(/Only in|HIDDEN|port|unset|unseen/);
    }
    const { stdout } = await tfWizard(["tour", "--accessible"], { cwd, input: "1\nc\nresources\n" });
    expect(stdout).toContain("were not compared");
    expect(stdout).not.toMatch(/Only in|HIDDEN/);
  });

  test.each([
    ["a module from elsewhere", call("other", REMOTE)],
    ["a file that cannot be read", 'resource "aws_sqs_queue" "b" {\n x = = '],
    ["keys that are not known", variable("keys") + resource("aws_sqs_queue.a", "for_each = var.keys")],
  ])("%s may hold what the other side has", async (_, code) => {
    const queue = resource("aws_sqs_queue.a", 'for_each = toset(["x"])');
    const text = await compared(
      repository({ "staging/main.tf": root(queue), "prod/main.tf": root(), "prod/more.tf": code }),
    );
    expect(text).toContain("In staging, and perhaps in a part of prod that cannot be seen: 1 queue.");
    expect(text).not.toContain("Only in staging");
  });

  test("a module that both call hides nothing", async () => {
    const [both, queue] = [call("db", REMOTE), resource("aws_sqs_queue.a")];
    const cwd = repository({ "staging/main.tf": root(both, queue), "prod/main.tf": root(both) });
    expect(await compared(cwd)).toContain("Only in staging: 1 queue.");
  });
});

test("long values come last, cut to their first difference", async () => {
  const code = (word) =>
    root(
      resource("aws_db_instance.a", `notes = "${"some text ".repeat(300)}${word}${" and more".repeat(50)}"`),
      resource("aws_sqs_queue.a", `delay_seconds = ${word.length}`),
    );
  const text = await compared(repository({ "staging/main.tf": code("red"), "prod/main.tf": code("green") }));
  expect(text).toMatch(/delay_seconds 3 │ 5 .*notes ….*text red.*….*text green/);
  expect(text.length).toBeLessThan(350);
});

describe("the summary", () => {
  test("counts the units whose code is not here, and repeats no module's name", async () => {
    const text = await printed(
      repository({
        ...DATABASE,
        "staging/db/terragrunt.hcl": unit("../../modules/db"),
        "prod/db/terragrunt.hcl": unit(REMOTE),
        "prod/copy/terragrunt.hcl": unit(REMOTE.replace("infra", "other")),
      }),
    );
    expect(text).toContain("  2 units whose code is not here\n");
    expect(text).toContain("Modules: db and db from elsewhere\n");
  });

  test("tells first the modules whose names say what they are", async () => {
    const code = root(
      resource("aws_cloudfront_distribution.a"),
      call("settings", "./vendor//application_configuration"),
      call("web", "./vendor//application"),
      call("postgres", "./vendor//service"),
    );
    expect(JSON.parse(await printed(repository({ "main.tf": code }), "--format", "json")).deployments[0].summary).toBe(
      "1 postgres module, 1 application module, 1 CDN distribution and 1 application_configuration module",
    );
  });

  test("of one environment has all its deployments, and the team's command for one", async () => {
    const parts = Array.from({ length: 30 }, (_, at) => [`prod/part${at}/main.tf`, root(resource("aws_sqs_queue.a"))]);
    const files = {
      ...Object.fromEntries(parts),
      "prod/rds/main.tf": root(resource("aws_db_instance.a")),
      "staging/main.tf": root(),
    };
    const text = await printed(repository(files), "--env", "prod");
    expect(text.match(/^part\d+ +1 queue$/gm)).toHaveLength(30);
    expect(text).toContain("To plan rds:\n  cd prod/rds && terraform init && terraform plan\n");
    expect(text).toContain("tour --env prod/rds");
    const Makefile = "plan:\n\tcd prod/part7 && terraform init && terraform plan -var size=2\n";
    expect(await printed(repository({ ...files, Makefile }), "--env", "prod")).toContain(
      "To plan part7:\n  make plan\n",
    );
  });

  const providers =
    block('provider "aws"', 'alias = "us"', 'region = "us-east-1"') + block('provider "aws"', "region = var.region");
  test.each([
    ['region = "ca-central-1"', "ca-central-1 and us-east-1"],
    ["", "main region not known, also us-east-1"],
  ])("has the region of a generated provider with inputs { %s }", async (inputs, words) => {
    const generate = (name, text) =>
      block(`generate "${name}"`, `path = "${name}.tf"`, `contents = ${JSON.stringify(text)}`);
    const cwd = repository({
      ...DATABASE,
      "prod/db/terragrunt.hcl":
        unit("../../modules/db", inputs) + generate("provider", providers) + generate("common", variable("region")),
    });
    expect(await printed(cwd)).toContain(`prod/db · ${words}\n`);
    expect((await printed(cwd, "--format", "markdown")).replaceAll("`", "")).toContain(`- Region: ${words}\n`);
  });
});
