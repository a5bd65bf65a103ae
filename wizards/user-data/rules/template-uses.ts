import {
  bind,
  evaluate,
  follow,
  listMissingTemplate,
  type ModuleInstance,
  mapping,
  OPAQUE,
  type Project,
  type Scope,
  truthOf,
  turnsOf,
  type Value,
} from "../../../source/sdk/rules.ts";
import {
  argumentOf,
  type Body,
  blocksInEffect,
  type Call,
  type Declaration,
  isLibrary,
  loopsAround,
  type Module,
  type Place,
  plainText,
  type SourceFile,
  type Template,
  type TreeNode,
  walk,
} from "../../../source/sdk/syntax.ts";
import { type Destination, destinationOf } from "./destination.ts";
import { SCRIPT_NAME, startsLikeScript } from "./shell.ts";

/** A template that Terraform will read. */
export interface TemplateUse {
  readonly file: SourceFile;
  readonly template: Template;
  readonly isScript: boolean;
  /** Who gets its text. */
  readonly destination: () => Destination;
  /** The names that loops around it define. */
  readonly outerNames: readonly string[];
  /** For a template file: where it is loaded, and the names it is given if we can tell them. */
  readonly call?: { readonly place: Place; readonly names: ReadonlySet<string> | undefined };
}

interface FileCall {
  readonly declaration: Declaration;
  readonly call: Call;
  readonly ancestors: readonly TreeNode[];
  readonly isScript: boolean;
  readonly destination: () => Destination;
  used?: boolean;
}

interface Scan {
  readonly inline: TemplateUse[];
  readonly loads: FileCall[];
}

