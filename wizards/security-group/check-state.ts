import { listedAsCode, number } from "../../source/sdk/text.ts";
import { type Context, error, note, type Problem, warning } from "../../source/sdk/wizard.ts";
import type { Answers } from "./questions.ts";
import { groupIdInState, type HeldRule, heldRules, wantedKeys } from "./state.ts";

function named(words: readonly string[]): string {
  return listedAsCode([...new Set(words)], "and", 3);
}

function checkHandOver(answers: Answers, held: readonly HeldRule[], groupId: unknown): Problem[] {
  const { old_rules, direction } = answers;
  const old = held.filter(({ resource }) => old_rules.includes(resource));
  const absent = old_rules.filter((address) => !old.some(({ resource }) => resource === address));
  if (absent.length > 0) {
    const others = held.map(({ resource }) => resource);
    const has = others.length > 0 ? `Its rules are ${named(others)}.` : "It has no rule at all.";
    return [
      error(`The state that you gave does not hold ${named(absent)}. ${has} Correct the names of the old resources.`),
    ];
  }
  const elsewhere = old.find(
    (rule) => (groupId && rule.group && rule.group !== groupId) || rule.direction !== direction,
  );
  if (elsewhere)
    return [
      error(
        `In the state that you gave, \`${elsewhere.resource}\` is an ${elsewhere.direction} rule of the group ${elsewhere.group}. Name that group and direction, or other rules would be imported.`,
      ),
    ];
  const wanted = wantedKeys(answers);
  const dropped = wanted ? old.filter(({ key }) => !wanted.has(key)) : [];
  if (dropped.length === 0) return [];
  return [
    error(
      `In the state that you gave, ${named(dropped.map(({ resource }) => resource))} also allows ${named(dropped.map(({ key }) => key))}. That would stay open with nothing to manage it. Add it to your services and IP addresses, or take it out of the old rule and apply first.`,
    ),
  ];
}

/** What the state says against the answers, or else the plan that it leads us to expect. */
export function checkAgainstState(answers: Answers, context: Context): Problem[] {
  const { group, security_group, live, old_rules, direction, approach } = answers;
  // Once a run is written, the state may hold its own rules, and no longer the old ones.
  if (!context.state || context.recorded || group !== "existing") return [];
  const held = heldRules(context.state);
  const old = held.filter(({ resource }) => live && old_rules.includes(resource));
  const groupId = groupIdInState(security_group, context) ?? old[0]?.group;
  const problems = live ? checkHandOver(answers, held, groupId) : [];
  if (problems.length > 0) return problems;
  const wanted = wantedKeys(answers);
  if (!groupId || !wanted)
    return [
      warning(
        `The ${groupId ? "addresses are" : "group is"} not known from the state that you gave, so the new rules were not checked against it.`,
      ),
    ];
  const rivals = held.filter(
    (rule) => rule.group === groupId && rule.direction === direction && wanted.has(rule.key) && !old.includes(rule),
  );
  if (rivals.length > 0) {
    const outcome = live ? "Two resources would manage one rule." : "The apply would fail on the duplicate.";
    return [
      error(
        `In the state that you gave, ${named(rivals.map(({ resource }) => resource))} already allows ${named(rivals.map(({ key }) => key))}. ${outcome} Name it as an old resource to move its rules, or leave those addresses out.`,
      ),
    ];
  }
  if (old.length === 0 || approach === "ignore-changes") return [];
  const imports = new Set(old.map(({ key }) => key)).size;
  return [
    note(
      `By the state that you gave, expect this plan for the rules: ${number(imports)} to import, ${number(wanted.size - imports)} to add, 0 to destroy. A rule that was made by hand is imported instead of added. Do not apply a plan that destroys a rule.`,
    ),
  ];
}
