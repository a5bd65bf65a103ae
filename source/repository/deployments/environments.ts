// The name that a team gives to a deployment's environment.

const STAGES =
  "dev|devel|develop|development|test|testing|qa|uat|stg|stage|staging|pre-?prod|pre-?production|non-?prod|prd|prod|production|sandbox|sbx|demo|integration|review|preview|perf|live";
const HAS_STAGE = new RegExp(`(^|[-_.])(${STAGES})\\d*($|[-_.])`, "i");
const HOLDS_ENVIRONMENTS = /^_?(envs?|environments?|stages|accounts|live)$/i;

export function namesEnvironment(name: string): boolean {
  return HAS_STAGE.test(name);
}

/** From a root module's path, such as "envs/staging/network". Undefined when no part of it says. */
export function environmentInPath(path: string): string | undefined {
  const parts = path.split("/");
  const named = parts.filter((part, at) => namesEnvironment(part) && !(part === "live" && at < parts.length - 1));
  const holder = parts.findLastIndex((part, at) => HOLDS_ENVIRONMENTS.test(part) && at < parts.length - 1);
  return named.at(-1) ?? (holder < 0 ? undefined : parts[holder + 1]);
}
