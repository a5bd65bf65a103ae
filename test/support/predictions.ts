import { realpathSync } from "node:fs";
import { join } from "node:path";
import { predict } from "../../source/change/predict/index.ts";
import { reachedInRepository } from "../../source/change/predict/reached.ts";
import { Repository } from "../../source/repository/repository.ts";
import { Sources } from "../../source/repository/sources.ts";

/** The predictions for writing `edits` into `folder`. Undefined removes a file. */
export function predictionsFor(folder, edits, state) {
  const top = realpathSync(folder);
  const before = new Repository(new Sources(top));
  const after = before.with(new Map(Object.entries(edits).map(([path, text]) => [join(top, path), text])));
  return reachedInRepository(before, after, top).map((pair) => predict(pair, before, after, state));
}
