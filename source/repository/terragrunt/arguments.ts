// What the `extra_arguments` of a unit add to a plan.

import { resolve } from "node:path";
import { realPath } from "../../base/files/paths.ts";
import type { VariableInput } from "../evaluation/instance.ts";
import type { Place } from "../source-file.ts";
import { isGuessed, marksWithin, withMarks } from "../values/marks.ts";
import { attributeOf } from "../values/operators.ts";
import { known, textOf, type Value } from "../values/value.ts";
import type { Config } from "./config.ts";
import { kindAt } from "./functions.ts";
import type { ConfigBlock } from "./section.ts";
import { exactItems, exactText, unknownAt } from "./values.ts";

/** What is known of the start of a text. */
function startOf(word: Value | undefined): string {
  return exactText(word) ?? (word?.kind === "unknown" ? (word.prefix?.split("\0")[0] ?? "") : "");
}

export class ExtraArguments {
  /** The texts of `-var`, which beat every other value. */
  readonly flags = new Map<string, VariableInput>();
  /** The texts of `TF_VAR_` in `env_vars`, which beat the inputs. */
  readonly environment = new Map<string, VariableInput>();
  /** The first thing that could not be seen, and may set any variable. */
  unseen: VariableInput | undefined;
  private readonly files = new Set<string>();

  /** `codeFolder` holds the module's own files, which lie beside the unit's when the engine runs. */
  constructor(
    private readonly config: Config,
    private readonly codeFolder: string | undefined,
  ) {
    for (const block of config.merged("terraform").flatMap(({ nested }) => nested("extra_arguments"))) {
      if (!this.itemsOf(block, "commands").some((command) => textOf(command) === "plan")) continue;
      this.addWords(block);
      for (const name of this.itemsOf(block, "required_var_files")) this.addFile(exactText(name), block.place, true);
      for (const name of this.itemsOf(block, "optional_var_files")) this.addFile(exactText(name), block.place, false);
      this.addEnvironment(block);
    }
  }

  /** Those that exist. A later one wins. */
  get varFiles(): string[] {
    return [...this.files];
  }

  private miss(place: Place, what: string = "These `extra_arguments` could not be worked out"): undefined {
    const text = `${what}, and may set any variable.`;
    this.unseen ??= { place, value: () => unknownAt(place, text) };
    this.config.doubt(place, text);
  }

  private itemsOf({ get }: ConfigBlock, name: string): readonly Value[] {
    const setting = get(name);
    return (setting && (exactItems(setting.value) ?? this.miss(setting.place))) ?? [];
  }

  private addFile(name: string | undefined, place: Place, isRequired: boolean): undefined {
    if (name === undefined) return this.miss(place, "The name of a value file could not be worked out");
    const { folder, shared } = this.config.reading;
    const bases = isRequired ? [folder, this.codeFolder ?? folder] : [folder];
    const path = bases.map((base) => resolve(base, name)).find((one) => kindAt(one, shared.repository) === "file");
    const shown = shared.repository.sources.nameOf(resolve(folder, name));
    if (!path) return isRequired ? this.miss(place, `The value file ${shown} is not there`) : undefined;
    const real = realPath(path);
    this.files.delete(real);
    this.files.add(real);
    const file = shared.repository.sources.open(real);
    if (typeof file === "string") return this.miss(place, `The value file ${shown} could not be read`);
    this.config.reading.files.add(file);
    for (const argument of file.parse().arguments) this.flags.delete(argument.name);
  }

  private addWords(block: ConfigBlock): void {
    const place = block.get("arguments")?.place ?? block.place;
    const words = [...this.itemsOf(block, "arguments")];
    for (let word = words.shift(); word; word = words.shift()) {
      const [start, isWhole] = [startOf(word), exactText(word) !== undefined];
      const [flag, kind, equals] = /^--?(var|var-file)(=|$)/.exec(start) ?? [];
      if (!flag || !(equals || isWhole)) {
        if (!isWhole && !start.includes("=")) this.miss(place);
        continue;
      }
      const holder = equals ? word : words.shift();
      const text = startOf(holder).slice(equals ? flag.length : 0);
      const isKnown = exactText(holder) !== undefined;
      if (kind === "var-file") this.addFile(isKnown ? text : undefined, place, true);
      else if (holder && text.includes("=")) {
        const [name = "", ...rest] = text.split("=");
        const value = isKnown
          ? withMarks(known(rest.join("=")), marksWithin(holder))
          : { ...holder, prefix: undefined };
        this.flags.set(name, { place, value: () => value });
      } else this.miss(place);
    }
  }

  private addEnvironment({ get }: ConfigBlock): undefined {
    const setting = get("env_vars");
    if (!setting) return;
    const { place, value } = setting;
    if (value.kind !== "map" || isGuessed(value)) return this.miss(place);
    for (const key of value.entries.keys()) {
      const given = attributeOf(value, key);
      if (key.startsWith("TF_VAR_")) this.environment.set(key.slice("TF_VAR_".length), { place, value: () => given });
      if (key.startsWith("TF_CLI_ARGS") && exactText(given)?.includes("-var") !== false) this.miss(place);
    }
  }
}
