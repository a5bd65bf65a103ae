// The `deployments` and `commands` of tf-wizard.yaml. They correct what is found.

import { existsSync } from "node:fs";
import { dirname } from "node:path";
import { DataValue } from "../../base/data-file.ts";
import { isFolder } from "../../base/files/paths.ts";
import { quoted, suggestion } from "../../base/text/words.ts";
import { isConfiguration, isTerragruntFile } from "../file-names.ts";
import { listFolder } from "../folders.ts";
import { pathInRepository, readSettingsText } from "../own-files.ts";
import { SourceFile } from "../source-file.ts";
import type { Sources } from "../sources.ts";
import type { Variant } from "./deployment.ts";
import { passedValues } from "./passed-values.ts";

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
const PLACEHOLDERS = ["<environment>", "<root>", "<workspace>"];

function nameIn(value: DataValue | undefined): string | undefined {
  const name = value?.text();
  return name === undefined || /^[\p{L}\p{N}_][\p{L}\p{N}_.-]*$/u.test(name)
    ? name
    : value?.fail(`${quoted(name)} cannot be a name here. Use only letters, digits and \`_.-\`.`);
}

function variantOf(entry: DataValue, file: SourceFile): [root: string, Variant] {
  const folder = dirname(file.path);
  const fields = entry.fields(["root"], ["environment", "var_files", "backend_files", "workspace", "env"]);
  const root = pathInRepository(folder, fields.root);
  if (!isFolder(root)) fields.root.fail(`There is no folder ${fields.root.text()}. Give it from this file's folder.`);
  if (!listFolder(root).files.some((name) => isConfiguration(name) || isTerragruntFile(name)))
    fields.root.fail(`${fields.root.text()} holds no Terraform. Name the folder in which you run the plan.`);
  const files = (list: DataValue | undefined): string[] =>
    (list?.list() ?? []).map((one) => {
      const path = pathInRepository(folder, one);
      const isFile = existsSync(path) && !isFolder(path);
      return isFile ? path : one.fail(`There is no file ${one.text()}. Give it from this file's folder.`);
    });
  const [environment, workspace] = [nameIn(fields.environment), nameIn(fields.workspace)];
  const given = (fields.env?.entries() ?? []).map(([name, value]) => {
    if (!/^[A-Za-z_]\w*$/.test(name))
      value.fail(`${quoted(name)} cannot be the name of an environment variable. Use only letters, digits and \`_\`.`);
    if (name === "TF_WORKSPACE") value.fail("Give the workspace with the key `workspace`.");
    const data = value.data();
    const text = data === null ? undefined : typeof data === "object" ? JSON.stringify(data) : String(data);
    const place = file.place({ start: value.offset, end: value.offset + name.length });
    return [name, { text, place, isLiteral: text !== undefined }] as const;
  });
  const env = passedValues(given, [environment ?? [], workspace ?? []].flat());
  const [varFiles, backendFiles] = [files(fields.var_files), files(fields.backend_files)];
  return [
    root,
    { name: environment ?? workspace, environment: environment ?? workspace, workspace, varFiles, backendFiles, env },
  ];
}

function commandIn(value: DataValue | undefined): string | undefined {
  const command = value?.text().trim();
  if (command?.includes("\n")) value?.fail("A command must be one line. Join its parts with `&&`.");
  const unknown = command?.match(/<[\w-]+>/g)?.find((one) => !PLACEHOLDERS.includes(one));
  return unknown
    ? value?.fail(`There is no placeholder ${quoted(unknown)}. ${suggestion(unknown, PLACEHOLDERS)}`)
    : command;
}

/** `file` is the settings file that holds these two keys. */
export function layoutSettingsOf(
  { deployments, commands }: { readonly deployments?: DataValue; readonly commands?: DataValue },
  file: SourceFile,
): LayoutSettings {
  const variants = new Map<string, Variant[]>();
  const seen = new Set<string>();
  for (const entry of deployments?.list() ?? []) {
    const [root, variant] = variantOf(entry, file);
    const key = JSON.stringify([
      root,
      { ...variant, env: [...(variant.env ?? [])].map(([name, { text }]) => [name, text]) },
    ]);
    if (seen.has(key)) entry.fail("This deployment is listed twice. Remove one, or give each its own `environment`.");
    seen.add(key);
    variants.set(root, [...(variants.get(root) ?? []), variant]);
  }
  const { init, plan, apply } = commands?.fields([], ["init", "plan", "apply"]) ?? {};
  const applies = apply?.data() === false ? false : apply?.data() === true ? undefined : commandIn(apply);
  return {
    folder: dirname(file.path),
    variants,
    commands: { init: commandIn(init), plan: commandIn(plan), apply: applies },
  };
}

export function readLayoutSettings(path: string, sources: Sources): LayoutSettings {
  const file = new SourceFile(path, sources.nameOf(path), readSettingsText(path));
  const all = DataValue.parse(file.text, file.name).requireFormat(1).entries();
  return layoutSettingsOf(Object.fromEntries(all.filter(([, value]) => value.data() !== null)), file);
}
