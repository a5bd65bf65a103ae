import { chmodSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { block, data, resource, variable } from "../support/blocks.ts";
import { PAGES } from "../support/docs.ts";
import { tempFolder } from "../support/folders.ts";
import { tfWizard } from "../support/program.ts";
import { backend, SHOP } from "../support/shop-repository.ts";
import { inTerminal, KEYS } from "../support/terminal.ts";

function shop(more = {}) {
  const files = Object.entries({ ...SHOP, ...more }).map(([path, text]) => [`shop/${path}`, text]);
  return join(tempFolder(Object.fromEntries(files)), "shop");
}

const repository = (files) => tempFolder({ ".git/HEAD": "", ...files });
const root = (...blocks) => backend("s3", 'bucket = "b"', 'key = "k"') + blocks.join("");
const printed = async (cwd, ...args) => (await tfWizard(["tour", ...args], { cwd })).stdout;
const jsonOf = async (cwd, ...args) => JSON.parse(await printed(cwd, "--format", "json", ...args));

test("the manual's examples are what it prints", async () => {
  const page = Object.fromEntries(PAGES)["docs/tour.md"];
  const summary = await printed(shop());
  const differences = (await printed(shop(), "--env", "staging", "--env", "prod")).replace(
    /[\s\S]*(?=What differs)/,
    "",
  );
  expect(summary).toContain("1 PostgreSQL database, 3 container services, 1 VPC");
  expect(page).toContain(summary);
  expect(page).toContain(differences);
});

test("JSON has each deployment's commands, counts and state, and each module's users", async () => {
  const { format, deployments, modules, remote_modules } = await jsonOf(shop());
  expect([format, deployments.map(({ id }) => id)]).toEqual([1, ["dns", "envs/prod", "envs/staging"]]);
  expect(deployments[1]).toMatchObject({
    ...{ environment: "prod", root: "envs/prod", var_files: [], workspace: null, needs: ["dns"] },
    commands: { init: "terraform init", plan: "terraform plan" },
    regions: ["eu-central-1"],
    state: { backend: "s3", path: "shop-state/prod.tfstate" },
  });
  expect(deployments[1].resources).toEqual({ aws_db_instance: 1, aws_ecs_service: 3, aws_iam_role: 1 });
  const used_by = ["envs/prod", "envs/staging"];
  expect(modules).toEqual(["modules/app", "modules/db"].map((path) => ({ path, used_by })));
  expect(remote_modules).toEqual([{ source: "terraform-aws-modules/vpc/aws", versions: ["5.1.0"], used_by }]);
});

test("a root module's folder, or --env, narrows it", async () => {
  const cwd = shop({ "main.tf": root(resource("aws_vpc.a")) });
  const ids = async (...args) => (await jsonOf(...args)).deployments.map(({ id }) => id);
  expect(await ids(cwd, "envs/prod")).toEqual(["envs/prod"]);
  expect(await ids(join(cwd, "dns"), "--env", "staging")).toEqual(["envs/staging"]);
  expect(await ids(cwd)).toHaveLength(4);
  expect(await printed(join(cwd, "dns"), "--env", "prod")).toContain("cd ../envs/prod && terraform init");
});

test("a count that is not known is never stated as exact", async () => {
  const cwd = repository({
    "main.tf": root(
      variable("n"),
      resource("aws_s3_bucket.one"),
      resource("aws_s3_bucket.more", "count = var.n"),
      resource("aws_instance.maybe", "count = var.n > 0 ? 1 : 0"),
      resource("aws_lb.none", "count = 0"),
      data("aws_ami.a"),
      block('module "q"', 'source = "./q"', "for_each = var.n"),
      block('module "off"', 'source = "terraform-aws-modules/vpc/aws"', "create_vpc = false"),
    ),
    "q/main.tf": resource("aws_sqs_queue.a"),
  });
  const [{ resources, resources_at_least, summary }] = (await jsonOf(cwd)).deployments;
  expect(resources).toEqual({ aws_instance: null, aws_s3_bucket: null, aws_sqs_queue: null });
  expect(resources_at_least).toEqual({ aws_instance: 0, aws_s3_bucket: 1, aws_sqs_queue: 0 });
  expect(summary).toBe("perhaps 1 server, at least 1 bucket and perhaps some queues");
});

test("a file that cannot be read leaves no count exact", async () => {
  const cwd = repository({
    "main.tf": root(resource("aws_s3_bucket.a")),
    "broken.tf": 'resource "aws_s3_bucket" "b" {\n x = = ',
  });
  const [{ resources, doubts }] = (await jsonOf(cwd)).deployments;
  expect([resources, doubts]).toEqual([{ aws_s3_bucket: null }, [expect.stringContaining("could not be read")]]);
});

test("a module whose folder is missing is counted, as one from elsewhere is", async () => {
  const cwd = repository({ "main.tf": root(block('module "db"', 'source = "./vendor/db"')) });
  expect((await jsonOf(cwd)).deployments[0].summary).toBe("1 db module");
});

test("the team's own commands are shown, without what may be a secret", async () => {
  const cwd = shop({
    "tf-wizard.yaml": "format: 1\ncommands:\n  plan: ./run <environment> --token hunter2 PIN=1234 plan\n",
  });
  expect(await printed(join(cwd, "dns"))).toContain("Plan:  cd .. && ./run dns --token … PIN=… plan\n");
});

test("a command that lacks a value says so", async () => {
  const cwd = shop({ "tf-wizard.yaml": "format: 1\ndeployments:\n  - { root: dns, env: { API_TOKEN: hunter2 } }\n" });
  expect(await printed(cwd)).toContain(
    "cd dns && terraform init && terraform plan  # lacks API_TOKEN from tf-wizard.yaml\n",
  );
  expect(await printed(cwd, "dns")).toContain("also sets `API_TOKEN`");
});

test.each([3, 7, 60])("the summary of %i environments fits one screen", async (amount) => {
  const types = ["aws_instance", "aws_s3_bucket", "aws_lb", "aws_sqs_queue", "aws_eks_cluster", "aws_route53_record"];
  const code = root(...types.map((type) => resource(`${type}.a`, "count = 12")));
  const cwd = repository(
    Object.fromEntries(Array.from({ length: amount }, (_, at) => [`envs/team${at}/main.tf`, code])),
  );
  const lines = (await printed(cwd)).split("\n");
  expect(lines[0]).toContain(`${amount} environments`);
  expect(lines.length).toBeLessThan(24);
  expect(lines.filter((line) => line.includes("terraform plan"))).toHaveLength(amount < 60 ? amount : 0);
  expect(lines.filter((line) => line.length > 80)).toEqual([]);
});

test("a repository of modules alone has a tour", async () => {
  const cwd = repository({ "modules/q/main.tf": variable("name") + resource("aws_sqs_queue.a") });
  expect(await jsonOf(cwd)).toMatchObject({ deployments: [], modules: [{ path: "modules/q", used_by: [] }] });
  expect(await printed(cwd)).toContain("No root module was found");
});

test.each([
  [["nowhere"], 'There is no folder "nowhere"'],
  [["--env", "stagin"], 'Did you mean "staging"?'],
  [["--format", "xml"], "text, json, markdown"],
])("%j is refused", async (args, message) => {
  const { exitCode, stderr, stdout } = await tfWizard(["tour", ...args], { cwd: shop() });
  expect([exitCode, stdout, stderr]).toEqual([2, "", expect.stringContaining(message)]);
});

describe("secrets", () => {
  const environment = (name) =>
    backend("azurerm", `key = "${name}"`, `access_key = "SECRET-${name}"`) +
    variable("marked", "sensitive = true", `default = "SECRET-marked-${name}"`) +
    variable("db_password", `default = "SECRET-named-${name}"`) +
    variable("passed", "sensitive = true") +
    block('module "m"', `source = "git::https://me:SECRET-${name}@example.com/m.git?sshkey=SECRET"`) +
    resource(
      "aws_instance.a",
      `instance_type = "${name === "dev" ? "t3.micro" : "t3.large"}"`,
      `greeting = "Unvetted${name.length}x9Zq"`,
      "a = var.marked",
      'b = "x-${var.db_password}"',
      `tags = { Token = "SECRET-key-${name}", Renamed = var.db_password, Size = ${name.length} }`,
      `list = [var.db_password, var.marked, "${name.length}"]`,
    ) +
    resource("aws_s3_bucket.keyed", "for_each = toset([var.marked])");
  const variables = "TF_VAR_passed=SECRET-env API_TOKEN=SECRET-token TF_VAR_motto=Unvetted7x9Zq";
  const cwd = () =>
    repository({
      "dev/main.tf": environment("dev"),
      "prod/main.tf": environment("prod"),
      "tf-wizard.yaml": `format: 1\ncommands:\n  plan: ${variables} make plan\n`,
    });

  test.each(["text", "json", "markdown"])("none is in the %s", async (format) => {
    const text = await printed(cwd(), "--format", format, "--env", "dev", "--env", "prod");
    expect(text).toContain("TF_VAR_passed=…");
    expect(text).not.toContain("SECRET");
    if (format !== "json") expect(text).toContain('"t3.large"');
    expect(text.includes("Unvetted")).toBe(format !== "markdown");
  });

  test("none is on any page", async () => {
    const walk = ["1", "", "1", "", "2", "3", "4", "5", "6", "<", "2", "3", "variables", "1", "2", "<"];
    const input = [...walk, "1", "c", "1", "2", "3", "4", "5", "resources", "names", "<", "modules", "1", "<", ""].join(
      "\n",
    );
    const { stdout, exitCode } = await tfWizard(["tour", "--accessible"], { cwd: cwd(), input });
    expect(stdout).toContain("{ Renamed = (sensitive), Size = 3, Token = (sensitive) }");
    expect(stdout).toContain("What differs: dev │ prod");
    expect([exitCode, stdout.match(/.*SECRET.*/g)]).toEqual([0, null]);
  });
});

test("Markdown has a diagram, and a folder's name stays text in it", async () => {
  const page = await printed(shop({ 'a"]<b>|@c/main.tf': root(resource("aws_vpc.a")) }), "--format", "markdown");
  const [, diagram] = /```mermaid\n([^`]*)```/.exec(page);
  const box = (name) => new RegExp(`(\\w+)\\(?\\["${name}"`).exec(diagram)[1];
  expect(diagram).toContain(`${box("dns")} ==> ${box("prod")}`);
  expect(diagram).toContain(`${box("staging")} -.-> ${box("modules/app")}`);
  expect(diagram).toContain(`${box("modules/app")} -.-> ${box("modules/db")}`);
  expect(diagram).toContain('["a#34;#93;#60;b#62;#124;#64;c"]');
  expect(page.replace(/```[^`]*```|`[^`]*`/g, "")).not.toMatch(/(?<!\\)<b>|@c/);
  expect(page).toContain("```sh\ncd envs/prod\nterraform init\nterraform plan\n```");
});

describe("on screen", () => {
  test("from an environment to a resource, to a value's trace", async () => {
    const terminal = inTerminal(["tour"], { cwd: shop() });
    await terminal.waitFor(/› staging +│ staging\n.*│ 1 PostgreSQL database, 2 container services/);
    terminal.press(KEYS.down, KEYS.enter);
    await terminal.waitFor("A database server that AWS runs");
    terminal.press(KEYS.tab);
    await terminal.waitFor("hashicorp/aws/latest/docs/resources/");
    terminal.press(KEYS.enter, "/class", KEYS.enter, KEYS.enter);
    await terminal.waitFor(/Trace[\s\S]*staging +"db.t4g.small"/);
  });

  test("an edit at the line that sets a value shows at once", async () => {
    const editor = join(
      tempFolder({ hx: '#!/bin/sh\necho "$1" >"$0.log"\nsed -i s/t4g.small/t4g.medium/ "${1%:*}"\n' }),
      "hx",
    );
    chmodSync(editor, 0o755);
    const terminal = inTerminal(["tour"], { cwd: shop(), env: { EDITOR: editor, VISUAL: "" } });
    await terminal.waitFor("› staging");
    terminal.press("c", KEYS.enter);
    await terminal.waitFor(/instance_class +"db.t4g.small" +│ "db.r6g.large"/);
    terminal.press("e");
    await terminal.waitFor(/instance_class +"db.t4g.medium" +│ "db.r6g.large"/);
    const line = SHOP["envs/staging/main.tf"].split("\n").findIndex((text) => text.includes("size =")) + 1;
    expect(readFileSync(`${editor}.log`, "utf8")).toBe(`${terminal.cwd}/envs/staging/main.tf:${line}\n`);
  });

  test("a large repository is counted while it is on screen", async () => {
    const queues = resource("aws_sqs_queue.a", "count = 1000");
    const files = Array.from({ length: 150 }, (_, at) => [`prod/part${at}/main.tf`, root(queues)]);
    const terminal = inTerminal(["tour"], { cwd: repository(Object.fromEntries(files)) });
    await terminal.waitFor("150,000 queues.");
    expect(terminal.output()).toContain("Counting what is deployed");
  });

  test("an editor that does not start leaves the tour open", async () => {
    const terminal = inTerminal(["tour"], { cwd: shop(), env: { EDITOR: "no-such-editor", VISUAL: "" } });
    await terminal.waitFor("› staging");
    terminal.press("e");
    await terminal.waitFor("could not be started");
    terminal.press(KEYS.enter);
    await terminal.waitFor("› staging");
  });

  test("the menu opens it, its trees fit a small screen, and p leaves the commands behind", async () => {
    const terminal = inTerminal([], { cwd: shop(), columns: 60, rows: 16 });
    await terminal.waitFor("› Start the course");
    await terminal.choose("Take a tour");
    await terminal.waitFor("[Environments]");
    terminal.press(KEYS.right);
    await terminal.waitFor(/› app\n +└ db\n/);
    terminal.press(KEYS.right);
    await terminal.waitFor(/› dns\n +├ envs\/staging\n +└ envs\/prod\n/);
    terminal.press("p");
    expect(await terminal.exited).toBe(0);
    await terminal.waitFor("To plan dns cd dns terraform init terraform plan");
  });
});
