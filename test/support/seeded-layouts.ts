// Seeded repositories of each layout, with their true deployments. They need no provider, and keep their state on disk.

import { mkdirSync, symlinkSync } from "node:fs";
import { dirname, join, posix } from "node:path";
import { chance } from "./chance.ts";

const NAMES = [
  ["dev", "prod"],
  ["staging", "production"],
  ["qa", "staging", "prod"],
];
const lines = (...all) => `${all.flat().join("\n")}\n`;
const assigned = (values, indent = "") =>
  Object.entries(values).map(([name, value]) => `${indent}${name} = ${hclOf(value, indent)}`);

function hclOf(value, indent) {
  if (typeof value !== "object" || Array.isArray(value)) return JSON.stringify(value).replaceAll(",", ", ");
  return ["{", ...assigned(value, `${indent}  `), `${indent}}`].join("\n");
}

/** No two literals of a repository are the same, so a value tells which line it came from. */
function literals(random) {
  let count = 0;
  return {
    word: (kind) => `${kind}-${random.pick(["red", "blue", "tall", "wide"])}-${++count}`,
    number: () => 100 + ++count,
  };
}

function sharedModules({ word, number }) {
  return {
    "modules/service/main.tf": `variable "name" {
  type = string
}

variable "settings" {
  type = object({
    port   = number
    cpu    = optional(number, ${number()})
    queues = optional(list(string), [])
  })
}

variable "tags" {
  type    = map(string)
  default = {}
}

variable "tier" {
  default = "${word("tier")}"
}

resource "terraform_data" "service" {
  input = {
    name = var.name
    port = var.settings.port
    cpu  = var.settings.cpu
    tier = var.tier
    tags = merge(var.tags, { Part = "${word("part")}" })
  }
}

module "queue" {
  source = "../queue"
  count  = length(var.settings.queues)
  name   = var.settings.queues[count.index]
}

output "port" {
  value = var.settings.port
}
`,
    "modules/queue/main.tf": `variable "name" {
  type = string
}

variable "days" {
  type    = number
  default = ${number()}
}

resource "terraform_data" "queue" {
  input            = var.name
  triggers_replace = [var.days]
}
`,
  };
}

/** The files of a root module at `root`. `stage` is the expression that names its environment. */
function rootFiles({ random, word, number, names }, root, { stage = "var.environment", backend = true } = {}) {
  const byName = (make, some = names) => Object.fromEntries(some.map((name) => [name, make()]));
  const files = {
    "variables.tf": `${stage === "var.environment" ? 'variable "environment" {\n  type = string\n}\n\n' : ""}variable "size" {
  type    = string
  default = "${word("size")}"
}

variable "image" {
  type    = string
  default = "${word("image")}"
}

variable "replicas" {
  type    = number
  default = 1
}

variable "tags" {
  type    = map(string)
  default = {}
}

variable "services" {
  type = map(object({
    port   = number
    cpu    = optional(number${random.odds(0.5) ? `, ${number()}` : ""})
    queues = optional(list(string), [])
  }))
  default = {
    web = { port = ${number()} }
  }
}
`,
    "main.tf": `locals {
  stage = ${stage}
${assigned({ zones: byName(() => word("zone")), disks: byName(number, names.slice(1)) }, "  ").join("\n")}
  tags = ${random.pick(["merge(local.base, var.tags)", "merge(var.tags, local.base)", "{ for name, text in merge(local.base, var.tags) : name => text }"])}
${assigned({ base: { Owner: word("owner"), Team: word("team") } }, "  ").join("\n")}
  limits = yamldecode(file("\${path.module}/data/limits.yaml"))
  people = jsondecode(file("\${path.module}/data/people.json"))
}

resource "terraform_data" "database" {
  input = {
    name  = "db-\${local.stage}"
    size  = var.size
    zone  = local.zones[local.stage]
    disk  = lookup(local.disks, local.stage, ${number()})
    rate  = local.limits[local.stage].rate
    spare = local.stage == "${names.at(-1)}" ? "${word("spare")}" : "${word("spare")}"
    tags  = local.tags
  }
}

resource "terraform_data" "server" {
  count            = var.replicas
  input            = var.image
  triggers_replace = terraform_data.database.id
}

resource "terraform_data" "person" {
  for_each = { for person in local.people : person.name => person if person.active }
  input    = each.value.role
}

module "service" {
  source   = "${posix.relative(root, "modules/service").replace(/^(?!\.)/, "./")}"
  for_each = var.services
  name     = "\${each.key}-\${local.stage}"
  settings = each.value
  tags     = local.tags
}

resource "terraform_data" "balancer" {
  input = [for service in module.service : service.port]
}
`,
    "data/limits.yaml": lines(names.map((name) => `${name}:\n  rate: ${number()}`)),
    "data/people.json": lines(
      JSON.stringify(
        ["ann", "bo", "cy"].map((name, at) => ({ name, role: word("role"), active: at === 0 || random.odds(0.6) })),
        null,
        2,
      ),
    ),
    ...(backend && { "backend.tf": 'terraform {\n  backend "local" {}\n}\n' }),
  };
  return Object.fromEntries(Object.entries(files).map(([name, text]) => [posix.join(root, name), text]));
}

