// The tour as a page for a team's wiki. A value from the code goes into it only if it is known to be safe.

import { basename } from "node:path";
import {
  codeBlock,
  inertProse,
  inlineCode,
  Markdown,
  type MarkdownValue,
  md,
  table,
} from "../../base/text/markdown.ts";
import { codeSpan, listed, listedAsCode } from "../../base/text/words.ts";
import { isPlainText, isSafeToPost } from "../../hcl/safe-values.ts";
import type { Deployment } from "../../repository/deployments/deployment.ts";
import { keylessPrefix } from "../../repository/evaluation/repetition.ts";
import { planStepsOf } from "../review/plan-commands.ts";
import { type Counted, tally, tallyInWords } from "./amounts.ts";
import { orderDiagram, overviewDiagram } from "./diagram.ts";
import { addressOfDifference, type Difference, type EnvironmentComparison, type SideValue } from "./differences.ts";
import { declaredInWords, type TourModule, versionsCalled } from "./modules.ts";
import { stepsOf } from "./order-tree.ts";
import {
  differencesInOrder,
  NOT_SET,
  namesLeftOut,
  nothingFound,
  sideExcerpts,
  uncomparedInWords,
  unmatchedSides,
  unseenInWords,
} from "./side-by-side.ts";
import type { Tour, TourEnvironment } from "./tour.ts";
import {
  FROM_THE_CODE,
  NO_DEPLOYMENTS,
  regionsInWords,
  sizeInWords,
  stateInWords,
  statePathOf,
  usersInWords,
} from "./wording.ts";

const LEFT_OUT = "(left out)";
const CELL_ROOM = 160;

function parts(...all: readonly (MarkdownValue | false)[]): Markdown {
  const texts = all.map((part) => (part === false ? "" : md`${part}`.text));
  return new Markdown(texts.filter(Boolean).join("\n\n"));
}

function codeList(names: readonly string[], most?: number): Markdown {
  return inertProse(listedAsCode(names, "and", most));
}

/** The noun of a module from elsewhere has a part of its `source` in it. */
function deploysText(counts: readonly Counted[], room?: number): Markdown {
  const safe = counts.map((one) =>
    one.noun.endsWith(" module") && !isPlainText(one.noun.slice(0, -" module".length))
      ? { ...one, noun: "module" }
      : one,
  );
  return inertProse(tallyInWords(tally(safe), room));
}

function regionsText(tour: Tour, deployments: readonly Deployment[]): Markdown {
  const regions = tour.regionsIn(deployments);
  const shown = (name: string): string =>
    isSafeToPost("region", name.replaceAll(" ", "-")) ? codeSpan(name) : LEFT_OUT;
  return inertProse(regionsInWords(regions, shown, 8) ?? "");
}

function stateText(tour: Tour, deployment: Deployment): Markdown {
  const { state } = tour.whereaboutsOf(deployment);
  const path = statePathOf(state, tour.layout);
  const isSafe = path?.split("/").every((part) => part === "…" || isSafeToPost("path", part));
  const shown = path && isSafe ? inlineCode(path).text : undefined;
  return inertProse(stateInWords(path && !shown ? { ...state, parts: [] } : state, shown));
}

function moduleName({ name, source }: TourModule): string {
  if (!source) return name;
  const isSafe = name.split(/[/@]/).every((part) => isSafeToPost("source", part));
  return isSafe ? name : isPlainText(source.name) ? source.name : LEFT_OUT;
}

function deploymentPart(tour: Tour, deployment: Deployment, hasHeading: boolean): Markdown {
  const { layout, order } = tour;
  const { steps, script } = planStepsOf(deployment, layout, layout.top, "post");
  const [regions, needs] = [regionsText(tour, [deployment]), order.before(deployment).map(({ id }) => id)];
  return parts(
    hasHeading && md`### ${inlineCode(deployment.id)}`,
    [
      md`- Deploys: ${deploysText(tour.overviewOf(deployment).counts)}`,
      hasHeading ? undefined : md`- Folder: ${inlineCode(layout.pathOf(deployment.folder))}`,
      regions.text ? md`- Region: ${regions}` : undefined,
      md`- State: ${stateText(tour, deployment)}`,
      needs.length > 0 ? md`- Needs: ${codeList(needs, 20)}` : undefined,
      ...tour.doubtsAbout(deployment).map((doubt) => md`- Note: ${inertProse(doubt)}`),
    ],
    ...(script.length > 0 ? ["To plan it, as the team does:", codeBlock("sh", script.join("\n"))] : []),
    script.length > 0 ? "Or by hand:" : "To plan it:",
    codeBlock("sh", steps.join("\n")),
  );
}

