import { describe, expect, test } from "vitest";
import { rootInstanceOf } from "../../source/repository/deployments/root-instance.ts";
import { deploymentsOf, layoutWith } from "../support/deployments.ts";
import { tempFolder } from "../support/folders.ts";

const variables = ["size", "image", "stage", "db_password"].map(
  (name) => `variable "${name}" {\n  default = "usual"\n}\n`,
);
const ROOT = `terraform {\n  backend "s3" {}\n}\n${variables.join("")}resource "terraform_data" "one" {}\n`;
const FILES = { "infra/main.tf": ROOT, "infra/v/dev.hcl": 'size = "s"\n', "infra/v/prod.hcl": 'size = "l"\n' };
const layoutFor = (files, links) => layoutWith({ ...FILES, ...files }, links);
const found = (files, links) => deploymentsOf(layoutFor(files, links));
const plans = (files) => found(files).map(({ plan }) => plan);
const BOTH = ["terraform plan -var-file=v/dev.hcl", "terraform plan -var-file=v/prod.hcl"];
const variableIn = (layout, name) => rootInstanceOf(layout.deployments[0], layout.repository).valueOf(`var.${name}`);
const workflow = (jobs, on = "push") => `on: ${on}\njobs:\n${jobs}`;

describe("the value files of each environment are found in", () => {
  test.each(
    Object.entries({
      "make's conditions": {
        "infra/Makefile":
          "ifeq ($(ENV),prod)\nFILE = v/prod.hcl\nelse\nFILE = v/dev.hcl\nendif\nplan:\n\tterraform plan -var-file=$(FILE)\n",
      },
      "a target's own variables": {
        "infra/Makefile": "dev: E = dev\nprod: E = prod\ndev prod:\n\tterraform plan -var-file=v/$(E).hcl\n",
      },
      "a pattern rule": { "infra/Makefile": "plan-%:\n\tterraform plan -var-file=v/$*.hcl\n" },
      "make's define and call": {
        Makefile:
          "TF ?= terraform\ndefine tf\n\t$(TF) -chdir=$(CURDIR)/infra $(1) -var-file=v/$(ENV).hcl\nendef\nplan:\n\t$(call tf,plan)\n",
      },
      "one shell for a recipe": { Makefile: ".ONESHELL:\nplan:\n\tcd infra\n\tterraform plan -var-file=v/$$ENV.hcl\n" },
      "a case": {
        "infra/run.sh":
          'case "$1" in\n dev) f=v/dev.hcl;;\n prod) f=v/prod.hcl;;\n *) exit 1;;\nesac\nterraform plan -var-file="$f"\n',
      },
      "a function and an array": {
        "scripts/tf.sh":
          'go() {\n local e=$1\n args=(-var-file "v/$e.hcl")\n terraform plan "${args[@]}"\n}\ncd "$(git rev-parse --show-toplevel)/infra"\ngo "$2"\n',
      },
      "a script for any folder": { "bin/tf": '#!/bin/bash\nterraform "$2" -var-file="v/$1.hcl"\n' },
      getopts: {
        "infra/run.sh":
          "while getopts e: o; do case $o in e) name=$OPTARG;; esac; done\naws-vault exec me -- terraform plan -var-file=v/${name}.hcl\n",
      },
      TF_CLI_ARGS: { "infra/run.sh": 'export TF_CLI_ARGS_plan="-var-file=v/$ENV.hcl"\nterraform plan\n' },
      "a .cmd file": {
        "plan.cmd": "@echo off\r\nset NAME=%1\r\ncd /d %~dp0infra\r\nterraform plan ^\r\n -var-file=v\\%NAME%.hcl\r\n",
      },
      "a reusable workflow and a local action": {
        ".github/workflows/a.yml": workflow(
          "  a:\n    strategy:\n      matrix:\n        include: [{ e: dev }, { e: prod }]\n    uses: ./.github/workflows/b.yml\n    with: { name: '${{ matrix.e }}' }\n",
        ),
        ".github/workflows/b.yml": workflow(
          '  b:\n    steps:\n      - run: echo "F=v/${{ inputs.name }}.hcl" >> $GITHUB_ENV\n      - uses: ./.github/actions/tf\n',
          "{ workflow_call: { inputs: { name: {} } } }",
        ),
        ".github/actions/tf/action.yml":
          "runs:\n  steps:\n    - run: terraform plan -var-file=$F\n      working-directory: infra\n",
      },
      "an action's inputs": {
        ".github/workflows/a.yml": workflow(
          "  a:\n    steps:\n      - uses: dflook/terraform-plan@v1\n        with:\n          path: infra\n          var_file: infra/v/${{ vars.NAME }}.hcl\n",
        ),
      },
      "a GitLab matrix": {
        ".gitlab-ci.yml":
          "plan:\n  parallel:\n    matrix:\n      - E: [dev, prod]\n  script:\n    - terraform -chdir=$CI_PROJECT_DIR/infra plan -var-file=v/$E.hcl\n",
      },
      "an Azure template": {
        "azure-pipelines.yml":
          "parameters:\n  - { name: all, type: object, default: [dev, prod] }\nstages:\n  - ${{ each e in parameters.all }}:\n      - template: t/terraform.yml\n        parameters: { name: '${{ e }}' }\n",
        "t/terraform.yml":
          "steps:\n  - task: TerraformTaskV4@4\n    inputs:\n      command: plan\n      workingDirectory: $(System.DefaultWorkingDirectory)/infra\n      commandOptions: -var-file=v/${{ parameters.name }}.hcl\n",
      },
      Buildkite: {
        ".buildkite/pipeline.yml":
          "steps:\n  - matrix: [dev, prod]\n    commands:\n      - cd infra\n      - terraform plan -var-file=v/{{matrix}}.hcl\n",
      },
    }),
  )("%s", (_, files) => {
    expect(found(files).map(({ plan, guesses }) => [plan, guesses])).toEqual(BOTH.map((plan) => [plan, []]));
  });
});

