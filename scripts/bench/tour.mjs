import { execFileSync } from "node:child_process";
import { existsSync, mkdirSync, writeFileSync } from "node:fs";
import { homedir } from "node:os";
import { dirname, join } from "node:path";
import { writeCorpus } from "./corpus.mjs";
import { cli, emptyFolder, interleaved, peakMegabytes, timed } from "./measure.mjs";
import { DOWN, ENTER, open, pressTimes } from "./screens.mjs";

const [ENVIRONMENTS, SERVICES] = [10, 100];
const ROOT = `locals {
  env = read_terragrunt_config(find_in_parent_folders("env.hcl")).locals
}

remote_state {
  backend = "s3"
  config = {
    bucket = "state-\${local.env.name}"
    key    = "\${path_relative_to_include()}/terraform.tfstate"
    region = local.env.region
  }
}

generate "provider" {
  path      = "provider.tf"
  if_exists = "overwrite"
  contents  = <<EOF
provider "aws" {
  region = "\${local.env.region}"
}
EOF
}

inputs = { environment = local.env.name }
`;
const MODULE = `variable "environment" {}
variable "name" {}
variable "upstream" { default = "" }
variable "queues" { type = set(string) }

resource "aws_ecs_service" "this" {
  name = "\${var.environment}-\${var.name}"
}

resource "aws_sqs_queue" "this" {
  for_each = var.queues
  name     = "\${var.environment}-\${var.name}-\${each.key}"
}

output "id" { value = aws_ecs_service.this.id }
`;

function unit(number) {
  const dependency = `dependency "upstream" {\n  config_path = "../service-${Math.floor((number - 1) / 3)}"\n}\n`;
  return `include "root" {
  path = find_in_parent_folders("root.hcl")
}

terraform {
  source = "../../../modules//service"
}

${number > 0 ? dependency : ""}
inputs = {
  name     = "service-${number}"
  queues   = ["in", "out"]
  upstream = ${number > 0 ? "dependency.upstream.outputs.id" : '""'}
}
`;
}

/** Each environment's units form a tree of dependencies. */
export function writeUnits(folder) {
  const write = (path, text) => {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), text);
  };
  write("root.hcl", ROOT);
  write("modules/service/main.tf", MODULE);
  for (let env = 0; env < ENVIRONMENTS; env++) {
    write(`envs/team${env}/env.hcl`, `locals {\n  name   = "team${env}"\n  region = "eu-west-1"\n}\n`);
    for (let number = 0; number < SERVICES; number++)
      write(`envs/team${env}/service-${number}/terragrunt.hcl`, unit(number));
  }
}

function repository(write) {
  const folder = emptyFolder();
  execFileSync("git", ["init", "--quiet", folder]);
  write(folder);
  return folder;
}

async function againstTerragrunt(report, cwd) {
  const cache = process.env.XDG_CACHE_HOME ?? join(homedir(), ".cache");
  const cached = join(cache, "tf-wizard-tests", "terragrunt", "bin", "terragrunt");
  const ours = [process.execPath, [cli, "tour", "--format", "json"]];
  const theirs = [existsSync(cached) ? cached : "terragrunt", ["find", "--json", "--dependencies", "--dag"]];
  const printed = ([program, args]) => JSON.parse(execFileSync(program, args, { cwd, maxBuffer: 1e8 }));
  const links = [
    printed(ours).deployments.flatMap(({ id, needs }) => needs.map((first) => `${id} ${first}`)),
    printed(theirs).flatMap(({ path, dependencies = [] }) => dependencies.map((first) => `${path} ${first}`)),
  ].map((all) => all.sort().join("\n"));
  if (links[0] === "" || links[0] !== links[1]) throw new Error("tour and Terragrunt found different dependencies.");
  const jobs = [theirs, [process.execPath, [cli, "tour"]], ours].map((job) => () => timed(...job, { cwd }));
  const [other, summary, json] = await interleaved(7, jobs);
  for (const [work, time] of Object.entries({ "tour on 1,000 units": summary, "the same as JSON": json }))
    report(
      work,
      `${time.toFixed(0)} ms, ${(other / time).toFixed(1)}x faster than terragrunt find`,
      "2x",
      other / time >= 2,
    );
}

/** Until the screen has `text`. */
async function timeToShow(cwd, text) {
  const start = performance.now();
  const terminal = open([cli, "tour"], cwd);
  const end = await terminal.until((screen) => text.test(screen));
  terminal.end();
  return end - start;
}

async function keyTime(cwd, reach, title, keys) {
  const terminal = open([cli, "tour"], cwd);
  await terminal.until((screen) => screen.includes("[Environments]"));
  terminal.child.write(reach);
  await terminal.until((screen) => screen.includes(title));
  return pressTimes(terminal, keys);
}

export async function benchTour(report) {
  const units = repository(writeUnits);
  const [small, large] = [3, 30].map((megabytes) => repository((folder) => writeCorpus(folder, megabytes)));
  await againstTerragrunt(report, units);

  const [first] = await interleaved(5, [() => timeToShow(small, /\[Environments\]/)]);
  const peak = peakMegabytes([cli, "tour"], { cwd: small });
  report(
    "tour's first frame on 3 MB",
    `${first.toFixed(0)} ms, ${peak.toFixed(0)} MB`,
    "1 s, 300 MB",
    first < 1000 && peak < 300,
  );
  const [sign, whole] = [await timeToShow(large, /Reading/), await timeToShow(large, /\[Environments\]/)];
  const figure = `says what it does after ${sign.toFixed(0)} ms, and opens after ${whole.toFixed(0)} ms`;
  report("tour on 30 MB", figure, "progress after 1 s", sign < 1000);

  const scenes = {
    "moving through 1,000 units": [units, "", "[Environments]", [DOWN]],
    "searching 1,000 units": [units, "/", "keep these rows", ["s", "e", "7", "\x7f", "\x7f", "\x7f"]],
    "moving through the resources of 3 MB": [small, ENTER, "arguments", [DOWN]],
  };
  for (const [scene, setUp] of Object.entries(scenes)) {
    const time = await keyTime(...setUp);
    report(`a key, ${scene}`, `${time.toFixed(0)} ms`, "50 ms at the 95th percentile", time <= 50);
  }
}