function environmentPart(tour: Tour, environment: TourEnvironment): Markdown {
  const { name, deployments } = environment;
  const [steps = [], diagram] = [stepsOf(tour, deployments), orderDiagram(tour, environment)];
  const inOrder = steps.map(
    (own, at) =>
      md`${at + 1}. ${codeList(
        own.map(({ id }) => id),
        20,
      )}`,
  );
  return parts(
    md`## ${inertProse(name)}`,
    ...(steps.length > 1 ? ["Its deployments are applied in this order:", inOrder] : []),
    diagram !== undefined && codeBlock("mermaid", diagram),
    ...deployments.map((one) => deploymentPart(tour, one, deployments.length > 1)),
  );
}

function modulesPart(tour: Tour): Markdown {
  const rows = tour.modules.map((module) => {
    const versions = versionsCalled(module).filter((one) => isSafeToPost("version", one));
    return [
      inlineCode(moduleName(module)),
      inertProse(
        module.code
          ? declaredInWords(module.code)
          : `From elsewhere${versions.length > 0 ? `, at ${listedAsCode(versions)}` : ""}.`,
      ),
      inertProse(usersInWords(module, tour, listedAsCode) ?? "Nothing here"),
    ];
  });
  return parts(md`## Modules`, table(["Module", "About", "Used by"], rows));
}

/** Keys in an address are values too. */
function postedAddress(difference: Difference): Markdown {
  const address = addressOfDifference(difference);
  const isSafe = address.split(/[.[\]"?]/).every((part) => part.split("_").every(isPlainText));
  const argument = /^\w+/.exec(difference.name)?.[0] ?? "";
  return inlineCode(isSafe ? address : `${keylessPrefix(difference.thing.address) || "var"}.${argument}…`);
}

function postedValue(side: SideValue | undefined, name: string, text: string): MarkdownValue {
  if (!side) return NOT_SET;
  const last = /([\w-]+)(?:"\]|\[\d+\])*$/.exec(name)?.[1] ?? "";
  return side.data !== undefined && isSafeToPost(last, side.data) ? inlineCode(text) : LEFT_OUT;
}

function comparisonPart(comparison: EnvironmentComparison): Markdown {
  const { names } = comparison;
  const rows = differencesInOrder(comparison).map((one) => [
    postedAddress(one),
    ...sideExcerpts(one.sides).map((text, side) => postedValue(one.sides[side], one.name, text)),
  ]);
  const only = unmatchedSides(comparison, [codeSpan(names[0]), codeSpan(names[1])]).flatMap(({ label, things, ids }) =>
    [things.length > 0 && deploysText(things), ids.length > 0 && codeList(ids, 20)].flatMap((part) =>
      part ? md`- ${inertProse(label)}: ${part}` : [],
    ),
  );
  return parts(
    md`## What differs between ${inertProse(listed(names))}`,
    ...unseenInWords(comparison, codeSpan).map((note) => inertProse(note)),
    rows.length > 0 && table(["Argument", ...names.map(inlineCode)], rows),
    only,
    nothingFound(comparison),
    namesLeftOut(comparison),
    uncomparedInWords(comparison),
  );
}

export function tourMarkdown(tour: Tour, comparison: EnvironmentComparison | undefined): Markdown {
  const { layout, environments, modules, unread, isNarrowed } = tour;
  const diagram = overviewDiagram(tour, moduleName);
  const overview = environments.map(({ name, deployments }) => [
    inlineCode(name),
    deploysText(tour.countsOf(deployments), CELL_ROOM),
    regionsText(tour, deployments),
    deployments.length,
  ]);
  return parts(
    md`# A tour of ${inertProse(basename(layout.top))}`,
    `${isNarrowed ? "This part of the repository" : "This repository"} has ${sizeInWords(tour)}. ${FROM_THE_CODE}`,
    overview.length > 0
      ? table(["Environment", "Deploys", "Region", "Deployments"], overview)
      : inertProse(NO_DEPLOYMENTS),
    codeBlock("mermaid", diagram.code),
    `A thick arrow leads to what is applied later, and a dotted one to a module that is used.${diagram.isCut ? " The diagram leaves out what did not fit." : ""}`,
    ...environments.map((one) => environmentPart(tour, one)),
    comparison && comparisonPart(comparison),
    modules.length > 0 && modulesPart(tour),
    unread.length > 0 &&
      parts(
        md`## Not read`,
        [...new Set(unread.map(({ path }) => layout.pathOf(path)))].map((path) => md`- ${inlineCode(path)}`),
      ),
    inertProse(
      "Written by `tf-wizard tour --format markdown`. Commands start at the top of the repository. A value is left out, or is … in a command, unless it is known to hold no secret.",
    ),
  );
}
