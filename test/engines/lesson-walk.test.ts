import { readdirSync, readFileSync, renameSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { scenarios } from "../../source/commands/scenarios.ts";
import { lessonOf } from "../../source/features/learn/journey.ts";
import { findScenario } from "../../source/features/scenarios.ts";
import { tempFolder, writeTree } from "../support/folders.ts";
import { tfWizard } from "../support/program.ts";
import { inTerminal, KEYS } from "../support/terminal.ts";
import { ENGINES } from "./support/engine.ts";
import { productEnvironment } from "./support/product.ts";

test.each(ENGINES)("a whole lesson in a terminal, on %s", async (engine) => {
  const { exercise } = await lessonOf(findScenario("nested-iteration", scenarios));
  const editor = `require("node:fs").writeFileSync(process.argv[2], ${JSON.stringify(exercise.solution)});`;
  const VISUAL = `"${process.execPath}" "${join(tempFolder({ "editor.cjs": editor }), "editor.cjs")}"`;
  const env = { ...productEnvironment(), VISUAL };
  const terminal = inTerminal(["learn", "nested-iteration", "--engine", engine], { env });
  const see = async (text, ...keys) => {
    const screen = await terminal.waitFor(text);
    terminal.press(...keys);
    return screen;
  };

  await see("Ana, Bo and Cy", KEYS.enter);
  await see("What will Terraform do?", KEYS.enter);
  await see("does not know an account by its name", "g");
  await see("What will Terraform do?", KEYS.down, KEYS.enter);
  await see("a position is all that Terraform knows", KEYS.enter);
  const broken = await see("› Plan: 3 to add, 0 to change, 5 to destroy.", "o");
  expect(broken).toContain("Run just now by");
  expect(broken).toContain(`$ ${engine} plan`);
  await see("Refreshing state", KEYS.enter);
  await see("Why it happens", KEYS.enter);
  await see("+ for_each", KEYS.enter);
  await see("› Plan: 0 to add, 0 to change, 2 to destroy.", KEYS.enter);
  await see("would replace the grant for app/site", "h");
  await see("Hint 1 of 3", KEYS.enter);
  await see("Get a hint");

  // Saved as many editors do, by renaming a new file over the old one.
  const main = join(env.XDG_STATE_HOME, "tf-wizard", "practice", "nested-iteration", "main.tf");
  expect(readFileSync(main, "utf8")).toBe(exercise.main);
  writeFileSync(`${main}~`, exercise.solution.replace("${g.team}/", "${g.team}-"));
  renameSync(`${main}~`, main);
  await see("Duplicate object key", "e");
  await see("Solved", KEYS.enter);
  await see("Lesson done", "w");
  await see(/^ tf-wizard › (?!Learn).*nested-iteration/, KEYS.ctrlC);
  expect(await terminal.exited).toBe(130);

  const { lessons } = JSON.parse((await tfWizard(["learn", "--status", "--json"], { env })).stdout);
  expect(lessons.find(({ id }) => id === "nested-iteration")).toMatchObject({
    status: "done",
    predicted: false,
    hints: 1,
    solution_shown: false,
  });
});

test("the first lesson in a terminal, with typed commands and the editor on the screen", async () => {
  const env = { ...productEnvironment(), VISUAL: "", EDITOR: "" };
  const open = () => inTerminal(["learn", "first-resource", "--engine", "terraform"], { env });
  let terminal = open();
  const type = async (awaited, line = "") => {
    const screen = await terminal.waitFor(awaited);
    terminal.press(line, KEYS.enter);
    return screen;
  };

  await type("No cloud is used");
  await type("This is a block");
  await type("Type terraform init");
  await type("This step needs you to type", "init");
  await type("Start with the program's name", "terraform init -from-module=elsewhere");
  await type('"-from-module" cannot be used', "terraform init");
  await type("› Terraform has been successfully initialized!");
  await type("Type terraform plan", "terraform apply -auto-approve");
  expect(await type("The lesson has undone its change", "terraform plan")).toContain("State: empty");
  await type("› Plan: 1 to add, 0 to change, 0 to destroy.");
  await type("Type terraform apply", "terraform apply");
  await type("Only 'yes' will be accepted", "y");
  expect(await type("Only the whole word", "terraform apply")).toContain("Apply cancelled");
  await type("Then type yes", "yes");
  expect(await type("› Apply complete! Resources: 1 added")).toContain("State: terraform_data.web");

  // Coming back another day finds the same step, with what was applied.
  await terminal.waitFor("A second plan finds nothing");
  terminal.press(KEYS.ctrlC);
  await terminal.exited;
  expect(readdirSync(join(env.XDG_STATE_HOME, "tf-wizard", "practice"))).toEqual([]);
  terminal = open();
  await type("State: terraform_data.web", "terraform plan");
  await type("› No changes.");
  await type("Type terraform destroy", "terraform destroy");
  expect(await type("Then type yes", "yes")).toContain("Will be destroyed: terraform_data.web");
  expect(await type("› Destroy complete!")).toContain("State: empty");

  // A step that was done can be reread without typing its command again.
  await terminal.waitFor("Type terraform validate");
  terminal.press(KEYS.escape);
  await type("or type terraform destroy again");
  await type("Type terraform validate", "terraform validate");
  await type("› Error: Invalid reference");
  await type("Type terraform fmt", "terraform fmt");
  await type("after the output, is the file main.tf");

  expect(await type("there is no resource terraform_data.database")).toMatch(/its name is[\s\S]*Expected[\s\S]*Found/);
  await terminal.waitFor("Ctrl+D saves");
  terminal.press('resource "terraform_data" "database" { input = "orders" }', KEYS.enter, KEYS.ctrlD);
  await type("Solved");
  await terminal.waitFor("Lesson done");
  terminal.press(KEYS.ctrlC);
  await terminal.exited;

  terminal = open();
  await type("Open its exercise");
  await terminal.waitFor("Solved");
});

test("plain prompts take typed commands too", async () => {
  const lines = ["", "", "tofu init", "", "ls", "terraform plan", "", "tofu apply", "yes", ":p 2"];
  const options = { env: productEnvironment(), input: `${lines.join("\n")}\n` };
  const { stdout } = await tfWizard(["learn", "first-resource", "--accessible", "--engine", "tofu"], options);
  expect(stdout).toMatch(
    /Type `tofu init`[\s\S]*not a shell[\s\S]*› Plan: 1 to add[\s\S]*Only 'yes'[\s\S]*State: terraform_data.web[\s\S]*"lineage"/,
  );
  expect(stdout).not.toContain("\x1b");
});

test("the final task is solved with why, the wizard and check, even when Bo is removed before the repair", async () => {
  const env = productEnvironment();
  const progress = { format: 1, lessons: { "first-change": { stage: "exercise" } } };
  writeTree(env.XDG_STATE_HOME, { "tf-wizard/progress.json": JSON.stringify(progress) });
  const terminal = inTerminal(["learn", "first-change", "--engine", "tofu"], { env });
  const see = async (text, ...keys) => {
    await terminal.waitFor(text);
    terminal.press(...keys);
  };
  const main = join(env.XDG_STATE_HOME, "tf-wizard", "practice", "first-change", "main.tf");
  const edit = (from, to) => writeFileSync(main, readFileSync(main, "utf8").replace(from, to));
  const acceptAll = async (command, opening) => {
    await see("Type a command", command, KEYS.enter);
    await terminal.waitFor(opening);
    if (command.endsWith("check")) {
      await terminal.waitFor(/warning main\.tf:\d+/);
      await terminal.enterUntil("Make this change?");
      await see(/would destroy or replace\s+\S*north\/bo[\s\S]*come from the state[\s\S]*› No, leave it/, "y");
      await terminal.waitFor("Repaired");
    }
    await terminal.enterUntil("Your files were");
    await see("Your files were changed", KEYS.enter);
  };

  await see("Goal 1 of 3 is not met yet", "t");
  await see("Type a command", "tofu init", KEYS.enter);
  await see("successfully initialized", "tofu plan 2>&1 | tf-wizard why", KEYS.enter);
  await see(/› Why[\s\S]*undeclared|› Why[\s\S]*enviroment/, KEYS.escape);
  await terminal.waitFor("Your files were not changed");
  await acceptAll("tf-wizard new user-data", /tf-wizard › (?!Learn)/);
  await terminal.waitFor("Goal 1 of 3 is not met yet");
  edit("enviroment", "environment");
  edit('user_data = ""', "user_data = local.worker_user_data");
  await terminal.waitFor("does not destroy the account");
  edit('"bo", ', "");
  await see("would replace the account", "t");
  await acceptAll("tf-wizard check", "Which finding");
  await terminal.waitFor("Solved");
});
