// The ways in which a person or a CI system starts the team's scripts.

import { posix } from "node:path";
import { shellWord } from "../../../base/text/words.ts";
import type { SourceFile } from "../../source-file.ts";
import { isStage, isStageVariable } from "../environments.ts";
import { readAtlantisProject } from "./atlantis.ts";
import type { ScriptFiles } from "./files.ts";
import { readWorkflowJob } from "./github.ts";
import type { Filling } from "./holes.ts";
import { JUSTFILES, recipesIn } from "./just.ts";
import { isShellScript, launch } from "./launch.ts";
import { loadMakefile, MAKEFILES, selectorsOf } from "./make.ts";
import { readGitLab, readPipeline } from "./pipelines.ts";
import { newShell, ScriptRun } from "./run.ts";
import { TASKFILES } from "./task.ts";
import { fieldsIn, itemsIn } from "./yaml-data.ts";

/** Fills the folder in which a script is started, for one that works in whichever it is started in. */
export const START = "start~";

export interface EntryPoint {
  /** Where it is started. */
  readonly folder: string;
  /** A script may be started anywhere. A Makefile or a job always starts in its own folder. */
  readonly startsAnywhere: boolean;
  readonly read: (given: Filling) => ScriptRun;
  /** What a person types for these parameters, if there is such a command. */
  readonly command: (given: Filling) => string | undefined;
}

const HOLDS_SCRIPTS =
  /^[._]?(scripts?|bin|tools?|hack|utils?|make|ci|cicd|ci-cd|ops|deploy|deployment|automation|buildkite|circleci|devops|azure(-?devops|-?pipelines)?|azdo|ado|pipelines?)$/i;
const MENTIONS_ENGINE = /terra(form|grunt)|tofu|tfvars|\bTF_|^projects:/im;
const ARGUMENTS = ["1", "2", "3", "4"];

function entry(
  files: ScriptFiles,
  folder: string,
  read: (run: ScriptRun) => void,
  more: Partial<EntryPoint> = {},
): EntryPoint {
  const runs = new Map<string, ScriptRun>();
  const readOnce = (given: Filling): ScriptRun => {
    const key = JSON.stringify([...given].sort());
    let run = runs.get(key);
    if (!run) {
      run = new ScriptRun(files, given, launch);
      runs.set(key, run);
      try {
        read(run);
      } catch (error) {
        // Code that is nested too deeply to parse. What was found before it still counts.
        if (!(error instanceof RangeError)) throw error;
      }
    }
    return run;
  };
  return { folder, startsAnywhere: false, read: readOnce, command: () => undefined, ...more };
}

/** As `tf-plan` and `plan-prod` do. `plan-local-image` may do more. */
function saysPlan(word: string, given: readonly string[]): boolean {
  const rest = /(?:^|[-_:./])plan(?:[-_:.](.*))?$/i.exec(word);
  const [, after] = rest ?? [];
  return (
    rest !== null &&
    (after === undefined || /^(sh|tf|terraform|tofu|infra)$/.test(after) || isStage(after) || given.includes(after))
  );
}

/** `words` gives the command, with what `open` says of each parameter that has a position. Others follow as `NAME=value`. */
function typed(
  files: ScriptFiles,
  file: SourceFile,
  folder: string,
  words: (open: (name: string) => string) => string[],
  startsAnywhere: boolean = false,
): EntryPoint {
  const read = (run: ScriptRun): void => {
    const place = file.place({ start: 0, end: 1 });
    const shell = newShell(run, run.given.get(START) ?? folder);
    launch(
      shell,
      words((name) => run.open(name)),
      place,
    );
  };
  const command = (given: Filling): string | undefined => {
    const left = new Map([...given].filter(([name]) => name !== START));
    const [program = "", ...args] = words((name) => (left.delete(name) ? (given.get(name) ?? "") : ""));
    const own = args.slice(0, args.findLastIndex(Boolean) + 1);
    const named = [...left].map(([name, text]) => `${name}=${shellWord(text)}`);
    if (own.includes("") || named.some((one) => !/^[A-Za-z_]\w*=/.test(one)) || /\.(ps1|cmd|bat)$/i.test(program))
      return undefined;
    const path = posix.relative(given.get(START) ?? folder, program);
    const all = [startsAnywhere ? path.replace(/^(?!\.\.\/)/, "./") : program, ...own].map(shellWord);
    if (!all.some((word) => saysPlan(word, [...given.values()]))) return undefined;
    return (/^(make|task)$/.test(program) ? [...all, ...named] : [...named, ...all]).join(" ");
  };
  return entry(files, folder, read, { command, startsAnywhere });
}