test("comments, echoes and other repositories' folders are not read as commands", () => {
  const script =
    '# terraform plan -var-file=v/dev.hcl\necho "terraform plan -var-file=v/dev.hcl"\ncd ../../infra && terraform plan -var-file=v/dev.hcl\n';
  expect(plans({ "infra/run.sh": script })).toEqual(["terraform plan"]);
});

test("an init in a target of its own belongs to the plan with the same parameter", () => {
  const Makefile =
    "init:\n\ttofu init -backend-config=key=$(ENV)/a.tfstate\nplan:\n\ttofu plan -var-file=v/$(ENV).hcl\n";
  expect(found({ "infra/Makefile": Makefile }).map(({ init }) => init)).toEqual(
    ["dev", "prod"].map((name) => `tofu init -reconfigure -backend-config=key=${name}/a.tfstate`),
  );
});

test("an init under a condition is not given to the wrong environment", () => {
  const script =
    'if [ "$1" = prod ]; then terraform init -backend-config=key=prod; else terraform init -backend-config=key=dev; fi\nterraform plan -var-file=v/$1.hcl\n';
  expect(found({ "infra/run.sh": script }).map(({ backendSettings }) => backendSettings)).toEqual([
    ["key=dev"],
    ["key=prod"],
  ]);
});

test("a backend that the scripts give in several ways is not given to every environment", () => {
  const job = (name, file) =>
    `  ${name}:\n    steps:\n      - run: cd infra && terraform init -backend-config=${file} -backend-config=bucket=${name}\n`;
  const files = {
    "infra/backend.conf": "",
    ".github/workflows/a.yml": workflow(
      job("one", "backend.conf") + job("two", "backend.conf") + job("three", "${{ vars.FILE }}"),
    ),
    "infra/run.sh": "terraform plan -var-file=v/$1.hcl\n",
  };
  const init = "terraform init -reconfigure -backend-config=<file> -backend-config=bucket=<bucket>";
  expect(found(files)).toMatchObject([{ init }, { init }]);
});

