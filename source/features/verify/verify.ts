import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { CommandError } from "../../base/errors.ts";
import { realPath, relativeWithSlashes } from "../../base/files/paths.ts";
import { count, listed } from "../../base/text/words.ts";
import type { Diagnostic } from "../../engine/diagnostics.ts";
import { engineEnvironment } from "../../engine/environment.ts";
import { chooseEngine, type Engine, enginePaths } from "../../engine/find.ts";
import { runProcess, throwIfInterrupted } from "../../engine/process.ts";
import { withScratch } from "../../engine/scratch.ts";
import { versionPin } from "../../engine/shims.ts";
import { findModuleFolders } from "../../repository/folders.ts";
import { type ModuleTree, moduleTree } from "../../repository/module.ts";
import { Repository } from "../../repository/repository.ts";
import type { Scenario } from "../../sdk/scenario.ts";
import { valuesOfCallers } from "./caller-values.ts";
import { callersOfChild, versionsNote, versionsOfCallers, withCallerVersions } from "./caller-versions.ts";
import { chooseTests, generatedAround } from "./choose-tests.ts";
import { makeCopy } from "./copy.ts";
import type { Judgement, Verification, VerifyStep, VerifyStepName } from "./result.ts";
import { aliasesFromCaller, endlessCall, engineObjection, filesOnlyForOpenTofu, findStacks } from "./stacks.ts";
import { type EngineInFolder, runFmt, runInit, runTest, runValidate } from "./steps.ts";
import { type Survey, surveyOf } from "./survey.ts";
import { runCallerValues, runValues, trialsToVerify } from "./values.ts";

const SECONDS: Readonly<Record<string, number>> = { fmt: 60, init: 600, validate: 180, test: 600 };

/** For one child module. Each set of versions may download providers. */
const [MOST_VERSION_SETS, MOST_VALUE_SETS] = [4, 20];

export interface VerifyOptions {
  /** Names the trap that is the cause of an error from a command that ran in `folder`. */
  readonly trapBehind: (error: Diagnostic, folder: string) => Scenario | undefined;
  readonly engine?: string;
  /** One limit for every engine command, in place of each one's own. */
  readonly seconds?: number;
  readonly signal?: AbortSignal;
  readonly onProgress?: (soFar: Verification) => void;
}

/** One verification of one copy. */
class Verifier {
  private readonly steps: VerifyStep[] = [];
  private readonly repository = new Repository();
  /** Reads the person's own folders, where the callers, the scripts and the settings are. */
  private readonly originals = new Repository();
  private readonly copy: string;
  private readonly validated = new Set<string>();
  private title = "";
  private folders = 0;
  private hung = false;

  constructor(
    private readonly survey: Survey,
    private readonly scratch: string,
    private readonly options: VerifyOptions & { readonly signal: AbortSignal },
  ) {
    this.copy = makeCopy(survey, scratch);
  }

  async run(paths: readonly string[]): Promise<Verification> {
    const stacks = findStacks(this.survey, this.originals).map((name) => join(this.copy, name));
    const engines = new Map<string, Engine | CommandError>();
    for (const stack of stacks) engines.set(stack, await this.engineFor(stack, paths));
    const first = [...engines.values()].find((one): one is Engine => !(one instanceof CommandError));
    if (!first) throw [...engines.values()][0];
    this.title = first.title;
    const inFolder = this.engineIn(first, this.copy);
    await this.perform(inFolder, { name: "format" }, () => runFmt(inFolder));
    for (const [stack, engine] of engines) {
      if (engine instanceof CommandError) this.stop(stack, { status: "blocked", note: engine.message });
      else await this.verifyStack(engine, this.treeOf(stack, engine));
    }
    for (const link of this.survey.links) {
      const target = realPath(join(this.survey.root, link));
      const { modules } = findModuleFolders(target, this.repository.list);
      if (modules.every((folder) => this.validated.has(folder))) continue;
      const note = `This is a link to ${target}, and links are not followed. Give that folder to verify it.`;
      this.add({ stack: this.shown(join(this.copy, link)), name: "validate", status: "left-out", note });
    }
    throwIfInterrupted(this.options.signal);
    return { engine: this.title, steps: this.steps };
  }

