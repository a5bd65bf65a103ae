// The `deployments` and `commands` of tf-wizard.yaml. They correct what is found.

import { existsSync } from "node:fs";
import { dirname } from "node:path";
import { DataValue } from "../../base/data-file.ts";
import { isFolder } from "../../base/files/paths.ts";
import { pathInRepository, readText } from "../own-files.ts";
import { SourceFile } from "../source-file.ts";
import type { Sources } from "../sources.ts";
import type { PassedValue, Variant } from "./deployment.ts";

/** `<environment>`, `<root>` and `<workspace>` stand for the deployment's. */
export interface TeamCommands {
  readonly init?: string;
  readonly plan?: string;
  /** False where CI applies after a merge: no apply or destroy is then printed. */
  readonly apply?: string | false;
}

export interface LayoutSettings {
  /** Where the file lies, and so where the team's commands are run. */
  readonly folder?: string;
  /** By root folder. They stand in place of all that is found there. */
  readonly variants: ReadonlyMap<string, readonly Variant[]>;
  readonly commands: TeamCommands;
}

export const NO_SETTINGS: LayoutSettings = { variants: new Map(), commands: {} };

function variantOf(entry: DataValue, file: SourceFile): [root: string, Variant] {
  const folder = dirname(file.path);
  const fields = entry.fields(["root"], ["environment", "var_files", "backend_files", "workspace", "env"]);
  const root = pathInRepository(folder, fields.root);
  if (!isFolder(root)) fields.root.fail(`There is no folder ${fields.root.text()}. Give it from this file's folder.`);
  const files = (list: DataValue | undefined): string[] =>
    (list?.list() ?? []).map((one) => {
      const path = pathInRepository(folder, one);
      return existsSync(path) ? path : one.fail(`There is no file ${one.text()}. Give it from this file's folder.`);
    });
  const env = (fields.env?.entries() ?? []).map(([name, value]): [string, PassedValue] => {
    const data = value.data();
    const text = typeof data === "object" ? JSON.stringify(data) : String(data);
    return [name, { text, place: file.place({ start: value.offset, end: value.offset + name.length }) }];
  });
  const [environment, workspace] = [fields.environment?.text(), fields.workspace?.text()];
  const [varFiles, backendFiles] = [files(fields.var_files), files(fields.backend_files)];
  return [root, { name: environment ?? workspace, environment, workspace, varFiles, backendFiles, env: new Map(env) }];
}

export function readLayoutSettings(path: string, sources: Sources): LayoutSettings {
  const file = new SourceFile(path, sources.nameOf(path), readText(path));
  const all = DataValue.parse(file.text, file.name).requireFormat(1).entries();
  const { deployments, commands } = Object.fromEntries(all.filter(([, value]) => value.data() !== null));
  const variants = new Map<string, Variant[]>();
  for (const entry of deployments?.list() ?? []) {
    const [root, variant] = variantOf(entry, file);
    variants.set(root, [...(variants.get(root) ?? []), variant]);
  }
  const { init, plan, apply } = commands?.fields([], ["init", "plan", "apply"]) ?? {};
  const applies = apply?.data() === false ? false : apply?.data() === true ? undefined : apply?.text();
  return { folder: dirname(path), variants, commands: { init: init?.text(), plan: plan?.text(), apply: applies } };
}