function valuesFor({ random, word, number }, environment) {
  const service = () => ({
    port: number(),
    ...(random.odds(0.5) && { cpu: number() }),
    ...(random.odds(0.6) && { queues: random.some(1, 2, () => word("queue")) }),
  });
  return {
    ...(environment && { environment }),
    ...(random.odds(0.8) && { size: word("size") }),
    replicas: random.pick([1, 2]),
    tags: { [random.pick(["Team", "Cost"])]: word("tag") },
    ...(random.odds(0.8) && { services: { web: service(), ...(random.odds(0.5) && { api: service() }) } }),
  };
}

const valueFile = (path, values) => ({
  [path]: path.endsWith(".json") ? lines(JSON.stringify(values, null, 2)) : lines(assigned(values)),
});
const merged = (all) => Object.assign({}, ...all);

/** One root at infra/, and for each environment what `describe` says of it. The files that it names are written. */
function oneRoot(seeded, describe, { scripts = {}, ...options } = {}) {
  const deployments = seeded.names.flatMap((environment) =>
    [describe(environment)].flat().map((one) => ({ root: "infra", environment, ...one })),
  );
  const files = deployments.flatMap(({ environment, varFiles = [], backendFiles = [], env, flags }, at) => [
    ...varFiles.map((path) => {
      const isNamed = options.stage || env?.TF_VAR_environment || flags?.environment;
      return path.includes(environment)
        ? valueFile(path, valuesFor(seeded, isNamed ? undefined : environment))
        : valueFile(path, { size: seeded.word("size"), tags: { Cost: seeded.word("tag") } });
    }),
    ...backendFiles.map((path) => ({ [path]: `path = "${environment}-${at}.tfstate"\n` })),
  ]);
  return { files: { ...rootFiles(seeded, "infra", options), ...merged(files), ...scripts }, deployments };
}

/** Files that no convention would pair, so that only a script can tell. */
const scripted = (name) => ({
  varFiles: ["infra/settings/all.hcl", `infra/settings/${name}.hcl`],
  backendSettings: [`path=${name}.tfstate`],
  env: { TF_VAR_environment: name },
});
const init = (name) => `terraform init -reconfigure -backend-config="path=${name}.tfstate"`;
const plan = (name) => `terraform plan -var-file=settings/all.hcl -var-file settings/${name}.hcl`;
const withScripts = (seeded, scripts, script) =>
  oneRoot(seeded, (name) => ({ ...scripted(name), script: script?.(name) }), { scripts });

