import { type Block, heading, paragraph, statusLine, verbatim } from "../../../base/text/blocks.ts";
import { type Line, styled, type Tone } from "../../../base/text/style.ts";
import { listed, number } from "../../../base/text/words.ts";
import type { ExpectedChange } from "../../../change/repair.ts";
import type { BlockChange } from "./session.ts";

/** The gravest first. */
const ACTIONS: Readonly<Record<ExpectedChange["action"], readonly [verb: string, tone: Tone]>> = {
  delete: ["destroy", "bad"],
  replace: ["replace", "bad"],
  update: ["change", "warn"],
  create: ["add", "good"],
  import: ["import", "accent"],
  move: ["move", "accent"],
  remove: ["forget", "accent"],
};
/** Of each action that destroys nothing. What is destroyed is always listed whole. */
const MOST_LISTED = 10;

export function isLoss({ action }: ExpectedChange): boolean {
  return action === "delete" || action === "replace";
}

function lineOf({ action, address, from, forEach }: ExpectedChange): Line {
  const [verb, tone] = ACTIONS[action];
  return [
    styled(`  ${verb.padEnd(8)}`, tone),
    styled(from ? `${from} to ${address}` : address),
    styled(forEach ? `, one for each ${forEach}` : "", "muted"),
  ];
}

function linesOf(changes: readonly ExpectedChange[]): Line[] {
  if (changes.some(isLoss) || changes.length <= MOST_LISTED + 1) return changes.map(lineOf);
  const more = [styled(`${" ".repeat(10)}and ${number(changes.length - MOST_LISTED)} more`, "muted")];
  return [...changes.slice(0, MOST_LISTED).map(lineOf), more];
}

/** What this change adds to the next plan. `isCalled` says that the plan puts a module's name before each address. */
export function expectedPlanBlocks({ plan, wasInvalid }: BlockChange, isCalled: boolean): Block[] {
  if (plan.length === 0 && wasInvalid)
    return [
      heading("The plan to expect: whatever was edited since the last apply"),
      paragraph(
        "The old code gave an error, so it was never applied as it stands. Read the plan before you apply.",
        "muted",
      ),
    ];
  if (plan.length === 0) return [heading("The plan to expect: no changes")];
  const groups = Object.entries(ACTIONS)
    .map(([action, [verb]]) => ({ verb, changes: plan.filter((one) => one.action === action) }))
    .filter(({ changes }) => changes.length > 0);
  const totals = groups.map(
    ({ verb, changes }) => `${changes.some(({ forEach }) => forEach) ? "some" : number(changes.length)} to ${verb}`,
  );
  const losses = plan.filter(isLoss);
  return [
    heading(`The plan to expect: ${listed(totals)}${losses.length > 0 ? "" : ". Nothing is destroyed"}`),
    ...(isCalled
      ? [paragraph("The plan shows the module's name before each of these, as in `module.NAME.`", "muted")]
      : []),
    verbatim(groups.flatMap(({ changes }) => linesOf(changes))),
    ...(plan.some(({ action }) => action === "remove")
      ? [paragraph("What is forgotten leaves the state, and stays in the cloud.", "muted")]
      : []),
    ...(losses.length > 0
      ? [
          statusLine(
            "warning",
            "If this code was applied before, the next apply destroys what is marked destroy or replace.",
          ),
        ]
      : []),
  ];
}
