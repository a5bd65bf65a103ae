import type { Files } from "../../base/files/paths.ts";
import { note, type Problem } from "../../base/problem.ts";
import { declaredIn, lastPart, referencesInBody } from "../../hcl/addresses.ts";
import { withoutItems } from "../../hcl/edits.ts";
import { toIdentifier } from "../../hcl/escape.ts";
import { formatHcl } from "../../hcl/format.ts";
import { type Renames, renameInFile, renameInProse, renameInVariablesFile } from "../../hcl/rename.ts";
import { treeOf } from "../../hcl/syntax/file.ts";
import type { Host } from "../../questions/host.ts";
import type { Output } from "../../questions/wizard.ts";
import type { Placement } from "../../repository/record.ts";
import { isRootHcl, movedFiles, pathRewriter, placedPath, withMovedPaths } from "./fitted-paths.ts";
import { removalStep, withRemoval, withRemovalInReadme } from "./removal.ts";
import { loosePinNotes, missingFrom, needsIn, overrideFile, overrideProblems, versionsOf } from "./requirements.ts";
import { childModuleProblems, isCalled, readmeWhereApplied } from "./where-applied.ts";
import { withAlias } from "./with-alias.ts";

export interface TargetModule {
  readonly host: Host;
  readonly name: string;
  /** Names that an earlier write of this run chose, which must not change. */
  readonly earlier?: Placement;
  /** Stand-ins for the module's addresses that the person referred to, which are put back as they were. */
  readonly standIns: Renames;
  /** The provider configuration to use in place of the default, such as `aws.west`. */
  readonly alias?: string;
}

export interface FittedOutput extends Output {
  readonly placement: Placement;
  /** `required_providers` entries that went into an override file. */
  readonly entries: readonly string[];
}

function rootSources(files: Files): string[] {
  return Object.entries(files).flatMap(([path, text]) => (isRootHcl(path) ? text : []));
}

export function rootAddresses(files: Files): string[] {
  return rootSources(files).flatMap((source) => declaredIn(treeOf(source)).map(({ address }) => address));
}

/** Each address with the run's name before its own, and a number after it if that is taken too. */
export function chooseNames(
  addresses: readonly string[],
  { host, name, earlier }: Omit<TargetModule, "standIns">,
): Map<string, string> {
  const kept = new Map(Object.entries(earlier?.names ?? {}).filter(([address]) => addresses.includes(address)));
  const taken = new Set([...host.declarations.map(({ address }) => address), ...kept.values()]);
  const prefix = toIdentifier(name);
  return new Map(
    addresses.map((address) => {
      const own = lastPart(address);
      const wanted = address.slice(0, -own.length) + (own === "this" || own === prefix ? prefix : `${prefix}_${own}`);
      let free = kept.get(address) ?? wanted;
      for (let number = 2; !kept.has(address) && taken.has(free); number++) free = `${wanted}_${number}`;
      taken.add(free);
      return [address, free];
    }),
  );
}

/** Drops the variables that only the dropped provider blocks used. */
function withoutOrphans(files: Files, versions: string): Files {
  const inProviders = referencesInBody(treeOf(versions)).map(({ address }) => address);
  if (inProviders.length === 0) return files;
  const uses = rootSources(files).flatMap((source) =>
    treeOf(source).blocks.flatMap((block) => (block.type === "variable" ? [] : referencesInBody(block))),
  );
  const orphans = new Set(
    inProviders.filter((address) => address.startsWith("var.") && !uses.some((use) => use.address === address)),
  );
  const prune = (path: string, text: string): string => {
    const unused = isRootHcl(path)
      ? declaredIn(treeOf(text)).flatMap(({ address, item }) => (orphans.has(address) ? item : []))
      : [];
    const values =
      path === "terraform.tfvars.example"
        ? treeOf(text).arguments.filter((item) => orphans.has(`var.${item.name}`))
        : [];
    return withoutItems(text, [...unused, ...values]);
  };
  return Object.fromEntries(Object.entries(files).map(([path, text]) => [path, prune(path, text)]));
}

