import { readFileSync, realpathSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { askToWrite, gateUnattended, lossOf } from "../../source/features/review/consent.ts";
import { onlyAddsBlocks } from "../../source/features/review/only-adds.ts";
import { needsConsent, reviewEdits, writeReviewed } from "../../source/features/review/review.ts";
import { loadProject } from "../../source/repository/evaluation/project.ts";
import { Repository } from "../../source/repository/repository.ts";
import { Sources } from "../../source/repository/sources.ts";
import { BACK } from "../../source/ui/dialog.ts";
import { tempFolder } from "../support/folders.ts";

const BACKEND = 'terraform {\n  backend "s3" {}\n}\n';
const data = (body) => `resource "terraform_data" "a" {\n  ${body}\n}\n`;

async function reviewed(old, now, { files = {}, inner = ".", ...more } = {}) {
  const top = realpathSync(tempFolder({ "backend.tf": BACKEND, [`${inner}/main.tf`]: old, ...files }));
  const before = new Repository(new Sources(top));
  const project = loadProject([top], before);
  project.visit(() => {});
  const changes = [{ path: join(top, inner, "main.tf"), before: old, after: now }];
  return {
    top,
    ...(await reviewEdits({ changes, folders: [join(top, inner)], before, states: project.states, ...more })),
  };
}

const byEnter = (review) =>
  askToWrite({ choose: async ({ initial }) => initial }, review, { breadcrumbs: [], command: "fix" });

describe("the review", () => {
  test("lets an update through, and writes it", async () => {
    const review = await reviewed(data("input = 1"), data("input = 2"));
    gateUnattended(review, { command: "fix" });
    expect(await byEnter(review)).toBe("write");
    await writeReviewed(review.top, review);
    expect(readFileSync(join(review.top, "main.tf"), "utf8")).toBe(data("input = 2"));
  });

  test.each([
    ["a replacement", data("triggers_replace = 2"), "would destroy or replace `terraform_data.a`"],
    ["a delete", "", "would destroy or replace `terraform_data.a`"],
    ["a break", data("triggers_replace = 1\n  input = local.gone"), "may stop with an error"],
  ])("%s needs a yes that Enter does not give, or the flag", async (_, now, loss) => {
    const review = await reviewed(data("triggers_replace = 1"), now);
    expect(lossOf(review)).toContain(loss);
    expect(await byEnter(review)).toBe(BACK);
    expect(() => gateUnattended(review, { command: "fix" })).toThrow("--allow-destroy");
    gateUnattended(review, { command: "fix", allowDestroy: true });
  });

  test("says how to give the state where a loss is in doubt", async () => {
    const code = (name) => `data "acme_thing" "x" {}\n${data(`triggers_replace = data.acme_thing.x.${name}`)}`;
    const review = await reviewed(code("id"), code("name"));
    expect(() => gateUnattended(review, { command: "fix" })).toThrow(/may destroy.*fix --state -/);
  });

  test("a block that a wizard asks the person to delete is no break", async () => {
    const removed = "removed {\n  from = terraform_data.a\n  lifecycle {\n    destroy = false\n  }\n}\n";
    const edit = [data("input = 1"), data("input = 1") + removed];
    expect(needsConsent(await reviewed(...edit))).toBe(true);
    expect(needsConsent(await reviewed(...edit, { asksToDelete: true }))).toBe(false);
  });

  test("refuses text that HashiCorp's parser refuses", async () => {
    await expect(reviewed(data("input = 1"), data("input = = 1"))).rejects.toThrow("would not be valid HCL");
  });

  test.each([
    ["a root module", {}],
    ["a called module", { inner: "app", files: { "main.tf": 'module "app" {\n  source = "./app"\n}\n' } }],
  ])("a value to fill in is no break, in %s", async (_, where) => {
    const edit = [data("input = 1"), `${data("input = 1")}variable "key" {}\n`];
    expect(needsConsent(await reviewed(...edit, where))).toBe(true);
    expect(needsConsent(await reviewed(...edit, { ...where, toFillIn: ["key"] }))).toBe(false);
  });
});

describe("new code needs no prediction", () => {
  const CALL = 'module "app" {\n  source = "./app"\n}\n';

  test.each([
    ["for new blocks", true, {}, { "b.tf": data("input = 1"), "b/boot.sh": "" }],
    ["in a called module", true, { "main.tf": `${CALL}output "o" {\n  value = module.app.id\n}\n` }, { "b.tf": "" }],
    ["unless a caller waits for it", false, { "main.tf": CALL + data("depends_on = [module.app]") }, { "b.tf": "" }],
    ["unless a folder is listed", false, { "app/x.tf": data('input = fileset(".", "*")') }, { "b.sh": "" }],
    ["unless it overrides a block", false, {}, { "b_override.tf": data("input = 2") }],
    ["unless it gives values", false, {}, { "b.auto.tfvars": "a = 1\n" }],
    ["unless it moves something", false, {}, { "b.tf": "moved {\n}\n" }],
    ["unless it sets up a provider in use", false, {}, { "b.tf": 'provider "aws" {\n}\n' }],
  ])("%s", (_, expected, files, added) => {
    const top = realpathSync(tempFolder({ "app/main.tf": 'resource "aws_vpc" "a" {}\n', ...files }));
    const [folder, repository] = [join(top, "app"), new Repository(new Sources(top))];
    const changes = Object.entries(added).map(([path, after]) => ({ path: join(folder, path), after }));
    const roots = [folder, top].flatMap((one) => repository.modulesAt(one));
    expect(onlyAddsBlocks(changes, folder, roots)).toBe(expected);
  });
});
