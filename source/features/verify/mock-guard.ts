import { problemText } from "../../hcl/hashicorp-parser.ts";
import { argumentOf, type Body, bareName, blocksOf, namesIn } from "../../hcl/syntax/tree.ts";
import type { EngineName } from "../../repository/file-names.ts";
import {
  blocksOfKind,
  callsLeaving,
  localFolderOf,
  type Module,
  type ModuleTree,
  moduleTree,
  variablesOf,
} from "../../repository/module.ts";
import { configurationOf, providerSourcesOf, providerUses, resourcesOf } from "../../repository/providers.ts";
import type { Repository } from "../../repository/repository.ts";
import type { SourceFile } from "../../repository/source-file.ts";
import { firstDistrusted, reasonToDistrust } from "../../repository/syntax-problems.ts";

// All of these are allow-lists: what a later release of the language adds is left out until it is known to be safe.
const OVERRIDES = ["override_resource", "override_data", "override_module"];
const IN_TEST_FILE = ["run", "mock_provider", "variables", "variable", "test", ...OVERRIDES];
const IN_MOCK = ["alias", "source", "mock_resource", "mock_data", "override_during", ...OVERRIDES];
const IN_RUN = ["command", "assert", "variables", "expect_failures", "plan_options", "module", ...OVERRIDES];
const IN_MODULE = [
  ...["terraform", "language", "provider", "variable", "locals", "output", "module"],
  ...["resource", "data", "ephemeral", "check", "moved", "removed", "import"],
];
/** A test keeps its state in memory, and `init -backend=false` opens neither a backend nor a cloud block. */
const IN_SETTINGS = ["required_version", "required_providers", "provider_meta", "experiments", "backend", "cloud"];

export interface TestSurroundings {
  readonly stack: string;
  readonly repository: Repository;
  readonly engine: EngineName;
  /** Variables that get a value from a .tfvars file or the environment. */
  readonly supplied: ReadonlySet<string>;
  /** A path as the person knows it. */
  readonly shown: (path: string) => string;
}

function firstNameNotIn(body: Body, allowed: readonly string[]): string | undefined {
  return namesIn(body).find((name) => !allowed.includes(name));
}

function* testObjections(test: Body): Generator<string> {
  if (namesIn(test).includes("provider")) yield "it has a real `provider` block";
  const unknown =
    firstNameNotIn(test, IN_TEST_FILE) ??
    blocksOf(test, "mock_provider")
      .map((mock) => firstNameNotIn(mock, IN_MOCK))
      .find(Boolean);
  if (unknown) yield `it has \`${unknown}\`, which is not known to be safe`;
  if (blocksOf(test, "run").length === 0) yield "it has no `run` block";
  for (const run of blocksOf(test, "run")) {
    const commands = run.arguments.filter(({ name }) => name === "command").map(({ value }) => bareName(value));
    if (commands.join() !== "plan") yield `run "${run.labels[0]}" would apply: it lacks \`command = plan\``;
    const argument = firstNameNotIn(run, IN_RUN);
    if (argument) yield `run "${run.labels[0]}" has \`${argument}\`, which is not known to be safe`;
  }
}

function* moduleObjections(module: Module, shown: TestSurroundings["shown"]): Generator<string> {
  for (const { source } of module.files) {
    const type = firstNameNotIn(source.parse(), IN_MODULE);
    if (type) yield `${shown(source.path)} has a block of the type \`${type}\`, which mocks do not cover`;
  }
  for (const { block, file } of blocksOfKind(module, "terraform")) {
    const setting = firstNameNotIn(block, IN_SETTINGS);
    if (setting) yield `${shown(file.path)} sets \`${setting}\`, which mocks do not cover`;
  }
  // A mock cannot import, and stops the plan if it is asked to. With `for_each` there may be nothing to import.
  for (const { block, file } of blocksOfKind(module, "import")) {
    if (!argumentOf(block, "for_each")) yield `${shown(file.path)} has an \`import\` block, which mocks do not cover`;
  }
  for (const { name, file } of callsLeaving(module)) {
    yield `module "${name}" in ${shown(file.path)} is not local, so it may bring providers of its own`;
  }
  for (const { type, file } of resourcesOf(module)) {
    if (type === "terraform_remote_state") yield `${shown(file.path)} reads real state with \`terraform_remote_state\``;
  }
}

function* providerObjections(
  [root, ...called]: ModuleTree,
  mocks: readonly string[],
  { shown }: TestSurroundings,
): Generator<string> {
  const objection = (name: string, file: SourceFile): string =>
    `${shown(file.path)} uses the provider \`${name}\`, which the test does not mock`;
  for (const { configuration, file } of providerUses(root)) {
    if (!mocks.includes(configuration)) yield objection(configuration, file);
  }
  // Terraform ignores a mock that the root module has no use for, and OpenTofu one under another local name. Each
  // then runs the real provider without a word, so a called module must use the root's own name and source.
  const inRoot = providerUses(root).map(({ configuration }) => configuration);
  for (const module of called) {
    for (const { file } of blocksOfKind(module, "provider")) {
      yield `${shown(file.path)} configures a provider within a called module, where no mock reaches`;
    }
    for (const { configuration, file } of providerUses(module)) {
      const name = configuration.replace(/\..*/s, "");
      const sources = new Set([...providerSourcesOf(module, name), ...providerSourcesOf(root, name)]);
      if (!mocks.includes(name)) yield objection(name, file);
      else if (!inRoot.includes(name) || sources.size > 1) {
        yield `${shown(file.path)} uses a provider \`${name}\` that the root module does not declare alike, so no mock reaches it`;
      }
    }
  }
}

function* variableObjections(root: Module, scopes: readonly Body[], { supplied }: TestSurroundings): Generator<string> {
  const given = scopes.flatMap((scope) => blocksOf(scope, "variables").flatMap(namesIn));
  for (const { name, block } of variablesOf(root)) {
    if (given.includes(name) || argumentOf(block, "default") || supplied.has(name)) continue;
    yield `the module needs a value for \`var.${name}\`. Give one in the test's \`variables\` block`;
  }
}

/** Why the test at `path` must not run, or undefined when it can only plan against mocks. */
export async function reasonToLeaveOut(path: string, around: TestSurroundings): Promise<string | undefined> {
  const { repository, engine, stack, shown } = around;
  const file = repository.sources.open(path);
  const problem = await reasonToDistrust(file);
  if (problem || typeof file === "string") return `it could not be read (${problem && problemText(problem)})`;
  const test = file.parse();
  const [ownFault] = testObjections(test);
  if (ownFault) return ownFault;
  const mocks = blocksOf(test, "mock_provider").map(configurationOf);
  for (const run of blocksOf(test, "run")) {
    const others = blocksOf(run, "module").map((block) => localFolderOf(stack, block));
    for (const folder of others.length > 0 ? others : [stack]) {
      if (!folder) return `run "${run.labels[0]}" tests a module that is not local`;
      const tree = moduleTree(repository.module(folder, engine));
      const unread = await firstDistrusted(tree);
      if (unread) return `${shown(unread.path)} could not be read to see what it uses (${unread.problem.summary})`;
      const [reason] = [
        ...tree.flatMap((module) => [...moduleObjections(module, shown)]),
        ...providerObjections(tree, mocks, around),
        ...variableObjections(tree[0], [test, run], around),
      ];
      if (reason) return reason;
    }
  }
  return undefined;
}
