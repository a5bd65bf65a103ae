// One plan covers one workspace, so it is no ground for new keys in code that serves several.

import { expect, test } from "vitest";
import { movesIn, shift, withPlan } from "../support/plan-moves.ts";

const CODE = `locals {\n  users = ["bo", "cy"]\n}\nresource "aws_iam_user" "u" {\n  count = length(local.users)\n  name = local.users[count.index]\n}\n`;
const BACKEND = 'terraform {\n  backend "s3" {}\n}\n';
const shifted = (files) =>
  movesIn(
    withPlan(
      { "main.tf": CODE, ...files },
      shift("aws_iam_user.u", (name) => ({ name })),
    ),
  );

test("with one state, a shift gets its moves", () => {
  expect(shifted({ "backend.tf": BACKEND }).moved).toContain('aws_iam_user.u[1] > aws_iam_user.u["bo"]');
});

test.each([
  ["two local workspaces", { "terraform.tfstate": "{}", "terraform.tfstate.d/prod/terraform.tfstate": "{}" }],
  ["a selected workspace", { "backend.tf": BACKEND, ".terraform/environment": "prod" }],
  ["code that reads the workspace", { "backend.tf": `${BACKEND}locals {\n  a = terraform.workspace\n}\n` }],
  ["two value files", { "backend.tf": `${BACKEND}variable "a" {}\n`, "dev.tfvars": "a = 1", "prod.tfvars": "a = 2" }],
])("with %s, nothing is written", (_, files) => {
  expect(shifted(files)).toMatchObject({
    changes: [],
    reasons: expect.stringContaining("only the state shows which is which"),
  });
});
