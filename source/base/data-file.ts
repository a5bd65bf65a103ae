import type { Document, LineCounter, Node } from "yaml";
import { InputError } from "./errors.ts";
import { yaml } from "./libraries.ts";
import { listedAsCode, quoted, suggestion } from "./text/words.ts";

interface DataSource {
  readonly name: string;
  readonly document: Document;
  readonly lines: LineCounter;
}

/** A value in a YAML file that people write. Each way to read it refuses a wrong value by its line. */
export class DataValue {
  private constructor(
    private readonly source: DataSource,
    private readonly node: Node | null,
    /** Its key, for messages. */
    private readonly label: string,
    /** Where it starts in the text. */
    readonly offset: number,
  ) {}

  static parse(text: string, name: string): DataValue {
    const { parseDocument, LineCounter } = yaml();
    const lines = new LineCounter();
    const document = parseDocument(text, { lineCounter: lines, prettyErrors: false, logLevel: "error" });
    const at = (offset: number): DataValue =>
      new DataValue({ name, document, lines }, document.contents, "The file", offset);
    const [fault] = document.errors;
    return fault ? at(fault.pos[0]).fail(`${fault.message}. Correct the YAML there.`) : at(0);
  }

  fail(message: string): never {
    throw new InputError(`${this.source.name}, line ${this.source.lines.linePos(this.offset).line}: ${message}`);
  }

  private inner(node: unknown, label: string, start: unknown = node): DataValue {
    const { isAlias, isNode } = yaml();
    const resolved = isAlias(node) ? node.resolve(this.source.document) : node;
    const offset = (isNode(start) ? start.range?.[0] : undefined) ?? this.offset;
    return new DataValue(this.source, isNode(resolved) ? resolved : null, label, offset);
  }

  /** Whatever it holds, as plain data. */
  data(): unknown {
    try {
      return this.node?.toJS(this.source.document) ?? null;
    } catch (error) {
      return this.fail(`${error instanceof Error ? error.message : error}. Write the values out in full.`);
    }
  }

  text(): string {
    const value = this.data();
    if (typeof value === "string" && value !== "") return value;
    return this.fail(`${this.label} must be text.${value === null || value === "" ? "" : " Put it in quotes."}`);
  }

  boolean(): boolean {
    const value = this.data();
    return typeof value === "boolean" ? value : this.fail(`${this.label} must be \`true\` or \`false\`.`);
  }

  wholeNumber(least: number, most: number): number {
    const value = Number.isInteger(this.data()) ? Number(this.data()) : Number.NaN;
    return value >= least && value <= most
      ? value
      : this.fail(`${this.label} must be a whole number from ${least} to ${most}.`);
  }

  oneOf<T extends string>(choices: readonly T[]): T {
    const text = this.text();
    return (
      choices.find((choice) => choice === text) ??
      this.fail(`${this.label} cannot be ${quoted(text)}. ${suggestion(text, choices)}`)
    );
  }

  pattern(): RegExp {
    const text = this.text();
    try {
      return new RegExp(text);
    } catch (error) {
      return this.fail(`${this.label} must be a regular expression. ${(error as Error).message}.`);
    }
  }

  list(): DataValue[] {
    if (!yaml().isSeq(this.node)) return this.fail(`${this.label} must be a list, such as \`[a, b]\`.`);
    return this.node.items.map((item) => this.inner(item, `Each item of ${this.label}`));
  }

  texts(): string[] {
    return this.list().map((item) => item.text());
  }

  entries(): [string, DataValue][] {
    if (!yaml().isMap(this.node)) return this.fail(`${this.label} must hold keys and values, such as \`key: value\`.`);
    return this.node.items.map(({ key, value }) => [String(key), this.inner(value, `\`${key}\``, key)]);
  }

  /** Its values by key. A key that is missing or not known is refused. */
  fields<R extends string, O extends string = never>(
    required: readonly R[],
    optional: readonly O[] = [],
  ): Record<R, DataValue> & Partial<Record<O, DataValue>> {
    const entries = new Map(this.entries());
    const known: readonly string[] = [...required, ...optional];
    for (const [key, value] of entries)
      if (!known.includes(key)) value.fail(`There is no key ${quoted(key)} here. ${suggestion(key, known)}`);
    const missing = required.filter((key) => !entries.has(key));
    if (missing.length > 0)
      this.fail(`${this.label} needs ${listedAsCode(missing)}. Add ${missing.length > 1 ? "them" : "it"}.`);
    return Object.fromEntries(entries) as Record<R, DataValue> & Partial<Record<O, DataValue>>;
  }

  /** Comes before any other check, as a newer format may have other keys. */
  requireFormat(format: number): this {
    const written = this.entries().find(([key]) => key === "format")?.[1] ?? this.fail(`Add \`format: ${format}\`.`);
    const found = written.data();
    if (typeof found === "number" && found > format)
      written.fail(`Format ${found} is newer than format ${format}, which this tf-wizard reads. Upgrade tf-wizard.`);
    return found === format ? this : written.fail(`Write \`format: ${format}\`.`);
  }
}
