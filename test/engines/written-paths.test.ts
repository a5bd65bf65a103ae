import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { projectRoot, readTree, tempFolder } from "../support/folders.ts";
import { newIn, updateIn } from "../support/in-process.ts";
import { POSITIONS } from "../support/written-paths.ts";
import { ENGINES, engineIn } from "./support/engine.ts";

const RELEASED = readTree(join(projectRoot, "test/fixtures/wrong-paths"));

describe.concurrent.each(ENGINES)("on %s", (engine) => {
  test.each(POSITIONS)("a module %s and a list file are both found", async (_, module, out) => {
    const top = tempFolder({
      [join(module, "main.tf")]: RELEASED["modules/queue/main.tf"],
      [join(out, "theirs.tf")]: RELEASED["main.tf"],
      [join(out, "data/users.csv")]: RELEASED["users.csv"],
    });
    const root = join(top, out);
    await newIn(root, join(top, module), ["var.name=mail", "name=queue"]);
    await newIn(root, "nested-iteration", ["target=generic", "approach=module", "list_file=data/users.csv"]);
    const stack = engineIn(engine, root);
    await stack.init();
    expect(await stack.plan()).toEqual([
      expect.stringMatching(/^create module\.pairs_server\["inbound"\]\.terraform_data\.server/),
      'create module.pairs_server["inbound"].terraform_data.user["ann"]',
      "create module.queue.terraform_data.queue",
      "create terraform_data.other",
    ]);
  });

  test("what a release wrote with wrong paths plans after an update", async () => {
    const stack = engineIn(engine, tempFolder(RELEASED));
    await expect(stack.init()).rejects.toThrow("Unreadable module directory");
    await updateIn(stack.folder, [], { run: "queue", upgrade: true });
    await updateIn(stack.folder, [], { run: "sftp", upgrade: true, allowDestroy: true });
    await stack.init();
    expect(await stack.plan()).toEqual(
      expect.arrayContaining([
        "create module.queue.terraform_data.queue",
        'create terraform_data.sftp_user["inbound/ann"]',
      ]),
    );
  });
});
