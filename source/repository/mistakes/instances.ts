// Works out the blocks of a root module and of all that it calls, as the engine would, and gathers what fails.

import { argumentOf, type Body, blocksOf, expressionOf, unwrapped } from "../../hcl/syntax/tree.ts";
import { ModuleInstance } from "../evaluation/instance.ts";
import type { Copy } from "../evaluation/repetition.ts";
import type { Declaration, Module } from "../module.ts";
import type { Repository } from "../repository.ts";
import type { ArgumentTable } from "../schemas/arguments.ts";
import { iteratorOf } from "../tracing/definitions.ts";
import { bind, evaluate, type Scope } from "../values/evaluate.ts";
import { pairsOf } from "../values/loops.ts";
import { isNull, type Lazy, mapping, membersOf, OPAQUE, type Value } from "../values/value.ts";
import { attributeMistake, type TrustIn, tableOf } from "./arguments.ts";
import { outputMistake, wholeChildOf } from "./calls.ts";
import { isSure, shownCode, sortOf, sureCopiesOf } from "./certainty.ts";
import { complaintOf, ruleName } from "./conditions.ts";
import { FailureSearch, type Judges } from "./expressions.ts";
import { fileMistakes } from "./files.ts";
import { type Mistake, mistake } from "./mistake.ts";
import { moveMistakesIn } from "./moves.ts";
import { repeaterOf } from "./names.ts";
import { shapeMisfit } from "./types.ts";
import { defaultMistakesIn, inputMistakesOf } from "./variables.ts";

/** Takes the mistakes that are in a module's code. */
export type MistakeSink = (module: Module, found: readonly Mistake[]) => void;

const NO_VALUE = /^(count|for_each|depends_on|providers?|source|version)$/;
const NOT_IN_PLAN = /^(lifecycle|provisioner|connection|precondition)$/;
const MOST_COPIES = 500;

/** Which block each resource or module call of an instance is. Marks copy a value, but leave it its `get`. */
function blocksByGetter(instance: ModuleInstance): Map<Lazy["get"], Declaration> {
  const lazy = (value: Value): Lazy[] =>
    value.kind === "lazy" ? [value] : membersOf(value).filter((one) => one.kind === "lazy");
  return new Map(
    instance.module.repeatable.flatMap((one) =>
      lazy(instance.valueOf(one.address)).map(({ get }) => [get, one] as const),
    ),
  );
}

function repeaterProblem(name: "count" | "for_each", value: Value): string | undefined {
  if (!isSure(value)) return undefined;
  if (isNull(value)) return `is null. Give it ${name === "count" ? "a number" : "a map or a set, which may be empty"}.`;
  if (name === "count") {
    if (value.kind === "known" && typeof value.value === "boolean")
      return "must be a number, but it is a bool. Add `? 1 : 0` after it.";
    const isOdd =
      value.kind === "known" && typeof value.value === "number" && (value.value < 0 || !Number.isInteger(value.value));
    return isOdd ? "must be a whole number that is not negative. Change the value." : shapeMisfit(value, "number");
  }
  if (value.kind === "known") return `must be a map or a set, but it is ${sortOf(value)}. Change the value.`;
  if (value.kind !== "list") return undefined;
  if (value.type === "list")
    return "must be a map or a set, but it is a list. Put a list of names in `toset(…)`, or make a map of it with `for`.";
  const odd = value.items.find((item) => isSure(item) && !(item.kind === "known" && typeof item.value === "string"));
  return odd && value.type === "set"
    ? `takes a set only if each item is text, but one is ${sortOf(odd)}. Make a map of it with \`for\`.`
    : undefined;
}

export class InstanceSearch {
  /** For each module, the instance that `validate` sees, and the blocks that were looked at in it. */
  private readonly blanks = new Map<Module, { readonly instance: ModuleInstance; readonly seen: Set<unknown> }>();

