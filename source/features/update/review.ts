// What `update` adds to the one review: more values to predict with, and the doubts that only it knows of.

import { basename, join } from "node:path";
import { type Problem, warning } from "../../base/problem.ts";
import { listedAsCode } from "../../base/text/words.ts";
import type { Change } from "../../base/write/change-set.ts";
import type { DeploymentPair } from "../../change/predict/matching.ts";
import type { Prediction } from "../../change/predict/model.ts";
import { withoutApplies } from "../../repository/deployments/applies.ts";
import type { Deployment } from "../../repository/deployments/deployment.ts";
import { trialsOf } from "../../repository/deployments/trials.ts";
import { valueFilesFor } from "../../repository/deployments/value-files.ts";
import { doubtAboutCallers, doubtAboutModule } from "../../repository/evaluation/evidence.ts";
import { placesOfModule } from "../../repository/evaluation/existing.ts";
import { isTerragruntUnit } from "../../repository/local-states.ts";
import { backendOf, blocksOfKind } from "../../repository/module.ts";
import type { Repository } from "../../repository/repository.ts";
import { argumentTableOf } from "../../repository/schemas/arguments.ts";
import { dependenciesOf } from "../../repository/tracing/dependencies.ts";
import { type Review, reviewEdits, variablesAddedBy } from "../review/review.ts";
import { fromEnvironment, type UsedFolder } from "./folder-uses.ts";
import { stacksOf, terraformFoldersOf } from "./generated-code.ts";
import type { UpdatePlan } from "./plan.ts";
import { renamedBy } from "./state-effects.ts";
import { lostValues } from "./variables.ts";

function withValues({ old, now }: DeploymentPair, name: string, values: Partial<Deployment>): DeploymentPair[] {
  const like = (one: Deployment): Deployment => ({ ...one, ...values, id: `${one.id} ${name}` });
  return old && now ? [{ old: like(old), now: like(now) }] : [];
}

/** A person may plan with no value file, or with one that no deployment is known to use. */
function withOtherValueFiles(pairs: readonly DeploymentPair[], before: Repository): DeploymentPair[] {
  const byRoot = new Map(
    pairs.flatMap((pair) => (pair.old?.module && !pair.old.unit ? [[pair.old.module, pair]] : [])),
  );
  const others = [...byRoot].flatMap(([root, pair]) =>
    trialsOf(root, valueFilesFor(root, before), before).flatMap(({ varFiles, missingFiles, flags, env }) => {
      const [file] = varFiles.slice(-1).map((path) => before.sources.nameOf(path));
      const isKnown = pairs.some(({ old }) => old?.module === root && old.varFiles.join() === varFiles.join());
      const environment = file ? basename(file).replace(/\..*/, "") : "default";
      const values = { varFiles, missingFiles, flags, env, environment, workspace: undefined, script: undefined };
      return isKnown ? [] : withValues(pair, `with ${file ?? "no -var-file"}`, values);
    }),
  );
  return [...pairs, ...others];
}

/** And in this terminal, with its `TF_VAR_` variables. */
function withThisEnvironment(pair: DeploymentPair): DeploymentPair[] {
  const variables = [pair.old, pair.now].flatMap((one) => (one?.module ? blocksOfKind(one.module, "variable") : []));
  const passed = variables.flatMap(({ name }) => {
    const value = fromEnvironment(name);
    return value ? [[`TF_VAR_${name}`, value] as const] : [];
  });
  const env = new Map([...passed, ...(pair.old?.env ?? [])]);
  return [pair, ...(passed.length > 0 ? withValues(pair, "with your TF_VAR_ variables", { env }) : [])];
}

/** Whether what exists decides if the update keeps it. The move of a whole block holds whatever its keys are. */
function needsState({ used, transition, effects }: UpdatePlan, leaving: readonly string[]): boolean {
  const isMoved = (address: string): boolean => effects.blockMoves.some(({ from }) => from === address);
  const deciding = used.uses.flatMap(({ root, instances }) => {
    const { module } = root;
    const hasUnseenValues =
      /^(cloud|remote)$/.test(backendOf(module) ?? "") || isTerragruntUnit(module.folder, used.project.repository);
    return instances.flatMap((instance) =>
      instance.module.repeatable
        .filter(({ address }) => !effects.released.includes(address) && (hasUnseenValues || !isMoved(address)))
        .flatMap(({ block, file }) =>
          block.arguments
            .filter(({ name }) => name === "for_each" || name === "count")
            .flatMap(({ value }) => dependenciesOf(value, instance.scope(file)).names),
        ),
    );
  });
  return (
    transition.relocate !== undefined ||
    deciding.some(({ instance, address }) => instance.module.folder === used.path && leaving.includes(address))
  );
}