  /** A path in the copy or outside it, relative to the person's folder. */
  private readonly shown = (path: string): string =>
    relativeWithSlashes(path.startsWith(this.scratch) ? this.copy : this.survey.root, path) || ".";

  private treeOf(stack: string, engine: Engine): ModuleTree {
    return moduleTree(this.repository.module(stack, engine.name));
  }

  /** Each stack has its own, as its files and its version manager's pin may differ from the others'. */
  private async engineFor(stack: string, paths: readonly string[]): Promise<Engine | CommandError> {
    const asking = { ...this.options, cwd: join(this.survey.root, this.shown(stack)) };
    try {
      return await chooseEngine(paths, asking, (one) => engineObjection(one, this.treeOf(stack, one), this.shown));
    } catch (error) {
      if (error instanceof CommandError) return error;
      throw error;
    }
  }

  private newFolder(): string {
    return join(this.scratch, `data-${this.folders++}`);
  }

  private engineIn(engine: Engine, folder: string): EngineInFolder {
    const base = { ...engineEnvironment(), ...versionPin(engine.name, engine.version), TF_DATA_DIR: this.newFolder() };
    const run: EngineInFolder["run"] = async (args, { env, input } = {}) => {
      const seconds = this.options.seconds ?? SECONDS[args[0] ?? ""] ?? 60;
      const how = { cwd: folder, env: { ...base, ...env }, signal: this.options.signal, seconds, input };
      const ended = await runProcess(engine.path, args, how);
      this.hung ||= ended.timedOut;
      return ended;
    };
    return { engine: engine.name, folder, run };
  }

  private add(step: VerifyStep): void {
    this.steps.push(step);
    this.options.onProgress?.({ engine: this.title, steps: [...this.steps] });
  }

  /** For a stack in which the engine is not run at all. */
  private stop(folder: string, init: Judgement, validate: Judgement = { status: "not-run" }): void {
    const stack = this.shown(folder);
    this.add({ stack, name: "init", ...init });
    this.add({ stack, name: "validate", ...validate });
    this.add({ stack, name: "test", status: "not-run" });
  }

  /** Returns whether the step passed. After one time-out nothing more is tried, as each would take as long. */
  private async perform(
    inFolder: EngineInFolder,
    name: VerifyStepName,
    job: () => Promise<Judgement>,
  ): Promise<boolean> {
    if (this.hung) {
      this.add({ ...name, status: "not-run" });
      return false;
    }
    this.options.onProgress?.({ engine: this.title, steps: [...this.steps], running: name });
    const started = performance.now();
    const judgement = await job();
    const located = (diagnostic: Diagnostic): Diagnostic & { trap?: Scenario } => ({
      ...diagnostic,
      trap: diagnostic.file ? this.options.trapBehind(diagnostic, inFolder.folder) : undefined,
      file: diagnostic.file && this.shown(resolve(inFolder.folder, diagnostic.file)),
      detail: diagnostic.detail.replaceAll(this.copy, this.survey.root),
    });
    const seconds = (performance.now() - started) / 1000;
    this.add({ ...name, ...judgement, diagnostics: judgement.diagnostics?.map(located), seconds });
    return judgement.status === "passed";
  }

