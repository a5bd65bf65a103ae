import {
  defineRewrite,
  type InPlace,
  type InPlaceTarget,
  type Rewrite,
  type Rewritten,
} from "../../../source/sdk/in-place.ts";
import { instancesOf } from "../../../source/sdk/rules.ts";
import type { Declaration } from "../../../source/sdk/syntax.ts";
import { count, quoted } from "../../../source/sdk/text.ts";
import { error, type NextCommand, note, Questions, warning } from "../../../source/sdk/wizard.ts";
import { converted, partsOfGroup } from "../../shared/group-rules/convert.ts";
import { inlineBlocks } from "../../shared/group-rules/inline-rules.ts";
import { APPLIED, NEVER_APPLIED } from "../../shared/group-rules/live.ts";
import { addressLists } from "../../shared/group-rules/rule-block.ts";
import { parseService, toServices } from "../../shared/group-rules/services.ts";
import { APPLY, PLAN } from "../../shared/readme.ts";
import { checkSources } from "../check-sources.ts";
import { type Split, splitting } from "../rules/split.ts";
import { SOURCE_ITEMS, toSources } from "../sources.ts";
import {
  type InlineRule,
  repeatedAddresses,
  ruleNameOf,
  rulesToAddTo,
  withAddresses,
  withAddressesIn,
  withNewRule,
} from "./add-addresses.ts";
import { type GivenList, givenListsOf, rootsOf } from "./given-lists.ts";

function isSharedRule({ kind, type, block }: Declaration): boolean {
  return (
    kind === "resource" &&
    type === "aws_security_group_rule" &&
    addressLists(block).some(({ value }) => value.kind !== "tuple" || value.items.length > 1)
  );
}

function split(repair: Split, isLive: boolean): Rewritten | string {
  const patch = repair.patch((repair.questions ?? []).map(() => (isLive ? APPLIED : NEVER_APPLIED)));
  if (typeof patch === "string") return patch;
  return { edits: patch.edits, files: patch.files, notes: repair.aboutReferences.map((text) => note(text)) };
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
  const hasInstances = uses.some((use) => instancesOf(declaration, use, project).length > 0);
  const ruleCalled = (name: string): InlineRule | undefined => inline.find(({ value }) => value === name);
  const givenLists = new Map(inline.map(({ value, block }) => [value, givenListsOf(target, block)]));
  const listsOf = ({ rule }: { readonly rule: string }): GivenList[] => givenLists.get(rule) ?? [];
  const lastInbound = inline.findLast(({ block }) => block.type === "ingress");
  const questions = new Questions()
    .select("goal", {
      title: "What do you want to do with its rules?",
      label: "Change",
      why: "Rules inside a group are its complete list. You can add to one, but a separate rule beside them would be removed again.",
      options: [
        { value: "add", label: "Allow more IP addresses", detail: ["A change of a few lines."] },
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
      options: [...inline, ...(lastInbound ? [{ value: "new", label: "A new inbound rule, for another port" }] : [])],
      default: inline.length === 1 ? (inline[0]?.value ?? "") : "",
      when: ({ goal }) => goal === "add",
    })
    .text("service", {
      title: "Which service should be allowed?",
      label: "Service",
      hint: "Such as `ssh`, `postgresql`, `tcp/8080` or `udp/5000-5100`.",
      why: "A service is a protocol and its ports.",
      default: "",
      implies: { goal: "add", rule: "new" },
      when: ({ goal, rule }) => goal === "add" && rule === "new",
      check: (item) => {
        const services = parseService(item);
        if (typeof services === "string") return [error(`${quoted(item)} ${services}`)];
        const there = services.map(ruleNameOf).find((name) => inline.some(({ label }) => label === name));
        return there ? [error(`The group has the rule \`${there}\` already. Add the addresses to that one.`)] : [];
      },
    })
    .select("list", {
      title: "Where should the addresses be written?",
      label: "Written in",
      why: "The rule takes its list from a variable or a local. An address that is written in the rule itself reaches every environment that uses this code.",
      options: (answers) => [
        ...listsOf(answers),
        { value: "rule", label: "In the rule itself", note: uses.length > 1 ? `for ${rootsOf(uses)}` : undefined },
      ],
      default: "rule",
      proposal: (answers) => listsOf(answers)[0]?.value ?? "rule",
      when: (answers) => answers.goal === "add" && listsOf(answers).length > 0,
    })
    .list("cidrs", {
      ...SOURCE_ITEMS,
      title: "Which IP addresses should be added?",
      label: "Addresses",
      why: "Give IPv4 or IPv6 addresses, or ranges in CIDR form such as `192.0.2.0/24`.",
      default: [],
      implies: { goal: "add" },
      when: ({ goal }) => goal === "add",
      check: (items, answers) => {
        const given = listsOf(answers).find(({ value }) => value === answers.list);
        const hasIpv6 = toSources(items).some(({ network }) => network.version === 6);
        return [
          ...checkSources(items),
          ...(given && hasIpv6 ? [error("That list is for IPv4. Write IPv6 addresses in the rule itself.")] : []),
          ...repeatedAddresses({ ...target, uses: given?.uses ?? uses }, ruleCalled(answers.rule), items),
        ];
      },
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
    change: ({ live, goal, rule, service, list, cidrs }) => {
      const [chosen, given] = [ruleCalled(rule), listsOf({ rule }).find(({ value }) => value === list)];
      if (goal === "add" && given) return withAddressesIn(target, given, cidrs);
      if (goal === "add" && chosen) return withAddresses(target, chosen, cidrs);
      if (goal === "add" && lastInbound) return withNewRule(target, lastInbound, toServices(service), cidrs);
      if (typeof how === "string") return how;
      const change = Array.isArray(how) ? converted(target, how, live) : split(how, live);
      return typeof change === "string" || !live ? change : withHandOver(change);
    },
  });
}

export const inPlace: InPlace = {
  action: "Change a group or a rule that is here",
  takes: "an `aws_security_group_rule` with a list of addresses, or an `aws_security_group` with inline rules",
  describe: (declaration) => {
    const inline = inlineBlocks(declaration).length;
    if (inline > 0) return `a group with ${count(inline, "inline rule")}`;
    return isSharedRule(declaration) ? "one rule for a list of addresses" : undefined;
  },
  open,
};
