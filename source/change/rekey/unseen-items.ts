// The items of a list that a root module takes from outside, where no value for it is in sight.

import { dottedPath, type Expression } from "../../hcl/syntax/tree.ts";
import type { ModuleInstance } from "../../repository/evaluation/instance.ts";
import type { Project } from "../../repository/evaluation/project.ts";
import type { ItemField } from "../../repository/keys/item-names.ts";
import type { Declaration } from "../../repository/module.ts";
import { follow } from "../../repository/tracing/definitions.ts";
import { evaluate } from "../../repository/values/evaluate.ts";
import { elementOf } from "../../repository/values/inspect.ts";
import { known, mapping, tuple, typeOf, type Value } from "../../repository/values/value.ts";
import { instancesAfterMoves } from "./after-moves.ts";
import type { KeyPart } from "./key-change.ts";
import { appliedValues, partIn } from "./read-back.ts";

/**
 * One list for each state, with what its instances show of each item. With no instance it is one sample of the
 * variable's type. They serve only to choose the key. Undefined unless every plan is sure to know the items.
 */
export function unseenItems(
  declaration: Declaration,
  list: Expression,
  use: ModuleInstance,
  partOf: (fields: readonly ItemField[]) => KeyPart | undefined,
  project: Project,
): Value[] | undefined {
  const { file } = declaration;
  const source = follow(list, use.scope(file));
  const [root, ...names] = dottedPath(source.expression) ?? [];
  const value = evaluate(list, use.scope(file));
  if (root !== "var" || names.length !== 1 || source.scope.instance.caller || typeOf(value) !== "list")
    return undefined;
  const element = elementOf(value);
  const itemWith = (textOf: (fields: readonly ItemField[]) => string | undefined): Value | undefined => {
    const whole = typeOf(element) === "scalar" ? textOf([]) : undefined;
    if (element.kind !== "map") return whole === undefined ? undefined : known(whole);
    return mapping(
      [...element.entries].flatMap(([field, member]) => {
        const text = typeOf(member) === "scalar" ? textOf([field]) : undefined;
        return text === undefined ? [] : [[field, known(text)] as const];
      }),
    );
  };
  const existing = instancesAfterMoves(declaration, use, project).map(({ copies }) =>
    [...copies.values()].map((instances) => {
      const applied = appliedValues(declaration, use.module, instances);
      return itemWith((fields) => partIn(applied, partOf(fields), file));
    }),
  );
  const lists = existing.length > 0 ? existing : [[itemWith(() => "sample")]];
  return lists.flat().includes(undefined) ? undefined : lists.map((items) => tuple(items as Value[]));
}
