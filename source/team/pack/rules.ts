// A declared rule: on this type of resource, this argument must be set, be absent or match.

import type { DataValue } from "../../base/data-file.ts";
import { InputError } from "../../base/errors.ts";
import { remembering } from "../../base/remembering.ts";
import { listedAsCode } from "../../base/text/words.ts";
import { withinTime } from "../../base/time-limit.ts";
import { argumentOf, type BlockNode, blocksOf } from "../../hcl/syntax/tree.ts";
import type { Place } from "../../repository/source-file.ts";
import { evaluate, type Scope } from "../../repository/values/evaluate.ts";
import { isGuessed } from "../../repository/values/marks.ts";
import { isNull, NULL, OPAQUE, textOf, type Value } from "../../repository/values/value.ts";
import { type Detection, type Rule, SEVERITIES } from "../../sdk/rule/rule.ts";

interface ArgumentValue {
  readonly place: Place;
  /** Null where it is not set. */
  readonly value: Value;
  /** Whether the code plainly sets it, whatever to. */
  readonly isWritten: boolean;
}

/** A path leads through nested blocks, and then through the keys of a map. */
function valuesAt(block: BlockNode, [name = "", ...rest]: readonly string[], scope: Scope): ArgumentValue[] {
  const argument = argumentOf(block, name);
  if (argument) {
    const value = rest.reduce<Value>(
      (outer, key) =>
        outer.kind === "map"
          ? (outer.entries.get(key) ?? (isGuessed(outer) ? OPAQUE : NULL))
          : isNull(outer)
            ? NULL
            : OPAQUE,
      evaluate(argument.value, scope),
    );
    const place = scope.file.place({ start: argument.start, end: argument.start + name.length });
    return [{ place, value, isWritten: !isNull(value) && (rest.length === 0 || value !== OPAQUE) }];
  }
  const nested = blocksOf(block, name).flatMap((inner) =>
    rest.length > 0
      ? valuesAt(inner, rest, scope)
      : { place: scope.file.header(inner), value: OPAQUE, isWritten: true },
  );
  const dynamic = blocksOf(block, "dynamic").filter(({ labels }) => labels[0] === name);
  const contents = rest.length > 0 ? dynamic.flatMap((one) => blocksOf(one, "content")) : [];
  const found = [...nested, ...contents.flatMap((content) => valuesAt(content, rest, scope))];
  return found.length > 0 || dynamic.length > 0
    ? found
    : [{ place: scope.file.header(block), value: NULL, isWritten: false }];
}

/** After this many, the pattern is tried on no further value. */
const MOST_TIME_OUTS = 4;

/** Tests each text once. Undefined when that takes too long. */
function timedTest(pattern: RegExp): (text: string) => boolean | undefined {
  let timeOuts = 0;
  return remembering(Number.POSITIVE_INFINITY, (text) => {
    try {
      return timeOuts < MOST_TIME_OUTS ? withinTime(500, () => pattern.test(text)) : undefined;
    } catch {
      timeOuts++;
      return undefined;
    }
  });
}

export function readRule(id: string, written: DataValue): Rule {
  const fields = written.fields(["type", "argument", "must", "message"], ["pattern", "severity", "remedy"]);
  const types = Array.isArray(fields.type.data()) ? fields.type.texts() : [fields.type.text()];
  const [argument, message, must] = [
    fields.argument.text(),
    fields.message.text(),
    fields.must.oneOf(["be-set", "be-absent", "match"]),
  ];
  if ((must === "match") !== (fields.pattern !== undefined))
    (fields.pattern ?? fields.must).fail("`must: match` and `pattern` go together. Give both, or neither.");
  const pattern = fields.pattern?.pattern();
  const severity = fields.severity?.oneOf(SEVERITIES) ?? "warning";
  const [fault, cure] = {
    "be-set": ["has no", "Set"],
    "be-absent": ["has", "Remove"],
    match: ["has the wrong value in", "Set"],
  }[must];
  const plain = /^\^([\w-]+)\$$/.exec(pattern?.source ?? "")?.[1];
  const wanted = plain ? ` to \`${plain}\`` : pattern ? ` to a value that matches \`${pattern.source}\`` : "";
  const remedy = fields.remedy?.text() ?? `${cure} \`${argument}\`${wanted}.`;
  const matches = pattern && timedTest(pattern);
  const breaks = ({ value, isWritten }: ArgumentValue): boolean | undefined => {
    if (must === "be-absent") return isWritten;
    const text = isGuessed(value) ? undefined : textOf(value);
    if (isNull(value) || !matches || text === undefined) return isNull(value);
    const isMatch = matches(text);
    return isMatch === undefined ? undefined : !isMatch;
  };
  return {
    id,
    summary: message,
    *check(instance): Iterable<Detection> {
      const untested: string[] = [];
      for (const declaration of instance.module.repeatable) {
        if (declaration.kind !== "resource" || !types.includes(declaration.type)) continue;
        const values = instance
          .repetition(declaration)
          .copies.flatMap(({ scope }) => valuesAt(declaration.block, argument.split("."), scope));
        if (values.some((one) => breaks(one) === undefined)) untested.push(declaration.address);
        for (const { place, value } of values.filter(breaks))
          yield {
            severity,
            place,
            message: `\`${declaration.address}\` ${isNull(value) ? "has no" : fault} \`${argument}\`. ${message}`,
            remedy: () => remedy,
          };
      }
      if (untested.length > 0)
        throw new InputError(
          `Its pattern \`${pattern?.source}\` takes too long, so it did not check ${listedAsCode(untested)}. In the pack, write it with no repeat inside a repeat.`,
        );
    },
  };
}
