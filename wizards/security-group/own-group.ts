// An id or a name that is typed stands for one workspace's group. In code that several workspaces share, it would make
// each of the others import that group's rules. So a hand-over takes its group from the code wherever it can.

import { dottedPath, expressionOf, mentions, plainText, unwrapped } from "../../source/sdk/syntax.ts";
import { listedAsCode, quoted } from "../../source/sdk/text.ts";
import {
  type AnswerCorrection,
  type Context,
  error,
  type Host,
  isReference,
  note,
  type Problem,
  type Reference,
  STATE_COMMAND,
  sameAnswer,
  warning,
} from "../../source/sdk/wizard.ts";
import { blockAt, groupsMeant, groupsUnder, topFrame } from "./groups-behind.ts";
import type { Answers } from "./questions.ts";
import { groupIdInState, groupInState, heldRules, wantedKeys } from "./state.ts";

/** The group of an old rule, as code that means the same in the module that the run is added to. */
function groupOfRule(address: string, host: Host): Reference | string | undefined {
  const found = blockAt(address, topFrame(host));
  let [frame, declaration] = [found?.frame, found?.declaration];
  let written = expressionOf(declaration?.block, "security_group_id");
  while (written && frame?.caller) {
    const [root, name, more] = dottedPath(unwrapped(written)) ?? [];
    declaration = frame.caller.call;
    written = root === "var" && name && !more ? expressionOf(declaration.block, name) : undefined;
    frame = frame.caller.frame;
  }
  if (!written || !declaration || mentions(written, "each") || mentions(written, "count")) return undefined;
  return plainText(written) ?? { ref: declaration.file.slice(unwrapped(written)) };
}

/** The group that all the old rules name, if the code still has them. */
function groupOfOldRules(old: readonly string[], { host }: Context): Reference | string | undefined {
  const [first, ...rest] = host ? old.flatMap((address) => groupOfRule(address, host) ?? []) : [];
  return first && rest.every((other) => sameAnswer(first, other)) ? first : undefined;
}

/** What names the group in every workspace, in place of a typed answer. */
export function ownGroup(
  { security_group: typed, old_rules }: Answers,
  context: Context,
): Reference | string | undefined {
  const { host, state } = context;
  if (isReference(typed)) return undefined;
  const live = state && heldRules(state).find(({ resource }) => old_rules.includes(resource))?.group;
  const typedId = groupIdInState(typed, context);
  // The state contradicts the answer, which is for the person to settle.
  if (live && typedId && live !== typedId) return undefined;
  const ofOldRules = groupOfOldRules(old_rules, context);
  if (ofOldRules) return ofOldRules;
  const id = typed || (typeof live === "string" ? live : "");
  if (!host) return id || undefined;
  const managed = groupInState(id, context);
  if (managed) return managed.prefix === "" ? { ref: `${managed.address}.id` } : outputFor(managed.address, host);
  const [named, other] = typed ? groupsMeant(typed, host).groups : [];
  const isSingle =
    named && !other && !["count", "for_each"].some((name) => expressionOf(named.declaration.block, name));
  return isSingle ? { ref: `${named.address}.id` } : id || undefined;
}

/** The output that gives the id of a group in a child module, where there is no doubt which. */
function outputFor(address: string, host: Host): Reference | undefined {
  const call = address.split(".").slice(0, 2).join(".");
  const references = (host.outputs.get(call) ?? [])
    .filter((name) => /(^|_)id$/.test(name))
    .map((name) => ({ ref: `${call}.${name}` }));
  return references.find((reference) => {
    const { groups } = groupsMeant(reference, host);
    return groups.length === 1 && groups[0]?.address === address;
  });
}

/** The resources in the state that hold any of the wanted rules of the group. */
function holdersInState(answers: Answers, context: Context): string[] {
  const [groupId, wanted] = [groupIdInState(answers.security_group, context), wantedKeys(answers)];
  const held = context.state && groupId && !context.recorded ? heldRules(context.state) : [];
  const holding = held.filter(
    ({ group, direction, key }) => group === groupId && direction === answers.direction && wanted?.has(key),
  );
  return [...new Set(holding.map(({ resource }) => resource))];
}

export function correctHandOver(answers: Answers, context: Context): AnswerCorrection[] {
  if (!answers.live) return [];
  const holders = answers.old_rules.length === 0 ? holdersInState(answers, context) : [];
  const corrections: AnswerCorrection[] = [];
  if (holders.length > 0) {
    const names = listedAsCode(holders);
    corrections.push({
      key: "old_rules",
      value: holders,
      why: note(`The state shows that the existing rules are in ${names}.`),
    });
  }
  const group = ownGroup({ ...answers, old_rules: [...answers.old_rules, ...holders] }, context);
  if (!group || sameAnswer(group, answers.security_group)) return corrections;
  const why = isReference(group)
    ? `The rules go to \`${group.ref}\`, the group as your code names it. An id or a name is right for one workspace only, and any other would take over that workspace's rules.`
    : `The rules go to ${group}, the group of the old rule.`;
  return [...corrections, { key: "security_group", value: group, why: (answers.security_group ? warning : note)(why) }];
}

/** A typed group that the module's own code does not vouch for. */
export function typedGroupOf(answers: Answers, context: Context): string | undefined {
  const { live, security_group: typed, old_rules } = answers;
  return live && !isReference(typed) && typed !== "" && groupOfOldRules(old_rules, context) !== typed
    ? typed
    : undefined;
}

/** Whether the hand-over could take the rules of a group that is not its own state's. */
export function checkOwnGroup(answers: Answers, context: Context): Problem[] {
  const { host, state, recorded } = context;
  const { security_group: group, old_rules } = answers;
  const old = answers.live ? groupOfOldRules(old_rules, context) : undefined;
  if (host && isReference(group) && isReference(old)) {
    const [ours = [], theirs = []] = [group, old].map((one) =>
      groupsMeant(one, host).groups.map(({ address }) => address),
    );
    if (ours.length > 0 && theirs.length > 0 && !ours.some((address) => theirs.includes(address)))
      return [
        error(
          `The old rule belongs to \`${old.ref}\`, not to \`${group.ref}\`. Rules can be moved only within one group.`,
        ),
      ];
  }
  const typed = typedGroupOf(answers, context);
  if (!typed) return [];
  const mayManage =
    host &&
    (groupsUnder(topFrame(host)).length > 0 ||
      host.declarations.some(({ kind, name }) => kind === "module" && !host.surroundings.called(name)));
  const isElsewhere = state && state.instances.length > 0 && !groupInState(typed, context);
  const wasWritten = recorded?.live === true && recorded.security_group === typed;
  if (!mayManage || isElsewhere || wasWritten)
    return [
      warning(
        `${quoted(typed)} is one workspace's group. If other workspaces or backends use this code, give each its own, or they would take over that group's rules. The plan stops in any workspace but \`default\`.`,
      ),
    ];
  const evidence = state ? "" : ` Or put \`${STATE_COMMAND} |\` before this command, and add \`--state -\`.`;
  return [
    {
      withFlags: "To give an expression, pass `--set security_group.ref=…`.",
      ...error(
        `${quoted(typed)} may be a group that this code creates, and then each workspace has its own. With a typed id or name, the others would take over this one's rules. Give the group as the old rule did, with an expression such as \`aws_security_group.web.id\`.${evidence}`,
      ),
    },
  ];
}
