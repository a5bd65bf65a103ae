import { rootInstanceOf } from "../../source/repository/deployments/root-instance.ts";
import { ModuleInstance } from "../../source/repository/evaluation/instance.ts";
import { mistakesIn } from "../../source/repository/mistakes/index.ts";
import { layoutAt } from "./deployments.ts";
import { tempFolder } from "./folders.ts";

/**
 * The files of a case. `--- path` starts a file after main.tf, and `«wrong¦right»` is where its two versions differ.
 * ` ; ` ends a line, and `R name` is short for the head of a terraform_data.
 */
export function filesOf(text, version) {
  const chosen = text
    .replace(/«([^¦]*)¦([^»]*)»/g, version === "wrong" ? "$1" : "$2")
    .replace(/ ;(?= )/g, "\n")
    .replace(/^ *R (\w+)/gm, 'resource "terraform_data" "$1"');
  const parts = `--- main.tf\n${chosen}\n`.split(/^ *--- (\S+)\n/m).slice(1);
  const files = parts.flatMap((path, at) => (at % 2 === 0 && parts[at + 1].trim() ? [[path, parts[at + 1]]] : []));
  return { ".git/HEAD": "ref: refs/heads/main\n", ...Object.fromEntries(files) };
}

/** Those of the deployment `id`, or else of the top folder's first, or else of the top folder as a module. */
export function mistakesAt(folder, id) {
  const { deployments, repository } = layoutAt(folder);
  const deployment = deployments.find((one) => (id ? one.id === id : one.folder === folder));
  if (id && !deployment) throw new Error(`${id} is not among ${deployments.map((one) => one.id)}`);
  const root = deployment
    ? rootInstanceOf(deployment, repository)
    : new ModuleInstance(repository.module(folder, "terraform"), { sources: repository.sources });
  return mistakesIn(root, deployment, repository);
}

export const mistakesOf = (text, version, id) => mistakesAt(tempFolder(filesOf(text, version)), id);

export const lineOf = ({ place }) => place.file.line(place.file.position(place.start).line).trim();
