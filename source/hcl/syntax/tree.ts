/** Offsets into the text, in UTF-16 units. */
export interface Span {
  readonly start: number;
  readonly end: number;
}

type Node<K extends string, Fields = unknown> = Span & { readonly kind: K } & Readonly<Fields>;

/** The head of a `for` expression or directive. */
export interface Loop {
  readonly keyName: string | undefined;
  readonly valueName: string;
  readonly collection: Expression;
}

export type Text = Node<"text"> & { value: string };
export type Interpolation = Node<"interpolation", { expression: Expression }>;
/** A `${` or `%{` that Terraform cannot parse. What follows it is read as text. */
export type Broken = Node<"broken">;
export type Part =
  | Text
  | Interpolation
  | Broken
  | Node<"if", { condition: Expression; yes: readonly Part[]; no: readonly Part[] }>
  | Node<"repeat", Loop & { body: readonly Part[] }>;

export type Template = Node<"template", { form: "quoted" | "heredoc" | "file"; parts: readonly Part[] }>;
export type Call = Node<"call", { name: string; args: readonly Expression[]; expands: boolean }>;
export type For = Node<
  "for",
  Loop & { key: Expression | undefined; value: Expression; groups: boolean; condition: Expression | undefined }
>;
export type Name = Node<"name", { name: string }>;
export type Binary = Node<"binary", { operator: string; left: Expression; right: Expression }>;
export type Conditional = Node<"conditional", { condition: Expression; yes: Expression; no: Expression }>;

export type Expression =
  | Node<"literal", { value: string | number | boolean | null }>
  | Template
  | Name
  | Node<"attribute", { of: Expression; name: string }>
  | Node<"index", { of: Expression; key: Expression }>
  /** `each` is what follows the `[*]`, applied to an `item`. */
  | Node<"splat", { of: Expression; each: Expression }>
  | Node<"item">
  | Call
  | Node<"tuple", { items: readonly Expression[] }>
  | Node<"object", { entries: readonly { readonly key: Expression; readonly value: Expression }[] }>
  | For
  | Conditional
  | Binary
  | Node<"unary", { operator: string; operand: Expression }>
  | Node<"parentheses", { inner: Expression }>;

export interface Argument extends Span {
  readonly name: string;
  readonly value: Expression;
}

export interface Body {
  readonly arguments: readonly Argument[];
  readonly blocks: readonly BlockNode[];
}

export interface BlockNode extends Span, Body {
  readonly type: string;
  readonly labels: readonly string[];
  readonly lastLabel: Span | undefined;
  /** The offset of its `{`. */
  readonly open: number;
}

export interface SyntaxFault {
  readonly offset: number;
  readonly message: string;
}

export function argumentOf(body: Body, name: string): Argument | undefined {
  for (const argument of body.arguments) if (argument.name === name) return argument;
  return undefined;
}

/** The expression that an argument is set to. */
export function expressionOf(body: Body | undefined, name: string): Expression | undefined {
  return body && argumentOf(body, name)?.value;
}

/** The names of its arguments and the types of its blocks. */
export function namesIn(body: Body): string[] {
  return [...body.arguments.map(({ name }) => name), ...body.blocks.map(({ type }) => type)];
}

export function blocksOf(body: Body, type: string): BlockNode[] {
  return body.blocks.filter((block) => block.type === type);
}

/** Every argument, those of nested blocks included. */
export function allArguments(body: Body): readonly Argument[] {
  return body.blocks.length === 0 ? body.arguments : body.arguments.concat(body.blocks.flatMap(allArguments));
}

export function contains(outer: Span, inner: Span): boolean {
  return outer.start <= inner.start && inner.end <= outer.end;
}

/** Without the parentheses or the `"${…}"` that change nothing. */
export function unwrapped(expression: Expression): Expression {
  if (expression.kind === "parentheses") return unwrapped(expression.inner);
  const only = expression.kind === "template" && expression.parts.length === 1 ? expression.parts[0] : undefined;
  return only?.kind === "interpolation" ? unwrapped(only.expression) : expression;
}

/** The text of a string with no interpolation. */
export function plainText(expression: Expression | undefined): string | undefined {
  if (expression?.kind === "literal" && typeof expression.value === "string") return expression.value;
  if (expression?.kind !== "template" || !expression.parts.every((part) => part.kind === "text")) return undefined;
  return expression.parts.reduce((text, part) => text + part.value, "");
}

/** `["each", "value"]` for `each.value`; undefined for anything but a name and its attributes. */
export function dottedPath(expression: Expression): string[] | undefined {
  if (expression.kind === "name") return [expression.name];
  if (expression.kind !== "attribute") return undefined;
  const path = dottedPath(expression.of);
  path?.push(expression.name);
  return path;
}

export function isPath(expression: Expression, root: string, name: string): boolean {
  if (expression.kind !== "attribute" || expression.name !== name) return false;
  return expression.of.kind === "name" && expression.of.name === root;
}

/** A name such as `plan` or `aws.west`, also in the quotes that JSON and old code put around it. */
export function bareName(expression: Expression | undefined): string | undefined {
  if (!expression) return undefined;
  const node = unwrapped(expression);
  // The provider `null` is written like the value.
  const root = node.kind === "attribute" ? node.of : node;
  if (root.kind === "literal" && root.value === null) return node.kind === "attribute" ? `null.${node.name}` : "null";
  return dottedPath(node)?.join(".") ?? plainText(expression);
}

/** The value under a key of `{ key = value }`. */
export function entryOf(object: Expression | undefined, key: string): Expression | undefined {
  return object?.kind === "object"
    ? object.entries.findLast((entry) => plainText(entry.key) === key)?.value
    : undefined;
}

/** A copy of any part of a tree, as it stands in another text. */
export function withOffsets<T>(node: T, move: (offset: number) => number): T {
  if (typeof node !== "object" || node === null) return node;
  if (Array.isArray(node)) return node.map((item) => withOffsets(item, move)) as T;
  const fields = Object.entries(node).map(([key, value]) => [
    key,
    key === "start" || key === "end" || key === "open" ? move(value) : withOffsets(value, move),
  ]);
  return Object.fromEntries(fields);
}

/** Whether a setting such as `sensitive` is there, and is not plainly false. */
export function isOn(block: Body | undefined, name: string): boolean {
  const value = expressionOf(block, name);
  return !!value && !(value.kind === "literal" && value.value === false);
}
