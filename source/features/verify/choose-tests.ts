import fs from "node:fs";
import { dirname, join } from "node:path";
import { collecting } from "../../base/errors.ts";
import type { Diagnostic } from "../../engine/diagnostics.ts";
import type { Engine } from "../../engine/find.ts";
import { satisfiable } from "../../hcl/versions.ts";
import { automaticValueFiles, TEST_FILE } from "../../repository/file-names.ts";
import { foldersUpFrom } from "../../repository/folders.ts";
import { readRecord, runNames } from "../../repository/record.ts";
import type { Repository } from "../../repository/repository.ts";
import { reasonToDistrust } from "../../repository/syntax-problems.ts";
import { reasonToLeaveOut } from "./mock-guard.ts";
import type { Judgement } from "./result.ts";
import { suppliedBy } from "./values.ts";

const FIRST_WITH_MOCKS = { terraform: "1.7", tofu: "1.8" } as const;

export interface Generated {
  /** The run that generated each file, by its absolute path in the person's folder. */
  readonly paths: ReadonlyMap<string, string>;
  /** Whether a run was added to a module that has code of its own. */
  readonly amongOthers: boolean;
  readonly problems: readonly string[];
}

/** What the records say was generated. A stack's record may be in any folder above it. */
export function generatedAround(stack: string): Generated {
  const paths = new Map<string, string>();
  const problems: string[] = [];
  let amongOthers = false;

  for (const folder of foldersUpFrom(stack)) {
    for (const name of collecting(problems, () => runNames(folder)) ?? []) {
      const record = collecting(problems, () => readRecord(folder, name));
      for (const path of Object.keys(record?.files ?? {})) paths.set(join(folder, path), name);
      if (record?.placement && folder === stack) amongOthers = true;
    }
  }
  return { paths, amongOthers, problems };
}

function testsIn(stack: string, folders: readonly string[] = ["", "tests/"]): string[] {
  return folders.flatMap((folder) => {
    const names = fs.existsSync(join(stack, folder, "/")) ? fs.readdirSync(join(stack, folder)) : [];
    return names.filter((name) => TEST_FILE.test(name)).map((name) => folder + name);
  });
}

function suppliedVariables(stack: string, repository: Repository): Set<string> {
  const paths = [stack, join(stack, "tests")].flatMap((at) =>
    automaticValueFiles(repository.list(at).files).map((name) => join(at, name)),
  );
  return suppliedBy(paths, repository);
}

/** Leaves only `kept`, so that no command loads another test. A linked folder is the person's own: it is unlinked. */
function removeOtherTests(stack: string, kept: readonly string[]): void {
  const folder = join(stack, "tests");
  if (fs.lstatSync(folder, { throwIfNoEntry: false })?.isSymbolicLink() && testsIn(stack, ["tests/"])[0]) {
    const texts = kept.map((file) => [file, fs.readFileSync(join(stack, file))] as const);
    fs.unlinkSync(folder);
    fs.mkdirSync(folder);
    for (const [file, text] of texts) fs.writeFileSync(join(stack, file), text);
  }
  for (const file of testsIn(stack)) if (!kept.includes(file)) fs.rmSync(join(stack, file), { recursive: true });
}

interface Choosing {
  readonly engine: Engine;
  /** The stack in the copy, and in the person's folder. */
  readonly stack: string;
  readonly original: string;
  readonly generated: Generated;
  readonly repository: Repository;
  readonly shown: (path: string) => string;
}

export interface ChosenTests {
  /** Relative to the stack. */
  readonly toRun: readonly string[];
  readonly others: readonly Judgement[];
}

/** Decides which of a stack's tests may run, and removes the rest from the copy. */
export async function chooseTests(choosing: Choosing): Promise<ChosenTests> {
  const { engine, stack, original, generated, repository, shown } = choosing;
  const present = testsIn(stack).sort();
  const around = { stack, repository, engine: engine.name, shown, supplied: suppliedVariables(stack, repository) };
  const toRun: string[] = [];
  // A record that cannot be read matters only if there is a test that it might have named.
  const unexplained = present.some((file) => !generated.paths.has(join(original, file)));
  const others: Judgement[] = unexplained ? generated.problems.map((note) => ({ status: "blocked", note })) : [];
  for (const file of present) {
    const path = join(stack, file);
    const leaveOut = (reason: string): number =>
      others.push({ status: "left-out", note: `${shown(path)}: ${reason}.` });
    if (!generated.paths.has(join(original, file))) {
      leaveOut("no record shows that tf-wizard generated it");
      continue;
    }
    const problem = await reasonToDistrust(repository.sources.open(path));
    const reason = await reasonToLeaveOut(path, around);
    const oldest = FIRST_WITH_MOCKS[engine.name];
    if (problem) {
      const fault: Diagnostic = { severity: "error", ...problem };
      others.push({ status: "failed", note: shown(path), diagnostics: [{ ...fault, file: shown(path) }] });
    } else if (reason) leaveOut(reason);
    else if (satisfiable("engine", engine.version, `>= ${oldest}`)) toRun.push(file);
    else others.push({ status: "blocked", note: `${engine.title} is too old for mocks. Install ${oldest} or later.` });
  }
  for (const path of generated.paths.keys()) {
    const missing = TEST_FILE.test(path) && dirname(path) === join(original, "tests") && !fs.existsSync(path);
    if (missing) others.push({ status: "left-out", note: `${shown(path)}: it was generated, but is gone.` });
  }
  if (toRun.length + others.length === 0) others.push({ status: "not-run", note: "There is no generated test." });
  removeOtherTests(stack, toRun);
  return { toRun, others };
}
