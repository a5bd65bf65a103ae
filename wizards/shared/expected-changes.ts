import type { ExpectedChange, InPlaceTarget } from "../../source/sdk/in-place.ts";
import { dependsOnInputs, instancesOf, isNeverApplied, keySuffix } from "../../source/sdk/rules.ts";
import type { Declaration } from "../../source/sdk/syntax.ts";
import { repeaterOf } from "./repeater.ts";

/** The suffixes of a block's instances, such as `["a"]`, where the state or the code proves them for every use. */
function provenSuffixes(declaration: Declaration, { uses, project }: InPlaceTarget): string[] | undefined {
  const { block, file } = declaration;
  const repeater = repeaterOf(block);
  if (!repeater) return [""];
  const found = uses.flatMap((use): (string[] | undefined)[] => {
    const live = instancesOf(declaration, use, project);
    if (live.length > 0) return live.map(({ copies }) => [...copies.keys()].map(keySuffix));
    const { exact, copies } = use.repetition(declaration);
    const isProven = exact && (isNeverApplied(use, project) || !dependsOnInputs(repeater, use.scope(file)));
    return [isProven ? copies.map(({ key }) => keySuffix(key ?? undefined)) : undefined];
  });
  const identities = new Set(found.map((suffixes) => suffixes?.toSorted().join()));
  return identities.size === 1 ? found[0] : undefined;
}

/** One change at `address` for each instance of a block. */
export function forEachInstance(
  declaration: Declaration,
  target: InPlaceTarget,
  change: Pick<ExpectedChange, "action" | "address">,
): ExpectedChange[] {
  const each = (suffix: string): ExpectedChange => ({ ...change, address: change.address + suffix });
  return (
    provenSuffixes(declaration, target)?.map(each) ?? [{ ...change, forEach: `instance of ${declaration.address}` }]
  );
}
