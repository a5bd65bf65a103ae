// What replaces a Google Cloud object, from the Go code in a checkout of the provider.
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { GoSource, isString, itemsOf, parse, textOf } from "./go.mjs";
import { applyConditions, applyMarks } from "./marks.mjs";

const REGISTERED = /Name: +"(google_\w+)",[^}]*?Type: +registry\.SchemaType(?:IAM)?Resource,\s+Schema: +(.*),/g;
const MAKES_SCHEMA =
  /^(func \w+\(.*\) (\*|map\[string\]\*)schema\.(Schema|Resource) \{|var .*(schema\.(Schema|Resource)|Schemas?\())/;

/** The maps of arguments that `code` makes, itself or through the schemas that it names, without those nested in them. */
function* argumentMaps(source, { pack, tokens }, seen = new Set()) {
  for (const [at, token] of tokens.entries()) {
    if (Array.isArray(token)) {
      const isMap = token[0] === "{" && tokens[at - 1] === "schema.Schema" && isString(token[1]);
      if (isMap) yield { pack, items: itemsOf(token) };
      // What remains of a resource names its migrations and their schemas, which are of older versions.
      else if (tokens[at - 1] === "schema.Resource" && itemsOf(token).has("Schema"))
        yield* argumentMaps(source, { pack, tokens: itemsOf(token).get("Schema") }, seen);
      else yield* argumentMaps(source, { pack, tokens: token }, seen);
      continue;
    }
    const named = source.find(pack, token);
    if (!named || seen.has(named) || !MAKES_SCHEMA.test(named.text)) continue;
    yield* argumentMaps(source, named, seen.add(named));
  }
}

/** The fields of the one `schema.Schema{…}` that is written in `tokens`, or that the function called there returns. */
function fieldsOf(source, pack, tokens) {
  if (Array.isArray(tokens[0])) return { pack, fields: itemsOf(tokens[0]) };
  if (tokens[1] === "schema.Schema") return { pack, fields: itemsOf(tokens[2]) };
  const named = source.find(pack, tokens[0]);
  const code = named?.text.startsWith("func") ? named.tokens.at(-1) : named?.tokens;
  const at = code?.indexOf("schema.Schema") ?? -1;
  return at > 0 && !/\.ForceNew =/.test(named.text) ? { pack: named.pack, fields: itemsOf(code[at + 1]) } : undefined;
}

function literalOf([token, ...more] = []) {
  return more.length === 0 && /^(true|false|-?\d+(\.\d+)?|"[^\\]*")$/.test(token) ? JSON.parse(token) : undefined;
}

function marksOf(source, code, tree) {
  const marks = {};
  for (const { pack, items } of argumentMaps(source, code)) {
    for (const [key, value] of items) {
      const name = textOf(key);
      const found = Object.hasOwn(tree, name) && fieldsOf(source, pack, value);
      if (!found) continue;
      const { fields } = found;
      const forceNew = fields.has("ForceNew") ? literalOf(fields.get("ForceNew")) : false;
      const inner = { pack: found.pack, tokens: fields.get("Elem") ?? [] };
      const children = tree[name].children && marksOf(source, inner, tree[name].children);
      const mark = {
        forceNew,
        computed: literalOf(fields.get("Computed")),
        fallback: literalOf(fields.get("Default")),
        children,
      };
      // Nothing is known of an argument whose mark is worked out, or that two merged maps mark differently.
      const isClear = forceNew !== undefined && (!(name in marks) || marks[name]?.forceNew === forceNew);
      marks[name] = isClear ? mark : undefined;
    }
  }
  return marks;
}

/** `labels` is copied into `effective_labels`, and it is the copy that has the mark. */
function markCopies(marks) {
  for (const [name, mark] of Object.entries(marks)) {
    if (mark && (marks[`effective_${name}`]?.forceNew || marks[`terraform_${name}`]?.forceNew)) mark.forceNew = true;
    if (mark?.children) markCopies(mark.children);
  }
  return marks;
}

export function markGoogle({ trees, version }, checkout) {
  const found = /\d+\.\d+\.\d+/.exec(readFileSync(join(checkout, "CHANGELOG.md"), "utf8"))[0];
  if (found !== version) throw new Error(`The checkout is google ${found}. Check out v${version}.`);
  const services = readdirSync(join(checkout, "google/services")).map((name) => `services/${name}`);
  const source = new GoSource(
    [...services, "tpgresource", "tpgiamresource"].map((one) => join(checkout, "google", one)),
  );
  for (const { pack, text } of source.declarations.filter(({ name }) => name === "init")) {
    for (const [, type, maker] of text.matchAll(REGISTERED)) {
      const tree = trees.resource[type];
      if (!tree) continue;
      const code = { pack, tokens: parse(maker) };
      applyMarks(tree, markCopies(marksOf(source, code, tree)));
      applyConditions(tree, source.reach(code));
    }
  }
}
