import { error, type Problem } from "../../base/problem.ts";
import { nearest, quoted } from "../../base/text/words.ts";
import { addressesIn } from "../../hcl/addresses.ts";
import { quote } from "../../hcl/escape.ts";
import { parseExpression } from "../../hcl/syntax/file.ts";
import { argumentOf, expressionOf, plainText, unwrapped } from "../../hcl/syntax/tree.ts";
import type { Reference } from "../../questions/answer.ts";
import type { Host } from "../../questions/host.ts";
import type { Candidate, Referent } from "../../questions/question.ts";
import type { Declaration } from "../../repository/module.ts";

/** The indexes of a block's instances, as far as its text shows them. */
function instancesOf({ block }: Declaration): readonly string[] {
  const [count, forEach] = [expressionOf(block, "count"), expressionOf(block, "for_each")];
  const size = count?.kind === "literal" ? Math.min(Number(count.value), 4) : 1;
  if (count) return Array.from({ length: size }, (_, index) => `[${index}]`);
  if (!forEach) return [""];
  const set = forEach.kind === "call" && forEach.name === "toset" ? forEach.args[0] : undefined;
  const keys =
    forEach.kind === "object" ? forEach.entries.map(({ key }) => key) : set?.kind === "tuple" ? set.items : [];
  return keys.flatMap((key) => plainText(key) ?? []).map((key) => `[${quote(key)}]`);
}

/** What a variable or a local holds; undefined when its text does not say. */
function contentsOf({ block, file }: Declaration): "list" | "text" | "other" | undefined {
  const written = expressionOf(block, "type");
  const type = written ? file.slice(written) : "any";
  if (/map|object|bool|number/.test(type)) return "other";
  const value = expressionOf(block, "default") ?? expressionOf(block, "value");
  if (value?.kind === "object") return "other";
  if (type !== "any") return /^"?(list|set|tuple)/.test(type) ? "list" : "text";
  if (value?.kind === "tuple") return "list";
  const isText = value?.kind === "literal" ? value.value !== null : value && unwrapped(value).kind === "template";
  return isText ? "text" : undefined;
}

function expressionsFor(
  declaration: Declaration,
  host: Host,
  { types = {}, names }: Referent,
  wantsList: boolean,
): readonly string[] {
  const { kind, type, name, address, block } = declaration;
  if (kind === "resource" || kind === "data") {
    const attribute = Object.hasOwn(types, type) ? types[type] : undefined;
    if (attribute === undefined) return [];
    if (wantsList && argumentOf(block, "count")) return [`${address}[*].${attribute}`];
    if (wantsList && argumentOf(block, "for_each")) return [`values(${address})[*].${attribute}`];
    const each = instancesOf(declaration).map((index) => `${address}${index}${attribute && `.${attribute}`}`);
    return wantsList && !attribute.endsWith("s") ? each.map((one) => `[${one}]`) : each;
  }
  if (kind === "module") {
    const outputs = (host.outputs.get(address) ?? []).filter(
      (output) => names.test(output) && (!wantsList || /(s|list)$/.test(output)),
    );
    return instancesOf(declaration).flatMap((index) =>
      outputs.map((output) => `${address}${index}.${output}${!wantsList && /(ids|nets)$/.test(output) ? "[0]" : ""}`),
    );
  }
  const contents = contentsOf(declaration);
  if (kind === "output" || contents === "other" || !names.test(name)) return [];
  const list = contents ? contents === "list" : wantsList;
  return list === wantsList ? [address] : list ? [`tolist(${address})[0]`] : [];
}

/** What the module already has that could answer a question. */
export function candidatesIn(host: Host, referent: Referent, wantsList: boolean): Candidate[] {
  const likely = (referent.likely?.() ?? []).filter(
    ({ expression: ref }) => checkReference({ ref }, host).length === 0,
  );
  const declared = host.declarations.flatMap((declaration) =>
    expressionsFor(declaration, host, referent, wantsList).map((expression) => ({
      expression,
      origin: declaration.fileName,
    })),
  );
  return [...likely, ...declared].filter(
    ({ expression }, at, all) => all.findIndex((other) => other.expression === expression) === at,
  );
}

/** A reference can only be to something that the module declares. */
export function checkReference({ ref }: Reference, host: Host | undefined): Problem[] {
  const known = host?.declarations.map(({ address }) => address) ?? [];

  if (/^[A-Za-z_][\w-]*$/.test(ref))
    return [error(`${quoted(ref)} refers to nothing. Give an address such as \`var.name\`, or give it as text.`)];
  const strangers = addressesIn(parseExpression(ref)).filter(
    (address) => !known.includes(address) && !/^(path|terraform)\./.test(address),
  );
  return [...new Set(strangers)].map((address) => {
    if (!host)
      return error(
        `\`${address}\` cannot be used: the new code goes into a folder of its own. Give a value, or write into the module that declares it.`,
      );
    const match = nearest(address, known);
    return error(
      `The module declares no \`${address}\`. ${match ? `Did you mean \`${match}\`?` : "Refer to something in it, or give a value."}`,
    );
  });
}