/** Why instances may exist that are not in sight, and so got no move. */
function unseenInstances({ path, project }: UsedFolder): Pick<Review, "missing"> & { readonly doubts: string[] } {
  const [module] = project.repository.modulesAt(path);
  if (!module) return { doubts: [] };
  const missing = project.states.missingFor(placesOfModule(module, project).map(({ root }) => root));
  const doubts = [
    doubtAboutModule(module, project),
    ...project.uses(module).map((use) => doubtAboutCallers(use, project, true)),
    missing && "Only the state shows which instances exist, so this change may destroy one that is not listed here.",
  ];
  return { missing, doubts: [...new Set(doubts)].filter((text) => text !== undefined) };
}

/** What a state holds and the values in sight never made. */
function straysIn({ changes }: Prediction): string[] {
  return changes.flatMap(({ action, isEarlier, address }) => (isEarlier && action === "delete" ? address : []));
}

function doubtsAbout(prediction: Prediction, { effects, used }: UpdatePlan, leaving: readonly string[]): string[] {
  const { previous, changes, isRemoved } = prediction;
  const known = previous?.module && used.project.states.of(previous.module);
  const mayExist = previous && (!known || known.missing || known.states.some(({ instances }) => instances.length > 0));
  if (!mayExist) return [];
  const strays = leaving.length > 0 ? straysIn(prediction) : [];
  const unchecked = changes.flatMap(({ address, type, isUnchecked, isEarlier }) =>
    isUnchecked && !isEarlier && !argumentTableOf("resource", type) ? address : [],
  );
  return [
    ...effects.destroys.map((text) =>
      withoutApplies(`This is destroyed or replaced too: ${text.replace(/\.?$/, ".")}`, used.path),
    ),
    unchecked.length > 0 && `The change may replace ${listedAsCode(unchecked)}.`,
    strays.length > 0 &&
      `The values that made ${listedAsCode(strays)} were not found, and the new code has other variables.`,
    isRemoved && "Destroy what it holds before you write this change.",
  ].filter((text) => text !== false);
}

/** `leaving` has the variables that go or get another name. */
export async function reviewUpdate(
  plan: UpdatePlan,
  changes: readonly Change[],
  leaving: readonly string[],
): Promise<Review> {
  const { used, update, run } = plan;
  const { repository: before, states } = used.project;
  const [old, now] = [update.record.files, run.output?.files ?? {}];
  const staying = terraformFoldersOf(old).filter((folder) => terraformFoldersOf(now).includes(folder));
  const review = await reviewEdits(
    {
      changes,
      before,
      states,
      folders: [...new Set([...stacksOf(old), ...stacksOf(now), ...staying])].map((one) => join(used.path, one)),
      toFillIn: variablesAddedBy(changes),
      widen: (pairs) => withOtherValueFiles(pairs, before).flatMap(withThisEnvironment),
    },
    "Your edits and the new answers do not fit together there. Undo your edit, update, and make it again.",
  );
  const unseen = needsState(plan, leaving) ? unseenInstances(used) : undefined;
  const renamed = lostValues(used, leaving, renamedBy(update.record, run)).filter(({ isRenamed }) => isRenamed);
  const general = [...(unseen?.doubts ?? []), ...renamed.map(({ text }) => text)];
  const predictions = review.impact.predictions.map((prediction, at) => {
    const more = [...doubtsAbout(prediction, plan, leaving), ...(at === 0 ? general : [])];
    return { ...prediction, doubts: [...prediction.doubts, ...more.map((text) => ({ text, mayDestroy: true }))] };
  });
  // A value for a variable that goes stops no plan. It gets a warning, and the prediction shows what its loss does.
  const problems = review.impact.problems.filter(
    ({ kind, key }) => kind !== "unknown-key" || !leaving.includes(`var.${key.split(/[ .]/).at(-1)}`),
  );
  return { ...review, impact: { ...review.impact, predictions, problems }, missing: unseen?.missing ?? review.missing };
}

/** What is to be said about the states that were read. */
export function otherValuesWarnings({ impact }: Review, { project }: UsedFolder): Problem[] {
  const strays = [...new Set(impact.predictions.flatMap(straysIn))];
  const texts = [
    project.states.problem && `${project.states.problem} It was not used.`,
    strays.length > 0 &&
      `The state was not made from the values in this folder. Either a change is not applied yet, or the values come from elsewhere and your new answers may have no effect. An apply with only this folder's values destroys ${listedAsCode(strays)}.`,
  ];
  return texts.flatMap((text) => (text ? warning(text) : []));
}
