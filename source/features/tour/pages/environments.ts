// The first list of a tour: the environments, each with its deployments.

import { remembering } from "../../../base/remembering.ts";
import { type Block, hanging, heading, paragraph, spaced, statusLine, verbatim } from "../../../base/text/blocks.ts";
import { styled } from "../../../base/text/style.ts";
import { count, listed, number } from "../../../base/text/words.ts";
import type { Deployment } from "../../../repository/deployments/deployment.ts";
import type { Place } from "../../../repository/source-file.ts";
import { planStepsOf } from "../../review/plan-commands.ts";
import { amountInWords, tallyInWords } from "../amounts.ts";
import { stepsOf } from "../order-tree.ts";
import type { Tour, TourEnvironment } from "../tour.ts";
import { regionsInWords, shortIds, stateInWords, statePathOf, storeOf } from "../wording.ts";
import { capitalised, commandBlock, factBlocks, listBlocks, titleBlock } from "./blocks.ts";
import { compareAction } from "./compare.ts";
import { contentsAction } from "./contents.ts";
import { SURVEYING, type TourAction, type TourRow, type TourSession } from "./session.ts";

const SENTENCE_ROOM = 150;
const PRINTS = "(p prints it)";

function deploysBlock(tour: Tour, deployments: readonly Deployment[]): Block {
  const [only, second] = deployments;
  const counts = only && !second ? tour.overviewOf(only).counts : tour.countsOf(deployments);
  return hanging([], [styled(`${capitalised(tallyInWords(counts, SENTENCE_ROOM))}.`, "string")]);
}

/** Left out where the sentence above already names them all. */
function everythingBlocks(tour: Tour, deployments: readonly Deployment[]): Block[] {
  const counts = tour.countsOf(deployments);
  const main = counts.filter(({ isMain }) => isMain).map(({ amount, noun }) => amountInWords(amount, noun));
  return tallyInWords(counts) === tallyInWords(counts, SENTENCE_ROOM) ? [] : listBlocks("Its main resources", main);
}

function deploymentBlocks(tour: Tour, deployment: Deployment, title: string): Block[] {
  const { layout, order } = tour;
  const { regions, state } = tour.whereaboutsOf(deployment);
  const { workspace, varFiles, unit } = deployment;
  const { steps, script } = planStepsOf(deployment, layout, layout.repository.sources.cwd, "screen");
  const near = shortIds(tour.environments.find(({ name }) => name === deployment.environment)?.deployments ?? []);
  const needed = order.before(deployment).map((one) => near.get(one) ?? one.id);
  const files = [...(unit?.varFiles ?? []), ...varFiles].map((path) => layout.pathOf(path));
  const isByCi = layout.settings.commands.apply === false;
  return spaced(
    [titleBlock(title), deploysBlock(tour, [deployment])],
    factBlocks([
      ["Region", regionsInWords(regions)],
      ["State", stateInWords(state, statePathOf(state, layout))],
      ["Workspace", state.type === "remote" && state.path ? undefined : workspace],
      ["Values", listed(files)],
      ["Needs", listed(needed, "and", 3)],
    ]),
    script.length > 0 ? [titleBlock("To plan it, as your team does", PRINTS), ...script.map(commandBlock)] : [],
    [script.length > 0 ? heading("Or by hand") : titleBlock("To plan it", PRINTS), ...steps.map(commandBlock)],
    isByCi ? paragraph("Your team's CI applies it after a merge.", "muted") : [],
    tour.doubtsAbout(deployment).map((doubt) => statusLine("note", doubt)),
    everythingBlocks(tour, [deployment]),
  );
}

function environmentBlocks(session: TourSession, { name, deployments }: TourEnvironment): Block[] {
  const { tour } = session;
  const title = titleBlock(name, count(deployments.length, "deployment"));
  const done = deployments.length - session.waitingAmong(deployments);
  if (done < deployments.length)
    return [title, paragraph(`${SURVEYING}: ${number(done)} of ${number(deployments.length)} are done.`, "muted")];
  const stores = new Set(deployments.flatMap((one) => storeOf(tour.whereaboutsOf(one).state) ?? []));
  const ids = shortIds(deployments);
  // A step may rest on a deployment of any environment.
  const steps = (tour.deployments.every((one) => tour.isSurveyed(one)) && stepsOf(tour, deployments)) || [];
  const inOrder = steps.map((own, at) => {
    const names = own.map((one) => ids.get(one) ?? one.id);
    return `${at + 1}. ${listed(names, "and", 6)}`;
  });
  return spaced(
    [title, deploysBlock(tour, deployments)],
    factBlocks([
      ["Region", regionsInWords(tour.regionsIn(deployments))],
      ["State", stores.size > 0 ? `in ${listed([...stores])}` : undefined],
    ]),
    paragraph("Each deployment is planned by itself. Move down to one to see its commands.", "muted"),
    steps.length > 1 ? listBlocks("They are applied in this order", inOrder, 12) : [],
    everythingBlocks(tour, deployments),
  );
}

/** Where a reader starts: its unit's file, its main.tf or its first file. */
function startOf({ unit, module }: Deployment): Place | undefined {
  if (unit || !module) return unit?.file.place({ start: 0, end: 0 });
  const main = module.files.find(({ name }) => name === "main.tf");
  return (main ?? module.files[0])?.source.place({ start: 0, end: 0 });
}

export function deploymentActions(
  session: TourSession,
  deployment: Deployment,
  title: string,
  start: Place | undefined = startOf(deployment),
): TourAction[] {
  const { layout } = session.tour;
  const { steps, script, needs } = planStepsOf(deployment, layout, layout.repository.sources.cwd, "screen");
  const commands = (script.length > 0 ? script : steps).map((step) => [styled(`  ${step}`, "accent")]);
  return [
    contentsAction(session, title, [deployment]),
    ...compareAction(session, { name: title, deployments: [deployment] }),
    ...(start ? [session.editAction(start)] : []),
    session.leaveAction("print and quit", [
      titleBlock(`To plan ${title}`),
      verbatim(commands),
      ...needs.map((need) => statusLine("note", need)),
    ]),
  ];
}

export function environmentRows(session: TourSession): TourRow[] {
  const { tour } = session;
  const foundWords = remembering(tour.deployments.length, (one: Deployment) => {
    const nouns = tour.overviewOf(one).counts.map(({ noun }) => noun);
    return [one.id, ...tour.whereaboutsOf(one).regions.names, ...nouns].join(" ");
  });
  const rowOf = (one: Deployment, label: string, title: string, lead?: string): TourRow => ({
    label,
    lead,
    fullLabel: title,
    get keywords() {
      return `${one.environment} ${tour.isSurveyed(one) ? foundWords(one) : one.id}`;
    },
    detail: () => deploymentBlocks(tour, one, title),
    actions: () => deploymentActions(session, one, title),
  });
  return tour.environments.flatMap((environment) => {
    const { name, deployments } = environment;
    if (deployments.length === 1) return deployments.map((one) => rowOf(one, name, name));
    const ids = shortIds(deployments);
    const whole: TourRow = {
      label: name,
      detail: () => environmentBlocks(session, environment),
      actions: () => [contentsAction(session, name, deployments), ...compareAction(session, environment)],
    };
    const parts = deployments.map((one, at) =>
      rowOf(one, ids.get(one) ?? one.id, `${name} › ${ids.get(one)}`, at === deployments.length - 1 ? "└ " : "├ "),
    );
    return [whole, ...parts];
  });
}