test("a script for any workspace does not double a deployment whose workspace is told", () => {
  const files = {
    "infra/prod.sh": "terraform workspace select shop\nterraform plan -var stage=prod\n",
    "infra/any.sh": "terraform workspace select $1\n",
  };
  expect(found(files)).toMatchObject([{ environment: "prod", workspace: "shop" }]);
});

test("the backend of sandboxes is not given to production", () => {
  const files = {
    "infra/prod.tfvars": 'size = "l"\n',
    "infra/sandbox.sh":
      "terraform init -backend-config=bucket=shop-dev\nterraform workspace select $1\nterraform plan\n",
  };
  expect(found(files).map(({ environment, backendSettings }) => [environment, backendSettings])).toEqual([
    ["dev", ["bucket=shop-dev"]],
    ["prod", []],
  ]);
});

test("an environment whose value file is missing is not deployed from that root", () => {
  const Makefile = `${["dev", "prod", "review"].map((name) => `${name}:\n\t$(eval ENV=${name})\n`).join("")}init:\n\tterraform init -backend-config=key=$(ENV)\nplan: init\n\tterraform plan -var-file=v/$(ENV).hcl\n`;
  expect(plans({ "infra/Makefile": Makefile })).toEqual(BOTH);
});

describe("a value that a script passes", () => {
  test.each([
    ["from elsewhere", "terraform plan -var image=$TAG"],
    ["from a command", "export TF_VAR_image=$(git describe)\nterraform plan"],
    ["with a default", "terraform plan -var image=${TAG:-latest}"],
    ["only in some cases", 'if [ -n "$A" ]; then export TF_VAR_image=one; fi\nterraform plan'],
    ["in two ways", "terraform plan -var image=one\nterraform apply -var image=two"],
    ["in one of two commands", "terraform plan -var image=one\nterraform apply"],
    ["in a file that is not here", "terraform plan -var-file=made-by-ci.tfvars"],
  ])("%s is not known", (_, script) => {
    const layout = layoutFor({ "infra/run.sh": script });
    expect(variableIn(layout, "image").kind).toBe("unknown");
    expect(deploymentsOf(layout)[0].needs).toHaveLength(1);
  });

  test("reaches only the roots that the script can reach", () => {
    const all = found({ "other/main.tf": ROOT, Makefile: "plan:\n\tcd infra && TF_VAR_image=$(TAG) terraform plan\n" });
    expect(all.map(({ env }) => env)).toEqual([{ TF_VAR_image: null }, {}]);
  });

  test("is not known where the script may or may not be used", () => {
    expect(found({ "bin/tf.sh": "cd $1\nterraform plan -var image=one\n" })).toMatchObject([
      { flags: { image: null } },
    ]);
  });

  test("is not kept for a variable that is marked as sensitive", () => {
    const files = {
      "infra/a.tf": 'variable "region" {\n  sensitive = true\n}\n',
      "infra/run.sh": "terraform plan -var region=eu-west-1",
    };
    expect(found(files)).toMatchObject([{ flags: { region: null }, plan: "terraform plan" }]);
  });

  test("loses to a value file that comes after it", () => {
    const sizeWith = (args) => variableIn(layoutFor({ "infra/run.sh": `terraform plan ${args}` }), "size").value;
    expect([sizeWith("-var size=m -var-file=v/dev.hcl"), sizeWith("-var-file=v/dev.hcl -var size=m")]).toEqual([
      "s",
      "m",
    ]);
  });

  test("is kept nowhere if it may be a secret, also not in the line that is shown", () => {
    const script =
      "export TF_VAR_image=q8Zr0Lw2mXv91TbKs\nterraform init -backend-config=conn_str=postgres://a:heron7@db/x -backend-config=access_key=heron7\nterraform plan -var size=m -var db_password=heron7\n";
    const layout = layoutFor({ "infra/run.sh": script });
    const [{ flags, env }] = layout.deployments;
    const lines = [...flags.values(), ...env.values()].map(({ place }) => [
      place.file.where(place),
      place.file.text.trim(),
    ]);
    expect(lines.map(([where]) => where)).toEqual(["infra/run.sh:3", "infra/run.sh:3", "infra/run.sh:1"]);
    expect(JSON.stringify([deploymentsOf(layout), lines])).not.toMatch(/heron7|q8Zr/);
    expect(deploymentsOf(layout)).toMatchObject([
      { init: "terraform init -reconfigure -backend-config=conn_str=<conn_str>", plan: "terraform plan -var=size=m" },
    ]);
  });
});

