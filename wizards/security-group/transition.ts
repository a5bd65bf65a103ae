import { listed, ownCommand } from "../../source/sdk/text.ts";
import {
  blocks,
  type Context,
  error,
  hclFile,
  note,
  type Problem,
  pinsAllow,
  sameAnswer,
  type Transition,
  warning,
} from "../../source/sdk/wizard.ts";
import { handOver, removedBlocks } from "../shared/group-rules/hand-over.ts";
import { trafficOf } from "../shared/group-rules/services.ts";
import { withPlainValues } from "../shared/plain-values.ts";
import { needsGroupId, securityGroupOf } from "./group.ts";
import { expectedPlan, HAND_OVER_FILE } from "./guide.ts";
import { handOverTo, oldestProvider, ruleAddress, ruleAddresses } from "./layout.ts";
import { allowedSources } from "./membership.ts";
import { ownGroup } from "./own-group.ts";
import { isPlain, plainAddress, plainRules } from "./plain-rules.ts";
import type { Answers } from "./questions.ts";

const SWITCH_FILE = "switch-over.tf";
const ENGINES = "Terraform 1.7 or OpenTofu 1.10";

interface Rule {
  readonly key: string;
  /** The other answers have its service too. */
  readonly serviceStays: boolean;
}

/** The rules that `left` has and `right` is known to lack. Only Terraform knows a reference's addresses. */
function onlyIn(left: Answers, right: Answers): Rule[] {
  const others = new Map(
    allowedSources(right).map(({ service, sources }) => [
      trafficOf(service),
      new Set(sources.map(({ network }) => network.cidr)),
    ]),
  );
  return allowedSources(left).flatMap(({ service, sources }) => {
    const cidrs = others.get(trafficOf(service));
    const lacking = cidrs?.size === 0 ? [] : sources.filter(({ network }) => !cidrs?.has(network.cidr));
    return lacking.map(({ network }) => ({ key: `${trafficOf(service)}/${network.cidr}`, serviceStays: !!cidrs }));
  });
}

function named(rules: readonly Rule[]): string {
  const keys = rules.map(({ key }) => `\`${key}\``);
  return listed(keys, "and", 3);
}

/** Whether the rules end up elsewhere, so that none of the old ones can be kept. */
function goElsewhere(before: Answers, after: Answers): boolean {
  const place = ["region", "group", "direction", "security_group"] as const;
  const ofNewGroup = after.group === "new" ? (["name", "vpc"] as const) : [];
  return [...place, ...ofNewGroup].some((key) => !sameAnswer(before[key], after[key]));
}

/** What the next apply does about addresses that came and went, where it is not what one would expect. */
function edits(before: Answers, after: Answers): Problem[] {
  const gone = onlyIn(before, after);
  const frozen = after.approach === "ignore-changes";
  // A service that comes or goes is a whole resource, which `ignore_changes` does not hide.
  const ignored = ({ serviceStays }: Rule): boolean => frozen && serviceStays;
  const [unapplied, open] = [onlyIn(after, before).filter(ignored), gone.filter(ignored)];
  const blocked = `${HAND_OVER_FILE} stops a plan that drops an address that is in use. Once it is applied, remove it with \`${ownCommand("update --set live=false")}\`.`;
  return [
    unapplied.length > 0 &&
      warning(`${named(unapplied)} will not be applied. For that, choose one rule for each address.`),
    open.length > 0 &&
      warning(`${named(open)} will stay open. Change to one rule for each address, and apply, before you remove it.`),
    after.live && gone.some(({ serviceStays }) => serviceStays) && note(blocked),
  ].filter((problem) => problem !== false);
}

function inTwoSteps(obstacle: string): Transition {
  const remedy = "Change the approach or the style alone, apply, and then update again.";
  return { notes: [error(`The existing rules cannot be moved, because ${obstacle}. ${remedy}`)] };
}

/** A `moved` block cannot change a resource's type, or split and join lists. */
function switchOver(before: Answers, after: Answers, { host }: Context): Transition {
  if (host && /^(child|library)$/.test(host.surroundings.role)) {
    const cause =
      "The rules cannot be moved to the new resource, because only a root module can import, and this is a child module. Keep the approach.";
    return { notes: [error(cause)] };
  }
  const pinsFit = pinsAllow(host, "engine", ">= 1.7") && pinsAllow(host, "aws", oldestProvider(true));
  if (!pinsFit) {
    const needs = `Moving the existing rules needs ${ENGINES} and AWS provider 4.56, which this module's version constraints do not allow. Raise them first. Otherwise Terraform deletes the old rules and adds the new ones at the same time, so one can go missing.`;
    return { notes: [warning(needs)] };
  }
  const dropped = onlyIn(before, after);
  if (dropped.length > 0) return inTwoSteps(`${named(dropped)} would stay open with nothing to manage it`);
  const from = ruleAddresses(before);
  // The file for a live rule already imports whatever is live.
  const code = after.live ? removedBlocks(from) : handOver(handOverTo(after, from));
  // The minimal style has values in place of the group's variables.
  const hasValues = after.style === "minimal" && !needsGroupId(after);
  const text = hclFile(hasValues ? withPlainValues(blocks([securityGroupOf(after).variables, code]), []) : code);
  return {
    files: { [SWITCH_FILE]: text },
    notes: [
      note(expectedPlan(after)),
      note(`Apply before the next update, then delete ${SWITCH_FILE}. It needs ${ENGINES}.`),
      ...edits(before, after),
    ],
  };
}

/** A plain block is named after its service, and its rules are the same under another name. */
function renamed(before: Answers, after: Answers): { from: string; to: string }[] {
  if (!isPlain(before)) return [{ from: ruleAddress(before), to: ruleAddress(after) }];
  return plainRules(before).flatMap((old) =>
    plainRules(after)
      .filter(
        ({ protocol, ports, version }) =>
          `${protocol} ${ports} ${version ?? 4}` === `${old.protocol} ${old.ports} ${old.version ?? 4}`,
      )
      .map((rule) => ({ from: plainAddress(before, old), to: plainAddress(after, rule) })),
  );
}

export function transition(recorded: Answers, after: Answers, context: Context): Transition {
  // A typed group that gives way to the code's own name for it is the same group.
  const own = after.live ? ownGroup(recorded, context) : undefined;
  const before = own && sameAnswer(own, after.security_group) ? { ...recorded, security_group: own } : recorded;
  const areLost = goElsewhere(before, after);
  const sameDirection = before.direction === after.direction;
  if (before.approach === after.approach && isPlain(before) === isPlain(after)) {
    const moves = sameDirection ? renamed(before, after).filter(({ from, to }) => from !== to) : [];
    return { moves, notes: areLost ? [] : edits(before, after) };
  }
  if (!areLost) return switchOver(before, after, context);
  // Were it one group after all, revoking and creating the same rules would race.
  const maybeOneGroup = after.group === "existing" && before.region === after.region;
  return maybeOneGroup && sameDirection ? inTwoSteps("the group changes too") : {};
}
