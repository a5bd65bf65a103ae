import { commandsOf } from "../../source/repository/deployments/commands.ts";
import { layoutOf } from "../../source/repository/deployments/layout.ts";
import { Repository } from "../../source/repository/repository.ts";
import { Sources } from "../../source/repository/sources.ts";
import { tempFolder } from "./folders.ts";
import { withLinks } from "./seeded-layouts.ts";

/** `overlay` is text that stands in for files, by absolute path. */
export function layoutAt(folder, overlay) {
  return layoutOf(new Repository(new Sources(folder, overlay)), folder);
}

export function layoutWith(files, links = {}) {
  return layoutAt(withLinks(tempFolder({ ".git/HEAD": "ref: refs/heads/main\n", ...files }), { links }));
}

/** A deployment as plain data, with paths from the top. */
export function described(deployment, layout) {
  const { id, environment, workspace, backendSettings, guesses, notes, engine } = deployment;
  const paths = (all) => all.map((path) => layout.pathOf(path));
  const texts = (all) => Object.fromEntries([...all].map(([name, { text }]) => [name, text ?? null]));
  return {
    ...{ id, environment, workspace, backendSettings, guesses, notes, engine, ...commandsOf(deployment, layout) },
    root: layout.pathOf(deployment.folder),
    varFiles: paths(deployment.varFiles),
    backendFiles: paths(deployment.backendFiles),
    env: texts(deployment.env),
    flags: texts(deployment.flags),
    script: deployment.script?.command,
  };
}

export function deploymentsOf(layout) {
  return layout.deployments.map((one) => described(one, layout)).sort((left, right) => (left.id < right.id ? -1 : 1));
}
