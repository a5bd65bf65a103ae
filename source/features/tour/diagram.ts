// Mermaid diagrams. They stay small enough to read, and far below the 500 arrows at which Mermaid gives up.

import type { Deployment } from "../../repository/deployments/deployment.ts";
import type { TourModule } from "./modules.ts";
import { isLinked } from "./order-tree.ts";
import type { Tour, TourEnvironment } from "./tour.ts";
import { shortIds } from "./wording.ts";

const MOST_BOXES = 24;
const MOST_MODULES = 16;
const MOST_IN_ORDER = 60;
const MOST_ARROWS = 200;

export interface Diagram {
  readonly code: string;
  /** It leaves out some environments or modules. */
  readonly isCut: boolean;
}

/** Mermaid reads much punctuation, and HTML, even within quotes. */
function label(text: string): string {
  return `"${text.replace(/[^\p{L}\p{N} _./-]/gu, (letter) => `#${letter.codePointAt(0)};`)}"`;
}

/** An arrow that two others already give is left out. */
function orderArrows(
  { order }: Tour,
  boxOf: (deployment: Deployment) => string | undefined,
  among: readonly Deployment[],
): string[] {
  const arrows = among.flatMap((one) => {
    const before = order.before(one).filter(boxOf);
    const implied = new Set(order.stepOf(one) ? before.flatMap((first) => order.before(first)) : []);
    return before.flatMap((first) =>
      implied.has(first) || boxOf(first) === boxOf(one) ? [] : `  ${boxOf(first)} ==> ${boxOf(one)}`,
    );
  });
  return [...new Set(arrows)];
}

/** The deployments, or in a large repository only the environments, with the modules that they use most. */
export function overviewDiagram(tour: Tour, nameOf: (module: TourModule) => string): Diagram {
  const environments = tour.environments.slice(0, MOST_BOXES);
  const hasDeployments = tour.deployments.length <= MOST_BOXES;
  const boxes = new Map<Deployment, string>();
  const environmentLines = environments.flatMap(({ name, deployments }, at) => {
    const isOpened = hasDeployments && deployments.length > 1;
    for (const [index, one] of deployments.entries()) boxes.set(one, isOpened ? `e${at}d${index}` : `e${at}`);
    if (!isOpened) return `  e${at}[${label(name)}]`;
    const inner = [...shortIds(deployments)].map(([one, id]) => `    ${boxes.get(one)}[${label(id)}]`);
    return [`  subgraph e${at}[${label(name)}]`, ...inner, "  end"];
  });
  const modules = tour.modules
    .toSorted((left, right) => right.usedBy.length - left.usedBy.length)
    .slice(0, MOST_MODULES);
  const byFolder = new Map(modules.map(({ code }, at) => [code?.folder, `m${at}`]));
  const uses = modules.flatMap(({ uses: own }, at) =>
    own
      .flatMap(({ from, deployments }) => {
        const direct = deployments.filter(({ folder }) => folder === from);
        return direct.length > 0 ? direct.map((one) => boxes.get(one)) : byFolder.get(from);
      })
      .flatMap((box) => (box ? `  ${box} -.-> m${at}` : [])),
  );
  const arrows = [...orderArrows(tour, (one) => boxes.get(one), [...boxes.keys()]), ...new Set(uses)];
  const moduleLines = modules.map((one, at) => `  m${at}([${label(nameOf(one))}])`);
  return {
    code: ["flowchart LR", ...environmentLines, ...moduleLines, ...arrows.slice(0, MOST_ARROWS)].join("\n"),
    isCut:
      environments.length < tour.environments.length ||
      modules.length < tour.modules.length ||
      arrows.length > MOST_ARROWS,
  };
}

/** The order within one environment. Undefined where the overview has it, there is none, or it is too large. */
export function orderDiagram(tour: Tour, { deployments }: TourEnvironment): string | undefined {
  const linked = deployments.filter((one) => isLinked(tour, one));
  if (tour.deployments.length <= MOST_BOXES || linked.length > MOST_IN_ORDER) return undefined;
  const boxes = new Map(linked.map((one, at) => [one, `d${at}`]));
  const arrows = orderArrows(tour, (one) => boxes.get(one), linked);
  const ids = shortIds(deployments);
  const lines = linked.map((one) => `  ${boxes.get(one)}[${label(ids.get(one) ?? one.id)}]`);
  return arrows.length > 0 && arrows.length <= MOST_ARROWS
    ? ["flowchart LR", ...lines, ...arrows].join("\n")
    : undefined;
}
