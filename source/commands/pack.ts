import { basename, resolve } from "node:path";
import { ConflictError, EXIT, InputError } from "../base/errors.ts";
import { realPath } from "../base/files/paths.ts";
import { paragraph, statusLine } from "../base/text/blocks.ts";
import { ownCommand } from "../base/text/own-command.ts";
import { print } from "../base/text/print.ts";
import { count, listed, quoted, shellWord, suggestion } from "../base/text/words.ts";
import { planChanges } from "../base/write/change-set.ts";
import { writeChanges } from "../base/write/write.ts";
import { runNameFor } from "../team/inputs/wizard.ts";
import starter from "../team/pack/starter?folder";
import { openPack, takenIds } from "./open-pack.ts";
import { scenarios } from "./scenarios.ts";

async function start(folder: string): Promise<number> {
  const wanted = runNameFor(basename(resolve(folder)));
  const taken = await takenIds(scenarios);
  const ids = Object.values(starter).flatMap((text) => text.match(/PACKNAME[a-z-]*/g) ?? []);
  const clashes = ids.some((id) => taken.has(id.replace("PACKNAME", wanted)));
  const name = clashes ? `our-${wanted}` : wanted;
  // The ids start with the pack's name, so that two new packs can be used together.
  const files = Object.entries(starter).map((entry) => entry.map((text) => text.replaceAll("PACKNAME", name)));
  const changeSet = planChanges(folder, Object.fromEntries(files));
  const there = changeSet.changes.filter(({ before }) => before !== undefined).map(({ path }) => path);
  if (there.length > 0 || changeSet.changes.length < files.length)
    throw new ConflictError(
      `${folder} holds ${there.length > 0 ? listed(there) : "a pack"} already, so nothing was written. Name a new folder.`,
    );
  await writeChanges(changeSet);
  print([
    statusLine(
      "success",
      `Wrote ${count(files.length, "file")} to ${folder}: a wizard, a lesson, a rule and an explanation. Start with pack.yaml.`,
    ),
    paragraph(
      `Prove it with \`${ownCommand(`pack check ${shellWord(folder)}`)}\`. To use it, list its folder under \`packs\` in tf-wizard.yaml.`,
    ),
  ]);
  return EXIT.done;
}

export async function run(action: string, folder: string, { engine }: { readonly engine?: string }): Promise<number> {
  if (action === "init") return start(folder);
  if (action !== "check")
    throw new InputError(`There is no \`pack\` command ${quoted(action)}. ${suggestion(action, ["init", "check"])}`);
  const { provePack } = await import("./prove-pack.ts");
  return provePack(await openPack(realPath(resolve(folder)), scenarios), engine);
}