/** Stacks have a state of their own, so they keep their names and go into a folder of the run's. */
function inOwnFolder({ files, notes, next, cost }: Output, name: string): FittedOutput {
  const moved = Object.entries(files).map(([path, text]) => [`${name}/${path}`, text]);
  return {
    files: Object.fromEntries(moved),
    notes,
    cost,
    next: [{ command: `cd ${name}` }, ...next],
    placement: { names: {} },
    entries: [],
  };
}

/** Fits a stand-alone output into an existing module: only what is missing, under names and paths that are free. */
export function fitIntoModule(output: Output, target: TargetModule): FittedOutput {
  const { host, name, alias } = target;
  if (rootSources(output.files).length === 0) return inOwnFolder(output, name);
  const { surroundings } = host;
  const wanted = versionsOf(output.files);
  const isMinimal = output.files["versions.tf"] === undefined;
  const configuredProviders = new Set([...host.configuredProviders, ...(alias?.split(".", 1) ?? [])]);
  const missing = missingFrom({ ...host, configuredProviders }, wanted, isMinimal);
  const { versions, entries } = missing;
  const settings: Files = isMinimal
    ? { "main.tf": (versions + (output.files["main.tf"] ?? "").slice(wanted.length)).trimStart() }
    : { "versions.tf": versions };
  const needed = withoutOrphans({ ...output.files, ...settings }, wanted);
  const names = chooseNames(rootAddresses(needed), target);
  const renames = new Map([...names, ...target.standIns]);
  const moved = movedFiles(output.files, name);
  const rewritePaths = pathRewriter(output.files, name);
  const inProse = (text: string): string => rewritePaths(renameInProse(text, renames));

  const removal = removalStep(needed);

  const adapt = (path: string, text: string): string => {
    if (isRootHcl(path))
      return formatHcl(withAlias(renameInFile(withMovedPaths(text, moved), renames, inProse), alias));
    if (path === "terraform.tfvars.example" && isCalled(surroundings)) return "";
    if (path === "terraform.tfvars.example")
      return formatHcl(renameInVariablesFile(renameInFile(text, new Map(), inProse), renames));
    if (path !== "README.md") return text;
    // The trap's code is an example, not this run's.
    return readmeWhereApplied(withRemovalInReadme(text, output.next, removal), surroundings)
      .replace(
        isCalled(surroundings) ? /^(terraform test|cp terraform\.tfvars)\b.*\n/gm : /^terraform test\b.*\n/gm,
        "",
      )
      .replace(/(^## The trap\n[\s\S]*?(?=^## ))|^.*\n/gm, (part, trap) => trap ?? inProse(part));
  };

  const files: Record<string, string> = entries.length > 0 ? { [`${name}_override.tf`]: overrideFile(entries) } : {};
  for (const [path, text] of Object.entries(needed)) {
    const placed = placedPath(path, name);
    const adapted = placed && adapt(path, text);
    if (placed && adapted) files[placed] = adapted;
  }

  const notes: Problem[] = [
    ...output.notes.map((problem) => ({ ...problem, message: inProse(problem.message) })),
    ...(isMinimal
      ? loosePinNotes({ ...needsIn(wanted), engine: undefined }, host)
      : [note("No test file is added to an existing module, because it would plan all of that module's resources.")]),
    ...overrideProblems(`${name}_override.tf`, missing),
    ...(isCalled(surroundings) ? childModuleProblems(rootSources(files), surroundings) : []),
    ...(surroundings.role === "terragrunt"
      ? [
          note(
            "This is a Terragrunt unit, so no `provider` block is added. Terragrunt must supply the provider and its region.",
          ),
        ]
      : []),
  ];
  const next = withRemoval(output.next, removal)
    .filter(({ command }) => !command.startsWith("terraform test"))
    .map(({ command, why, removes }) => ({ command: inProse(command), why: why && inProse(why), removes }));
  const placement = { names: Object.fromEntries(names) };
  return { files, notes, cost: output.cost, next, placement, entries };
}
