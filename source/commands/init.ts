import { existsSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { ConflictError, EXIT } from "../base/errors.ts";
import { paragraph, statusLine } from "../base/text/blocks.ts";
import { ownCommand } from "../base/text/own-command.ts";
import { print, printJson } from "../base/text/print.ts";
import { planChanges } from "../base/write/change-set.ts";
import { writeChanges } from "../base/write/write.ts";
import { findModuleFolders, listFolder } from "../repository/folders.ts";
import { SETTINGS_FILE } from "../repository/settings-file.ts";
import { SETTINGS_SCHEMA } from "../team/settings-schema.ts";
import starter from "../team/starter.yaml?raw";

const SCHEMA_FILE = "tf-wizard.schema.json";

interface Options {
  readonly schema?: boolean;
  readonly ci?: boolean;
}

export async function run(folder: string = ".", { schema, ci }: Options): Promise<number> {
  if (ci) return (await import("./init-ci.ts")).setUpCi(folder);
  if (schema) {
    printJson(SETTINGS_SCHEMA);
    return EXIT.done;
  }
  const path = join(folder, SETTINGS_FILE);
  if (existsSync(path)) throw new ConflictError(`${path} is there already, so nothing was written. Edit that file.`);
  const modules = resolve(folder, "modules");
  const hasModules = findModuleFolders(modules, listFolder).modules.some((one) => dirname(one) === modules);
  const text = hasModules ? starter.replace("# modules:", "modules:") : starter;
  await writeChanges(
    planChanges(folder, { [SETTINGS_FILE]: text, [SCHEMA_FILE]: `${JSON.stringify(SETTINGS_SCHEMA, null, 2)}\n` }),
  );
  print([
    statusLine("success", `Wrote ${path}, and ${SCHEMA_FILE} for your editor. Commit both.`),
    paragraph(`Every trap now fails \`check\`. To see what that finds, run \`${ownCommand("check")}\`.`),
  ]);
  return EXIT.done;
}
