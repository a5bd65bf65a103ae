// Terragrunt's own functions. None of them runs anything, or looks at this process's environment.

import { basename, dirname, isAbsolute, resolve } from "node:path";

import { isWithinFolder, relativeWithSlashes } from "../../base/files/paths.ts";
import { outermostIgnored } from "../folders.ts";
import type { Repository } from "../repository.ts";
import type { Place } from "../source-file.ts";
import { callFunction } from "../values/functions.ts";
import { firstUnknown } from "../values/inspect.ts";
import { computedFrom, DEFAULTED, SENSITIVE, withMarks } from "../values/marks.ts";
import { derived, FAILED, known, list, OPAQUE, textOf, type Value } from "../values/value.ts";
import { Config, configPathIn, type Read, Reading } from "./config.ts";
import { configValue, valuesIn } from "./names.ts";
import { exactText, unknownAt } from "./values.ts";

const FROM_AWS = "Terragrunt asks AWS for it, with the credentials of whoever runs it.";
const FROM_COMMAND_LINE = "It depends on the command that Terragrunt is run with.";

/** Why each has no value here. */
const KNOWN_WHEN_RUN: ReadonlyMap<string, string> = new Map([
  ["run_cmd", "It is what a command prints. Terragrunt runs that command, and tf-wizard never does."],
  ["sops_decrypt_file", "It is a secret in an encrypted file. Terragrunt decrypts it with SOPS when it runs."],
  ["get_aws_account_id", FROM_AWS],
  ["get_aws_account_alias", FROM_AWS],
  ["get_aws_caller_identity_arn", FROM_AWS],
  ["get_aws_caller_identity_user_id", FROM_AWS],
  ["get_terraform_command", FROM_COMMAND_LINE],
  ["get_terraform_cli_args", FROM_COMMAND_LINE],
  ["get_platform", "It is the operating system of the machine that runs Terragrunt."],
  ["get_working_dir", "It is a folder in Terragrunt's cache, which Terragrunt chooses when it runs."],
  ["get_default_retryable_errors", "It is a list that comes with the installed release of Terragrunt."],
]);

const COMMANDS: ReadonlyMap<string, string> = new Map([
  ["get_terraform_commands_that_need_vars", "apply console destroy import plan push refresh"],
  ["get_terraform_commands_that_need_locking", "apply destroy import plan refresh taint untaint"],
  ["get_terraform_commands_that_need_input", "apply import init plan refresh"],
  ["get_terraform_commands_that_need_parallelism", "apply plan destroy"],
]);

/** How many files deep one may read another. */
const DEEPEST_READ = 20;

interface Call {
  /** The first argument. */
  readonly text: string | undefined;
  /** The second argument, which is the default of those that have one. */
  readonly fallback: Value | undefined;
  readonly place: Place;
  readonly config: Config;
}

export function kindAt(path: string, { list: listed }: Repository): "file" | "folder" | undefined {
  const { files, folders, linkedFolders } = listed(dirname(path));
  const name = basename(path);
  if (files.includes(name)) return "file";
  // A listing leaves out folders such as `.git`.
  const isFolder = folders.includes(name) || linkedFolders.includes(name) || /^\.|^node_modules$/.test(name);
  return isFolder && !listed(path).fault ? "folder" : undefined;
}

function pathBetween(from: string, to: string): Value {
  return known(relativeWithSlashes(from, to) || ".");
}

/** The folder of the included file that a call means. With no include it is the file's own. */
function withIncludeFolder({ text: label, config }: Call, result: (folder: string) => Value): Value {
  if (config.includedBy) return result(dirname(config.path));
  const { includes } = config;
  if (includes.length === 0) return result(config.reading.folder);
  const include = includes.length === 1 ? includes[0] : includes.find(({ section }) => section.label === label);
  if (!include) return FAILED;
  return include.config
    ? withMarks(result(dirname(include.config.path)), include.marks)
    : unknownAt(include.section.place, "It depends on the path of an `include`, which could not be worked out.");
}

function withGitRoot({ config, place }: Call, result: (root: string) => Value): Value {
  const root = config.reading.shared.gitRootOf(config.reading.folder);
  return root ? result(root) : unknownAt(place, "It depends on the top of the git repository, and this is not in one.");
}

function asText(value: Value, { scope }: Config): Value {
  return callFunction("tostring", [value], scope.instance.budget);
}

function findInParentFolders({ text: name, fallback, config }: Call): Value {
  const { folder, shared } = config.reading;
  const above = dirname(folder);
  const path = above !== folder && shared.nearest(name || "terragrunt.hcl")(above);
  if (path) return known(path);
  return fallback ? asText(fallback, config) : FAILED;
}

function getEnv({ text: name = "", fallback, place, config }: Call): Value {
  const { env } = config.reading.shared;
  if (Object.hasOwn(env, name)) return known(env[name] ?? "");
  if (!fallback) return unknownAt(place, `It comes from the environment variable ${name} when Terragrunt runs.`);
  return withMarks(asText(fallback, config), DEFAULTED);
}

/** `result`, which rests on a file not being there. One that git does not keep may be there on another machine. */
function withoutFile(path: string, { reading }: Config, result: Value): Value {
  const root = reading.shared.gitRootOf(reading.folder);
  const isLocal = root !== undefined && (!isWithinFolder(root, path) || outermostIgnored(root, path) !== undefined);
  return withMarks(result, isLocal ? DEFAULTED : 0);
}

