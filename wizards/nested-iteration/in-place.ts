// New keys for a loop that exists. The rules know each way in which its keys go wrong, and how to move its instances.

import { rekey } from "../../source/sdk/change.ts";
import {
  defineRewrite,
  type InPlace,
  type InPlaceTarget,
  type Rewrite,
  type Rewritten,
} from "../../source/sdk/in-place.ts";
import type { Repair } from "../../source/sdk/rules.ts";
import { contains, expressionOf } from "../../source/sdk/syntax.ts";
import { listedAsCode } from "../../source/sdk/text.ts";
import { note, Questions } from "../../source/sdk/wizard.ts";
import { rules } from "./rules/index.ts";

/** No field can have this name. */
const UNDECIDED = "?";

function repairOf({ declaration, module, project, uses }: InPlaceTarget): Repair | string {
  const found = [...uses, project.opened(module)].flatMap((use, at) =>
    rules.flatMap((rule) => (at < uses.length || rule.opens ? [...rule.check(use, project)] : [])),
  );
  const own = found.find(({ place, related = [] }) =>
    [place, ...related.map((one) => one.place)].some(
      (one) => one.file === declaration.file && contains(declaration.block, one),
    ),
  );
  if (own) return own.remedy();
  const counted = rekey.repeatedBy("count", uses[0]).find((one) => one.declaration === declaration);
  return counted
    ? rekey.countToForEach(counted, project)
    : "As far as the code shows, its keys are names already, and stay the same when its lists change.";
}

function rewritten(repair: Repair, keyFields: string): Rewritten | string {
  const patch = repair.patch((repair.questions ?? []).map(() => keyFields));
  if (typeof patch === "string") return patch;
  const { edits, files, about, notes = [] } = patch;
  const needs = edits.some(({ text }) => /^moved \{/m.test(text)) ? { engine: ">= 1.1" } : {};
  return { edits, files, about, needs, notes: notes.map((text) => note(text)) };
}

function open(target: InPlaceTarget): Rewrite | string {
  const repair = repairOf(target);
  if (typeof repair === "string") return repair;
  const question = repair.questions?.find(({ key }) => key === rekey.KEY_QUESTION);
  if (!question) {
    const change = rewritten(repair, "");
    return typeof change === "string" ? change : defineRewrite({ questions: new Questions(), change: () => change });
  }
  const { title, why, choices } = question;
  const flags = listedAsCode(
    choices.map(({ value }) => `--set ${rekey.KEY_QUESTION}=${value}`),
    "or",
  );
  return defineRewrite({
    questions: new Questions().select(rekey.KEY_QUESTION, {
      title,
      label: "Key",
      why,
      hint: "Choose something that is no secret and that never changes.",
      options: [...choices, { value: UNDECIDED, label: "I don't know" }],
      default: UNDECIDED,
    }),
    change: ({ key_field }) =>
      key_field === UNDECIDED ? `${why} Answer the question, or add ${flags}.` : rewritten(repair, key_field),
  });
}

export const inPlace: InPlace = {
  action: "Give a loop that is here stable keys",
  takes: "a block that `count` repeats over a list, or one with `for_each`",
  describe: (declaration) => {
    if (expressionOf(declaration.block, "for_each")) return "repeated with for_each";
    return expressionOf(declaration.block, "count") && rekey.picksIn(declaration).picks.length > 0
      ? "repeated by position in a list"
      : undefined;
  },
  open,
};
