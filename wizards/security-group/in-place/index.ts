import {
  defineRewrite,
  type InPlace,
  type InPlaceTarget,
  type Rewrite,
  type Rewritten,
} from "../../../source/sdk/in-place.ts";
import { instancesOf } from "../../../source/sdk/rules.ts";
import type { Declaration } from "../../../source/sdk/syntax.ts";
import { count } from "../../../source/sdk/text.ts";
import { error, type NextCommand, note, Questions, warning } from "../../../source/sdk/wizard.ts";
import { forEachInstance } from "../../shared/expected-changes.ts";
import { converted, partsOfGroup } from "../../shared/group-rules/convert.ts";
import { expectedOf } from "../../shared/group-rules/expected.ts";
import { inlineBlocks } from "../../shared/group-rules/inline-rules.ts";
import { APPLIED, NEVER_APPLIED } from "../../shared/group-rules/live.ts";
import { addressLists } from "../../shared/group-rules/rule-block.ts";
import { APPLY, PLAN } from "../../shared/readme.ts";
import { checkSources } from "../check-sources.ts";
import { type Split, splitting } from "../rules/split.ts";
import { SOURCE_ITEMS } from "../sources.ts";
import { repeatedAddresses, rulesToAddTo, withAddresses } from "./add-addresses.ts";

function isSharedRule({ kind, type, block }: Declaration): boolean {
  return (
    kind === "resource" &&
    type === "aws_security_group_rule" &&
    addressLists(block).some(({ value }) => value.kind !== "tuple" || value.items.length > 1)
  );
}

function split(target: InPlaceTarget, repair: Split, isLive: boolean): Rewritten | string {
  const { declaration } = target;
  const patch = repair.patch((repair.questions ?? []).map(() => (isLive ? APPLIED : NEVER_APPLIED)));
  if (typeof patch === "string") return patch;
  const plan = isLive
    ? [
        ...forEachInstance(declaration, target, { action: "remove", address: declaration.address }),
        ...expectedOf("import", repair.address, repair.forEach, target),
      ]
    : expectedOf("create", declaration.address, repair.forEach, target);
  return { edits: patch.edits, files: patch.files, plan, notes: repair.aboutReferences.map((text) => note(text)) };
}

/** What goes with any change that hands live rules over. */
function withHandOver(change: Rewritten): Rewritten {
  const next: NextCommand[] = [
    { ...PLAN, why: "stop if it destroys anything" },
    { ...APPLY, why: "in every workspace; then delete the hand-over file" },
  ];
  const differences = note(
    "The plan looks the live rules up. One that is in the code but was never applied is added instead, and a live address that the code lacks on the same ports stops the plan. Tags and descriptions may change in place, which blocks no traffic.",
  );
  return {
    ...change,
    needs: { engine: ">= 1.7", aws: ">= 4.56" },
    next,
    notes: [...(change.notes ?? []), differences],
  };
}

function open(target: InPlaceTarget): Rewrite | string {
  const { declaration, module, project, uses } = target;
  const how = isSharedRule(declaration) ? splitting(declaration, module, project) : partsOfGroup(target);
  const inline = rulesToAddTo(target);
  if (typeof how === "string" && inline.length === 0) return how;
  const hasInstances = uses.some((use) => instancesOf(declaration, use, project).size > 0);
  const questions = new Questions()
    .select("goal", {
      title: "What do you want to do with its rules?",
      label: "Change",
      why: "Rules inside a group are its complete list. You can add to one, but a separate rule beside them would be removed again.",
      options: [
        { value: "add", label: "Add addresses to one of them", detail: ["A change of a line or two."] },
        {
          value: "convert",
          label: "Make each a resource of its own",
          detail: ["A larger change. Other code can then add rules to the group."],
        },
      ],
      default: "convert",
      proposal: () => "add",
      when: () => inline.length > 0,
      check: (goal) => (goal === "convert" && typeof how === "string" ? [error(how)] : []),
    })
    .select("rule", {
      title: "Which rule gets the addresses?",
      label: "Rule",
      why: "Each rule is for one direction, one protocol and its ports.",
      options: inline,
      default: inline.length === 1 ? (inline[0]?.value ?? "") : "",
      when: ({ goal }) => goal === "add",
    })
    .list("cidrs", {
      ...SOURCE_ITEMS,
      title: "Which IP addresses should be added?",
      label: "Addresses",
      why: "Give IPv4 or IPv6 addresses, or ranges in CIDR form such as `192.0.2.0/24`.",
      default: [],
      implies: { goal: "add" },
      when: ({ goal }) => goal === "add",
      check: (items, { rule }) => [
        ...checkSources(items),
        ...repeatedAddresses(
          target,
          inline.find(({ value }) => value === rule),
          items,
        ),
      ],
    })
    .confirm("live", {
      when: ({ goal }) => goal === "convert",
      title: `Has ${declaration.address} been applied?`,
      label: "Already in AWS",
      why: "Rules that exist are moved to the new code, so that none is deleted. Answer yes if any workspace has them, or if you are not sure.",
      yes: "Yes, or I am not sure",
      no: "No, it was never applied anywhere",
      default: true,
      check: (live) => {
        if (live) return [];
        return hasInstances
          ? [error("The state has it, so it was applied. Answer yes.")]
          : [warning("If it was applied after all, the next apply can fail or cut off traffic.")];
      },
    });
  return defineRewrite({
    questions,
    change: ({ live, goal, rule, cidrs }) => {
      const chosen = inline.find(({ value }) => goal === "add" && value === rule);
      if (chosen) return withAddresses(target, chosen, cidrs);
      if (typeof how === "string") return how;
      const change = Array.isArray(how) ? converted(target, how, live) : split(target, how, live);
      return typeof change === "string" || !live ? change : withHandOver(change);
    },
  });
}

export const inPlace: InPlace = {
  action: "Change a rule that is here",
  takes: "an `aws_security_group_rule` with a list of addresses, or an `aws_security_group` with inline rules",
  describe: (declaration) => {
    const inline = inlineBlocks(declaration).length;
    if (inline > 0) return `a group with ${count(inline, "inline rule")}`;
    return isSharedRule(declaration) ? "one rule for a list of addresses" : undefined;
  },
  open,
};
