import { satisfiable } from "../hcl/versions.ts";
import type { OutsidePin } from "../repository/deployments/outside-pins.ts";
import { type Host, outsidePinsOn } from "./host.ts";

/** The versions that some code works with, by "engine" or a provider's name: `{ engine: ">= 1.4", aws: ">= 6.0" }`. */
export type Needs = Readonly<Record<string, string | undefined>>;

function clashesOver(name: string, ours: string, host: Host): string[] {
  const isEngine = name === "engine";
  const what = isEngine ? "the engine" : `the ${name} provider`;
  const own = isEngine ? host.requiredVersions.join(", ") : (host.requiredProviders.get(name) ?? "");
  const fits = (...others: string[]): boolean => satisfiable(isEngine ? "engine" : "provider", ours, ...others);
  if (!fits(own)) return [`The module pins ${what} to \`${own}\`, and the new code needs \`${ours}\`.`];
  const told = (pin: OutsidePin): string =>
    pin.isLock
      ? `${pin.file} holds ${what} at ${pin.constraint}, and the new code needs \`${ours}\`. \`terraform init -upgrade\` there raises it, for all of your code.`
      : `${pin.file} pins ${what} to \`${pin.constraint}\`, and the new code needs \`${ours}\`.`;
  return outsidePinsOn(name, host).flatMap((pins) => {
    const pin = pins.find(({ constraint, isLock }) => !fits(constraint, isLock ? "" : own));
    return pin ? told(pin) : [];
  });
}

/** Where the pins in and around the module leave no version that meets `needs`, each as a sentence. */
export function pinClashes(needs: Needs, host: Host | undefined): string[] {
  if (!host) return [];
  return [...new Set(Object.entries(needs).flatMap(([name, ours]) => (ours ? clashesOver(name, ours, host) : [])))];
}
