import { join } from "node:path";
import { condaPrefix } from "../../scripts/support/tools.mjs";

export default function setup(project) {
  project.provide("node", join(condaPrefix("node", ["nodejs=26.10.0"]), "bin", "node"));
}
