import { join } from "node:path";
import { expect, test } from "vitest";
import { readSettings } from "../../source/team/settings.ts";
import { deploymentsOf, layoutAt, layoutWith } from "../support/deployments.ts";
import { tempFolder } from "../support/folders.ts";

const FILES = {
  "infra/main.tf": 'variable "size" {}\nvariable "stage" {}\nresource "terraform_data" "one" {}\n',
  "infra/dev.tfvars": 'size = "s"\n',
  "infra/prod.tfvars": 'size = "l"\n',
  "docs/a.md": "",
};
const withSettings = (text) => ({ ...FILES, "tf-wizard.yaml": `format: 1\n${text}\n` });
const found = (text) => deploymentsOf(layoutWith(withSettings(text)));

test("the settings stand in place of all that is found in a root", () => {
  expect(
    found(
      "deployments:\n  - { root: infra, environment: live, var_files: [infra/prod.tfvars], workspace: w, env: { TF_VAR_stage: blue } }",
    ),
  ).toMatchObject([
    {
      id: "infra",
      environment: "live",
      guesses: [],
      plan: "TF_WORKSPACE=w TF_VAR_stage=blue terraform plan -var-file=prod.tfvars",
    },
  ]);
});

test("a value that is left empty, or that may be a secret, is passed but not known", () => {
  const [one] = found("deployments:\n  - { root: infra, env: { TF_VAR_size: null, TF_VAR_token: heron7 } }");
  expect(one).toMatchObject({ env: { TF_VAR_size: null, TF_VAR_token: null }, plan: "terraform plan" });
});

test("the team's commands get the deployment's words", () => {
  const [dev] = found("commands:\n  plan: make <environment> plan DIR=<root> WS=<workspace>\n  apply: false");
  expect(dev).toMatchObject({ plan: "make dev plan DIR=infra WS=default", apply: undefined });
});

test.each([
  ["deployments: { root: infra }", "must be a list"],
  ["deployments: [{ environment: a }]", "needs `root`"],
  ["deployments: [{ root: infr }]", "There is no folder infr."],
  ["deployments: [{ root: docs }]", "docs holds no Terraform."],
  ["deployments: [{ root: .. }]", "outside the repository"],
  ["deployments: [{ root: infra, varfiles: [] }]", "var_files"],
  ["deployments: [{ root: infra, var_files: [dev.tfvars] }]", "There is no file dev.tfvars."],
  ["deployments: [{ root: infra, backend_files: [docs] }]", "There is no file docs."],
  ["deployments: [{ root: infra, workspace: a b }]", "cannot be a name"],
  ['deployments: [{ root: infra, env: { "a;b": c } }]', "name of an environment variable"],
  ["deployments: [{ root: infra, env: { TF_WORKSPACE: a } }]", "the key `workspace`"],
  ["deployments: [{ root: infra }, { root: ./infra }]", "listed twice"],
  ["commands: { plan: make <env> }", "There is no placeholder"],
  ['commands: { plan: "a\\nb" }', "must be one line"],
  ["commands: { destroy: a }", "There is no key"],
  ["commands: { plan: false }", "must be text"],
])("%s is refused by its line, by both readers", (text, message) => {
  const folder = tempFolder(withSettings(text));
  for (const read of [() => layoutAt(folder), () => readSettings(join(folder, "tf-wizard.yaml"))]) {
    expect(read).toThrow(message);
    expect(read).toThrow("tf-wizard.yaml, line 2: ");
  }
});
