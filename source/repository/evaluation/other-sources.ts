// Signs that a variable or a local had another value at the last apply than the evaluator gave it.

import { listed } from "../../base/text/words.ts";
import { parseExpression } from "../../hcl/syntax/file.ts";
import { type Expression, expressionOf } from "../../hcl/syntax/tree.ts";
import { isOverride } from "../file-names.ts";
import type { Module } from "../module.ts";
import { backendOf } from "../nearby-files.ts";
import { evaluate, type Scope } from "../values/evaluate.ts";
import { identityOf } from "../values/inspect.ts";
import { convert, isScalarType } from "../values/types.ts";
import { known, type Value } from "../values/value.ts";
import type { Doubt } from "./evidence.ts";
import type { Project } from "./project.ts";
import type { UsedName } from "./trace.ts";

export function overrideOf({ instance, address }: UsedName): Doubt | undefined {
  const changes = (module: Module, target: string, name?: string): string | undefined =>
    module.blocks.find(({ fileName, kind, block, address: own }) => {
      const sets = (argument: string): boolean => expressionOf(block, argument) !== undefined;
      if (!isOverride(fileName)) return false;
      return kind === "locals"
        ? target.startsWith("local.") && sets(target.slice("local.".length))
        : own === target && (!name || sets(name));
    })?.file.name;
  const { caller } = instance;
  const passed =
    caller &&
    address.startsWith("var.") &&
    changes(caller.instance.module, caller.call.address, address.slice("var.".length));
  const file = changes(instance.module, address) ?? passed;
  return file
    ? { text: `The override file ${file} changes \`${address}\`, and may not have been there at the last apply.` }
    : undefined;
}

/** What the text of a `TF_VAR_` gives a variable of this type. It is parsed only for a type with parts. */
export function environmentValue(text: string, type: Expression | undefined, scope: Scope): Value {
  const parsed = !type || isScalarType(type) ? undefined : parseExpression(text);
  return parsed ? evaluate(parsed, scope) : known(text);
}

export function otherSourceOf({ instance: root, address }: UsedName, project: Project): Doubt | undefined {
  const { nearby } = project;
  const { folder, declared } = root.module;
  const [name, declaration] = [address.slice("var.".length), declared.get(address)];
  if (!declaration) return undefined;
  const type = expressionOf(declaration.block, "type");
  const here = (expression: Expression): Value => evaluate(expression, root.scope(declaration.file));
  const present = identityOf(root.valueOf(address));
  const differs = (value: Value): boolean =>
    present === undefined || identityOf(convert(value, type, here)) !== present;
  const workspaces = nearby.workspacesOf(folder);
  if (workspaces.length > 1)
    return {
      text: `Each of the workspaces ${listed(workspaces)} may have its own value of \`${address}\`.`,
      beyondOneState: true,
    };
  const stray = nearby.strayValues(folder, name).filter(({ argument }) => differs(here(argument.value)));
  if (stray.length > 0)
    return {
      text: `\`${address}\` has another value in ${listed(stray.map(({ file }) => file.name))}.`,
      beyondOneState: stray.length > 1,
    };
  const backend = backendOf(root.module);
  if (backend === "cloud" || backend === "remote")
    return { text: `\`${address}\` may be set in the remote workspace, where it cannot be seen from here.` };
  if (project.repository.list(folder).files.some((file) => /^terragrunt\.hcl(\.json)?$/.test(file)))
    return { text: `Terragrunt may pass another value for \`${address}\`.` };
  const script = nearby.scriptSetting(folder, name);
  if (script) return { text: `${script} passes its own value for \`${address}\`.` };
  const flags = Object.keys(process.env).find(
    (key) => key.startsWith("TF_CLI_ARGS") && process.env[key]?.includes("-var"),
  );
  if (flags) return { text: `${flags} in your environment may pass another value for \`${address}\`.` };
  // A value file beats the environment.
  const text = root.inputs?.(name) ? undefined : process.env[`TF_VAR_${name}`];
  if (text === undefined) return undefined;
  const value = environmentValue(text, type, root.scope(declaration.file));
  return differs(value)
    ? { text: `TF_VAR_${name} in your environment gives \`${address}\` another value.` }
    : undefined;
}
