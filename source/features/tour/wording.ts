// The phrases that the screens, the summary and the Markdown page share.

import { basename } from "node:path";
import { groupedBy } from "../../base/grouped-by.ts";
import { count, listed } from "../../base/text/words.ts";
import type { Deployment } from "../../repository/deployments/deployment.ts";
import type { Layout } from "../../repository/deployments/layout.ts";
import type { Regions } from "../../repository/facts/regions.ts";
import type { StateLocation } from "../../repository/facts/state-location.ts";
import type { TourModule } from "./modules.ts";
import type { Tour } from "./tour.ts";

const STORES: ReadonlyMap<string, string> = new Map([
  ["s3", "S3"],
  ["gcs", "Google Cloud Storage"],
  ["azurerm", "Azure Storage"],
  ["remote", "a remote workspace"],
  ["local", "a local file"],
  ["pg", "PostgreSQL"],
  ["consul", "Consul"],
  ["kubernetes", "Kubernetes"],
  ["http", "an HTTP server"],
]);

/** Such as "S3". Undefined when it is not known. */
export function storeOf({ type }: StateLocation): string | undefined {
  return type === "unknown" ? undefined : (STORES.get(type) ?? `the ${type} backend`);
}

/** Such as "acme-state/prod.tfstate", with "…" for a part that is not known. Undefined when none is. */
export function statePathOf({ type, parts, path }: StateLocation, layout: Layout): string | undefined {
  const written = path ?? (parts.some(Boolean) ? parts.map((part) => part ?? "…").join("/") : undefined);
  return written && type === "local" ? layout.pathOf(written) : written;
}

export function stateInWords(state: StateLocation, path: string | undefined): string {
  const store = storeOf(state);
  if (!store) return "not known";
  const isPartial = state.parts.includes(undefined);
  return [
    `in ${store}`,
    path && ` at ${path}`,
    state.workspace === undefined && ", one for each workspace",
    isPartial && (path ? " (the code does not give the rest)" : " (the code does not say where)"),
  ]
    .filter(Boolean)
    .join("");
}

/** A list that lacks a region says so. `shown` formats a name. */
export function regionsInWords(
  { names, main, areAllKnown }: Regions,
  shown: (name: string) => string = String,
  most: number = 4,
): string | undefined {
  if (names.length === 0) return areAllKnown ? undefined : "not known";
  const all = names.map(shown);
  if (main.length === 0) return `main region not known, also ${listed(all, "and", most)}`;
  if (areAllKnown || all.length > most) return listed(all, "and", most);
  return `${all.join(", ")} and perhaps more`;
}

/** By their environment where all of it is meant, and else by their ids. */
export function deploymentNames(deployments: readonly Deployment[], { environments }: Tour): string[] {
  const groups = groupedBy(deployments, ({ environment }) => environment);
  const ofTour = environments.flatMap(({ name, deployments: all }) => {
    const own = groups.get(name) ?? [];
    groups.delete(name);
    return own.length === all.length ? name : own.map(({ id }) => id);
  });
  return [...ofTour, ...[...groups.values()].flat().map(({ id }) => id)];
}

export function withoutSharedFolders(names: readonly string[]): string[] {
  const paths = names.map((name) => name.split("/"));
  const [first = []] = paths;
  const parting = first.findIndex((part, at) => paths.some((path) => path[at] !== part));
  return paths.map((path) => path.slice(Math.min(parting < 0 ? first.length : parting, path.length - 1)).join("/"));
}

/** What tells deployments apart, for a list that already says which environment they are in. */
export function shortIds(deployments: readonly Deployment[]): Map<Deployment, string> {
  const bare = deployments.map(({ id, environment }) => {
    const path = id.endsWith(`:${environment}`) ? id.slice(0, -environment.length - 1) : id;
    return (
      path
        .split("/")
        .filter((part) => part !== environment)
        .join("/") || id
    );
  });
  const names = withoutSharedFolders(new Set(bare).size === bare.length ? bare : deployments.map(({ id }) => id));
  return new Map(deployments.map((one, at) => [one, names[at] ?? one.id]));
}

/** Such as "3 environments, 12 deployments and 5 modules". */
export function sizeInWords({ environments, deployments, modules }: Tour): string {
  const parts = [
    environments.length > 0 && count(environments.length, "environment"),
    deployments.length > environments.length && count(deployments.length, "deployment"),
    modules.length > 0 && count(modules.length, "module"),
  ];
  return listed(parts.filter((part) => part !== false)) || "no Terraform";
}

export const NO_DEPLOYMENTS: string =
  "No root module was found, so nothing here is deployed by itself. If one was missed, name it under `deployments` in tf-wizard.yaml.";
export const FROM_THE_CODE: string = "All of this is read from the code. What exists in the cloud may differ.";

/** Undefined for a module that nothing here uses. */
export function usersInWords(
  { usedBy, mayBeUsedBy }: TourModule,
  tour: Tour,
  join: (names: string[]) => string = listed,
): string | undefined {
  const [sure, unsure] = [usedBy, mayBeUsedBy].map((own) => join(deploymentNames(own, tour)));
  return [sure, unsure && `perhaps ${unsure}`].filter(Boolean).join(", and ") || undefined;
}

export function titleOfTour(tour: Tour): string {
  return `${tour.isNarrowed ? "A part of " : ""}${basename(tour.layout.top)}: ${sizeInWords(tour)}`;
}

/** The last folder of each path, with as many before it as tell it from the others. */
export function moduleLabels(modules: readonly TourModule[]): string[] {
  const endingsOf = ({ name, code }: TourModule): string[] => {
    const parts = (name === "." ? basename(code?.folder ?? name) : name)
      .split("/")
      .filter((part, at, all) => !/^_?modules?$/.test(part) || at === all.length - 1);
    return parts.map((_, at) => parts.slice(-at - 1).join("/"));
  };
  const sharing = groupedBy(modules.flatMap(endingsOf), (ending) => ending);
  return modules.map((one) => endingsOf(one).find((ending) => sharing.get(ending)?.length === 1) ?? one.name);
}
