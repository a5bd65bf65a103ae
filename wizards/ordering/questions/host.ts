import { type Declaration, expressionOf, lifecycleSetting, plainText, unwrapped } from "../../../source/sdk/syntax.ts";
import {
  type Context,
  isReference,
  type Problem,
  pinsAllow,
  type Reference,
  warning,
} from "../../../source/sdk/wizard.ts";

export type EngineVersion = "current" | "before-1.11" | "before-1.4";

/** What the module's own `required_version` allows. */
export function engineVersionOf({ host }: Context): EngineVersion {
  const allows = (least: string): boolean => pinsAllow(host, "engine", `>= ${least}`);
  return allows("1.11") ? "current" : allows("1.4") ? "before-1.11" : "before-1.4";
}

/** Whether the module has the provider that the new code will use, and so its region. */
export function usesTheirProvider({ provider }: { readonly provider: string }, { host }: Context): boolean {
  return provider !== "default" || (host?.configuredProviders.has("aws") ?? false);
}

function resourceBehind(resource: string | Reference, { host }: Context): Declaration | undefined {
  return host?.declarations.find(
    ({ kind, address }) => kind === "resource" && isReference(resource) && resource.ref === `${address}.id`,
  );
}

/** What the team's own resource sets an id to, where that is an id or a plain reference. */
export function idSetOn(resource: string | Reference, name: string, context: Context): string | Reference {
  const declared = resourceBehind(resource, context);
  const value = expressionOf(declared?.block, name);
  if (!declared || !value) return "";
  const text = plainText(value);
  if (text !== undefined) return /^[a-z]+-[0-9a-f]+$/.test(text) ? text : "";
  const ref = declared.file.slice(unwrapped(value));
  return /^[\w.[\]"-]+$/.test(ref) && unwrapped(value).kind !== "literal" ? { ref } : "";
}

/** Whether the team's own subnet gives its machines a public IP address. */
export function isKnownPublic(subnet: string | Reference, context: Context): boolean {
  const value = expressionOf(resourceBehind(subnet, context)?.block, "map_public_ip_on_launch");
  return value?.kind === "literal" && value.value === true;
}

/** What the team's own instance lacks for the gate to work. */
export function ownInstanceProblems(instance: string | Reference, context: Context): Problem[] {
  const declared = resourceBehind(instance, context);
  if (!declared) return [];
  const { address, block } = declared;
  const replaces = expressionOf(block, "user_data_replace_on_change");
  const createsFirst = lifecycleSetting(block, "create_before_destroy");
  const problems: Problem[] = [];
  if (!replaces || (replaces.kind === "literal" && !replaces.value))
    problems.push(
      warning(`Set \`user_data_replace_on_change = true\` on \`${address}\`, or an edited script never runs.`),
    );
  if (createsFirst?.kind === "literal" && createsFirst.value === true)
    problems.push(
      warning(
        `With \`create_before_destroy\`, a new \`${address}\` can boot while the ACL still blocks its downloads. Remove that setting.`,
      ),
    );
  return problems;
}