  private async verifyStack(engine: Engine, tree: ModuleTree): Promise<void> {
    const { folder } = tree[0];
    const stack = this.shown(folder);
    const add = (name: VerifyStepName["name"], judgement: Judgement): void => this.add({ stack, name, ...judgement });
    const endless = endlessCall(tree, this.shown);
    if (endless) return this.stop(folder, { status: "failed", diagnostics: [endless] });
    const original = join(this.survey.root, stack);
    const callers = callersOfChild(original, this.originals);
    const needsCaller = aliasesFromCaller(tree[0]).length > 0;
    if (needsCaller && callers.length === 0) {
      const note = "This module takes providers from its caller. Verify a configuration that calls it.";
      return this.stop(folder, { status: "not-run" }, { status: "left-out", note });
    }

    const generated = generatedAround(original);
    const { repository, originals, shown } = this;
    const own = originals.module(original, engine.name);
    const tests = await chooseTests({ engine, stack: folder, original, generated, repository, shown });
    const inFolder = this.engineIn(engine, folder);
    const perform = (name: VerifyStepName["name"], job: () => Promise<Judgement>): Promise<boolean> =>
      this.perform(inFolder, { stack, name }, job);

    const engineNote = engine.title === this.title ? [] : [`This stack is verified with ${engine.title}.`];
    const validate = async (notes: readonly string[]): Promise<boolean> => {
      const ready = await perform("init", async () => {
        const judgement = await runInit(inFolder);
        return { ...judgement, note: [...engineNote, ...notes, judgement.note ?? []].flat().join(" ") || undefined };
      });
      if (!ready) add("validate", { status: "not-run" });
      return ready && perform("validate", () => runValidate(inFolder));
    };
    const versions = versionsOfCallers(own, callers, originals);
    const results = versions.length > 0 ? [] : [await validate([])];
    for (const one of versions.slice(0, MOST_VERSION_SETS))
      results.push(await withCallerVersions(tree, one, () => validate([versionsNote(one)])));
    const unused = versions.slice(MOST_VERSION_SETS).flatMap((one) => one.callers.map(({ id }) => id));
    if (unused.length > 0)
      add("validate", { status: "left-out", note: `The provider versions of ${listed(unused)} were not tried.` });
    const valid = results.every(Boolean);
    for (const module of tree) this.validated.add(module.folder);
    const unread = engine.name === "terraform" ? filesOnlyForOpenTofu(tree, repository).map(shown) : [];
    if (unread.length > 0)
      add("validate", { status: "left-out", note: `Only OpenTofu reads ${listed(unread)}. Use \`--engine tofu\`.` });
    const alone = (): EngineInFolder => this.engineIn(engine, this.newFolder());
    for (const trial of valid ? trialsToVerify(own, originals) : [])
      await perform("values", () => runValues(alone(), tree, trial, originals));
    const calls = results.some(Boolean) ? valuesOfCallers(original, callers, originals) : [];
    const telling = calls.filter(({ given, unknown, misfit }) => misfit || given.length + unknown.length > 0);
    // A call that does not fit is a fault, so it is never among those that are left out.
    telling.sort((left, right) => Number(right.misfit?.status === "failed") - Number(left.misfit?.status === "failed"));
    for (const values of telling.slice(0, MOST_VALUE_SETS))
      await perform("values", () => runCallerValues(alone(), tree, values));
    if (telling.length > MOST_VALUE_SETS) {
      const rest = count(telling.length - MOST_VALUE_SETS, "more set of values", "more sets of values");
      add("values", { status: "left-out", note: `Its callers give it ${rest}. Verify those callers.` });
    }
    const runOf = (file: string): string | undefined => generated.paths.get(resolve(original, file));
    for (const file of tests.toRun) {
      const isForeign = (error: Diagnostic): boolean =>
        generated.amongOthers &&
        !!error.file &&
        runOf(error.file) !== runOf(file) &&
        !this.options.trapBehind(error, folder);
      if (valid && !needsCaller) await perform("test", () => runTest(inFolder, file, isForeign));
      else add("test", { status: "not-run", note: file });
    }
    for (const judgement of tests.others) add("test", judgement);
  }
}

/** Has the engine judge a copy of `folder`. It throws only for a folder that cannot be read, or an interruption. */
export async function verify(folder: string, options: VerifyOptions): Promise<Verification> {
  const survey = surveyOf(folder);
  try {
    const paths = enginePaths(options.engine);
    return await withScratch(tmpdir(), "tf-wizard-verify-", options.signal, (scratch, signal) =>
      new Verifier(survey, scratch, { ...options, signal }).run(paths),
    );
  } catch (error) {
    if (error instanceof CommandError) return { steps: [], obstacle: error.message };
    throw error;
  }
}
