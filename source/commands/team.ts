import { warning } from "../base/problem.ts";
import { remembering } from "../base/remembering.ts";
import { problemBlocks } from "../base/text/blocks.ts";
import { printToStderr } from "../base/text/print.ts";
import { findSettings } from "../repository/settings-file.ts";
import type { Team, TeamReader } from "../team/team.ts";
import { scenarios } from "./scenarios.ts";

const NO_TEAM: Team = { scenarios, tags: {}, excludes: () => false, faults: [] };

/** Most folders have no settings, and then nothing more is loaded. */
async function teamIn(file: string | undefined): Promise<Team> {
  if (!file) return NO_TEAM;
  const [{ readSettings }, { teamOf }] = await Promise.all([import("../team/settings.ts"), import("../team/team.ts")]);
  return teamOf(readSettings(file), scenarios, async (folder, taken) => {
    const [{ openPack }, { scenariosIn }] = await Promise.all([
      import("./open-pack.ts"),
      import("../team/pack/pack.ts"),
    ]);
    const pack = await openPack(folder, taken);
    return { scenarios: scenariosIn(pack), faults: pack.faults };
  });
}

/** The scenarios for work on a folder or a file. */
export async function teamAt(path: string): Promise<Team> {
  const team = await teamIn(findSettings(path));
  printToStderr(problemBlocks(team.faults.map(warning)));
  return team;
}

/** Reads each settings file once, and leaves its faults to the report. */
export function teamReader(): TeamReader {
  return remembering(Number.POSITIVE_INFINITY, teamIn);
}
