// tf-wizard.yaml. docs/team.md describes it, and settings-schema.ts describes it to editors.

import { dirname, resolve } from "node:path";
import { DataValue } from "../base/data-file.ts";
import { isWithinFolder, relativeWithSlashes, shownPath } from "../base/files/paths.ts";
import { gitignore } from "../base/libraries.ts";
import { layoutSettingsOf } from "../repository/deployments/settings.ts";
import { isConfiguration } from "../repository/file-names.ts";
import { findModuleFolders, listFolder } from "../repository/folders.ts";
import { pathInRepository, readSettingsText } from "../repository/own-files.ts";
import { SourceFile } from "../repository/source-file.ts";
import type { Tags } from "./tags.ts";

export const SETTINGS_KEYS = [
  "traps",
  "rules",
  "exclude",
  "defaults",
  "tags",
  "modules",
  "packs",
  "course",
  "links",
  "deployments",
  "commands",
] as const;

export interface Settings {
  readonly folder: string;
  /** Those that name traps, rules, lessons or answers are judged once the packs have added theirs. */
  readonly written: Partial<Record<(typeof SETTINGS_KEYS)[number], DataValue>>;
  readonly tags: Tags;
  readonly excludes: (path: string) => boolean;
  readonly packs: readonly DataValue[];
  readonly modules: readonly string[];
}

function readTags(tags: DataValue | undefined): Tags {
  const entries = (tags?.entries() ?? []).map(([key, value]) => {
    if (!/^\p{L}[\p{L}\p{N} _.:/=+@-]{0,127}$/u.test(key) || /^aws:/i.test(key))
      value.fail("A tag's name must start with a letter, and hold only letters, digits, spaces and `_.:/=+@-`.");
    return [key, value.text()];
  });
  return Object.fromEntries(entries);
}

/** The folders that a pattern such as `modules/*` names. */
function modulesNamed(folder: string, pattern: DataValue): string[] {
  const parts = pattern
    .text()
    .replace(/^\.\/|\/$/g, "")
    .split("/");
  const firstWildcard = parts.findIndex((part) => part.includes("*"));
  const top = pathInRepository(
    folder,
    pattern,
    parts.slice(0, firstWildcard < 0 ? undefined : firstWildcard).join("/"),
  );
  const rest = parts
    .slice(firstWildcard)
    .map((part) => (part === "**" ? ".+" : part.replace(/[^\w*]/g, "\\$&").replace(/\*+/g, "[^/]*")));
  if (rest.join("").split("*").length > 5) pattern.fail("This pattern has too many `*`. Use at most four.");
  const found =
    firstWildcard < 0
      ? [top].filter((one) => listFolder(one).files.some(isConfiguration))
      : findModuleFolders(top, listFolder).modules.filter((one) =>
          new RegExp(`^${rest.join("/")}$`).test(relativeWithSlashes(top, one)),
        );
  return found.length > 0
    ? found
    : pattern.fail(`No module is at ${pattern.text()}. Give its folder from this file's, such as \`modules/*\`.`);
}

export function readSettings(path: string): Settings {
  const folder = dirname(path);
  const file = new SourceFile(path, shownPath(path), readSettingsText(path));
  const { format: _, ...all } = DataValue.parse(file.text, file.name)
    .requireFormat(1)
    .fields(["format"], SETTINGS_KEYS);
  // A key whose entries are all commented out has no value.
  const written: Settings["written"] = Object.fromEntries(
    Object.entries(all).filter(([, value]) => value.data() !== null),
  );
  // Every command refuses a mistake in these keys, also one that does not use them.
  layoutSettingsOf(written, file);
  const packs = written.packs?.list() ?? [];
  const excluded = gitignore((written.exclude?.texts() ?? []).map((one) => one.replace(/^\.\//, "/")));
  return {
    folder,
    written,
    tags: readTags(written.tags),
    // A pack's samples and exercises are wrong on purpose.
    excludes: (one) =>
      packs.some((pack) => isWithinFolder(resolve(folder, pack.text()), one)) ||
      (one !== folder && isWithinFolder(folder, one) && excluded.ignores(relativeWithSlashes(folder, one))),
    packs,
    modules: [...new Set((written.modules?.list() ?? []).flatMap((pattern) => modulesNamed(folder, pattern)))],
  };
}
