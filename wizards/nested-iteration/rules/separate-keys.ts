import { rekey } from "../../../source/sdk/change.ts";
import {
  bind,
  evaluate,
  isExact,
  isGuessed,
  isNeverApplied,
  known,
  type ModuleInstance,
  mapping,
  membersOf,
  type Project,
  type Repair,
  type Scope,
  textOf,
  truthOf,
  turnsOf,
  typeOf,
  usesOf,
  type Value,
} from "../../../source/sdk/rules.ts";
import { contains, type Expression, type For, mentions, unwrapped } from "../../../source/sdk/syntax.ts";
import { slashJoined } from "../../shared/repairs.ts";

export const SEPARATE_KEYS_CURE =
  "Make the key of every loop's name, joined with a character that no name holds, such as `/`.";

/** The `for` that makes a block's keys, with the scope of each entry that it makes. */
interface Keyed {
  readonly loop: For;
  readonly key: Expression;
  /** The loops around it in `merge([for …]...)`. */
  readonly outer: readonly For[];
  readonly scope: Scope;
  readonly turns: readonly Scope[];
}

/** The scope of each entry that nested loops make. */
export function turnsThrough(loops: readonly For[], scope: Scope): Scope[] {
  const kept = ({ condition }: For, turn: Scope): boolean => !condition || truthOf(evaluate(condition, turn)) === true;
  return loops.reduce(
    (scopes, each) =>
      scopes.flatMap((one) =>
        (one.instance.budget.spend(10) ? turnsOf(each, one) : []).filter((turn) => kept(each, turn)),
      ),
    [scope],
  );
}

export function keyedLoop(expression: Expression, from: Scope): Keyed | undefined {
  let { expression: node, scope } = rekey.collectionBehind(expression, from);
  const merged =
    node.kind === "call" && node.name === "merge" && node.expands && node.args.length === 1 ? node.args[0] : undefined;
  if (merged) ({ expression: node, scope } = rekey.collectionBehind(merged, scope));
  const outer = merged ? rekey.nestedLoops(node) : [];
  const loop = unwrapped(outer.at(-1)?.value ?? node);
  if (loop.kind !== "for" || !loop.key) return undefined;
  const turns = turnsThrough([...outer, loop], scope);
  return { loop, key: loop.key, outer, scope, turns };
}

export function keyParts({ key }: Pick<Keyed, "key">): { parts: Expression[]; glue: string[] } {
  const pieces =
    key.kind === "template" && key.parts.every(({ kind }) => kind === "text" || kind === "interpolation")
      ? key.parts
      : [];
  const parts = pieces.flatMap((piece) => (piece.kind === "interpolation" ? [piece.expression] : []));
  const glue = pieces.flatMap((piece, index) => {
    const next = pieces[index + 1];
    if (piece.kind !== "interpolation" || !pieces.slice(index + 1).some(({ kind }) => kind === "interpolation"))
      return [];
    return [next?.kind === "text" ? next.value : ""];
  });
  return { parts, glue };
}

/** The code of a key that keeps every entry apart, and a way to work it out for each. */
function betterKey(
  { declaration }: rekey.Repeated,
  keyed: Keyed,
): { code: string; rows: Value[][]; parts: (rekey.KeyPart | undefined)[] } | undefined {
  const { loop, outer, scope, turns } = keyed;
  const { parts } = keyParts(keyed);
  const named = (name: string): Expression => ({ kind: "name", name, start: 0, end: 0 });
  const missing = outer.filter((each) => !mentions(keyed.key, each.keyName) && !mentions(keyed.key, each.valueName));
  const added = missing.map(
    (each) => (typeOf(evaluate(each.collection, turns[0] ?? scope)) === "map" ? each.keyName : each.valueName) ?? "",
  );
  const own = parts.length > 0 ? parts : [keyed.key];
  const rows = turns.map((turn) => [...added.map(named), ...own].map((part) => evaluate(part, turn)));
  const keys = rows.map((row) => row.map(textOf).join("/"));
  const reach = (part: Expression): rekey.KeyPart | undefined => {
    const { root, fields } = rekey.pathOf(part);
    return root.kind === "name" ? rekey.partOfValue(loop, root.name, fields, scope.file) : undefined;
  };
  if (rows.flat().every((part) => textOf(part) !== undefined) && new Set(keys).size === keys.length)
    return {
      code: slashJoined([...added, ...own.map((part) => scope.file.slice(part))]),
      rows,
      parts: [...added.map(named), ...own].map(reach),
    };
  const items = evaluate(loop.collection, scope);
  const fields =
    outer.length === 0 && !loop.condition && rekey.isCombination(loop.collection, scope)
      ? rekey.keyChoice(
          new rekey.ItemNames(declaration, loop.collection, [items], scope, []),
          [items],
          loop.collection,
          scope,
        ).plain
      : undefined;
  return (
    fields && {
      code: rekey.keyCode(loop.valueName, fields),
      rows: membersOf(items).map((item) => rekey.keyValues(item, fields)),
      parts: fields.map((field) => rekey.partOfValue(loop, loop.valueName, [field], scope.file)),
    }
  );
}

