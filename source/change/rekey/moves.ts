import { keySuffix } from "../../hcl/instance-address.ts";
import { movedBlocksText } from "../../hcl/moved.ts";
import { isStateKnown } from "../../repository/evaluation/evidence.ts";
import type { ModuleInstance } from "../../repository/evaluation/instance.ts";
import type { Project } from "../../repository/evaluation/project.ts";
import type { Patch, Repair } from "../repair.ts";
import { instancesAfterMoves } from "./after-moves.ts";
import type { KeyChange } from "./key-change.ts";
import { everyInstance, knownMoves } from "./known-moves.ts";
import { keepReferences } from "./references.ts";
import type { Repeated } from "./repeated.ts";

const TITLE = "Use names as keys, and move its instances";

/** New keys for a block that may be applied: its edits, a `moved` block for each instance, and edits to what refers to it. */
export function changeKeys(change: KeyChange, project: Project): Repair | string {
  const { declaration } = change.repeated;
  const { address, block, file } = declaration;
  const known = knownMoves(change, project);
  if (typeof known === "string") return known;
  const references = keepReferences(change, known, project);
  if (typeof references === "string") return references;
  const { moves, gone } = known;
  const firsts = new Map(moves.toReversed().map(([old, key]) => [key, old]));
  const kept = moves.filter(([old, key]) => firsts.get(key) === old);
  const olds = new Set([...moves.map(([old]) => old), ...gone]);
  if (kept.some(([old, key]) => key !== old && olds.has(key)))
    return "A new key would equal another instance's old one.";
  const moved = (block.type === "data" ? [] : kept.filter(([old, key]) => old !== key)).map(([old, key]) => ({
    from: address + keySuffix(old),
    to: address + keySuffix(key),
  }));
  const spare = moves.flatMap(([old, key]) => (firsts.get(key) === old || block.type === "data" ? [] : old));
  const loss = `The new keys leave out what only repeats another instance: ${everyInstance(address, spare)}. If the two share one real object, destroying the repeat destroys that object, so run \`terraform state rm\` on the repeat first.`;
  const rest = /^[ \t]*(?:(?:#|\/\/)[^\r\n]*)?/.exec(file.text.slice(block.end, block.end + 2000))?.[0] ?? "";
  const patch: Patch = {
    edits: [
      ...change.edits,
      ...references.edits,
      file.insert(block.end + rest.length, `\n\n${movedBlocksText(moved)}`.trimEnd()),
    ],
    notes: [...known.notes, ...(spare.length > 0 ? [loss] : []), ...references.notes],
    reads: [file.place(block), ...(change.reads ?? [])],
  };
  return { title: TITLE, patch: () => patch };
}

/**
 * For a block whose plan fails as it stands, and whose repair moves nothing. An earlier form of it may have been
 * applied, so the repair is refused where the state shows instances that are not among `keysIn`.
 */
export function withoutMoves(
  { declaration, scope }: Repeated,
  repair: Repair,
  project: Project,
  keysIn: (use: ModuleInstance) => readonly string[] | undefined,
): Repair | string {
  const { problem } = project.states;
  if (problem) return problem;
  const uses = project.uses(scope.instance.module);
  for (const use of uses) {
    const keys = new Set<unknown>(keysIn(use));
    const lost = instancesAfterMoves(declaration, use, project)
      .filter(({ prefix }) => prefix === use.prefix || !uses.some((other) => other.prefix === prefix))
      .flatMap(({ copies }) => [...copies.keys()])
      .filter((key) => !keys.has(key));
    if (lost.length > 0)
      return `The state holds \`${declaration.address}${keySuffix(lost[0])}\` from an earlier form of this block, and new keys could destroy it. Choose the keys, and add a \`moved\` block for each instance.`;
  }
  if (uses.every((use) => isStateKnown(use, project))) return repair;
  const note = `\`${declaration.address}\` could not be planned, so no moves were written. If an earlier form of it was applied, the plan may destroy those instances: add a \`moved\` block for each before you apply.`;
  return {
    ...repair,
    patch: (answers) => {
      const patch = repair.patch(answers);
      return typeof patch === "string" ? patch : { ...patch, notes: [note] };
    },
  };
}
