import { availableParallelism } from "node:os";
import { basename } from "node:path";
import { defineConfig } from "vitest/config";
import { BaseSequencer } from "vitest/node";

import { vitestTextImports } from "./scripts/build/text-imports.mjs";

// Messages print the program's commands as it was started. Tests expect the installed name.
process.env.TF_WIZARD_COMMAND = "tf-wizard";

/** Vitest starts the largest files first. These are small but slow, and would end up running alone. */
const SLOW = /^(ordering-(gate|in-place|reports)|snapshots|lesson-exercises|deployments|install)\.test\.ts$/;

class SlowFirst extends BaseSequencer {
  async sort(files) {
    const isSlow = ({ project, moduleId }) => project.name === "engines" && SLOW.test(basename(moduleId));
    return (await super.sort(files)).sort((one, other) => isSlow(other) - isSlow(one));
  }
}

export default defineConfig(({ mode }) => ({
  test: {
    projects: [
      {
        plugins: [vitestTextImports],
        test: {
          name: "unit",
          provide: { refresh: mode === "refresh" },
          include: ["test/unit/**/*.test.{ts,tsx}"],
          testTimeout: 60_000,
        },
      },
      {
        plugins: [vitestTextImports],
        test: {
          name: "program",
          include: ["test/program/**/*.test.ts"],
          globalSetup: ["test/support/build-program.ts"],
          testTimeout: 120_000,
        },
      },
      {
        plugins: [vitestTextImports],
        test: {
          name: "newer-node",
          include: ["test/program/{terminal,existing-module}.test.ts"],
          globalSetup: ["test/support/build-program.ts", "test/support/newer-node.ts"],
          testTimeout: 120_000,
        },
      },
      {
        plugins: [vitestTextImports],
        test: {
          name: "engines",
          include: ["test/engines/**/*.test.ts"],
          globalSetup: ["test/support/build-program.ts", "test/engines/support/install.ts"],
          testTimeout: 600_000,
          hookTimeout: 300_000,
          maxConcurrency: 2,
          // The AWS provider sleeps for ten seconds at a time while moto "starts" a machine, so one more keeps the cores busy.
          maxWorkers: availableParallelism() + 1,
          sequence: { groupOrder: 1 },
        },
      },
    ],
    maxWorkers: "100%",
    sequence: { sequencer: SlowFirst },
  },
}));
