// What is replaced even if a scenario does not say so: a cloud seldom renames in place, and never changes a region.

import type { Files } from "../../base/files/paths.ts";
import { listedAsCode } from "../../base/text/words.ts";
import { holdsState, referencesInBody } from "../../hcl/addresses.ts";
import { argumentText, textAt } from "../../hcl/edits.ts";
import { treeOf } from "../../hcl/syntax/file.ts";
import { blocksOf, dottedPath } from "../../hcl/syntax/tree.ts";
import { type Answers, sameAnswer } from "../../questions/answer.ts";
import type { RunRecord } from "../../repository/record.ts";
import type { Run } from "../new/run.ts";
import { generatedBlocks } from "./generated-code.ts";
import type { Overridden } from "./variables.ts";

interface ProviderSetting {
  /** The variable that it is taken from, or else its own name. */
  readonly from: string;
  readonly value: string;
}

/** Each argument of the `provider` blocks, with the same value whichever style wrote it. */
function providerSettings(files: Files): Map<string, ProviderSetting> {
  const blocks = generatedBlocks(files);
  const settings = Object.entries(files).flatMap(([path, text]) =>
    (path.endsWith(".tf") ? blocksOf(treeOf(text), "provider") : []).flatMap((provider) =>
      provider.arguments.map(({ name, value }): [string, ProviderSetting] => {
        const variable = blocks.find(({ address }) => address === dottedPath(value)?.join("."));
        const setting =
          variable && "blocks" in variable.item
            ? { from: variable.address, value: argumentText(variable.source, variable.item, "default") }
            : { from: name, value: textAt(text, value) };
        return [`${provider.labels[0]} ${name}`, setting];
      }),
    ),
  );
  return new Map(settings);
}

export function replacedByValues(before: RunRecord, run: Run, overridden: readonly Overridden[]): string[] {
  const isIdle = (address: string): boolean =>
    overridden.some(({ everywhere, addresses }) => everywhere && addresses[0] === address);
  const later = providerSettings(run.output?.files ?? {});
  const [, moved] =
    [...providerSettings(before.files)].find(
      ([key, { from, value }]) => !isIdle(from) && (later.get(key)?.value ?? value) !== value,
    ) ?? [];
  if (moved) return [`Everything, as \`${moved.from}\` changes where the provider works.`];
  const nameVariable = before.placement?.names["var.name"] ?? "var.name";
  if (before.answers.name === run.name || isIdle(nameVariable)) return [];
  // The minimal style has the name itself in its strings.
  const spelled = new RegExp(`"[^"\\n]*(?<![\\w./])${before.answers.name}(?![\\w.])[^"\\n]*"`);
  const named = generatedBlocks(before.files).filter(({ address, item, source }) => {
    if (!holdsState(address) || !("blocks" in item)) return false;
    const untagged = { ...item, arguments: item.arguments.filter(({ name }) => name !== "tags") };
    return before.answers.style === "minimal"
      ? [...untagged.arguments, ...untagged.blocks].some((part) => spelled.test(textAt(source, part)))
      : referencesInBody(untagged).some((use) => use.address === nameVariable);
  });
  return named.length > 0
    ? [`${listedAsCode(named.map(({ address }) => address))}, as the name is part of what the cloud calls them.`]
    : [];
}

/** What the questions themselves say that a change of their answer costs. */
export function costsOfChanges(before: Answers, { answered }: Run): string[] {
  return answered.flatMap(({ question, value }) => {
    const old = before[question.key];
    return (old === undefined || sameAnswer(old, value) ? undefined : question.costOfChange?.(old, value)) ?? [];
  });
}
