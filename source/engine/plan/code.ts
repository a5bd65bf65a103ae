import { type Json, listAt, objectAt } from "../../base/json.ts";
import {
  allArguments,
  argumentOf,
  type BlockNode,
  type Body,
  blocksOf,
  expressionOf,
  namesIn,
  plainText,
} from "../../hcl/syntax/tree.ts";
import { ModuleInstance } from "../../repository/evaluation/instance.ts";
import { attachInstalled } from "../../repository/installed.ts";
import type { Declaration, Module } from "../../repository/module.ts";
import type { Repository } from "../../repository/repository.ts";
import type { Place } from "../../repository/source-file.ts";
import type { AttributePath, EnginePlan } from "./model.ts";
import { type CalledModule, traceInPlan, traceInSource, type ValueTrace } from "./trace.ts";

function moduleCallsIn(block: string): string[] {
  return [...block.matchAll(/module\.([^.]+)\./gy)].map(([, name = ""]) => name);
}

function nestedBlocks(body: Body, name: string): BlockNode[] {
  return body.blocks.filter(({ type, labels }) => type === name || (type === "dynamic" && labels[0] === name));
}

function resourcesUnder(module: Json, prefix: string): [string, Json][] {
  const own = listAt(module.resources).map((one): [string, Json] => [prefix + objectAt(one).address, objectAt(one)]);
  const called = Object.entries(objectAt(module, "module_calls")).flatMap(([name, call]) =>
    resourcesUnder(objectAt(call, "module"), `${prefix}module.${name}.`),
  );
  return own.concat(called);
}

/** The code behind a plan: the files on disk where they declare a block, or else the plan's own summary of them. */
export class PlanCode {
  readonly root: CalledModule;
  /** The blocks in the plan's `configuration`, by their address without keys. */
  readonly planned: ReadonlyMap<string, Json>;
  private readonly instance: ModuleInstance;
  private readonly traces = new Map<string, ValueTrace | undefined>();

  constructor(
    private readonly plan: EnginePlan,
    repository: Repository,
    folder: string,
  ) {
    this.planned = new Map(resourcesUnder(plan.configuration ?? {}, ""));
    const fit = (module: Module): number => plan.changes.filter(({ block }) => module.declared.has(block)).length;
    const tofu = repository.module(folder, "tofu");
    const terraform = repository.module(folder, "terraform");
    const engine = tofu !== terraform && fit(tofu) >= fit(terraform) ? "tofu" : "terraform";
    const called = (module: Module, prefix: string, caller?: CalledModule["caller"]): CalledModule => {
      const children = new Map<string, CalledModule | undefined>();
      const child = (name: string): CalledModule | undefined => {
        if (children.has(name)) return children.get(name);
        const [call, inner] = [module.declared.get(`module.${name}`), `${prefix}module.${name}.`];
        const found =
          module.children.get(`module.${name}`) ??
          (call && repository.installedModule(folder, moduleCallsIn(inner).join("."), engine));
        children.set(name, found && call && called(found, inner, { from: self, call }));
        return children.get(name);
      };
      const self: CalledModule = { module, prefix, caller, child };
      return self;
    };
    this.root = called(engine === "tofu" ? tofu : terraform, "");
    attachInstalled(this.root.module, repository);
    // Its variables stay open, as a plan may have been made with any values.
    this.instance = new ModuleInstance(this.root.module, { sources: repository.sources });
  }

  moduleOf(block: string): CalledModule | undefined {
    return moduleCallsIn(block).reduce<CalledModule | undefined>((at, name) => at?.child(name), this.root);
  }

  declaration(block: string): Declaration | undefined {
    const at = this.moduleOf(block);
    return at?.module.declared.get(block.slice(at.prefix.length));
  }

  /** The arguments and nested blocks that the code sets. Undefined when the code is not at hand. */
  argumentNames(block: string): string[] | undefined {
    const body = this.declaration(block)?.block;
    if (body) return [...namesIn(body), ...blocksOf(body, "dynamic").map(({ labels }) => labels[0] ?? "")];
    const planned = this.planned.get(block);
    return planned && Object.keys(objectAt(planned, "expressions"));
  }

  /** The value of an argument that is written as a plain literal. It may be a secret. */
  literal(block: string, name: string): unknown {
    const written = expressionOf(this.declaration(block)?.block, name);
    if (written) return written.kind === "literal" ? written.value : plainText(written);
    return objectAt(this.planned.get(block), "expressions", name).constant_value;
  }

  /** The line that sets an attribute, or else the first line of the block or of the call that leads to it. */
  placeOf(block: string, path: AttributePath = []): Place | undefined {
    const declaration = this.declaration(block);
    if (!declaration) {
      const call = this.root.module.declared.get(`module.${moduleCallsIn(block)[0]}`);
      return call && !this.moduleOf(block) ? call.file.onDisk(call.block) : undefined;
    }
    let body: BlockNode = declaration.block;
    for (const step of path.filter((one) => typeof one === "string")) {
      const argument = argumentOf(body, step);
      if (argument) return declaration.file.onDisk(argument);
      const [nested] = nestedBlocks(body, step);
      if (!nested) break;
      body = blocksOf(nested, "content")[0] ?? nested;
    }
    return declaration.file.onDisk(body);
  }

  /** Undefined when the code does not set the attribute, or is not at hand. */
  trace(block: string, name: string): ValueTrace | undefined {
    const key = `${block} ${name}`;
    if (!this.traces.has(key)) this.traces.set(key, this.follow(block, name));
    return this.traces.get(key);
  }

  private instanceOf(block: string): ModuleInstance | undefined {
    return moduleCallsIn(block).reduce<ModuleInstance | undefined>((at, name) => {
      const call = at?.module.declared.get(`module.${name}`);
      return call && at?.firstChild(call);
    }, this.instance);
  }

  private follow(block: string, name: string): ValueTrace | undefined {
    const [at, declaration, planned] = [this.instanceOf(block), this.declaration(block), this.planned.get(block)];
    if (at && declaration) {
      const own = argumentOf(declaration.block, name);
      const written = own ? [own] : nestedBlocks(declaration.block, name).flatMap(allArguments);
      const values = written.map(({ value }) => value);
      if (values.length > 0) return traceInSource(values, declaration, at);
    }
    const expression = objectAt(planned, "expressions")[name];
    if (!planned || expression === undefined) return undefined;
    return traceInPlan(expression, planned, this.plan.configuration ?? {}, moduleCallsIn(block));
  }
}
