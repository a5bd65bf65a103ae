import { blockEdit, rekey } from "../../../source/sdk/change.ts";
import {
  type Detection,
  isExact,
  isSensitive,
  isSequence,
  type ModuleInstance,
  membersOf,
  OPAQUE,
  type Project,
  type Repair,
  type Rule,
  textsOf,
  typeOf,
  unknownIn,
  type Value,
} from "../../../source/sdk/rules.ts";
import type { Expression } from "../../../source/sdk/syntax.ts";
import { answersFor } from "./answers.ts";

function giveKeys(repeated: rekey.Repeated, project: Project): Repair | string {
  const { declaration, argument, scope } = repeated;
  const { file, block } = declaration;
  const { value: written } = argument;
  const uses = project.uses(scope.instance.module);
  const lists = uses.map((use) => use.repetition(declaration).value);
  const members = lists.flatMap(membersOf);
  const wrap = (title: string, before: string, after: string, from: Expression = written): Repair => ({
    title,
    patch: () => ({
      edits: [
        file.replace({ start: written.start, end: from.start }, before),
        file.replace({ start: from.end, end: written.end }, after),
      ],
      reads: [file.place(block)],
    }),
  });
  const cure = "Turn the list into a map whose keys are names from the configuration.";
  if (!lists.every(isSequence) || members.length === 0 || written.kind === "template") return cure;
  if (lists.some(isSensitive)) return `${cure} ${rekey.HIDDEN_KEYS}`;
  const keyedBy = (repair: Repair, keys: (list: Value) => readonly string[] | undefined): Repair | string =>
    rekey.withoutMoves(repeated, repair, project, (use) => keys(use.repetition(declaration).value));
  const names = new rekey.ItemNames(declaration, written, lists, scope, uses);
  if (members.every((member) => typeOf(member) === "scalar")) {
    const strings = members.every((member) => member.kind !== "known" || typeof member.value === "string");
    if (names.isSecret()) return `${cure} ${rekey.SECRET_KEYS}`;
    if (strings && (lists.every((list) => textsOf(list)) || !scope.instance.caller))
      return keyedBy(wrap("Make it a set", "toset(", ")"), textsOf);
  }
  const source = rekey.collectionBehind(written, scope).expression;
  const inner = rekey.nestedLoops(source).at(-1)?.value;
  if (inner?.kind === "for" && inner.key) {
    const keys = (list: Value): string[] =>
      membersOf(list).flatMap((map) => (map.kind === "map" ? [...map.entries.keys()] : ["", ""]));
    if (lists.some((list) => new Set(keys(list)).size < keys(list).length)) return `${cure} Its inner maps share keys.`;
    if (members.some(isSensitive)) return `${cure} ${rekey.HIDDEN_KEYS}`;
    const edits = [file.insert(written.start, "merge("), file.insert(written.end, "...)")];
    return keyedBy({ title: "Merge its maps", patch: () => ({ edits }) }, keys);
  }
  const insideToset = written.kind === "call" && written.name === "toset" && written.args[0];
  const item = blockEdit.freeName(declaration, "item");
  if (typeOf(lists[0] ?? OPAQUE) === "set" && !insideToset && lists.some(unknownIn)) return cure;
  const repair = rekey.repairByChoice(declaration.address, rekey.keyChoice(names, lists, written, scope), (fields) =>
    keyedBy(
      wrap(
        "Give each item a key",
        `{ for ${item} in `,
        ` : ${rekey.keyCode(item, fields)} => ${item} }`,
        insideToset || written,
      ),
      (list) => rekey.keysOf(membersOf(list), fields),
    ),
  );
  return repair ?? (lists.every(isExact) ? `${cure} ${names.whyNoKey()}` : cure);
}

function* lists(instance: ModuleInstance, project: Project): Iterable<Detection> {
  for (const repeated of rekey.repeatedBy("for_each", instance)) {
    const { declaration, argument } = repeated;
    const { value } = instance.repetition(declaration);
    const isText = (member: Value): boolean =>
      member.kind === "known"
        ? typeof member.value !== "number"
        : typeOf(member) === "scalar" || typeOf(member) === undefined;
    const members = membersOf(value);
    const wrongMembers =
      isSequence(value) &&
      members.length > 0 &&
      !members.some(isText) &&
      (typeOf(value) === "set" || members[0]?.kind !== "known");
    if (typeOf(value) !== "list" && !wrongMembers) continue;
    const given = typeOf(value) === "list" ? "a list" : "a collection of things other than strings";
    yield {
      severity: "error",
      place: declaration.file.place(argument),
      message: `\`for_each\` takes a map or a set of strings, and \`${declaration.address}\` is given ${given}. The plan will fail with "Invalid for_each argument".`,
      remedy: () => giveKeys(repeated, project),
      answers: () => answersFor(repeated),
    };
  }
}

export const listForEach: Rule = {
  id: "list-for-each",
  summary: "for_each is given a list where it needs a map or a set of strings.",
  check: lists,
};
