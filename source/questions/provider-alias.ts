import { referencesIn } from "../hcl/addresses.ts";
import { parseExpression } from "../hcl/syntax/file.ts";
import { dottedPath, expressionOf } from "../hcl/syntax/tree.ts";
import { type Answers, isReference } from "./answer.ts";
import type { Context } from "./host.ts";
import { current, type Dynamic, type Option, type SelectSpec } from "./question.ts";

export const DEFAULT_PROVIDER = "default";

/** The provider configuration that was chosen, such as `aws.west`. Undefined for the default one. */
export function aliasIn({ provider }: Answers): string | undefined {
  return typeof provider === "string" && provider !== DEFAULT_PROVIDER ? provider : undefined;
}

/** The `provider` of each block that an answer refers to. */
function providersReferredTo(answers: Answers, { host }: Context): string[] {
  const addresses = Object.values(answers).flatMap((answer) =>
    isReference(answer) ? referencesIn(parseExpression(answer.ref)).map(({ address }) => address) : [],
  );
  return (host?.declarations ?? []).flatMap(({ address, type, block }) => {
    if (type === "" || !addresses.includes(address)) return [];
    const written = expressionOf(block, "provider");
    return (written && dottedPath(written)?.join(".")) ?? DEFAULT_PROVIDER;
  });
}

/** `provider` names the provider that the answers call for, if they call for one. */
export function aliasQuestion<A>(provider: Dynamic<A, string | undefined>): SelectSpec<A, string> {
  const aliases = (answers: A, context: Context): string[] => {
    const name = current(provider, answers, context);
    return (context.host?.providerAliases ?? []).filter((alias) => alias.split(".")[0] === name);
  };
  const referredTo = (answers: A, context: Context): string | undefined => {
    const [first, ...others] = providersReferredTo(answers as Answers, context);
    const isAgreed = others.every((other) => other === first) && aliases(answers, context).includes(first ?? "");
    return isAgreed && !context.recorded ? first : undefined;
  };
  return {
    title: "Which provider configuration should create it?",
    label: "Provider",
    why: "A module can configure one provider several times, usually for other regions or accounts. Each extra configuration has an alias, such as `aws.west`. This is asked only in such a module.",
    options: (answers, context): Option[] => [
      { value: DEFAULT_PROVIDER, label: "The default one", note: "no alias" },
      ...aliases(answers, context).map((value) => ({ value, label: value })),
    ],
    default: (answers, context) => referredTo(answers, context) ?? DEFAULT_PROVIDER,
    when: (answers, context) => aliases(answers, context).length > 0,
  };
}
