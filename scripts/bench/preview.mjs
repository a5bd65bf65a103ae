import { execFileSync, spawn } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { execa } from "execa";
import { addressOfMoto, MOTO_ARGUMENTS } from "../support/moto.mjs";
import { GUARD, installTools } from "../support/tools.mjs";
import { writeCorpus } from "./corpus.mjs";
import { cli, emptyFolder, interleaved, timed } from "./measure.mjs";
import { writeUnits } from "./tour.mjs";

const PROVIDER = `provider "aws" {
  region = "eu-west-1"
}

variable "days" {
  default = 7
}
`;

const service = (number) => `
resource "aws_sns_topic" "s${number}" {
  name = "service-${number}"
}

resource "aws_cloudwatch_log_group" "s${number}" {
  name              = "/service/${number}"
  retention_in_days = var.days
}

resource "aws_ssm_parameter" "s${number}" {
  name  = "/service/${number}/topic"
  type  = "String"
  value = aws_sns_topic.s${number}.arn
}

resource "aws_iam_role" "s${number}" {
  name = "service-${number}"
  assume_role_policy = jsonencode({
    Version   = "2012-10-17"
    Statement = [{ Effect = "Allow", Action = "sts:AssumeRole", Principal = { Service = "ecs-tasks.amazonaws.com" } }]
  })
}
`;

/** A network, and five services that each have a machine, a table and a security group. */
const NETWORK = `
resource "aws_vpc" "main" {
  cidr_block = "10.0.0.0/16"
}

resource "aws_internet_gateway" "main" {
  vpc_id = aws_vpc.main.id
}

resource "aws_route_table" "main" {
  vpc_id = aws_vpc.main.id
}

resource "aws_subnet" "main" {
  count      = 2
  vpc_id     = aws_vpc.main.id
  cidr_block = cidrsubnet(aws_vpc.main.cidr_block, 8, count.index)
}

data "aws_ami" "base" {
  most_recent = true
  owners      = ["amazon"]
}

resource "aws_instance" "app" {
  count     = 5
  ami       = data.aws_ami.base.id
  subnet_id = aws_subnet.main[count.index % 2].id

  instance_type = "t3.small"
}

resource "aws_dynamodb_table" "app" {
  count        = 5
  name         = "service-\${count.index}"
  billing_mode = "PAY_PER_REQUEST"
  hash_key     = "id"

  attribute {
    name = "id"
    type = "S"
  }
}

resource "aws_security_group" "app" {
  count  = 5
  name   = "service-\${count.index}"
  vpc_id = aws_vpc.main.id
}
`;

const services = (size) => Array.from({ length: size }, (_, number) => service(number)).join("");
/** The time of a plan depends on the types, so there is a root of each kind. */
const ROOTS = {
  "a network with machines and tables": PROVIDER + NETWORK + services(5),
  "only types that are quick to refresh": PROVIDER + services(10),
};

function committed(write) {
  const cwd = emptyFolder();
  write(cwd);
  const git = (...args) =>
    execFileSync("git", ["-c", "user.name=bench", "-c", "user.email=bench@example.com", ...args], { cwd });
  writeFileSync(join(cwd, ".gitignore"), ".terraform*\n*.tfstate*\n");
  git("init", "--quiet");
  git("add", "--all");
  git("commit", "--quiet", "--message", "As it is applied");
  return cwd;
}

/** Makes the edit, and returns what undoes it. */
function edit(cwd, path, from, to) {
  const text = readFileSync(join(cwd, path), "utf8");
  writeFileSync(join(cwd, path), text.replace(from, to));
  return () => writeFileSync(join(cwd, path), text);
}

const previewIn = (cwd) => () => timed(process.execPath, [cli, "preview"], { cwd });
const predictedIn = (cwd) =>
  JSON.parse(execFileSync(process.execPath, [cli, "preview", "--format", "json"], { cwd, maxBuffer: 1e9 })).deployments;

async function againstPlan(report, kind) {
  const tools = installTools();
  const cwd = committed((folder) => writeFileSync(join(folder, "main.tf"), ROOTS[kind]));
  const guarded = { ...GUARD, HOME: emptyFolder(), TF_CLI_CONFIG_FILE: join(tools, "mirror.tfrc") };
  const moto = spawn(join(tools, "bin", "moto_server"), MOTO_ARGUMENTS, {
    env: guarded,
    stdio: ["ignore", "ignore", "pipe"],
  });
  try {
    const env = { ...guarded, AWS_ENDPOINT_URL: await addressOfMoto(moto) };
    // It must not block, or moto would stall on the log that nobody reads.
    const engine = (...args) => execa(join(tools, "bin", "terraform"), args, { cwd, env, extendEnv: false });
    await engine("init");
    await engine("apply", "-auto-approve");
    edit(cwd, "main.tf", "default = 7", "default = 14");
    const planned = async () => {
      const { stdout, durationMs } = await engine("plan", "-no-color");
      if (!stdout.includes(`0 to add, ${predictedIn(cwd)[0].changes.length} to change, 0 to destroy`))
        throw new Error("preview and the plan disagree.");
      return durationMs;
    };
    const [time, theirs] = await interleaved(5, [previewIn(cwd), planned]);
    const figure = `${time.toFixed(0)} ms, ${(theirs / time).toFixed(1)}x faster than terraform plan`;
    report(`preview of 40 aws resources, ${kind}`, figure, "25x", theirs / time >= 25);
  } finally {
    moto.kill();
  }
}

export async function benchPreview(report) {
  for (const kind of Object.keys(ROOTS)) await againstPlan(report, kind);

  const corpus = committed((folder) => writeCorpus(folder, 3));
  edit(corpus, "team-1/staging/main.tf", "ttl     = 60", "ttl     = 300");
  if (predictedIn(corpus).length !== 1) throw new Error("The edit should reach one deployment.");
  const [time] = await interleaved(7, [previewIn(corpus)]);
  report("preview of a one-line edit in 3 MB", `${time.toFixed(0)} ms`, "1 s", time < 1000);

  const units = committed(writeUnits);
  const edits = [
    [1, "envs/team0/service-5/terragrunt.hcl", '"in", "out"', '"in", "out", "dead"'],
    [100, "envs/team0/env.hcl", '"eu-west-1"', '"eu-west-2"'],
    [1000, "modules/service/main.tf", /$/, '\nresource "aws_sqs_queue" "added" {}\n'],
  ];
  const times = [];
  for (const [reached, ...change] of edits) {
    const undo = edit(units, ...change);
    if (predictedIn(units).length !== reached) throw new Error(`The edit should reach ${reached} units.`);
    times.push(...(await interleaved(3, [previewIn(units)])));
    undo();
  }
  const figure = `${times.map((one) => one.toFixed(0)).join(", ")} ms for 1, 100 and all`;
  report(
    "preview among 1,000 units, by how many are reached",
    figure,
    "growth with those reached",
    times[0] * 2 < times[2],
  );
}
