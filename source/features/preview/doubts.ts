// What reaches a deployment from outside its own code: another one's outputs, and submodules and links.

import { dirname, join } from "node:path";
import { isWithinFolder, realPath } from "../../base/files/paths.ts";
import { codeSpan, listedAsCode } from "../../base/text/words.ts";
import type { Prediction, PredictionDoubt } from "../../change/predict/model.ts";
import type { Deployment } from "../../repository/deployments/deployment.ts";
import type { Layout } from "../../repository/deployments/layout.ts";
import { Order } from "../../repository/facts/order.ts";
import { callsOf, localFolderOf, moduleTree } from "../../repository/module.ts";

interface OutsideDoubt extends PredictionDoubt {
  readonly deployment: Deployment;
}

/** Where the code takes all outputs as one value, or picks one by an expression, any may be read. */
function namesRead(text: string, through: string, outputs: readonly string[]): readonly string[] {
  const uses = text.split(through).slice(1);
  const picked = uses.flatMap((rest) => {
    if (/^[\w-]/.test(rest)) return [];
    const name = /^(?:\[[^\]\n]*\])?\.(?:outputs|values|nonsensitive_values)(?:\.([\w-]+)|\["([\w-]+)"\])/.exec(rest);
    return name ? [name[1] ?? name[2] ?? ""] : outputs;
  });
  return outputs.filter((name) => picked.includes(name));
}

function doubtsOfReaders(predictions: readonly Prediction[], layout: Layout): OutsideDoubt[] {
  const changed = new Map(
    predictions.flatMap(({ deployment, outputs }) => (outputs.length > 0 ? [[deployment.id, outputs]] : [])),
  );
  if (changed.size === 0) return [];
  const order = new Order(layout);
  return layout.deployments.flatMap((deployment) =>
    order.needsOf(deployment).flatMap(({ on, through, place }) => {
      const outputs = on && changed.get(on.id);
      if (!outputs || through === "dependencies") return [];
      const folder = dirname(place.file.onDisk(place).file.path);
      const files =
        deployment.unit && through.startsWith("dependency.")
          ? deployment.unit.files
          : layout.repository.modulesAt(folder).flatMap((module) => module.files.map(({ source }) => source));
      const read = namesRead(files.map(({ text }) => text).join("\n"), through, outputs);
      const text = `It reads the ${read.length > 1 ? "outputs" : "output"} ${listedAsCode(read)} of ${codeSpan(on.id)}, which the edit changes. Its own plan shows what that does, once ${codeSpan(on.id)} is applied.`;
      return read.length > 0 ? { deployment, text, mayDestroy: false } : [];
    }),
  );
}

/** The call of a module counts even where its folder is empty, as a submodule's is before it is fetched. */
function pathsUsedBy({ folder, module, unit, varFiles }: Deployment): string[] {
  const called = (module ? moduleTree(module) : []).flatMap((one) => [
    one.folder,
    ...callsOf(one).flatMap(({ block }) => localFolderOf(one.folder, block) ?? []),
  ]);
  return [
    folder,
    ...varFiles,
    ...called,
    ...(unit?.possibleFolders ?? []),
    ...(unit?.files ?? []).map(({ path }) => path),
  ];
}

function doubtsOfUnfollowed(paths: readonly string[], layout: Layout): OutsideDoubt[] {
  return paths.flatMap((path) => {
    const target = realPath(join(layout.top, path));
    const text = `${codeSpan(path)} is a submodule or a link that leads to other code now. What changed behind it was not compared.`;
    return layout.deployments.flatMap((deployment) =>
      pathsUsedBy(deployment).some((one) => isWithinFolder(target, realPath(one)))
        ? { deployment, text, mayDestroy: true }
        : [],
    );
  });
}

export function withOutsideDoubts(
  predictions: readonly Prediction[],
  unfollowed: readonly string[],
  layout: Layout,
): Prediction[] {
  const all = [...predictions];
  for (const { deployment, ...doubt } of [
    ...doubtsOfUnfollowed(unfollowed, layout),
    ...doubtsOfReaders(predictions, layout),
  ]) {
    const at = all.findIndex((one) => one.deployment.id === deployment.id && !one.isRemoved);
    const own = all[at] ?? { deployment, previous: deployment, isRemoved: false, changes: [], doubts: [], outputs: [] };
    if (!own.doubts.some(({ text }) => text === doubt.text))
      all[at < 0 ? all.length : at] = { ...own, doubts: [...own.doubts, doubt] };
  }
  return all;
}
