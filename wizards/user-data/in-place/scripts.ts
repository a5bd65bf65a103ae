// The scripts that are written out in a block, or in the locals that it takes them from.

import type { Declaration, Expression, Module, SourceFile, Template } from "../../../source/sdk/syntax.ts";
import { allArguments, contains, dottedPath, expressionOf, plainText } from "../../../source/sdk/syntax.ts";
import { startsLikeScript } from "../rules/shell.ts";

export interface InlineScript {
  readonly file: SourceFile;
  readonly template: Template;
  /** Its argument, key or local. */
  readonly label: string;
}

const MAY_NAME_BOOT_SCRIPT = /user[-_]?data|custom_?data|(startup|shutdown|sysprep)[-_\w]*script|cloud_?(init|config)/i;

function isScript({ file, template }: InlineScript, isNamedSo: boolean): boolean {
  const hasText = template.parts.some((part) => part.kind !== "interpolation");
  const code = file.slice(template);
  return hasText && (startsLikeScript(code) || (isNamedSo && (template.form === "heredoc" || code.includes("\\n"))));
}

/** `isNamedSo` says that the name around the expression is that of a boot script. */
function scriptsAt(
  expression: Expression,
  at: Omit<InlineScript, "template">,
  isNamedSo: boolean,
  module: Module,
  passed: readonly string[],
): InlineScript[] {
  const within = (inner: readonly Expression[]): InlineScript[] =>
    inner.flatMap((one) => scriptsAt(one, at, isNamedSo, module, passed));
  switch (expression.kind) {
    case "template": {
      const script = { ...at, template: expression };
      if (isScript(script, isNamedSo)) return [script];
      return within(expression.parts.flatMap((part) => (part.kind === "interpolation" ? part.expression : [])));
    }
    case "parentheses":
      return within([expression.inner]);
    case "conditional":
      return within([expression.yes, expression.no]);
    case "tuple":
      return within(expression.items);
    case "for":
      return within([expression.value]);
    // `try` and `can` would hide a missing file, and a pattern or a format is no script.
    case "call":
      return /^(try|can|format|regex.*|template.*)$/.test(expression.name)
        ? []
        : within(expression.name === "replace" ? expression.args.slice(0, 1) : expression.args);
    case "object":
      return expression.entries.flatMap(({ key, value }) => {
        const label = plainText(key) ?? at.label;
        return scriptsAt(value, { ...at, label }, MAY_NAME_BOOT_SCRIPT.test(label), module, passed);
      });
    default: {
      const [root, name = "", ...rest] = dottedPath(expression) ?? [];
      const local = root === "local" && rest.length === 0 && !passed.includes(name) && module.locals.get(name);
      if (!local || !isNamedSo) return [];
      return scriptsAt(local.argument.value, { file: local.file, label: `local.${name}` }, true, module, [
        ...passed,
        name,
      ]);
    }
  }
}

export function scriptsOf({ kind, type, address, block, file }: Declaration, module: Module): InlineScript[] {
  const isArchive = /cloudinit_config$/.test(type);
  const own = address.startsWith("local.") ? expressionOf(block, "value") : undefined;
  if (own) return scriptsAt(own, { file, label: address }, MAY_NAME_BOOT_SCRIPT.test(address), module, []);
  if (kind !== "resource" && kind !== "module" && !isArchive) return [];
  // A provisioner's command is no boot script.
  const body = { ...block, blocks: block.blocks.filter((one) => one.type !== "provisioner") };
  const found = allArguments(body).flatMap(({ name, value }) => {
    const isNamedSo = MAY_NAME_BOOT_SCRIPT.test(name) || (isArchive && name === "content");
    return isNamedSo || name === "metadata" || kind === "module"
      ? scriptsAt(value, { file, label: name }, isNamedSo, module, [])
      : [];
  });
  return [...new Map(found.map((script) => [script.template, script])).values()];
}

/** The block to give `--from` for this script, if it can be moved. */
export function holderOf(template: Template, module: Module): string | undefined {
  return [...module.declared.values()].find(
    (one) =>
      (contains(one.block, template) || one.file.slice(one.block).includes("local.")) &&
      scriptsOf(one, module).some((script) => script.template === template),
  )?.address;
}
