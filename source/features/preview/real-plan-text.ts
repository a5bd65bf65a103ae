import { type Block, hanging, inline, paragraph, spaced, statusLine } from "../../base/text/blocks.ts";
import { styled } from "../../base/text/style.ts";
import { count, listed, number } from "../../base/text/words.ts";
import { ACTION_WORDS, type PlanVerdict } from "../review/plan-words.ts";
import type { HeldPlan, PlanRow } from "./real-plan.ts";

const MOST_ROWS = 12;

export interface HeldPart extends PlanVerdict {
  readonly rows: readonly PlanRow[];
}

export function heldHeading({ alike, fromEdit, perhapsFromEdit, notFromEdit }: HeldPlan): string {
  const names = listed(
    alike.map(({ deployment: { id, environment } }) => (id === "." ? environment : id)),
    "or",
    4,
  );
  const isShared = fromEdit.length + perhapsFromEdit.length > 0 || notFromEdit.some(({ remark }) => remark);
  if (isShared) return `This plan is most like the prediction for ${names}.`;
  return "This plan has none of the changes of your edit. It may be older than the edit, or for an environment that the edit does not affect.";
}

function inOrder(rows: readonly PlanRow[]): PlanRow[] {
  const order = Object.keys(ACTION_WORDS);
  return rows.toSorted((left, right) => order.indexOf(left.action) - order.indexOf(right.action));
}

/** Each sentence, with the changes that it is about. */
export function heldParts({ alike, fromEdit, perhapsFromEdit, notFromEdit, missing, isWhole }: HeldPlan): HeldPart[] {
  const these = ({ length }: readonly PlanRow[], one: string, several: string): string =>
    length === 1 ? `This one ${one}` : `These ${number(length)} ${several}`;
  const others =
    fromEdit.length > 0
      ? `${these(notFromEdit, "does", "do")} not`
      : `${count(notFromEdit.length, "change does", "changes do")} not come from your edit`;
  const hasDoubt = alike.some(({ doubts }) => doubts.length > 0) || perhapsFromEdit.length > 0;
  const unsure = hasDoubt ? " The code does not show all that your edit does, so it may still be the cause." : "";
  const parts: HeldPart[] = [
    {
      kind: "success",
      rows: fromEdit,
      text: `${count(fromEdit.length, "change comes", "changes come")} from your edit.`,
    },
    { kind: "error", rows: notFromEdit, text: `${others}, so ask before you apply.${unsure}` },
    {
      kind: "warning",
      rows: perhapsFromEdit,
      text: `${these(perhapsFromEdit, "is", "are")} in a module whose call you edited. Its code is not here, so your edit may or may not be the cause.`,
    },
    {
      kind: "warning",
      rows: missing,
      text: `${these(missing, "was predicted, but is", "were predicted, but are")} not in the plan. It may be applied already, or the plan may be older than your edit.`,
    },
  ];
  const closing: PlanVerdict[] = isWhole
    ? notFromEdit.length + perhapsFromEdit.length > 0
      ? []
      : [{ kind: "success", text: "The plan has no other change." }]
    : [{ kind: "warning", text: "The plan failed or is cut off, so it may have more changes." }];
  return [
    ...parts.flatMap((part) => (part.rows.length > 0 ? { ...part, rows: inOrder(part.rows) } : [])),
    ...closing.map((part) => ({ ...part, rows: [] })),
  ];
}

function rowBlocks({ address, action, remark }: PlanRow): Block[] {
  const { sign, tone, done } = ACTION_WORDS[action];
  return [
    hanging([styled(`  ${sign} `, tone)], [styled(address), styled(tone === "bad" ? `  is ${done}` : "", tone)]),
    ...(remark ? [hanging([styled("      ")], inline(remark, "muted"))] : []),
  ];
}

/** Only the edit's own harmless changes are folded. */
export function heldPlanBlocks(held: HeldPlan, isWhole: boolean): Block[] {
  const parts = heldParts(held).map(({ kind, text, rows }) => {
    const shown = rows.filter(
      ({ action }, at) => isWhole || kind !== "success" || at < MOST_ROWS || ACTION_WORDS[action].tone === "bad",
    );
    const rest = rows.length - shown.length;
    return [
      statusLine(kind, text),
      ...shown.flatMap(rowBlocks),
      ...(rest > 0 ? [paragraph(`  and ${number(rest)} more`, "muted")] : []),
    ];
  });
  return spaced(paragraph(heldHeading(held), "strong"), ...parts);
}

export function heldPlanJson({ alike, fromEdit, perhapsFromEdit, notFromEdit, missing, isWhole }: HeldPlan): object {
  const rows = (all: readonly PlanRow[]): object[] =>
    all.map(({ address, action, remark = null }) => ({ address, action, remark }));
  return {
    most_like: alike.map(({ deployment }) => deployment.id),
    whole: isWhole,
    from_edit: rows(fromEdit),
    perhaps_from_edit: rows(perhapsFromEdit),
    not_from_edit: rows(notFromEdit),
    missing: rows(missing),
  };
}
