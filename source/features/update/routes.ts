import { type Answers, isReference, sameAnswer } from "../../questions/answer.ts";
import type { InstancePath, Transition } from "../../questions/wizard.ts";
import type { Run } from "../new/run.ts";
import { instancePathOf, isWithinAddress, movedOnce, respelled } from "./instance-paths.ts";
import type { Update } from "./plan.ts";
import { placedNames, type StateEffects } from "./state-effects.ts";

/** How an update changes addresses. They are relative to the updated folder, in the module's own names. */
export interface Routes {
  /** Moves of whole blocks, which hold whatever their keys are. */
  readonly blockMoves: ReadonlyMap<string, string>;
  /** Absent unless instances change their keys, and so need a move each. */
  readonly relocate?: (address: string) => string | undefined;
  /** A hand-over takes it out of the state, or it holds nothing. */
  readonly isReleased: (address: string) => boolean;
  /** The person removed what it stands for. */
  readonly isRemoved: (address: string) => boolean;
  /** Only the lists change, so what a block loses is what the person took off them. */
  readonly keepsShape: boolean;
  /** Every source of values that only Terraform can read feeds the new code as it fed the old. */
  readonly keepsInputs: boolean;
}

function changesReference(before: Answers, after: Answers): boolean {
  return Object.keys({ ...before, ...after }).some(
    (key) =>
      [before[key], after[key]].some((one) => one !== undefined && isReference(one)) &&
      !sameAnswer(before[key], after[key]),
  );
}

/** A scenario speaks of the stand-alone output. This gives its transition in the module's own names. */
export function routesOf(
  { record, recorded }: Update,
  run: Run,
  transition: Transition,
  { blockMoves, released }: StateEffects,
  losesValue: boolean,
): Routes {
  const [earlier, later] = [placedNames(record.placement), placedNames(run.output?.placement)];
  const ownNames = new Map([...earlier].map(([own, placed]) => [placed, own]));
  const standAlone = (address: string): InstancePath | undefined => {
    const own = record.placement ? movedOnce(address, ownNames) : address;
    return own === undefined ? undefined : instancePathOf(own);
  };
  const relocate = (address: string): string | undefined => {
    const instance = standAlone(address);
    const to = instance && transition.relocate?.(instance);
    return to && respelled(movedOnce(to, later) ?? to);
  };
  const isRemoved = (address: string): boolean => {
    const instance = standAlone(address);
    return Boolean(instance && (transition.retired?.includes(instance.block) || transition.isRemoved?.(instance)));
  };
  const keepsInputs = !losesValue && !changesReference(recorded, run.answers);
  return {
    blockMoves: new Map(blockMoves.map(({ from, to }) => [from, to])),
    relocate: transition.relocate && relocate,
    isReleased: (address) => released.some((block) => isWithinAddress(address, block)),
    isRemoved,
    keepsShape: keepsInputs && recorded.approach === run.answers.approach,
    keepsInputs,
  };
}