  constructor(
    private readonly repository: Repository,
    private readonly trustIn: TrustIn,
    private readonly report: MistakeSink,
  ) {}

  /** An instance that the plan certainly has. */
  planned(instance: ModuleInstance): void {
    const { module, caller } = instance;
    this.report(caller?.instance.module ?? module, inputMistakesOf(instance, true));
    this.once(module, "defaults", (blank) => this.report(module, defaultMistakesIn(blank)));
    if (!module.complete) return;
    this.report(module, moveMistakesIn(instance));
    this.namedValues(instance, true);
    for (const declaration of module.repeatable) {
      this.repeater(declaration, instance, true);
      const copies = sureCopiesOf(declaration, instance);
      for (const copy of copies.slice(0, MOST_COPIES)) this.copy(declaration, copy, true);
      if (copies.length === 0) this.validated(declaration, module);
    }
  }

  private once(module: Module, what: unknown, look: (blank: ModuleInstance) => void): void {
    let blank = this.blanks.get(module);
    if (!blank) {
      const names = (root: string): Value | undefined => (/^(var|local|path)$/.test(root) ? undefined : OPAQUE);
      blank = { instance: new ModuleInstance(module, { sources: this.repository.sources, names }), seen: new Set() };
      this.blanks.set(module, blank);
    }
    if (!blank.seen.has(what) && blank.seen.add(what)) look(blank.instance);
  }

  /** Before it plans, the engine works out every block once, with no variable, resource or key known. */
  private validated(declaration: Declaration, module: Module): void {
    this.once(module, declaration, (blank) => {
      this.repeater(declaration, blank, false);
      this.copy(declaration, { scope: blank.scope(declaration.file), key: null }, false);
    });
  }

  private validatedWhole(module: Module): void {
    this.once(module, "defaults", (blank) => this.report(module, defaultMistakesIn(blank)));
    if (module.complete)
      this.once(module, "whole", (blank) => {
        this.namedValues(blank, false);
        for (const declaration of module.repeatable) this.validated(declaration, module);
      });
  }

  private search(owner: string, instance: ModuleInstance, isPlanned: boolean): FailureSearch {
    const { module } = instance;
    const judges: Judges = {
      attribute: ({ get }, name, place, reader) => {
        const target = instance.kept(blocksByGetter).get(get);
        if (!target) return [];
        return target.kind === "module"
          ? outputMistake(module, target, name, place, reader)
          : attributeMistake(target, name, place, reader, this.trustIn(target, module));
      },
      file: (call, scope, reader) => (isPlanned ? fileMistakes(call, scope, reader, this.repository) : []),
    };
    return new FailureSearch(owner, judges);
  }

  private namedValues(instance: ModuleInstance, isPlanned: boolean): void {
    const { module } = instance;
    for (const [name, { file, argument }] of module.locals)
      this.report(module, this.search(`local.${name}`, instance, isPlanned).in(argument.value, instance.scope(file)));
    for (const declaration of module.declared.values())
      if (declaration.kind === "output") this.copy(declaration, { scope: instance.scope(declaration.file) }, isPlanned);
  }

  private repeater(declaration: Declaration, instance: ModuleInstance, isPlanned: boolean): void {
    const { address, block, file } = declaration;
    const name = repeaterOf(declaration);
    const argument = name && argumentOf(block, name);
    if (!argument) return;
    const found = this.search(address, instance, isPlanned).in(argument.value, instance.scope(file));
    const { value } = instance.repetition(declaration);
    // A variable's type is known even when its value is not.
    const written = unwrapped(argument.value);
    const variable = written.kind === "attribute" ? instance.module.declared.get(file.slice(written)) : undefined;
    const type = variable?.kind === "variable" ? expressionOf(variable.block, "type") : undefined;
    const isList = name === "for_each" && isPlanned && type?.kind === "call" && type.name === "list";
    const problem = repeaterProblem(name, isList ? { kind: "list", type: "list", items: [] } : value);
    if (found.length > 0 || !problem) this.report(instance.module, found);
    else
      this.report(instance.module, [
        mistake(
          "bad-repetition",
          file.place(argument),
          `${address} ${name}`,
          `The \`${name}\` of \`${address}\` ${problem}`,
        ),
      ]);
  }

