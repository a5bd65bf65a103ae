import { groupedBy } from "../../base/grouped-by.ts";
import type { PlanCode } from "./code.ts";
import { type EnginePlan, keysInAddress, type ResourceChange } from "./model.ts";
import type { AddressPair } from "./pairing.ts";
import { emptyTrace, type TracedUse } from "./trace.ts";
import { holdsUnknown, piecesOfValue, textsInValue, UNTIL_APPLY } from "./values.ts";
/** What the unknown arguments of a new object will hold, if the objects that they refer to are moved too. */
export interface ExpectedValues {
  /** The attribute must mention one of the texts. */
  readonly values: readonly { readonly attribute: string; readonly oneOf: ReadonlySet<string> }[];
  /** The arguments for which that cannot be told. */
  readonly open: readonly string[];
  readonly proven: boolean;
  /** Equal for equal expectations. */
  readonly key: string;
}

function instanceName(block: string, address: string): string {
  return block + keysInAddress(address).join("");
}

export class UnknownValues {
  private readonly byBlock: ReadonlyMap<string, readonly ResourceChange[]>;
  private readonly byInstance: ReadonlyMap<string, ResourceChange>;
  private readonly wholeBlocks = new Map<string, { paired: number; texts: ReadonlySet<string> | undefined }>();

  constructor(
    plan: EnginePlan,
    private readonly code: PlanCode,
    private readonly pairs: ReadonlyMap<ResourceChange, AddressPair>,
  ) {
    const pending = plan.changes.filter(({ after }) => holdsUnknown(after));
    this.byBlock = groupedBy(pending, ({ block }) => block);
    this.byInstance = new Map(pending.map((change) => [instanceName(change.block, change.address), change]));
  }

  of(change: ResourceChange): ExpectedValues {
    const names = this.code.argumentNames(change.block);
    const values: { attribute: string; oneOf: ReadonlySet<string> }[] = [];
    const open = new Set<string>();
    let [proven, key] = [names !== undefined, ""];
    for (const attribute of (names ?? []).filter((name) => holdsUnknown(change.after[name]))) {
      const trace = this.code.trace(change.block, attribute) ?? emptyTrace();
      const pending = trace.uses.filter(({ block }) => this.byBlock.has(block));
      if (!trace.whole) proven = false;
      // Inside a nested block, what is unknown is usually a member that the provider fills in.
      const isWhollyUnknown = change.after[attribute] === UNTIL_APPLY;
      if (trace.unstable.length > 0 || (trace.whole && pending.length === 0 && isWhollyUnknown)) open.add(attribute);
      for (const use of pending) {
        const target = this.byInstance.get(instanceName(use.block, use.byOwnKey ? change.address : change.prefix));
        if (target && use.attribute && !holdsUnknown(target.after[use.attribute])) continue;
        const oneOf = target ? this.oldTexts([target], use) : this.ofWholeBlock(use);
        if (!oneOf) open.add(attribute);
        else if (oneOf.size > 0) values.push({ attribute, oneOf });
        // Instances that wait for unproven objects expect nothing yet, so they are compared as one.
        if (oneOf) key += `${attribute}=${target?.address ?? use.block}.${use.attribute} `;
      }
    }
    return { values, open: [...open], proven, key: `${proven} ${[...open]} ${key}` };
  }

  private oldTexts(targets: readonly ResourceChange[], { attribute }: TracedUse): ReadonlySet<string> | undefined {
    if (!targets.every((target) => this.pairs.has(target))) return undefined;
    return new Set(targets.flatMap((one) => textsInValue(this.pairs.get(one)?.from.before[attribute ?? "id"])));
  }

  private ofWholeBlock(use: TracedUse): ReadonlySet<string> | undefined {
    const name = `${use.block}.${use.attribute}`;
    if (this.wholeBlocks.get(name)?.paired !== this.pairs.size)
      this.wholeBlocks.set(name, {
        paired: this.pairs.size,
        texts: this.oldTexts(this.byBlock.get(use.block) ?? [], use),
      });
    return this.wholeBlocks.get(name)?.texts;
  }
}

/** Picks the old objects that hold the expected values. Past `mostCompared` of them, it looks them up by value. */
export function candidateFinder(
  olds: readonly ResourceChange[],
  mostCompared: number,
): (expected: ExpectedValues) => readonly ResourceChange[] {
  let index: Map<string, { old: ResourceChange }[]> | undefined;
  const mentions = (value: unknown, oneOf: ReadonlySet<string>): boolean => {
    const [only = ""] = oneOf;
    // A short text, such as a number, would be found inside unrelated ones.
    if (oneOf.size === 1 && only.length >= 8) return textsInValue(value).some((text) => text.includes(only));
    return piecesOfValue(value).some((piece) => oneOf.has(piece));
  };
  return ({ values }) => {
    let found = olds;
    if (olds.length > mostCompared) {
      index ??= groupedBy(
        olds.flatMap((old) => [...new Set(textsInValue(old.before))].map((text) => ({ old, text }))),
        ({ text }) => text,
      );
      for (const [text = "", other] of values.map(({ oneOf }) => oneOf)) {
        const holders = other === undefined ? index.get(text) : undefined;
        if (holders && holders.length < found.length) found = holders.map(({ old }) => old);
      }
    }
    return found.filter(({ before }) => values.every(({ attribute, oneOf }) => mentions(before[attribute], oneOf)));
  };
}
