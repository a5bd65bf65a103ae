import {
  doubtAboutCallers,
  follow,
  instancesOf,
  type ModuleInstance,
  type Project,
  type RepairQuestion,
  textOf,
} from "../../../source/sdk/rules.ts";
import { argumentOf, type Declaration, isLibrary, type Module } from "../../../source/sdk/syntax.ts";
import { RESOURCE_ADDRESS } from "./hand-over.ts";
import { argumentValue } from "./rule-block.ts";

export const APPLIED = "applied";
export const NEVER_APPLIED = "never-applied";

export function groupQuestion(declaration: Declaration, instance: ModuleInstance): RepairQuestion {
  const scope = instance.repetition(declaration).copies[0]?.scope ?? instance.scope(declaration.file);
  const written = argumentOf(declaration.block, "security_group_id")?.value;
  const origin = written && follow(written, scope);
  const literal = textOf(argumentValue(declaration, "security_group_id", scope));
  const code = origin
    ? origin.scope.instance.prefix + origin.scope.file.slice(origin.expression).replace(/\.id$/, "")
    : "";
  const folder = instance.sources.nameOf(instance.root.module.folder);
  const group = literal ?? (/^[\w.[\]"-]+$/.test(code) ? code : instance.prefix + declaration.address);
  return {
    key: "group_id",
    subject: folder === "." ? group : `${folder}/${group}`,
    title: "Has this rule been applied?",
    why: `A rule that exists in \`${group}\` must be moved to the new resource, or the apply would delete it. Answer yes if any workspace has it.`,
    // An id says only that the rule is live. It names one workspace's group, so it is never written into the code.
    typed: {
      title: "What is the security group's id?",
      example: "sg-0a1b2c3d4e5f60718",
      pattern: /^sg-([\da-f]{8}|[\da-f]{17})$/,
    },
    choices: [
      { value: APPLIED, label: "Yes, it exists" },
      { value: NEVER_APPLIED, label: "No, it was never applied anywhere" },
    ],
  };
}

/** Whether a known state holds the rule. One that lacks it says nothing of other workspaces. */
export function isInState(declaration: Declaration, use: ModuleInstance, project: Project): boolean {
  return instancesOf(declaration, use, project).length > 0;
}

/** Value files give one root several instances. They share their files, and so their hand-over. */
export function placesOf(uses: readonly ModuleInstance[]): ModuleInstance[] {
  return [...new Map(uses.map((use) => [use.root.module.folder + use.prefix, use])).values()];
}

/** Every call that leads to a module, also one that the code's own values switch off. */
function callsLeadingTo(module: Module, project: Project): Declaration[] {
  const [reached, calls] = [new Set([module.folder]), [] as Declaration[]];
  for (const folder of reached) {
    for (const outer of project.modules) {
      for (const call of outer.repeatable.filter(({ address }) => outer.children.get(address)?.folder === folder)) {
        calls.push(call);
        reached.add(outer.folder);
      }
    }
  }
  return calls;
}

/** Why no hand-over can be written that covers every state with this rule, if so. */
export function handOverObstacle(declaration: Declaration, module: Module, project: Project): string | undefined {
  const uses = project.uses(module);
  if (uses.some((use) => isLibrary(use.root.module)))
    return "The code that moves the existing rules goes in the root module. Run this from a folder that holds it too.";
  const unseen = uses.map((use) => doubtAboutCallers(use, project)).find(Boolean);
  if (unseen) return `${unseen} Unless the rules are moved in every root module, the apply would delete them.`;
  const has = ({ block }: Declaration, ...names: string[]): boolean => names.some((name) => argumentOf(block, name));
  const calls = callsLeadingTo(module, project);
  if (has(declaration, "provider", "region") || calls.some((call) => has(call, "providers", "count", "for_each")))
    return "It uses another provider configuration or is in a repeated module, where the code that moves its rules cannot be written for you.";
  if (!uses.every((use) => RESOURCE_ADDRESS.test(use.prefix + declaration.address)))
    return "Its name has characters that cannot be used in the code that moves its rules.";
  return declaration.type !== "aws_security_group_rule" ||
    (has(declaration, "security_group_id") && has(declaration, "type"))
    ? undefined
    : "It needs a `security_group_id` and a `type` before its rules can be moved.";
}