const LAYOUTS = {
  folders: (seeded) => ({
    files: merged(
      seeded.names.flatMap((name) => [
        rootFiles(seeded, `envs/${name}`),
        valueFile(`envs/${name}/${seeded.random.pick(["terraform", "own.auto"])}.tfvars`, valuesFor(seeded, name)),
      ]),
    ),
    deployments: seeded.names.map((environment) => ({ root: `envs/${environment}`, environment })),
  }),
  "linked-files": (seeded) => {
    const shared = rootFiles(seeded, "stacks/shared");
    const linked = ["main.tf", "variables.tf", "backend.tf", "data"];
    return {
      files: merged([
        shared,
        ...seeded.names.map((name) => valueFile(`stacks/${name}/terraform.tfvars`, valuesFor(seeded, name))),
      ]),
      links: merged(
        seeded.names.flatMap((name) => linked.map((one) => ({ [`stacks/${name}/${one}`]: `../shared/${one}` }))),
      ),
      deployments: seeded.names.map((environment) => ({ root: `stacks/${environment}`, environment })),
    };
  },
  "value-files": (seeded) => {
    const [values, backend] = seeded.random.pick([
      ["@.tfvars", "@.config"],
      ["env/@.tfvars.json", "env/@.backend.tfvars"],
      ["env/@/terraform.tfvars", "env/@/backend.hcl"],
      ["vars/@.tfvars", "backends/@.tfbackend"],
    ]);
    const at = (pattern, name) => [`infra/${pattern.replace("@", name)}`];
    return oneRoot(seeded, (name) => ({
      varFiles: at(values, name),
      backendFiles: at(backend, name),
      isGuessed: true,
    }));
  },
  "outside-values": (seeded) =>
    oneRoot(seeded, (name) => ({
      varFiles: ["environments/common.tfvars", `environments/${name}/infra.tfvars`],
      backendFiles: [`environments/${name}/backend.hcl`],
      isGuessed: true,
    })),
  regions: (seeded) =>
    oneRoot(seeded, (name) =>
      ["eu-west-1", "us-east-2"].map((region) => ({
        varFiles: [`infra/vars/${name}/common.tfvars`, `infra/vars/${name}/${region}.tfvars`],
        backendFiles: [`infra/vars/${name}/${region}.tfbackend`],
        isGuessed: true,
      })),
    ),
  workspaces: (seeded) =>
    oneRoot(seeded, (workspace) => ({ workspace, isGuessed: true }), { stage: "terraform.workspace", backend: false }),
  "workspaces-and-files": (seeded) =>
    oneRoot(
      seeded,
      (workspace) => ({ workspace, varFiles: [`infra/${workspace}.tfvars`], script: `make plan ENV=${workspace}` }),
      {
        stage: "terraform.workspace",
        scripts: {
          "infra/Makefile": lines(
            `ENV ?= ${seeded.names[0]}`,
            "plan:",
            "\tterraform init",
            "\tterraform workspace select $(ENV) || terraform workspace new $(ENV)",
            "\tterraform plan -var-file=$(ENV).tfvars",
          ),
        },
      },
    ),
  "backend-files": (seeded) =>
    oneRoot(
      seeded,
      (name) => ({
        backendFiles: [`infra/${name}.tfbackend`],
        flags: { environment: name },
        script: `./bin/plan ${name}`,
      }),
      {
        scripts: {
          "bin/plan": lines(
            "#!/bin/sh",
            'cd "$(dirname "$0")/../infra" || exit 1',
            'terraform init -reconfigure -backend-config="$1.tfbackend"',
            'terraform plan -var "environment=$1"',
          ),
        },
      },
    ),
  makefile: (seeded) =>
    withScripts(
      seeded,
      {
        Makefile: lines("include make/terraform.mk", "export TF_VAR_environment = $(STAGE)"),
        "make/terraform.mk": lines(
          "init:",
          `\tcd infra && ${init("$(STAGE)")}`,
          "plan: init",
          `\t@cd infra && \\\n\t  ${plan("${STAGE}")}`,
        ),
      },
      (name) => `make plan STAGE=${name}`,
    ),
  "make-targets": (seeded) =>
    withScripts(
      seeded,
      {
        Makefile: lines(
          seeded.names.map((name) => `${name}:\n\t$(eval include config/${name}.sh)`),
          "init:",
          "\t$(eval export TF_VAR_environment=$(CONFIG))",
          `\t${init("$(CONFIG)").replace(" ", " -chdir=infra ")}`,
          "plan: init",
          `\t${plan("$(CONFIG)").replace(" ", " -chdir=infra ")}`,
        ),
        ...merged(seeded.names.map((name) => ({ [`config/${name}.sh`]: `CONFIG=${name}\n` }))),
      },
      (name) => `make ${name} plan`,
    ),
  justfile: (seeded) =>
    withScripts(
      seeded,
      {
        justfile: lines(
          'folder := "infra"',
          "init stage:",
          `    cd {{folder}} && ${init("{{stage}}")}`,
          "plan stage: (init stage)",
          `    cd {{ folder }} && TF_VAR_environment={{stage}} ${plan("{{stage}}")}`,
        ),
      },
      (name) => `just plan ${name}`,
    ),
  taskfile: (seeded) =>
    withScripts(
      seeded,
      {
        "Taskfile.yml": lines(
          "version: '3'\ntasks:",
          `  init:\n    dir: infra\n    cmds:\n      - ${init("{{.ENV}}")}`,
          "  plan:\n    dir: infra\n    deps: [init]\n    env:\n      TF_VAR_environment: '{{.ENV}}'",
          `    cmds:\n      - ${plan("{{.ENV}}")}`,
        ),
      },
      (name) => `task plan ENV=${name}`,
    ),
  powershell: (seeded) =>
    withScripts(seeded, {
      "scripts/Plan.ps1": lines(
        "param([string]$Stage)",
        'Set-Location "$PSScriptRoot\\..\\infra"',
        "$env:TF_VAR_environment = $Stage",
        init("$Stage"),
        plan("$($Stage)").replace(" -var-file ", " `\n  -var-file "),
      ),
    }),
  github: (seeded) =>
    withScripts(seeded, {
      ".github/workflows/plan.yml": lines(
        "on: pull_request\njobs:\n  plan:\n    runs-on: ubuntu-latest",
        `    strategy:\n      matrix:\n        stage: [${seeded.names.join(", ")}]`,
        "    defaults:\n      run:\n        working-directory: infra",
        "    env:\n      TF_VAR_environment: ${{ matrix.stage }}",
        `    steps:\n      - run: ${init("${{ matrix.stage }}")}\n      - run: ${plan("${{ matrix.stage }}")}`,
      ),
    }),
  gitlab: (seeded) =>
    withScripts(seeded, {
      ".gitlab-ci.yml": lines(
        ".plan:\n  variables:\n    TF_VAR_environment: $STAGE",
        `  before_script:\n    - cd infra\n    - ${init("$STAGE")}\n  script:\n    - ${plan("${STAGE}")}`,
        seeded.names.map((name) => `plan-${name}:\n  extends: .plan\n  variables:\n    STAGE: ${name}`),
      ),
    }),
  atlantis: (seeded) =>
    oneRoot(seeded, (workspace) => ({ workspace, varFiles: [`infra/settings/${workspace}.hcl`] }), {
      scripts: {
        "atlantis.yaml": lines(
          "version: 3\nprojects:",
          seeded.names.map((name) => `  - { dir: infra, workspace: ${name}, workflow: own }`),
          "workflows:\n  own:\n    plan:\n      steps:\n        - init",
          "        - plan:\n            extra_args: [-var-file, settings/$WORKSPACE.hcl]",
        ),
      },
    }),
  settings: (seeded) =>
    oneRoot(
      seeded,
      (name) => ({ workspace: `team-${name}`, varFiles: [`data/${name}.json`], env: { TF_VAR_environment: name } }),
      {
        scripts: {
          "tf-wizard.yaml": lines(
            "format: 1\ndeployments:",
            seeded.names.map(
              (name) =>
                `  - root: infra\n    environment: ${name}\n    workspace: team-${name}\n    var_files: [data/${name}.json]\n    env:\n      TF_VAR_environment: ${name}`,
            ),
          ),
        },
      },
    ),
};