export function separateKeys(repeated: rekey.Repeated, project: Project): Repair | string {
  const { declaration, argument, scope } = repeated;
  const { module } = scope.instance;
  const keyed = keyedLoop(argument.value, scope);
  const better = keyed && betterKey(repeated, keyed);
  if (!keyed || !better || keyed.loop.groups || keyed.scope.instance !== scope.instance) return SEPARATE_KEYS_CURE;
  const sharing = rekey
    .repeatedBy("for_each", scope.instance)
    .filter((other) => keyedLoop(other.argument.value, other.scope)?.loop === keyed.loop);
  const local = [...module.locals].find(
    ([, each]) => each.file === keyed.scope.file && contains(each.argument, keyed.loop),
  )?.[0];
  const mentioned = local
    ? module.files.flatMap(({ source: { text } }) => text.split(new RegExp(`\\blocal\\.${local}(?![\\w-])`)).slice(1))
        .length
    : 1;
  if (sharing.length > 1 || mentioned > 1 || usesOf(declaration.block, "each", "key").length > 0)
    return `${SEPARATE_KEYS_CURE} The current keys are used in other places, which would change with them.`;
  const fails = (use: ModuleInstance): boolean => use.repetition(declaration).value.kind === "failed";
  const entriesIn = (use: ModuleInstance): rekey.Entry[] | string | undefined => {
    const own = keyedLoop(argument.value, use.scope(declaration.file));
    const fresh = own && betterKey(repeated, own);
    const secrets = new rekey.ItemSecrets(argument.value, [use.scope(declaration.file)]);
    if (fresh?.rows.flat().some((part) => secrets.ofValue(part) === "whole")) return rekey.SECRET_KEYS;
    const { value, exact } = use.repetition(declaration);
    if (!own || fresh?.code !== better.code || isGuessed(value) || !(exact || fails(use))) return undefined;
    const olds = own.turns.map((turn) => evaluate(own.key, turn));
    if (!olds.every(isExact)) return undefined;
    const names = olds.map(textOf);
    return own.turns.map((turn, index) => {
      const old = names[index];
      const each = mapping([
        ["key", known(old ?? "")],
        ["value", evaluate(own.loop.value, turn)],
      ]);
      // Where `merge` met a key twice, the last entry is the one that exists. Where the plan fails, any may.
      const isShadowed =
        names.lastIndexOf(old) !== index ||
        (fails(use) && (names.indexOf(old) !== index || isNeverApplied(use, project)));
      return {
        old,
        isShadowed,
        scope: bind(use.scope(declaration.file), "each", each),
        parts: fresh.rows[index] ?? [],
      };
    });
  };
  const change: rekey.KeyChange = {
    repeated,
    edits: [keyed.scope.file.replace(keyed.key, better.code)],
    collections: [argument.value],
    entriesIn,
    parts: better.parts,
    hadNames: true,
  };
  const repair = rekey.changeKeys(change, project);
  return typeof repair === "string" ? `${SEPARATE_KEYS_CURE} ${repair}` : repair;
}
