// HCL's JSON syntax, read into the same tree as the native one.

import type { Node as JsonNode, ParseError } from "jsonc-parser";
import { jsonParser } from "../../base/libraries.ts";
import { type ParsedFile, parseExpression, parseTemplate, TOO_DEEP } from "./file.ts";
import { TooDeep } from "./scanner.ts";
import { type Argument, type BlockNode, type Body, type Expression, type Span, withOffsets } from "./tree.ts";
import { hasBrokenTemplate } from "./walk.ts";

type Labels = Readonly<Record<string, number>>;

/** JSON does not show what is a block. These are the language's own, with their number of labels, by parent. */
const NESTED: Readonly<Record<string, Labels>> = {
  "": {
    ...{ resource: 2, data: 2, ephemeral: 2, variable: 1, output: 1, module: 1, provider: 1, check: 1 },
    ...{
      locals: 0,
      terraform: 0,
      language: 0,
      moved: 0,
      removed: 0,
      import: 0,
      run: 1,
      mock_provider: 1,
      variables: 0,
    },
  },
  terraform: { required_providers: 0, backend: 1, cloud: 0 },
  language: { compatible_with: 0 },
  variable: { validation: 0 },
  output: { precondition: 0 },
  check: { data: 2, assert: 0 },
  run: { module: 0, variables: 0, assert: 0 },
  ...{ locals: {}, module: {}, variables: {}, required_providers: {}, import: {}, moved: {} },
};
/** In every other block, which a provider's schema would decide. */
const IN_RESOURCE: Labels = { lifecycle: 0, provisioner: 1, connection: 0, dynamic: 1, content: 0 };

/** Arguments whose strings hold an expression, where others hold a template. */
const EXPRESSIONS =
  /^((variable|output)\.type|(resource|data|ephemeral|module|output)\.depends_on|lifecycle\.(ignore_changes|replace_triggered_by)|(moved|removed|import)\.(from|to)|dynamic\.iterator)$/;
const ONLY_LITERALS = /^(variable|terraform|required_providers|backend|cloud)$/;

type StringKind = "template" | "expression" | "literal";

function spanOf({ offset, length }: JsonNode): Span {
  return { start: offset, end: offset + length };
}

/** Each key and value. A key may be repeated, and the engine reads both. */
function propertiesOf(node: JsonNode): [JsonNode, JsonNode][] {
  return node.children?.map(({ children }) => children as [JsonNode, JsonNode]) ?? [];
}

/** The objects at one level of a block, where a list may stand for several. */
function objectsIn(node: JsonNode): JsonNode[] {
  return node.type === "array" ? (node.children ?? []).flatMap(objectsIn) : node.type === "object" ? [node] : [];
}

class JsonReader {
  constructor(private readonly text: string) {}

  /** A string's escapes make its value shorter than its text, so each offset in the value is looked up. */
  private string(node: JsonNode, kind: StringKind): Expression {
    const { start, end } = spanOf(node);
    const value = String(node.value);
    const whole = { kind: "template", form: "quoted", start, end } as const;
    const plain: Expression = { ...whole, parts: [{ kind: "text", start: start + 1, end: end - 1, value }] };
    if (kind === "literal" || (kind === "template" && !value.includes("{"))) return plain;
    const characters = this.text.slice(start + 1, end).matchAll(/\\u.{4}|\\.|[\s\S]/g);
    const offsets = Array.from(characters, ({ index }) => start + 1 + index);
    const parsed = kind === "expression" ? parseExpression(value) : parseTemplate(value);
    if (!parsed) return plain;
    if (!("kind" in parsed)) return { ...whole, parts: [{ kind: "broken", start: start + 1, end: end - 1 }] };
    const inFile = withOffsets(parsed, (offset) => offsets[offset] ?? end);
    return inFile.kind === "template" && kind === "template" ? { ...whole, parts: inFile.parts } : inFile;
  }

  expression(node: JsonNode, kind: StringKind): Expression {
    const inner = (child: JsonNode): Expression => this.expression(child, kind);
    if (node.type === "string") return this.string(node, kind);
    if (node.type === "array") return { kind: "tuple", ...spanOf(node), items: (node.children ?? []).map(inner) };
    if (node.type !== "object") return { kind: "literal", ...spanOf(node), value: node.value };
    const entries = propertiesOf(node).map(([key, value]) => ({ key: inner(key), value: inner(value) }));
    return { kind: "object", ...spanOf(node), entries };
  }

  private blocks(type: string, labelCount: number, key: JsonNode, node: JsonNode, labels: string[]): BlockNode[] {
    return objectsIn(node).flatMap((object): BlockNode[] => {
      if (labels.length < labelCount)
        return propertiesOf(object).flatMap(([label, inner]) =>
          this.blocks(type, labelCount, label, inner, [...labels, label.value]),
        );
      const lastLabel = labelCount > 0 ? spanOf(key) : undefined;
      const start = node === object ? key.offset : object.offset;
      return [
        { type, labels, lastLabel, open: object.offset, start, end: spanOf(object).end, ...this.body(object, type) },
      ];
    });
  }

  body(object: JsonNode, parent: string, strings?: StringKind): Body {
    const known = Object.hasOwn(NESTED, parent) ? NESTED[parent] : undefined;
    const nested = strings ? {} : (known ?? IN_RESOURCE);
    const body = { arguments: [] as Argument[], blocks: [] as BlockNode[] };
    for (const [key, node] of propertiesOf(object)) {
      const name = String(key.value);
      // JSON syntax has this key for comments.
      if (name === "//") continue;
      const labelCount = Object.hasOwn(nested, name) ? nested[name] : undefined;
      const isBlock = labelCount !== undefined && (known || objectsIn(node).length > 0);
      // Only a provider knows whether its object is an argument or a block, so it is offered as both.
      if (isBlock || !known) body.blocks.push(...this.blocks(name, labelCount ?? 0, key, node, []));
      if (isBlock) continue;
      const usual = ONLY_LITERALS.test(parent) ? "literal" : "template";
      const value = this.expression(node, strings ?? (EXPRESSIONS.test(`${parent}.${name}`) ? "expression" : usual));
      body.arguments.push({ name, value, start: key.offset, end: value.end });
    }
    return body;
  }
}

/** A file of values holds only arguments, and its strings are no templates. "templates" is the same with templates. */
export function parseJsonFile(text: string, holds: "configuration" | "values" | "templates"): ParsedFile {
  const { parseTree, printParseErrorCode } = jsonParser();
  try {
    const errors: ParseError[] = [];
    const root = parseTree(text.replace(/^\ufeff/, " "), errors, { disallowComments: true });
    const [error] = errors;
    if (error || !root || objectsIn(root).length === 0) {
      const words = error && printParseErrorCode(error.error).replace(/\B(?=[A-Z])/g, " ");
      const fault = { offset: error?.offset ?? 0, message: words?.toLowerCase() ?? "an object was expected" };
      return { arguments: [], blocks: [], faults: [fault], valid: false };
    }
    const reader = new JsonReader(text);
    const strings = holds === "values" ? "literal" : holds === "templates" ? "template" : undefined;
    const bodies = objectsIn(root).map((object) => reader.body(object, "", strings));
    const body = { arguments: bodies.flatMap((one) => one.arguments), blocks: bodies.flatMap((one) => one.blocks) };
    return { ...body, faults: [], valid: !hasBrokenTemplate(body) };
  } catch (error) {
    if (error instanceof TooDeep || error instanceof RangeError) return TOO_DEEP;
    throw error;
  }
}
