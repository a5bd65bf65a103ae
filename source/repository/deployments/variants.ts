// The ways in which one root module or unit is planned. Scripts come first, and the names of files complete them.

import { expressionOf } from "../../hcl/syntax/tree.ts";
import type { EngineName } from "../file-names.ts";
import type { Module } from "../module.ts";
import type { Repository } from "../repository.ts";
import type { Unit } from "../terragrunt/unit.ts";
import type { Variant } from "./deployment.ts";
import { areSame, complete, type DeploymentDraft, DraftIndex, newDraft, sharesName } from "./draft.ts";
import { draftsFromScripts, type ScriptDrafts, type Target } from "./from-scripts.ts";
import { Guesses, withGuesses } from "./guesses.ts";
import { holesIn, isParameter } from "./scripts/holes.ts";
import { Scripts, type Sighting, textsOfCall } from "./scripts/sightings.ts";
import { namesSetIn } from "./value-files.ts";
import { variantsOf } from "./variant-of-draft.ts";

export class Variants {
  readonly scripts: Scripts;
  private readonly guesses: Guesses;
  private readonly sightings = new Map<string, readonly Sighting[]>();

  constructor(
    private readonly repository: Repository,
    top: string,
    private readonly readsScripts: boolean,
  ) {
    this.scripts = new Scripts(repository, top);
    this.guesses = new Guesses(repository, this.scripts.files, top);
  }

  private sightingsAt(folder: string): readonly Sighting[] {
    const found = this.sightings.get(folder) ?? (this.readsScripts ? this.scripts.sightingsAt(folder) : []);
    this.sightings.set(folder, found);
    return found;
  }

  /** The engine that the scripts run there, if they agree. */
  engineAt(folder: string): EngineName | undefined {
    const programs = new Set(this.sightingsAt(folder).map(({ call }) => call.program));
    const [only, other] = (["terraform", "tofu"] as const).filter((name) => programs.has(name));
    return other ? undefined : only;
  }

  /** Whether a script plans or applies this very folder. */
  isPlanned(folder: string): boolean {
    return this.sightingsAt(folder).some(
      ({ call, reach, choices }) =>
        call.verb !== "init" &&
        call.program !== "terragrunt" &&
        (reach === "named" || (reach === "matched" && choices.length > 0 && call.varFiles.length > 0)),
    );
  }

  private fromScripts(
    target: Target,
    guessed: (scripted: ScriptDrafts) => DeploymentDraft[],
  ): [ScriptDrafts, DeploymentDraft[]] {
    const sightings = this.sightingsAt(target.folder);
    const first = draftsFromScripts(sightings, target, this.scripts.files);
    const others = guessed(first);
    // A parameter that no file fills is tried with the names that are known by now.
    const names = [
      ...new Set(
        [...first.named, ...others].flatMap(({ names }) => names.filter((words) => words.length === 1).flat()),
      ),
    ];
    const isOpen = sightings.some(({ call }) => textsOfCall(call).flatMap(holesIn).some(isParameter));
    if (!isOpen || names.length === 0) return [first, others];
    const second = draftsFromScripts(this.scripts.sightingsAt(target.folder, names), target, this.scripts.files);
    // A name that was only tried yields to a script that gives that deployment another state.
    const told = new DraftIndex(first.named);
    const yields = (draft: DeploymentDraft): boolean => {
      const near = told.near(draft);
      return near.some((one) => sharesName(one, draft)) && !near.some((one) => areSame(one, draft));
    };
    return [{ ...second, named: second.named.filter((draft) => !yields(draft)) }, others];
  }

  private targetOf(folder: string, module: Module | undefined, unit?: Unit): Target {
    return {
      folder,
      isUnit: unit !== undefined,
      hasVariable: (name) => module?.declared.has(`var.${name}`) ?? true,
      hasDefault: (name) => expressionOf(module?.declared.get(`var.${name}`)?.block, "default") !== undefined,
      readsEnvironment: (name) => unit?.files.some(({ text }) => text.includes(`get_env("${name}"`)) ?? false,
      namesSetIn: (path) => namesSetIn(path, this.repository),
    };
  }

  ofUnit(unit: Unit): Variant[] {
    const { folder, moduleFolder } = unit;
    if (this.sightingsAt(folder).length === 0) return [{}];
    const module = moduleFolder === undefined ? undefined : this.repository.modulesAt(moduleFolder)[0];
    const [{ named, general }] = this.fromScripts(this.targetOf(folder, module, unit), () => []);
    return variantsOf((named.length > 0 ? named : [newDraft()]).map((one) => complete(one, general)));
  }

  /** Never empty. */
  ofModule(module: Module): Variant[] {
    const target = this.targetOf(module.folder, module);
    const [scripted, guessed] = this.fromScripts(target, (first) => this.guesses.draftsOf(module, first));
    return variantsOf(withGuesses(module, scripted, guessed));
  }
}
