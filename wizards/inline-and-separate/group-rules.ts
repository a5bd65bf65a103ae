import {
  evaluate,
  type ModuleInstance,
  type Project,
  type Repair,
  targetIn,
  textOf,
  textsOf,
} from "../../source/sdk/rules.ts";
import type { Declaration } from "../../source/sdk/syntax.ts";
import { converted, partsOfGroup } from "../shared/group-rules/convert.ts";
import { inlineBlocks } from "../shared/group-rules/inline-rules.ts";
import type { LiveBlock } from "../shared/settings.ts";
import { rivalsOf } from "./conflicts.ts";

const ADDRESSES = /^(cidr_blocks|ipv6_cidr_blocks|cidr_ipv[46])$/;

/** The addresses of the separate rules, which the hand-over must not take for forgotten ones. */
function othersOn(group: Declaration, use: ModuleInstance): string[] {
  const values = rivalsOf(group, use).flatMap(({ declaration, scope }) =>
    declaration.block.arguments.filter(({ name }) => ADDRESSES.test(name)).map(({ value }) => evaluate(value, scope)),
  );
  return [...new Set(values.flatMap((value) => textsOf(value) ?? textOf(value) ?? []))];
}

export function separateGroupRules({ declaration, scope }: LiveBlock, project: Project): Repair | string {
  if (inlineBlocks(declaration).length === 0) return "";
  const target = targetIn(project, scope.instance.module, declaration);
  const parts = partsOfGroup(target);
  const change =
    typeof parts === "string" ? parts : converted(target, parts, true, (use) => othersOn(declaration, use));
  if (typeof change === "string") return change;
  const { edits, files, notes = [] } = change;
  return {
    title: "Make each inline rule a resource, and import it",
    patch: () => ({
      edits,
      files,
      notes: [
        "It needs Terraform 1.7 or OpenTofu 1.10, and aws 4.56. Apply it in every workspace, then delete the hand-over file.",
        ...notes.map(({ message }) => message),
      ],
    }),
  };
}
