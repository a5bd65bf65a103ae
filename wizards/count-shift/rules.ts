import { rekey } from "../../source/sdk/change.ts";
import {
  type Detection,
  evaluate,
  follow,
  type ModuleInstance,
  mostOf,
  type Project,
  type Rule,
} from "../../source/sdk/rules.ts";
import {
  addressesIn,
  allArguments,
  contains,
  type Expression,
  expressionOf,
  isIgnored,
} from "../../source/sdk/syntax.ts";
import { isNameArgument, replacesOnChange } from "../shared/replacement.ts";

/** Whether the list is the instances of another counted block, which is the one to change. */
function followsCounted(list: Expression, { scope }: rekey.Repeated): boolean {
  const { expression, scope: where } = follow(list, scope);
  const blocks = addressesIn(expression).flatMap((address) => where.instance.module.declared.get(address) ?? []);
  return blocks.some(({ block }) => expressionOf(block, "count"));
}

/** The picks that give each instance an item of its own. Those that wrap around only spread copies over a list. */
function ownPicks(repeated: rekey.Repeated): rekey.ListPick[] {
  const { declaration, argument, scope } = repeated;
  const counted = rekey.countedList(repeated);
  const measured = addressesIn(counted?.list ?? argument.value);
  return rekey.picksIn(declaration).picks.filter(({ node, list, index }) => {
    if (index.kind !== "attribute" || followsCounted(list, repeated)) return false;
    const isMeasured = counted && addressesIn(list).some((address) => measured.includes(address));
    const isSameLiteral = counted && counted.scope.file.slice(counted.list) === declaration.file.slice(list);
    const canShift = addressesIn(list).length > 0 || (mostOf(evaluate(list, scope)) ?? 2) > 1;
    return canShift && (isMeasured || isSameLiteral || (node.kind === "index" && nameWith(node, repeated)));
  });
}

/** The argument that gives the block its name, if `node` is in it. */
function nameWith(node: Expression, { declaration }: rekey.Repeated): string | undefined {
  const { block } = declaration;
  return block.arguments.find(
    (one) => contains(one, node) && isNameArgument(declaration, one.name) && !isIgnored(block, [one.name]),
  )?.name;
}

const AFTER_RENAMING = { always: ", which replaces it", maybe: ", which may replace it", never: "" };

/** `count = var.enabled ? 1 : 0` and its like. */
function isSwitch({ argument, scope }: rekey.Repeated): boolean {
  const { expression } = follow(argument.value, scope);
  const isAtMostOne = (node: Expression): boolean => node.kind === "literal" && Number(node.value) <= 1;
  return (
    isAtMostOne(expression) ||
    (expression.kind === "conditional" && isAtMostOne(expression.yes) && isAtMostOne(expression.no))
  );
}

function* countedItems(instance: ModuleInstance, project: Project): Iterable<Detection> {
  for (const repeated of rekey.repeatedBy("count", instance)) {
    const { declaration, argument } = repeated;
    const { address, block, file, kind } = declaration;
    const counted = rekey.countedList(repeated);
    // Combinations are nested-iteration's.
    if (
      (kind !== "resource" && kind !== "module") ||
      isSwitch(repeated) ||
      (counted && rekey.isCombination(counted.list, counted.scope))
    )
      continue;
    const picks = ownPicks(repeated).filter(({ node }) =>
      allArguments(block).some((one) => contains(one, node) && !isIgnored(block, [one.name])),
    );
    const [first] = picks;
    if (!first) continue;
    const named = picks.map(({ node }) => nameWith(node, repeated)).find(Boolean);
    const replaces = named && replacesOnChange(declaration, named);
    const list = `\`${file.slice(first.list).replace(/\s+/g, " ").slice(0, 60)}\``;
    yield {
      severity: named ? "warning" : "advice",
      place: file.place(argument),
      message: named
        ? `\`${address}\` takes its \`${named}\` from ${list} by position. If an item is removed, or added before the end, each later instance gets another name${replaces ? AFTER_RENAMING[replaces] : ""}.`
        : `\`${address}\` takes items from ${list} by position. If one is removed, or added before the end, each later instance is changed or replaced.`,
      remedy: () => (counted ? rekey.countToForEach(repeated, project) : rekey.KEY_BY_NAME_CURE),
    };
  }
}

export const rules: readonly Rule[] = [
  {
    id: "counted-items",
    summary: "`count` gives each instance an item of a list, so removing one item shifts all the later ones.",
    opens: true,
    check: countedItems,
  },
];