/** The evaluator allows for a module that is copied elsewhere, or a file that an apply writes. Terragrunt has neither. */
function inPlace(name: string, text: string, config: Config): Value | undefined {
  const path = resolve(dirname(config.path), text);
  if (name === "abspath") return isAbsolute(text) ? known(path) : undefined;
  if (
    text.startsWith("~") ||
    kindAt(path, config.reading.shared.repository) ||
    config.scope.instance.sources.exists(path)
  )
    return undefined;
  return withoutFile(path, config, name === "fileexists" ? known(false) : FAILED);
}

function readersOf(reading: Reading): Reading[] {
  return [reading, ...(reading.reader ? readersOf(reading.reader.reading) : [])];
}

function read(path: string, config: Config): Read | string {
  const { shared, reads } = config.reading;
  const before = shared.reads.get(path) ?? reads.get(path);
  if (before) return before;
  const readers = readersOf(config.reading);
  if (readers.length > DEEPEST_READ || readers.some((one) => one.path === path)) {
    // What was cut short here may be whole when another file is read first.
    for (const reader of readers) reader.dependsOnUnit = true;
    return "is part of a cycle of files that read each other";
  }
  const file = shared.repository.sources.open(path);
  if (typeof file === "string") return "could not be read";
  const reading = new Reading(shared, path, config);
  const result = { value: configValue(new Config(path, file, reading)), reading };
  (reading.dependsOnUnit ? reads : shared.reads).set(path, result);
  return result;
}

function readConfig({ text = "", fallback, place, config }: Call): Value {
  const { reading } = config;
  const { repository } = reading.shared;
  const named = resolve(reading.folder, text);
  const kind = reading.shared.reads.has(named) ? "file" : kindAt(named, repository);
  const path = kind === "folder" ? configPathIn(named, repository) : kind && named;
  if (!path) return withoutFile(named, config, fallback ?? FAILED);
  const found = read(path, config);
  if (typeof found === "string")
    return unknownAt(place, `It comes from ${repository.sources.nameOf(path)}, which ${found}.`);
  for (const file of found.reading.files) reading.files.add(file);
  for (const [doubt, bearsOnValues] of found.reading.doubts) reading.doubts.set(doubt, bearsOnValues);
  reading.dependsOnUnit ||= found.reading.dependsOnUnit;
  return found.value;
}

/** For the JSON text that `read_tfvars_file` gave: the same as a map that knows its lines. */
const DECODED = new WeakMap<Value, Value>();

function readTfvars({ text: name = "", place, config }: Call): Value {
  const { folder, shared } = config.reading;
  const path = resolve(folder, name);
  if (!kindAt(path, shared.repository)) return FAILED;
  const file = shared.repository.sources.open(path);
  if (typeof file === "string")
    return unknownAt(place, `It comes from ${shared.repository.sources.nameOf(path)}, which could not be read.`);
  const values = valuesIn(file, config);
  // A copy, as the text is the key.
  const text = file.isJson
    ? known(file.text)
    : { ...callFunction("jsonencode", [values], config.scope.instance.budget) };
  DECODED.set(text, values);
  return text;
}

const WORKED_OUT: Readonly<Record<string, (call: Call) => Value>> = {
  find_in_parent_folders: findInParentFolders,
  get_env: getEnv,
  read_terragrunt_config: readConfig,
  read_tfvars_file: readTfvars,
  mark_as_read: ({ text: path = "" }) => known(path),
  get_terragrunt_source_cli_flag: () => withMarks(known(""), DEFAULTED),
  get_terragrunt_dir: ({ config }) => known(config.reading.folder),
  get_original_terragrunt_dir: ({ config: { reading } }) => {
    reading.dependsOnUnit = true;
    return known((readersOf(reading).at(-1) ?? reading).folder);
  },
  get_parent_terragrunt_dir: (call) => withIncludeFolder(call, known),
  path_relative_to_include: (call) => withIncludeFolder(call, (at) => pathBetween(at, call.config.reading.folder)),
  path_relative_from_include: (call) => withIncludeFolder(call, (at) => pathBetween(call.config.reading.folder, at)),
  get_repo_root: (call) => withGitRoot(call, known),
  get_path_from_repo_root: (call) => withGitRoot(call, (root) => pathBetween(root, call.config.reading.folder)),
  get_path_to_repo_root: (call) => withGitRoot(call, (root) => pathBetween(call.config.reading.folder, root)),
};

/** Undefined for a function that is not Terragrunt's. */
export function callTerragrunt(name: string, args: readonly Value[], place: Place, config: Config): Value | undefined {
  // A template has only Terraform's functions.
  if (place.file !== config.file) return undefined;
  const why = KNOWN_WHEN_RUN.get(name);
  if (why) return withMarks(unknownAt(place, why), name === "sops_decrypt_file" ? SENSITIVE : 0);
  const commands = COMMANDS.get(name);
  if (commands) return list(commands.split(" ").map(known), "list", "uniform");
  const [first, fallback] = args;
  if (name === "jsondecode") return first && DECODED.get(first);
  const path = /^(abspath|file|fileexists|templatefile)$/.test(name) ? exactText(first) : undefined;
  const onDisk = path === undefined ? undefined : inPlace(name, path, config);
  if (onDisk) return computedFrom(onDisk, args.slice(0, 1));
  const implementation = Object.hasOwn(WORKED_OUT, name) ? WORKED_OUT[name] : undefined;
  if (!implementation) return undefined;
  const failed = args.find(({ kind }) => kind === "failed");
  if (failed) return failed;
  const text = textOf(first);
  const unknown = first && firstUnknown([first]);
  if (first && text === undefined) return computedFrom(unknown ? derived(unknown, false) : OPAQUE, [first]);
  const result = implementation({ text, fallback, place, config });
  return first ? computedFrom(result, [first]) : result;
}