/** A call that reads a file, or a dollar or percent sign that does more than insert a plain reference. */
const WORTH_WALKING = /\$\$|%\{|file\s*\(|\$\{(?!(?:var|local|each|count|path)(?:\.[\w-]+)+\})/;

const GIVES_LOCAL = /(?:user_data|custom_data|script|command)\w* *= *(?:\w+\()?local\.([\w-]+)/g;

function namesScript(name: string): boolean {
  return SCRIPT_NAME.test(name) && !/(de|sub)scription/i.test(name);
}

const scans = new WeakMap<Module, Scan>();

function scan(module: Module): Scan {
  const known = scans.get(module);
  if (known) return known;
  const found: Scan = { inline: [], loads: [] };
  const scriptLocals = new Set(
    module.files.flatMap(({ source: { text } }) => Array.from(text.matchAll(GIVES_LOCAL), ([, name]) => name)),
  );
  const visit = (declaration: Declaration, body: Body, iterators: readonly string[]): void => {
    const { file } = declaration;
    for (const argument of body.arguments) {
      const written = file.slice(argument);
      if (!WORTH_WALKING.test(written)) continue;
      walk(argument.value, (node, ancestors) => {
        if (node.kind !== "template" && (node.kind !== "call" || !/^(template)?file$/.test(node.name))) return;
        const keys = ancestors.flatMap((outer) =>
          outer.kind === "object" ? outer.entries.filter(({ value }) => value.start <= node.start).slice(-1) : [],
        );
        const name = plainText(keys.at(-1)?.key) ?? argument.name;
        const isScript = namesScript(name) || (declaration.block.type === "locals" && scriptLocals.has(argument.name));
        const site = { declaration, argument: argument.name, node, ancestors: [...ancestors] };
        let followed: Destination | undefined;
        const destination = (): Destination => (followed ??= destinationOf(site, module));
        if (node.kind === "call") found.loads.push({ ...site, call: node, isScript, destination });
        else if (!ancestors.some((outer) => outer.kind === "template")) {
          const loops = loopsAround(node, ancestors).flatMap((loop) => [loop.keyName ?? "", loop.valueName]);
          const use = { file, template: node, destination, outerNames: [...iterators, ...loops] };
          const inPattern = ancestors.some((outer) => outer.kind === "call" && /^(replace|regex)/.test(outer.name));
          found.inline.push({ ...use, isScript: !inPattern && (isScript || startsLikeScript(file.slice(node))) });
        }
      });
    }
    for (const block of body.blocks) {
      const iterator = argumentOf(block, "iterator")?.value;
      const name = iterator?.kind === "name" ? iterator.name : (plainText(iterator) ?? block.labels[0] ?? "");
      visit(declaration, block, block.type === "dynamic" ? [...iterators, name] : iterators);
    }
  };
  for (const declaration of blocksInEffect(module)) visit(declaration, declaration.block, []);
  scans.set(module, found);
  return found;
}

/** Strings and heredocs in the module's own files. */
export function inlineTemplateUses(module: Module): readonly TemplateUse[] {
  return scan(module).inline;
}

/** The scopes in which a call is made: none where it is switched off. */
function scopesOf({ declaration, call, ancestors }: FileCall, instance: ModuleInstance): Scope[] {
  let scopes = instance.repetition(declaration).copies.map(({ scope }) => scope);
  for (const outer of ancestors) {
    scopes = scopes.slice(0, 20);
    if (outer.kind === "for" && call.start >= outer.collection.end)
      scopes = scopes.flatMap((scope) => turnsOf(outer, scope));
    if (outer.kind === "repeat") scopes = scopes.map((scope) => bind(scope, outer.valueName, OPAQUE));
    if (outer.kind === "conditional" && call.start >= outer.condition.end)
      scopes = scopes.filter((scope) => truthOf(evaluate(outer.condition, scope)) !== call.start >= outer.no.start);
  }
  return scopes.slice(0, 20);
}

/** The variables of a `template_file` data source that reads this call, or undefined if it is none. */
function legacyVariables({ declaration: { block }, call }: FileCall, scope: Scope): Value | undefined {
  const template = block.labels[0] === "template_file" ? argumentOf(block, "template") : undefined;
  if (!template || follow(template.value, scope).expression !== call) return undefined;
  const vars = argumentOf(block, "vars");
  return vars
    ? evaluate(vars.value, scope)
    : mapping(block.blocks.flatMap((old) => old.arguments.map(({ name }) => [name, OPAQUE] as const)));
}

interface Loaded {
  readonly templates: TemplateUse[];
  readonly verbatim: Set<SourceFile>;
}

function filesOf(instance: ModuleInstance): Loaded {
  const found: Loaded = { templates: [], verbatim: new Set() };
  const signatures = new Set<string>();
  for (const load of scan(instance.module).loads) {
    const [path, vars] = load.call.args;
    // Open variables add only the calls that every use switches off.
    if (instance.open && load.used) continue;
    const guarded = load.ancestors.some((outer) => outer.kind === "call" && /^(try|can)$/.test(outer.name));
    for (const scope of path ? scopesOf(load, instance) : []) {
      const given = vars ? evaluate(vars, scope) : legacyVariables(load, scope);
      const place = load.declaration.file.place(load.call);
      const where = path ? evaluate(path, scope) : OPAQUE;
      const isRequired = given !== undefined && !guarded && !instance.open;
      const file = instance.fileAt(where, isRequired);
      if (isRequired && !file) listMissingTemplate(load, scope);
      load.used ||= !instance.open;
      if (file && !given) found.verbatim.add(file);
      const template = file && given && instance.sources.template(file);
      if (!template || guarded) continue;
      const names = given.kind === "map" ? new Set(given.entries.keys()) : undefined;
      // Nothing in the code reads a root module's output, so a shell script's own `#!` line says what will.
      const isHandedOut =
        load.declaration.kind === "output" &&
        !instance.caller &&
        load.ancestors.length === 0 &&
        file.text.startsWith("#!") &&
        !isLibrary(instance.module);
      const destination = isHandedOut ? (): Destination => "run" : load.destination;
      const signature = [file.path, load.isScript, file.text.includes("$$") && destination(), ...(names ?? ["?"])].join(
        "\0",
      );
      // Many calls of one template are alike.
      if (signatures.has(signature)) continue;
      signatures.add(signature);
      const isScript = load.isScript || startsLikeScript(file.text) || /\.(sh|bash|ps1)(\.\w+)?$/.test(file.path);
      found.templates.push({ file, template, isScript, destination, outerNames: [], call: { place, names } });
    }
  }

  return found;
}

/** Template files as this instance loads them, and with open variables the module's own strings too. */
export function templateUsesOf(instance: ModuleInstance): TemplateUse[] {
  const { templates } = instance.kept(filesOf);
  return instance.open ? [...inlineTemplateUses(instance.module), ...templates] : templates;
}

const readers = new WeakMap<Project, { uses: Map<SourceFile, TemplateUse[]>; verbatim: Set<SourceFile> }>();

/** Every use of a file, since a repair that suits one of them could break another. */
export function readersOf(file: SourceFile, project: Project): { uses: readonly TemplateUse[]; verbatim: boolean } {
  let all = readers.get(project);
  if (!all) {
    all = { uses: new Map(), verbatim: new Set() };
    const loading = project.modules.filter((module) => scan(module).loads.length > 0);
    for (const instance of loading.flatMap((module) => [...project.uses(module), project.opened(module)])) {
      const { templates, verbatim } = filesOf(instance);
      instance.forget();
      for (const use of templates) all.uses.set(use.file, (all.uses.get(use.file) ?? []).concat(use));
      for (const each of verbatim) all.verbatim.add(each);
    }
    readers.set(project, all);
  }
  return { uses: all.uses.get(file) ?? [], verbatim: all.verbatim.has(file) };
}