export const LAYOUT_NAMES = Object.keys(LAYOUTS);

/**
 * `files` and `links` are by path from the top. Each deployment has its `root`, `environment`, `varFiles`, `backendFiles`,
 * `backendSettings`, `workspace`, `env` and `flags`, the team's `script` if there is one, and whether it `isGuessed`.
 * `init` and `plan` are the engine's arguments in `root`, and `planEnv` is the environment of the plan.
 */
export function seededLayout(layout, seed) {
  const random = chance(seed);
  const seeded = { random, names: random.pick(NAMES), ...literals(random) };
  const { files, links = {}, deployments } = LAYOUTS[layout](seeded);
  const complete = (given) => {
    const one = { varFiles: [], backendFiles: [], backendSettings: [], env: {}, flags: {}, isGuessed: false, ...given };
    const near = (path) => posix.relative(one.root, path);
    const backend = [...one.backendFiles.map(near), ...one.backendSettings];
    return {
      ...one,
      init: ["init", "-reconfigure", ...backend.map((setting) => `-backend-config=${setting}`)],
      plan: [
        "plan",
        ...one.varFiles.map((path) => `-var-file=${near(path)}`),
        ...Object.entries(one.flags).map(([name, text]) => `-var=${name}=${text}`),
      ],
      planEnv: { ...one.env, ...(one.workspace && { TF_WORKSPACE: one.workspace }) },
    };
  };
  return {
    files: { ".git/HEAD": "ref: refs/heads/main\n", ...sharedModules(seeded), ...files },
    links,
    deployments: deployments.map(complete),
  };
}

/** Makes its links in a folder that holds its files: `withLinks(tempFolder(seeded.files), seeded)`. */
export function withLinks(folder, { links }) {
  for (const [path, target] of Object.entries(links)) {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    symlinkSync(target, join(folder, path));
  }
  return folder;
}
