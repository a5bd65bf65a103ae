// What the `extra_arguments` of a unit add to a plan.

import { resolve } from "node:path";
import { realPath } from "../../base/files/paths.ts";
import type { Place } from "../source-file.ts";
import { textOf, type Value } from "../values/value.ts";
import type { Config } from "./config.ts";
import { kindAt } from "./functions.ts";
import type { ConfigBlock } from "./section.ts";
import { exactItems, exactText } from "./values.ts";

export interface ExtraArguments {
  /** Those that exist. A later one wins. */
  readonly varFiles: readonly string[];
}

/** `codeFolder` holds the module's own files, which lie beside the unit's when the engine runs. */
export function extraArgumentsOf(config: Config, codeFolder: string | undefined): ExtraArguments {
  const { folder, shared } = config.reading;
  const varFiles: string[] = [];
  const unclear = (place: Place): undefined =>
    config.doubt(place, "These arguments could not be worked out, and may give the variables other values.");
  const itemsOf = (section: ConfigBlock, name: string): readonly Value[] => {
    const setting = section.get(name);
    return (setting && (exactItems(setting.value) ?? unclear(setting.place))) ?? [];
  };
  const add = (name: string | undefined, place: Place, isRequired: boolean): undefined => {
    if (name === undefined) return unclear(place);
    const paths = [folder, codeFolder ?? folder].map((base) => resolve(base, name));
    const path = paths.find((one) => kindAt(one, shared.repository) === "file");
    if (path) varFiles.push(realPath(path));
    else if (isRequired)
      config.doubt(place, `The value file ${shared.repository.sources.nameOf(resolve(folder, name))} is not there.`);
  };
  for (const section of config.merged("terraform").flatMap(({ nested }) => nested("extra_arguments"))) {
    if (!itemsOf(section, "commands").some((command) => textOf(command) === "plan")) continue;
    const words = itemsOf(section, "arguments").map(exactText);
    for (const [index, word] of words.entries()) {
      if (word === undefined) unclear(section.place);
      const flag = /^--?var-file(?:=(.*))?$/.exec(word ?? "");
      if (flag) add(flag[1] ?? words[index + 1], section.place, true);
    }
    for (const name of itemsOf(section, "required_var_files")) add(exactText(name), section.place, true);
    for (const name of itemsOf(section, "optional_var_files")) add(exactText(name), section.place, false);
  }
  return { varFiles: varFiles.filter((path, index) => varFiles.lastIndexOf(path) === index) };
}
