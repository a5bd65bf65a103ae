import { execFileSync } from "node:child_process";
import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { cacheFolder, GUARD } from "../support/tools.mjs";
import { writeCorpus } from "./corpus.mjs";
import { cli, emptyFolder, interleaved, peakMegabytes, timed } from "./measure.mjs";

const TOOLS = join(cacheFolder, "tools");
const OFFLINE = { ...GUARD, TF_CLI_CONFIG_FILE: join(TOOLS, "mirror.tfrc") };

const queue = (number) => `resource "aws_sqs_queue" "q${number}" {\n  name = "\${var.environment}-${number}"\n}\n`;
const ROOT = `provider "aws" {
  region = "eu-west-1"
}

variable "environment" {
  default = "prod"
}

locals {
  sizes = { dev = "db.t4g.small", prod = "db.r6g.large" }
  size  = local.sizes[var.environment]
}

${Array.from({ length: 40 }, (_, number) => queue(number)).join("\n")}`;

function inRepository(write) {
  const folder = emptyFolder();
  mkdirSync(join(folder, ".git"));
  write(folder);
  return folder;
}

async function againstConsole(report) {
  const cwd = inRepository((folder) => writeFileSync(join(folder, "main.tf"), ROOT));
  const engine = (args, input) =>
    execFileSync(join(TOOLS, "bin", "terraform"), args, { cwd, input, env: { ...OFFLINE, HOME: emptyFolder() } });
  engine(["init"]);
  const ours = [cli, "trace", "local.size"];
  const asked = () => {
    const start = performance.now();
    const value = String(engine(["console"], "local.size\n")).trim();
    const time = performance.now() - start;
    if (!String(execFileSync(process.execPath, ours, { cwd })).includes(value))
      throw new Error("trace and console disagree.");
    return time;
  };
  const [time, theirs] = await interleaved(7, [() => timed(process.execPath, ours, { cwd }), asked]);
  const figure = `${time.toFixed(0)} ms, ${(theirs / time).toFixed(1)}x faster than terraform console`;
  report("trace in an aws root", figure, "15x", theirs / time >= 15);
}

export async function benchTrace(report) {
  await againstConsole(report);
  const [small, large] = [3, 30].map((megabytes) => inRepository((folder) => writeCorpus(folder, megabytes)));
  for (const [kind, query] of Object.entries({ "an address": "module.platform.var.name", "a word": "instance_type" })) {
    const args = [cli, "trace", query];
    const [time, tenfold] = await interleaved(
      3,
      [small, large].map((cwd) => () => timed(process.execPath, args, { cwd })),
    );
    const [peak, largest] = [small, large].map((cwd) => peakMegabytes(args, { cwd }));
    const figure = `${time.toFixed(0)} ms and ${peak.toFixed(0)} MB; at 30 MB ${(tenfold / time).toFixed(1)}x the time and ${largest.toFixed(0)} MB`;
    report(
      `trace of ${kind} in every deployment of 3 MB`,
      figure,
      "300 MB; 10x and 1 GB",
      peak < 300 && tenfold / time <= 10 && largest < 1000,
    );
  }
}
