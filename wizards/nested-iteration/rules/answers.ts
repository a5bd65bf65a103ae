import type { rekey } from "../../../source/sdk/change.ts";
import { evaluate, membersOf, sortedEntries, textOf, textsOf, type Value } from "../../../source/sdk/rules.ts";
import { addressesIn } from "../../../source/sdk/syntax.ts";
import type { Answers } from "../../../source/sdk/wizard.ts";

/** The wizard keeps the slash for joining names. */
function nameOf(text: string): string {
  return text.replaceAll("/", "-");
}

function itemNames(value: Value): string[] | undefined {
  return textsOf(value)?.map(nameOf);
}

/** The two lists, or the map of lists, that the block is repeated over. */
export function answersFor({ declaration, argument, scope }: rekey.Repeated): Answers {
  const { instance } = scope;
  const target = declaration.block.labels[0]?.startsWith("aws_transfer") ? "aws-transfer" : "generic";
  const addresses = new Set(addressesIn(argument.value));
  for (const address of addresses) {
    const local = instance.module.locals.get(address.replace(/^local\./, ""));
    if (local) for (const inner of addressesIn(local.argument.value)) addresses.add(inner);
  }
  const values = [evaluate(argument.value, scope), ...[...addresses].map((address) => instance.valueOf(address))];
  for (const value of values) {
    const groups =
      value.kind === "map"
        ? sortedEntries(value).map(([key, members]) => [nameOf(key), itemNames(members) ?? []] as const)
        : [];
    const users = groups[0]?.[1];
    if (users && groups.every(([, members]) => members.length > 0))
      return { target, servers: groups.map(([key]) => key), users, users_by_server: Object.fromEntries(groups) };
  }
  const [servers, users] = values
    .slice(1)
    .filter((value) => textOf(membersOf(value)[0]))
    .map(itemNames)
    .filter((texts) => texts !== undefined);
  return servers && users ? { target, servers, users } : { target };
}