  private copy(declaration: Declaration, copy: Copy, isPlanned: boolean): void {
    const { kind, address, block, file } = declaration;
    const { scope } = copy;
    const { instance } = scope;
    const { module } = instance;
    const broken = (isPlanned ? [block, ...blocksOf(block, "lifecycle")] : [])
      .flatMap((body) => blocksOf(body, "precondition"))
      .flatMap((rule) => {
        const complaint = complaintOf(rule, scope);
        const message = `A precondition of \`${address}\` is not met: ${complaint}`;
        return complaint ? mistake("validation", file.header(rule), `${address} ${ruleName(rule, file)}`, message) : [];
      });
    this.report(module, broken);
    // The engine stops at a precondition, which often guards the arguments.
    if (broken.length > 0 || kind === "ephemeral") return;
    const table = file.isJson || !this.trustIn(declaration, module) ? undefined : tableOf(declaration);
    this.body(block, "", scope, { declaration, table, search: this.search(address, instance, isPlanned), isPlanned });
    const called = kind === "module" ? wholeChildOf(module, declaration) : undefined;
    const child = called && instance.child(declaration, copy);
    if (!called || !child) return;
    if (isPlanned) this.planned(child);
    else {
      this.report(module, inputMistakesOf(child, false));
      this.validatedWhole(called);
    }
  }

  private body(body: Body, above: string, scope: Scope, within: Within): void {
    const { declaration, table, search, isPlanned } = within;
    const { address, file } = declaration;
    const { module } = scope.instance;
    for (const argument of body.arguments) {
      const { name, value } = argument;
      if (!above && NO_VALUE.test(name) && (declaration.kind === "module" || !/^(source|version)$/.test(name)))
        continue;
      if (declaration.kind === "output" && name !== "value") continue;
      this.report(module, search.in(value, scope));
      const facts = table?.at(above + name);
      const misfit = facts?.isSettable && !facts.isBlock ? shapeMisfit(evaluate(value, scope), facts.shape) : undefined;
      if (misfit)
        this.report(module, [
          mistake(
            "wrong-type",
            file.place(argument),
            `${address} ${above}${name}`,
            `The \`${name}\` of \`${address}\` ${misfit}`,
          ),
        ]);
    }
    // JSON syntax does not show which objects are blocks, and offers them as arguments too.
    for (const block of file.isJson ? [] : body.blocks) {
      if (!above && NOT_IN_PLAN.test(block.type)) continue;
      if (block.type !== "dynamic") {
        this.body(block, `${above}${block.type}.`, scope, within);
        continue;
      }
      const [written, content] = [expressionOf(block, "for_each"), blocksOf(block, "content")[0]];
      if (!written || !content || !isPlanned) continue;
      this.report(module, search.in(written, scope));
      const collection = evaluate(written, scope);
      if (!isSure(collection)) continue;
      if (collection.kind === "known") {
        const message = `${shownCode(file.place(written), "This value")} is ${sortOf(collection)}, but a \`dynamic\` block goes through a list or a map. Use \`[]\` for no block.`;
        this.report(module, [
          mistake("bad-repetition", file.place(written), `${address} ${above}${block.labels[0]}`, message),
        ]);
        continue;
      }
      for (const [key, value] of pairsOf(collection).slice(0, MOST_COPIES))
        this.body(
          content,
          `${above}${block.labels[0]}.`,
          bind(scope, iteratorOf(block), mapping(Object.entries({ key, value }))),
          within,
        );
    }
  }
}

interface Within {
  readonly declaration: Declaration;
  readonly table: ArgumentTable | undefined;
  readonly search: FailureSearch;
  readonly isPlanned: boolean;
}
