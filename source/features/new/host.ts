import { argumentOf, blocksOf, expressionOf, plainText } from "../../hcl/syntax/tree.ts";
import type { Host, HostSurroundings } from "../../questions/host.ts";
import { isOverride } from "../../repository/file-names.ts";
import {
  assembleModule,
  blocksOfKind,
  type Declaration,
  declarationOf,
  type Module,
  type ModuleFile,
} from "../../repository/module.ts";
import { enginePinsOf, providerPinsOf } from "../../repository/pins.ts";
import { configurationOf } from "../../repository/providers.ts";

export const STANDS_ALONE: HostSurroundings = { role: "root", roots: [], callers: () => [], called: () => undefined };

const REFERABLE = new Set(["resource", "data", "module", "variable", "output"]);

/** Each local that is in effect, as a block with the argument `value` and the span of its own line. */
export function localsOf(module: Module): Declaration[] {
  const all = blocksOfKind(module, "locals").flatMap(({ file, fileName, block }) =>
    block.arguments.map((argument) => {
      const { name, start, end } = argument;
      const local = {
        ...block,
        start,
        end,
        type: "local",
        labels: [name],
        arguments: [{ ...argument, name: "value" }],
      };
      return declarationOf({ name: fileName, source: file }, local);
    }),
  );
  return [...new Map(all.map((one) => [one.address, one])).values()];
}

/**
 * `files` are those of either engine, as a name must be free for both. `supplied` names the providers whose blocks
 * the run itself wrote: the resources here may rely on those.
 */
export function toHost(
  files: readonly ModuleFile[],
  outputs: Host["outputs"] = new Map(),
  supplied: readonly string[] = [],
  surroundings: HostSurroundings = STANDS_ALONE,
): Host {
  const module = assembleModule("", files);
  const named = [...module.declared.values(), ...localsOf(module)];
  const declarations = named.filter(({ kind }) => REFERABLE.has(kind) || kind === "local");
  const defaults = named.filter(({ kind, block }) => kind === "provider" && !argumentOf(block, "alias"));
  // A module whose resources work with no provider block is configured by its caller or its environment.
  const used = declarations
    .filter(({ type, block }) => type !== "" && !argumentOf(block, "provider"))
    .map(({ type }) => type.split("_")[0] ?? "");
  return {
    declarations,
    outputs,
    configuredProviders: new Set([
      ...defaults.map(({ name }) => name),
      ...used.filter((one) => !supplied.includes(one)),
    ]),
    providerAliases: [
      ...new Set([
        // One with `for_each` is several configurations, which only a key can tell apart.
        ...named.flatMap(({ kind, name, block }) => {
          const alias =
            kind === "provider" && !argumentOf(block, "for_each") && plainText(expressionOf(block, "alias"));
          return alias ? `${name}.${alias}` : [];
        }),
        ...providerPinsOf(module).flatMap(({ aliases }) => aliases),
      ]),
    ],
    repeatedProviders: named.flatMap(({ kind, block }) =>
      kind === "provider" && argumentOf(block, "for_each") ? configurationOf(block) : [],
    ),
    requiredProviders: new Map(providerPinsOf(module).map(({ name, constraint }) => [name, constraint])),
    hasRequirements: blocksOfKind(module, "terraform").some(
      ({ fileName, block }) => !isOverride(fileName) && blocksOf(block, "required_providers").length > 0,
    ),
    requiredVersions: enginePinsOf(module).map(({ constraint }) => constraint),
    providerPins: providerPinsOf(module),
    suppliedProviders: supplied,
    surroundings,
  };
}