function makeEntries(files: ScriptFiles, file: SourceFile, folder: string): EntryPoint[] {
  const [makefile] = loadMakefile(newShell(new ScriptRun(files, new Map(), launch), folder), []);
  const selectors = selectorsOf(makefile);
  const of = (...goals: string[]): EntryPoint =>
    typed(files, file, folder, (open) => ["make", ...goals.map((goal) => goal.replace("%", () => open("stem")))]);
  const outline = (one: EntryPoint): string =>
    JSON.stringify(
      one
        .read(new Map())
        .calls.map(({ folder, varFiles, backend, workspace, flags, env }) => [
          ...[folder, varFiles, backend, workspace],
          [...flags, ...env].flatMap(([name, { text }]) =>
            isStageVariable(name) && (flags.has(name) || name.startsWith("TF_VAR_")) ? text : [],
          ),
        ]),
    );
  const targets = [...makefile.rules.keys()].filter((name) => !name.startsWith(".") && !selectors.includes(name));
  return targets.flatMap((target) => {
    const alone = of(target);
    const plain = outline(alone);
    const chosen =
      plain === "[]" ? [] : selectors.map((selector) => of(selector, target)).filter((one) => outline(one) !== plain);
    return chosen.length > 0 ? chosen : alone;
  });
}

function entriesOfFile(files: ScriptFiles, path: string, holder: string): EntryPoint[] {
  const [folder, name] = [posix.dirname(path), posix.basename(path)];
  const isYaml = /\.ya?ml$/.test(name);
  const isPipeline = isYaml && (folder !== holder || /pipeline|buildspec|^\.gitlab-ci|^atlantis|^taskfile/i.test(name));
  const mayBeScript = isShellScript(name, "") || (/^[\w-]+$/.test(name) && !/^[A-Z_]+$/.test(name));
  const file = isPipeline || mayBeScript || JUSTFILES.includes(name) ? files.read(path) : undefined;
  if (!file) return [];
  if (!MENTIONS_ENGINE.test(file.text) && !/^\W*include\b|uses: \.\/\.github\/workflows/m.test(file.text)) return [];
  const data = (): Record<string, unknown> => fieldsIn(files.data(file));
  if (MAKEFILES.includes(name)) return makeEntries(files, file, folder);
  if (JUSTFILES.includes(name))
    return recipesIn(file).map((recipe) =>
      typed(files, file, folder, (open) => [
        "just",
        recipe.name,
        ...recipe.parameters.map((one) => open(/[\w-]+/.exec(one)?.[0] ?? "~")),
      ]),
    );
  if (TASKFILES.includes(name))
    return Object.keys(fieldsIn(data().tasks)).map((task) => typed(files, file, folder, () => ["task", task]));
  if (name.startsWith("atlantis."))
    return itemsIn(data().projects).map((one) =>
      entry(files, folder, (run) => readAtlantisProject(run, file, fieldsIn(one))),
    );
  if (isYaml && folder.endsWith("/.github/workflows"))
    return Object.keys(fieldsIn(data().jobs)).map((job) =>
      entry(files, files.top, (run) => readWorkflowJob(run, file, job)),
    );
  const reader = name === ".gitlab-ci.yml" ? readGitLab : readPipeline;
  if (isYaml) return [entry(files, files.top, (run) => reader(run, file))];
  if (!isShellScript(name, file.text)) return [];
  return [...new Set([holder, folder])].map((start) =>
    typed(files, file, start, (open) => [path, ...ARGUMENTS.map(open)], true),
  );
}

/** The files in a folder, and in the folders under it that are named for scripts. */
function filesAt(files: ScriptFiles, holder: string): string[] {
  const under = (folder: string, depth: number): string[] => {
    const inner = depth > 0 ? files.list(folder).folders.map((name) => `${folder}/${name}`) : [];
    return files.hasCode(folder) ? [] : [folder, ...inner.flatMap((one) => under(one, depth - 1))];
  };
  const own = files.list(holder);
  if (own.folders.length === 0 && own.files.every((name) => /\.(tf|hcl|tfvars)$/.test(name))) return [];
  const folders = [
    holder,
    ...own.folders.flatMap((name) => (HOLDS_SCRIPTS.test(name) ? under(`${holder}/${name}`, 2) : [])),
    ...(holder === files.top ? [`${holder}/.github/workflows`] : []),
  ];
  return folders.flatMap((folder) => files.list(folder).files.map((name) => `${folder}/${name}`));
}

/** What people type comes before CI. */
export function entriesAt(files: ScriptFiles, holder: string): EntryPoint[] {
  const rank = (path: string): number => (/file(\.ya?ml)?$/.test(path) ? 0 : /\.ya?ml$/.test(path) ? 2 : 1);
  return filesAt(files, holder)
    .sort((left, right) => rank(left) - rank(right))
    .flatMap((path) => entriesOfFile(files, path, holder));
}

/** Whether a script there, a piece of a Makefile or a local action has the word. Nothing is parsed. */
export function mentionsOpenTofu(files: ScriptFiles, holder: string): boolean {
  const under = (folder: string): string[] => {
    const listing = files.list(folder);
    return [
      ...listing.files.map((name) => `${folder}/${name}`),
      ...listing.folders.flatMap((name) => under(`${folder}/${name}`)),
    ];
  };
  const mayBeScript = (path: string): boolean =>
    isShellScript(path, "") || /\/\.?[\w-]+$|\.(ya?ml|mk|just|env)$/.test(path);
  return [...filesAt(files, holder), ...under(`${holder}/.github/actions`)]
    .filter(mayBeScript)
    .some((path) => /tofu/i.test(files.read(path)?.text ?? ""));
}
