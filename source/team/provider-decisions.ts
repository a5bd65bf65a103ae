// What must be decided about the providers of a module call, and how an existing call has decided it.

import { listed } from "../base/text/words.ts";
import type { Host } from "../questions/host.ts";
import { DEFAULT_PROVIDER } from "../questions/provider-alias.ts";
import type { Declaration, Module } from "../repository/module.ts";
import { shortSource } from "../repository/pins.ts";
import {
  type NeededProvider,
  providerOf,
  providersNeededBy,
  providersPassedBy,
  unreadCallsIn,
} from "./needed-providers.ts";

/** One thing to decide. Its values are `DEFAULT_PROVIDER`, or configurations of the host such as `aws.west`. */
export interface Decision {
  readonly key: string;
  readonly title: string;
  readonly label: string;
  /** The module does not work unless the call names a configuration. */
  readonly isRequired: boolean;
  /** The host's providers that it is about, by their local names. */
  readonly providers: (host: Host | undefined) => string[];
  /** What an existing call has decided. */
  readonly valueIn: (call: Declaration, host: Host) => string;
  /** The entries of `providers` for a value. */
  readonly entries: (value: string, host: Host | undefined) => [inside: string, passed: string][];
}

export function callsIn(host: Host | undefined): Declaration[] {
  return host?.declarations.filter(({ kind }) => kind === "module") ?? [];
}

/** Those that its calls pass count too, as Terragrunt may generate their blocks. */
export function aliasesIn(host: Host | undefined): string[] {
  const passed = callsIn(host).flatMap((call) => [...providersPassedBy(call).values()]);
  const all = [...(host?.providerAliases ?? []), ...(host?.repeatedProviders ?? []), ...passed];
  return [...new Set(all.filter((one) => one.includes(".")))];
}

/** `aws.region["eu"]` means the same in another call. `aws.region[each.key]` does not, and `aws.region` needs a key. */
export function canBeCopied(value: string, host: Host | undefined): boolean {
  return /^([\w.,-]|\["[\w -]*"\])+$/.test(value) && !host?.repeatedProviders.includes(value);
}

/** The host's names for a provider. It may have another than the module has. */
function namesFor({ source }: NeededProvider, host: Host | undefined): string[] {
  const pinned = host?.providerPins.flatMap((pin) => (pin.source === source ? pin.name : [])) ?? [];
  const implied = source.slice(source.lastIndexOf("/") + 1);
  return pinned.length > 0 ? [...new Set(pinned)] : shortSource(implied) === source ? [implied] : [];
}

function decisionFor(needed: NeededProvider): Decision {
  const { name, isRequired } = needed;
  const defaultIn = (host: Host | undefined): string => {
    const names = namesFor(needed, host);
    return names.includes(providerOf(name)) ? providerOf(name) : (names[0] ?? providerOf(name));
  };
  return {
    key: `providers.${name}`,
    title: `Which provider configuration should the module use as ${name}?`,
    label: `Provider ${name}`,
    isRequired,
    providers: (host) => namesFor(needed, host),
    valueIn: (call, host) => {
      const passed = providersPassedBy(call).get(name) ?? (isRequired ? "" : DEFAULT_PROVIDER);
      return passed === defaultIn(host) ? DEFAULT_PROVIDER : passed;
    },
    entries: (value, host) => [[name, value === DEFAULT_PROVIDER ? defaultIn(host) : value]],
  };
}

/** A module that cannot be read may use any provider of the host. */
function decisionForUnread(calls: readonly string[], known: readonly NeededProvider[]): Decision {
  const providers = (host: Host | undefined): string[] => {
    const decided = known.flatMap((one) => (one.name.includes(".") ? [] : namesFor(one, host)));
    return aliasesIn(host)
      .map(providerOf)
      .filter((name) => !decided.includes(name));
  };
  return {
    key: "providers.unread",
    title: `Which provider configuration should ${listed(calls, "and", 2)} inside the module use?`,
    label: "Other providers",
    isRequired: false,
    providers,
    valueIn: (call, host) => {
      const passed = [...providersPassedBy(call)].filter(
        ([inside, value]) => inside !== value && !known.some(({ name }) => name === inside),
      );
      const isPlain = passed.every(
        ([inside, value]) => inside === providerOf(value) && providers(host).includes(inside),
      );
      return isPlain ? passed.map(([, value]) => value).join() || DEFAULT_PROVIDER : "";
    },
    entries: (value) => (value === DEFAULT_PROVIDER ? [] : value.split(",").map((one) => [providerOf(one), one])),
  };
}

export function decisionsFor(module: Module): Decision[] {
  const [needed, unread] = [providersNeededBy(module), unreadCallsIn(module)];
  return [...needed.map(decisionFor), ...(unread.length > 0 ? [decisionForUnread(unread, needed)] : [])];
}
