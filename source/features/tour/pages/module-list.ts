// The modules as a tree, each under those that call it.

import { groupedBy } from "../../../base/grouped-by.ts";
import { type Block, paragraph, spaced, statusLine } from "../../../base/text/blocks.ts";
import { styled } from "../../../base/text/style.ts";
import { count, listed } from "../../../base/text/words.ts";
import { argumentOf } from "../../../hcl/syntax/tree.ts";
import { type Module, variablesOf } from "../../../repository/module.ts";
import { moduleDocumentation } from "../../../repository/resource-types/documentation.ts";
import { describeModule } from "../../../repository/resource-types/module-sources.ts";
import { declaredInWords, type ModuleUse, type TourModule, versionsCalled } from "../modules.ts";
import type { Tour } from "../tour.ts";
import { treeBranches } from "../tree.ts";
import { deploymentNames, moduleLabels, usersInWords } from "../wording.ts";
import { factBlocks, listBlocks, placeName, titleBlock } from "./blocks.ts";
import { documentationBlocks } from "./contents.ts";
import { TOUR_CRUMB, type TourAction, type TourRow, type TourSession } from "./session.ts";

function inputsInWords(code: Module): string | undefined {
  const all = variablesOf(code);
  const required = all.flatMap(({ name, block }) => (argumentOf(block, "default") ? [] : name));
  const optional = all.length - required.length;
  const parts = [required.length > 0 && `needs ${listed(required)}`, optional > 0 && count(optional, "optional input")];
  return parts.filter(Boolean).join("; ") || undefined;
}

function moduleBlocks(tour: Tour, module: TourModule, called: readonly TourModule[]): Block[] {
  const { name, code, source, uses, usedBy } = module;
  const versions = versionsCalled(module);
  const known = source?.type ? describeModule(source) : undefined;
  const about = code ? declaredInWords(code) : known && `It mainly creates one ${known.noun}. ${known.about}`;
  return spaced(
    [titleBlock(name), ...(about ? [paragraph(about, "string")] : [])],
    factBlocks([
      ["Used by", usersInWords(module, tour)],
      ["Version", listed(versions)],
      ["Inputs", code && inputsInWords(code)],
      ["Calls", listed(called.map((one) => one.name))],
    ]),
    !usersInWords(module, tour) ? statusLine("note", "No deployment here uses it. Another repository may.") : [],
    listBlocks(
      "It is called at",
      uses.map(({ place }) => [styled(placeName(place))]),
      12,
    ),
    documentationBlocks(
      source &&
        moduleDocumentation(source, versions.length === 1 ? versions[0] : "", usedBy[0] ?? { engine: undefined }),
    ),
  );
}

function usesAction(session: TourSession, name: string): TourAction {
  const rowOf = ({ address, place, version, deployments }: ModuleUse): TourRow => ({
    label: placeName(place),
    keywords: address,
    detail: () => [
      titleBlock(address ?? "A Terragrunt unit"),
      ...factBlocks([
        ["Code", placeName(place)],
        ["Version", version],
        ["Used by", listed(deploymentNames(deployments, session.tour), "and", 40)],
      ]),
    ],
    actions: () => [
      ...(address && deployments.length > 0 ? [session.traceAction(placeName(place), deployments)] : []),
      session.editAction(place),
    ],
  });
  const rows = (): TourRow[] => session.tour.modules.find((one) => one.name === name)?.uses.map(rowOf) ?? [];
  const page = { breadcrumbs: [TOUR_CRUMB, "Modules"], title: `Who calls ${name}`, tabs: [{ name: "Calls", rows }] };
  return { key: "enter", label: "its callers", value: () => session.browse(page) };
}

export function moduleRows(session: TourSession): TourRow[] {
  const { tour } = session;
  const local = tour.modules.filter(({ code }) => code);
  const calls = groupedBy(
    tour.modules.flatMap((module) =>
      [...new Set(module.uses.map(({ from }) => from))].map((from) => ({ from, module })),
    ),
    ({ from }) => from,
  );
  const calledBy = ({ code }: TourModule): TourModule[] =>
    (calls.get(code?.folder ?? "") ?? []).map(({ module }) => module);
  const short = moduleLabels(local);
  const labels = new Map(local.map((one, at) => [one, short[at]]));
  const namesakes = groupedBy(tour.modules, ({ source }) => source?.name);
  const rowOf = (module: TourModule, group: string, lead: string = ""): TourRow => {
    const { name, code, source, uses } = module;
    const main = code?.files.find((file) => file.name === "main.tf") ?? code?.files[0];
    return {
      ...{ group, lead },
      label: labels.get(module) ?? (source && namesakes.get(source.name)?.length === 1 ? source.name : name),
      keywords: name,
      detail: () => moduleBlocks(tour, module, calledBy(module)),
      actions: () => [
        ...(uses.length > 0 ? [usesAction(session, name)] : []),
        ...(main ? [session.editAction(main.source.place({ start: 0, end: 0 }))] : []),
      ],
    };
  };
  const isUsed = ({ usedBy, mayBeUsedBy }: TourModule): boolean => usedBy.length + mayBeUsedBy.length > 0;
  const treeRows = (own: readonly TourModule[], group: string): TourRow[] => {
    const folders = new Set(own.map(({ code }) => code?.folder));
    const isTop = ({ uses }: TourModule): boolean => uses.length === 0 || uses.some(({ from }) => !folders.has(from));
    const branches = treeBranches(own.filter(isTop), calledBy);
    // Modules that only call each other hang from nothing.
    const reached = new Set(branches.map(({ item }) => item));
    return [
      ...branches.map(({ item, lead }) => rowOf(item, group, lead)),
      ...own.flatMap((one) => (reached.has(one) ? [] : rowOf(one, group))),
    ];
  };
  return [
    ...treeRows(local.filter(isUsed), "In this repository"),
    ...tour.modules.flatMap((one) => (one.code ? [] : rowOf(one, "From elsewhere"))),
    ...treeRows(
      local.filter((one) => !isUsed(one)),
      tour.deployments.length > 0 ? "Not used here" : "In this repository",
    ),
  ];
}
