// The old and the new value of an argument, with what may be a secret marked.

import { textsInValue } from "../../engine/plan/values.ts";
import { pickedBy } from "../../hcl/address.ts";
import { quote } from "../../hcl/escape.ts";
import type { ModuleInstance } from "../../repository/evaluation/instance.ts";
import { saysSensitive } from "../../repository/keys/value-uses.ts";
import { moduleTree, variablesOf } from "../../repository/module.ts";
import { resourceSchemaOf } from "../../repository/schemas/index.ts";
import { instancesBelow } from "../../repository/tracing/contents.ts";
import { holdsSecretText, isSecretArgument, namesSecret, withSecretsMarked } from "../../repository/tracing/secrets.ts";
import { isSensitive, SENSITIVE, withMarks } from "../../repository/values/marks.ts";
import { plainValue, showable, showValue } from "../../repository/values/show.ts";
import { termOf } from "../../repository/values/terms.ts";
import { isNull, list, mapping, textOf, type Value } from "../../repository/values/value.ts";
import type { ArgumentChange } from "./model.ts";

/** Text with holes shows its known pieces, so it is judged as text is. */
function withPiecesHidden(value: Value, isSecret: boolean): Value {
  if (value.kind === "list")
    return withMarks(
      list(
        value.items.map((item) => withPiecesHidden(item, isSecret)),
        value.type,
      ),
      value.marks ?? 0,
    );
  if (value.kind === "map") {
    const label = textOf(value.entries.get("name") ?? value.entries.get("key")) ?? "";
    const entries = [...value.entries].map(
      ([key, member]) =>
        [key, withPiecesHidden(member, isSecret || namesSecret(/^value$/i.test(key) ? label : key))] as const,
    );
    return withMarks(mapping(entries), value.marks ?? 0);
  }
  const isHidden = termOf(value)?.operation === "text" && (isSecret || holdsSecretText(showValue(value)));
  return withMarks(value, isHidden ? SENSITIVE : 0);
}

/** The old texts of the variables that the edit marks as sensitive. The old code shows them in the clear. */
export function newSecretsIn(before: ModuleInstance, after: ModuleInstance): string[] {
  const later = new Map(moduleTree(after.module).map((module) => [module.folder, module]));
  return instancesBelow(before).flatMap((instance) =>
    variablesOf(instance.module)
      .filter(
        (one) => !saysSensitive(one) && saysSensitive(later.get(instance.module.folder)?.declared.get(one.address)),
      )
      .flatMap(({ address }) => textsInValue(plainValue(instance.valueOf(address))).filter(Boolean)),
  );
}

export function withSecretsHidden(
  change: ArgumentChange,
  type: string,
  secrets: readonly string[] = [],
): ArgumentChange {
  const names = change.path.map(pickedBy).filter((step) => !/^\d+$/.test(step));
  const [first = "", last = first] = [names[0], names.at(-1)];
  const schema = resourceSchemaOf(type);
  const isSecret =
    isSecretArgument(type, first) ||
    (names.some((name) => name.includes("sensitive")) && last !== "name") ||
    secrets.some((text) => showValue(showable(change.before)).includes(quote(text).slice(1, -1))) ||
    names.some((_, at) => schema?.is(names.slice(0, at + 1).join("."), "sensitive"));
  const isWithinSecret = isSecret || names.slice(0, -1).some(namesSecret);
  const [before = change.before, after = change.after] = [change.before, change.after].map((side) => {
    const marked = withSecretsMarked(
      last,
      withPiecesHidden(showable(side), isWithinSecret || namesSecret(last)),
      isWithinSecret,
    );
    return withMarks(marked, isSecret && !isNull(side) ? SENSITIVE : 0);
  });
  // What one side keeps secret, the other gives away.
  const marks = isSensitive(before) || isSensitive(after) ? SENSITIVE : 0;
  const hidden = (side: Value): Value => withMarks(side, isNull(side) ? 0 : marks);
  return { ...change, before: hidden(before), after: hidden(after) };
}
