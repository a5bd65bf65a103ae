import { blockEdit } from "../../source/sdk/change.ts";
import {
  type Detection,
  evaluate,
  follow,
  type ModuleInstance,
  mostOf,
  numberOf,
  type Repair,
  type Rule,
  sourcesOf,
  type ValueSource,
} from "../../source/sdk/rules.ts";
import { argumentOf, type Declaration, type Expression, isIgnored } from "../../source/sdk/syntax.ts";
import { count } from "../../source/sdk/text.ts";
import { canBeChosenOtherwise } from "../shared/other-choice.ts";
import { headerOf, type LiveBlock, liveBlockOf, liveBlocks, truthAt, valueAt } from "../shared/settings.ts";
import { DATABASES } from "./databases.ts";
import { unguardedDatabases } from "./unguarded.ts";

const OUTCOME = "plans to replace the database, with no edit to the code";

function ignoring(declaration: Declaration, name: string, note: string): Repair {
  return {
    title: `Keep the database, with \`ignore_changes = [${name}]\``,
    patch: () => ({ edits: [blockEdit.ignoreChanges(declaration, name)], notes: [note] }),
  };
}

function isNewestSnapshot({ declaration, attribute = "", scope }: ValueSource): boolean {
  if (declaration?.kind !== "data" || !/^aws_db(_cluster)?_snapshot$/.test(declaration.type)) return false;
  const lookUp =
    /^(id|db_(cluster_)?snapshot_(identifier|arn))$/.test(attribute) && liveBlockOf(scope.instance, declaration);
  if (!lookUp || !truthAt(lookUp, "most_recent")) return false;
  const named = valueAt(lookUp, `${declaration.type.slice("aws_".length)}_identifier`);
  return named === undefined || mostOf(named) === 0;
}

function* newestSnapshots(instance: ModuleInstance): Iterable<Detection> {
  for (const { declaration, scope } of liveBlocks(instance, "resource", (type) => DATABASES.has(type))) {
    const { address, block, file } = declaration;
    const argument = argumentOf(block, "snapshot_identifier");
    if (!argument || isIgnored(block, [argument.name])) continue;
    const newest = sourcesOf(argument.value, scope).find(isNewestSnapshot);
    if (!newest?.declaration) continue;

    const restore = `To restore it again, run \`terraform apply -replace=ADDRESS\` with its address from \`terraform state list\`.`;
    yield {
      severity: "warning",
      place: file.place(argument),
      message: `\`${address}\` is restored from the newest snapshot. When a newer one appears, Terraform ${OUTCOME}. All that was written to it since would be lost.`,
      related: [
        { place: headerOf(newest.declaration), text: `\`${newest.declaration.address}\` finds the newest snapshot` },
        ...newest.links,
      ],
      remedy: () =>
        canBeChosenOtherwise(newest)
          ? `Give it the id of the snapshot that it came from, or add \`ignore_changes = [snapshot_identifier]\` to its \`lifecycle\` block. ${restore}`
          : ignoring(
              declaration,
              argument.name,
              `\`${address}\` now keeps its data, even if you edit the look-up. ${restore}`,
            ),
    };
  }
}

/** The length of a list, also of `slice(zones, 0, 2)` when the zones are looked up. */
function lengthOf(list: Expression, { scope }: LiveBlock): number | undefined {
  const value = evaluate(list, scope);
  if (value.kind === "list") return value.items.length;
  const { expression, scope: where } = follow(list, scope);
  if (expression.kind !== "call" || expression.name !== "slice") return undefined;
  const [, from, to] = expression.args.map((argument) => numberOf(evaluate(argument, where)));
  return from === undefined || to === undefined ? undefined : to - from;
}

const CLUSTERS = /^aws_(rds|docdb|neptune)_cluster$/;

function* tooFewZones(instance: ModuleInstance): Iterable<Detection> {
  for (const live of liveBlocks(instance, "resource", (type) => CLUSTERS.test(type))) {
    const { declaration } = live;
    const { address, block, file } = declaration;
    const argument = argumentOf(block, "availability_zones");
    const length = argument && !isIgnored(block, [argument.name]) && lengthOf(argument.value, live);
    if (!argument || !length || length > 2) continue;
    yield {
      severity: "warning",
      place: file.place(argument),
      message: `\`${address}\` lists ${count(length, "zone")}, and AWS adds more until there are three. Terraform then sees a difference and ${OUTCOME}.`,
      remedy: () =>
        ignoring(
          declaration,
          argument.name,
          `\`${address}\` now keeps the zones that it has, even if you edit the list.`,
        ),
    };
  }
}

export const rules: readonly Rule[] = [
  {
    id: "unguarded-database",
    summary: "Nothing stops Terraform from deleting a database, or keeps a copy of its data.",
    check: unguardedDatabases,
  },
  {
    id: "newest-snapshot",
    summary: "A database is restored from the newest snapshot, and is replaced when a newer one appears.",
    check: newestSnapshots,
  },
  {
    id: "too-few-zones",
    summary: "A database cluster lists fewer than the three zones that AWS gives it, so the next plan replaces it.",
    check: tooFewZones,
  },
];
