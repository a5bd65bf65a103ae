// The tour for when there is no terminal. It fits 80 by 24, unless it lists the deployments of one environment.

import { type Block, paragraph, spaced, statusLine, verbatim } from "../../base/text/blocks.ts";
import { ownCommand } from "../../base/text/own-command.ts";
import { type Line, pad, rowsOnScreen, styled, textWidth, truncate, withoutMiddle } from "../../base/text/style.ts";
import { count, listed, number, shellWord } from "../../base/text/words.ts";
import { lackInWords } from "../../repository/deployments/commands.ts";
import type { Deployment } from "../../repository/deployments/deployment.ts";
import { planStepsOf } from "../review/plan-commands.ts";
import { importanceOf, tallyInWords } from "./amounts.ts";
import { stepsOf } from "./order-tree.ts";
import type { Tour, TourEnvironment } from "./tour.ts";
import {
  moduleLabels,
  NO_DEPLOYMENTS,
  regionsInWords,
  shortIds,
  stateInWords,
  statePathOf,
  titleOfTour,
} from "./wording.ts";

const [ROWS, COLUMNS] = [23, 80];

function namesInWords(label: string, names: readonly string[]): Line {
  const sentence = (most: number): string =>
    names.length > most ? `${names.slice(0, most).join(", ")} and ${number(names.length - most)} more` : listed(names);
  let most = Math.min(names.length, 8);
  while (most > 1 && label.length + sentence(most).length > COLUMNS) most--;
  return truncate([styled(label, "muted"), styled(sentence(most))], COLUMNS);
}

function planLine({ layout }: Tour, deployment: Deployment, label: string): Line {
  const { steps, script, needs } = planStepsOf(deployment, layout, layout.repository.sources.cwd, "screen");
  return [
    styled(label, "muted"),
    styled((script.length > 0 ? script : steps).join(" && "), "accent"),
    styled(needs.length > 0 ? `  # lacks ${lackInWords(deployment)}` : "", "warn"),
  ];
}

/** A command and a state's path are never cut. */
function fullLines(tour: Tour, { name, deployments }: TourEnvironment): Line[] {
  const { layout } = tour;
  const [only] = deployments.length === 1 ? deployments : [];
  const regions = tour.regionsIn(deployments);
  const aboutWith = (most: number): string =>
    [
      only ? only.id !== name && only.id : count(deployments.length, "deployment"),
      regionsInWords(regions, String, most),
    ]
      .filter((part) => part && part !== "not known")
      .join(" · ");
  const about = [4, 3, 2].map(aboutWith).find((text) => textWidth(`${name}  ${text}`) <= COLUMNS) ?? aboutWith(1);
  const head = [
    truncate([styled(name, "strong"), styled(`  ${about}`.trimEnd(), "muted")], COLUMNS),
    [styled(`  ${tallyInWords(only ? tour.overviewOf(only).counts : tour.countsOf(deployments), COLUMNS - 2)}`)],
  ];
  if (!only) {
    const ids = shortIds(deployments);
    const steps = stepsOf(tour, deployments) ?? [];
    const names = (steps.length > 1 ? steps.flat() : deployments).map((one) => ids.get(one) ?? one.id);
    return [...head, namesInWords(steps.length > 1 ? "  In order: " : "  Deployments: ", names)];
  }
  const { state } = tour.whereaboutsOf(only);
  return [
    ...head,
    [styled("  State: ", "muted"), styled(stateInWords(state, statePathOf(state, layout)))],
    planLine(tour, only, "  Plan:  "),
  ];
}

function briefLines(tour: Tour, parts: readonly TourEnvironment[]): Line[] {
  const column = Math.min(30, Math.max(...parts.map(({ name }) => textWidth(name)))) + 2;
  return parts.map(({ name, deployments }) => {
    const words = tallyInWords(tour.countsOf(deployments), COLUMNS - column);
    return truncate(
      [...pad([styled(withoutMiddle(name, column - 2), "strong")], column - 2), styled(`  ${words}`)],
      COLUMNS,
    );
  });
}

