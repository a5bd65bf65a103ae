import { describe, expect, test } from "vitest";
import { moveOffersFor } from "../../source/features/preview/move-offers.ts";
import { givenPlans, holdPlan } from "../../source/features/preview/real-plan.ts";
import { writeReviewed } from "../../source/features/review/review.ts";
import { block, resource } from "../support/blocks.ts";
import { committed, edited, previewIn } from "../support/git-repository.ts";
import { ENGINES, engineIn } from "./support/engine.ts";

const thing = (name, ...lines) => resource(`terraform_data.${name}`, ...lines);
const call = (name) => block(`module "${name}"`, 'source = "./m"', `name = "m"`);
const FILES = {
  ".gitignore": ".terraform*\n*.tfstate*\ntfplan\n",
  "m/main.tf": `variable "name" {}\n${thing("inner", "input = var.name")}${thing("user", "input = terraform_data.inner.id")}`,
};

async function applied(name, code) {
  const engine = engineIn(name, committed({ ...FILES, "main.tf": code }));
  await engine.init();
  await engine.apply();
  return engine;
}

describe.each(ENGINES)("%s", (name) => {
  test("the offered moved blocks leave only moves in the plan", async () => {
    const code = (block, module, loop, item) =>
      `locals {\n names = ["x", "y"]\n}\n${thing(block, 'input = "one"')}${call(module)}` +
      thing(`${block}_user`, `triggers_replace = "of-\${terraform_data.${block}.id}"`) +
      thing("each", loop, `input = ${item}`);
    const engine = await applied(name, code("a", "old", "count = 2", "local.names[count.index]"));
    edited(engine.folder, { "main.tf": code("b", "new", "for_each = toset(local.names)", "each.key") });
    await engine.init();
    const actions = async () => (await engine.plan()).map((line) => line.split(" ")[0]);
    expect((await actions()).filter((action) => action === "delete")).toHaveLength(6);
    const offers = moveOffersFor(await previewIn(engine.folder));
    expect(offers.map(({ isProven }) => isProven)).toEqual([true]);
    await writeReviewed(engine.folder, offers[0]);
    expect(await actions()).toEqual(Array(6).fill("move"));
  });

  test("each form of its plan is split into what the edit does and what was there before", async () => {
    const code = (ours, theirs) =>
      thing("changed", `input = "${ours}"`) +
      thing("replaced", `triggers_replace = "${ours}"`) +
      thing("follower", "input = terraform_data.replaced.id") +
      thing("theirs", `input = "${theirs}"`);
    const engine = await applied(name, code("a", "a"));
    // A colleague applies a branch of their own.
    edited(engine.folder, { "main.tf": code("a", "b") + thing("extra") });
    await engine.apply();
    const { impact } = await previewIn(edited(engine.folder, { "main.tf": code("b", "a") }));
    const forms = [
      await engine.run("plan", "-out=tfplan"),
      await engine.run("show", "-json", "tfplan"),
      await engine.run("plan", "-json"),
    ];
    const names = (rows) => rows.map(({ address }) => address.split(".")[1]).sort();
    for (const form of forms) {
      const { fromEdit, notFromEdit, missing } = holdPlan(givenPlans(form, "plan").plans[0], impact.predictions, "");
      expect([fromEdit, notFromEdit, missing].map(names)).toEqual([
        ["changed", "follower", "replaced"],
        ["extra", "theirs"],
        [],
      ]);
    }
  });
});
