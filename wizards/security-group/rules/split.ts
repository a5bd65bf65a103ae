import {
  evaluate,
  isNull,
  isSensitive,
  type ModuleInstance,
  membersOf,
  type Patch,
  type Project,
  type Repair,
  textOf,
  type Value,
} from "../../../source/sdk/rules.ts";
import { type Declaration, expressionOf, type Module } from "../../../source/sdk/syntax.ts";
import { listed } from "../../../source/sdk/text.ts";
import { handOverPatch } from "../../shared/group-rules/hand-over-files.ts";
import { areKnownAtPlan } from "../../shared/group-rules/known-at-plan.ts";
import { groupQuestion, handOverObstacle, isInState, NEVER_APPLIED, placesOf } from "../../shared/group-rules/live.ts";
import { reshape } from "../../shared/group-rules/reshape.ts";
import { addressLists, argumentValue, isSet } from "../../shared/group-rules/rule-block.ts";
import { isKnownProtocol } from "../../shared/group-rules/spelling.ts";
import { splitTaker } from "../../shared/group-rules/split-taker.ts";
import { namingParts, positionalCall, usesPositions } from "./keys.ts";
import { rewriteReferences } from "./references.ts";

export interface Split extends Repair {
  /** The new resource where the rule is live, and its `for_each`. */
  readonly address: string;
  readonly forEach: string;
  readonly aboutReferences: readonly string[];
}

function listsIn(declaration: Declaration, instance: ModuleInstance): Value[] {
  const lists = addressLists(declaration.block);
  return instance
    .repetition(declaration)
    .copies.flatMap(({ scope }) => lists.map(({ value }) => evaluate(value, scope)));
}

/** One rule for each address, or why that is left to the person. */
export function splitting(declaration: Declaration, module: Module, project: Project): Split | string {
  const { address, block, file } = declaration;
  const cure = "Use one rule for each address, and import the rules that already exist.";
  const uses = project.uses(module);
  if (
    block.arguments.some((each) => /^(prefix_list_ids|source_security_group_id|self)$/.test(each.name) && isSet(each))
  )
    return `${cure} This rule also has other kinds of source, which need rules of their own.`;
  if (uses.some((use) => listsIn(declaration, use).some((list) => [list, ...membersOf(list)].some(isSensitive))))
    return `${cure} These addresses are sensitive, and Terraform refuses a sensitive value as a key. Key the rules by names that you choose.`;
  const written = [...addressLists(block), ...block.arguments.filter(({ name }) => name === "for_each")].map(
    ({ value }) => value,
  );
  if (!uses.every((use) => areKnownAtPlan(listsIn(declaration, use), written, use)))
    return `${cure} These addresses may be unknown until apply, so key the rules by names that you choose.`;
  const forEach = expressionOf(block, "for_each");
  const isPositional = forEach && uses.some((use) => usesPositions(forEach, use.scope(file)));
  const keyParts = isPositional ? namingParts(declaration, uses) : undefined;
  if (isPositional && !keyParts)
    return `${cure} These rules are keyed by their place in a list, and nothing else names their group during the plan. Key them by names that you choose.`;
  const reshaped = reshape(
    declaration,
    uses.some((use) => listsIn(declaration, use).some(isNull)),
    keyParts,
  );
  if (typeof reshaped === "string") return `${cure} ${reshaped}`;
  const inPlace = rewriteReferences(declaration, module, address);
  if (typeof inPlace === "string") return `${cure} ${inPlace}`;
  const { lastLabel } = block;
  if (!lastLabel || uses.length === 0 || !project.isFullyFollowed(module) || module.imported.has(address))
    return `${cure} Not every use of it could be followed.`;
  const places = placesOf(uses);
  const reads = [file.place(block)];

  const unsettled = places.filter((use) => !isInState(declaration, use, project));

  // `removed` needs the old address gone, so the new rules take another name.
  let name = `${block.labels[1]}_by_cidr`;
  while (module.declared.has(`aws_security_group_rule.${name}`)) name += "_";

  const patch = (answers: readonly string[]): Patch | string => {
    const counted = uses.map(positionalCall).find(Boolean);
    if (counted)
      return `${cure} First key \`${counted.address}\` by name: its copies go by their place in a list, so removing one would still replace the rules of the others.`;
    const live = places.filter((use) => answers[unsettled.indexOf(use)] !== NEVER_APPLIED);
    if (live.length === 0) return { edits: [...reshaped.edits, ...inPlace.edits], notes: inPlace.notes, reads };
    const obstacle = handOverObstacle(declaration, module, project);
    if (obstacle) return obstacle;
    const scopes = uses.flatMap((use) => use.repetition(declaration).copies.map(({ scope }) => scope));
    if (!scopes.every((scope) => isKnownProtocol(textOf(argumentValue(declaration, "protocol", scope)) ?? "tcp")))
      return `${cure} Its protocol has no ports, so its live rules cannot be matched.`;
    const mended = rewriteReferences(declaration, module, `aws_security_group_rule.${name}`);
    if (typeof mended === "string") return mended;
    const { paths, edits, ...more } = handOverPatch(
      live.map((use) => ({ use, from: [address], takers: [splitTaker(declaration, use, reshaped, name)] })),
    );
    const names = paths.map((path) => project.sources.nameOf(path));
    const notes = [
      ...mended.notes,
      `Each workspace takes over the rules of its own group. Apply it in every one, then delete ${listed(names, "and", names.length)}.`,
    ];
    return {
      edits: [file.replace(lastLabel, `"${name}"`), ...reshaped.edits, ...mended.edits, ...edits],
      ...more,
      notes,
      reads,
    };
  };
  return {
    title: "Make one rule for each address",
    questions: unsettled.map((use) => groupQuestion(declaration, use)),
    patch,
    address: `aws_security_group_rule.${name}`,
    forEach: reshaped.forEach,
    aboutReferences: inPlace.notes,
  };
}