/** With as much about each as fits `room` rows. Undefined where that is only one line. */
function richLines(tour: Tour, parts: readonly TourEnvironment[], room: number): Line[] | undefined {
  const full = parts.length * 2 <= room ? parts.map((part) => fullLines(tour, part)) : [];
  const brief = full.length > 0 ? briefLines(tour, parts) : [];
  // The last line of each says how to plan it, or which deployments it has.
  const richestFirst = [
    full.flatMap((lines, at) => (at > 0 ? [[], ...lines] : lines)),
    full.flat(),
    full.flatMap((lines) => [...lines.slice(0, 2), ...lines.slice(-1)]),
    full.flatMap((lines, at) => [brief[at] ?? [], ...lines.slice(-1)]),
  ];
  return richestFirst.find((lines) => lines.length > 0 && (parts.length === 1 || rowsOnScreen(lines, COLUMNS) <= room));
}

function firstLines(tour: Tour, parts: readonly TourEnvironment[], room: number): Line[] {
  if (parts.length <= room) return briefLines(tour, parts);
  return [
    ...briefLines(tour, parts.slice(0, room - 1)),
    [styled(`and ${number(parts.length - room + 1)} more`, "muted")],
  ];
}

/** One that the team's own script plans, and then the one with what matters most. */
function exampleAmong(tour: Tour): Deployment | undefined {
  const rankOf = (one: Deployment): number => Math.min(99, ...tour.overviewOf(one).counts.map(importanceOf));
  return tour.deployments.toSorted(
    (left, right) => Number(!left.script) - Number(!right.script) || rankOf(left) - rankOf(right),
  )[0];
}

/** All the deployments of one environment, however many rows that takes, and how to plan one. */
function wholeEnvironment(tour: Tour, parts: readonly TourEnvironment[], example: Deployment): Line[] {
  const name = parts.find(({ deployments }) => deployments[0] === example)?.name;
  const regions = regionsInWords(tour.regionsIn(tour.deployments));
  return [
    ...briefLines(tour, parts),
    [],
    ...(regions ? [[styled("Region: ", "muted"), styled(regions)]] : []),
    [styled(`Each is planned by itself. To plan ${name}:`, "muted")],
    planLine(tour, example, "  "),
  ];
}

export function summaryBlocks(tour: Tour): Block[] {
  const { environments, deployments, modules } = tour;
  // The deployments of a single environment have the room to themselves.
  const isOne = environments.length === 1 && deployments.length > 1;
  const ids = shortIds(deployments);
  const parts = isOne ? deployments.map((one) => ({ name: ids.get(one) ?? one.id, deployments: [one] })) : environments;
  const local = moduleLabels(
    modules.filter(({ code }) => code).sort((left, right) => right.usedBy.length - left.usedBy.length),
  );
  const remote = modules.flatMap(({ source }) => source?.name ?? []);
  const names = [
    ...new Set([...local, ...remote.map((name) => (local.includes(name) ? `${name} from elsewhere` : name))]),
  ];
  for (const one of deployments) tour.overviewOf(one);
  const guessed = deployments.filter(({ guesses }) => guesses.length > 0).length;
  const [only] = deployments.length === 1 ? deployments : [];
  const { unread, isNarrowed, layout } = tour;
  const skipped = isNarrowed ? 0 : layout.skippedUnits.length;
  const notes = [
    ...(deployments.length === 0 ? [NO_DEPLOYMENTS] : []),
    ...(only ? tour.doubtsAbout(only).slice(0, 5) : []),
    ...(!only && guessed > 0 ? [`For ${count(guessed, "deployment")}, how to plan was partly guessed.`] : []),
    ...(skipped > 0 ? [`Terragrunt skips ${count(skipped, "more unit")}.`] : []),
    ...(unread.length > 0
      ? [`${count(unread.length, "file or folder", "files or folders")} could not be read, such as ${unread[0]?.file}.`]
      : []),
  ].map((note) => statusLine("note", note));
  const example = isOne ? exampleAmong(tour) : undefined;
  const hint =
    deployments.length > 1
      ? `More about one: \`${ownCommand(`tour --env ${shellWord(example?.id ?? environments[0]?.name ?? "")}`)}\`.`
      : `In a terminal, \`${ownCommand("tour")}\` lets you browse all of it.`;
  const below = spaced(names.length > 0 ? verbatim([namesInWords("Modules: ", names)]) : [], [
    ...notes,
    paragraph(hint, "muted"),
  ]);
  const room = ROWS - 3 - below.flatMap((block) => block(COLUMNS)).length;
  const lines =
    richLines(tour, parts, room) ?? (example ? wholeEnvironment(tour, parts, example) : firstLines(tour, parts, room));
  return spaced(verbatim([[styled(titleOfTour(tour), "strong")]]), parts.length > 0 ? verbatim(lines) : [], below);
}