describe("the team's own command", () => {
  const PLAN = "\tterraform plan -var-file=v/$(ENV).hcl\n";
  const scriptOf = (Makefile) => found({ "infra/Makefile": Makefile })[0].script;

  test("is given where it only plans", () => {
    expect(scriptOf(`plan:\nifndef ENV\n\t$(error Give ENV)\nendif\n${PLAN}`)).toBe("make plan ENV=dev");
    expect(
      found({
        "infra/tf.sh":
          "case $1 in\n plan) terraform plan -var-file=v/$2.hcl;;\n apply) terraform apply -var-file=v/$2.hcl;;\nesac\n",
      })[0].script,
    ).toBe("./tf.sh plan dev");
  });

  test.each([
    ["also applies", `plan:\n${PLAN}\tterraform apply out.tfplan\n`],
    ["also pushes an image", `plan:\n\tdocker push shop\n${PLAN}`],
    ["is not called a plan", `release:\n${PLAN}`],
    ["needs another parameter", `plan:\n\t$(if $(TICKET),,$(error Give TICKET))\n${PLAN}`],
    ["passes another parameter", `plan:\n\tterraform plan -var-file=v/$(ENV).hcl -var image=$(TAG)\n`],
    ["plans a destroy", `plan:\n\tterraform plan -destroy -var-file=v/$(ENV).hcl\n`],
  ])("is not given where it %s", (_, Makefile) => {
    expect(found({ "infra/Makefile": Makefile })).toMatchObject([{ script: undefined }, { script: undefined }]);
  });
});

describe("a script that is broken or odd", () => {
  test.each(
    Object.entries({
      "calls itself": { "infra/a.sh": "f() { f; f; }\nf\n./a.sh\n. ./a.sh\nterraform plan\n" },
      "doubles a text for ever": {
        "infra/Makefile": "A = $(A)$(A)\ninclude Makefile\nplan: plan\n\t$(MAKE) plan\n\tterraform plan $(A)\n",
      },
      "is nested deeply": { "infra/a.sh": `${"$(".repeat(20_000)}terraform plan` },
      "is no YAML": {
        ".gitlab-ci.yml": "a: [terraform\n",
        "atlantis.yaml": "projects: 3\n",
        "Taskfile.yml": "tasks: [terraform]\n",
      },
      "holds itself": {
        "azure-pipelines.yml": "steps: &a\n  - steps: *a\n  - script: terraform plan\n",
        ".gitlab-ci.yml": "a:\n  extends: [a, a]\n  script: terraform version\n",
      },
    }),
  )("%s does not stop the search", (_, files) => {
    expect(plans(files)).toEqual(["terraform plan"]);
  });

  test("is not read through a link that leaves the repository", () => {
    const outside = tempFolder({ "run.sh": "terraform plan -var-file=v/$1.hcl\n" });
    expect(found({}, { "infra/run.sh": `${outside}/run.sh` })).toMatchObject([{ varFiles: [] }]);
  });
});
