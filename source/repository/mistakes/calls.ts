// A `module` block against the module that it calls.

import { basename, dirname } from "node:path";
import { nearest } from "../../base/text/words.ts";
import { nameOfArgument } from "../../hcl/addresses.ts";
import { argumentOf, bareName, expressionOf } from "../../hcl/syntax/tree.ts";
import { isConfiguration } from "../file-names.ts";
import { blocksOfKind, callsOf, type Declaration, localFolderOf, type Module, variablesOf } from "../module.ts";
import { providerPinsOf } from "../pins.ts";
import type { Repository } from "../repository.ts";
import type { Place } from "../source-file.ts";
import { nameUsesIn } from "./mentions.ts";
import { dormantUntil, keptFor, type Mistake, meantOr, misspelt, mistake } from "./mistake.ts";
import { repeaterOf } from "./names.ts";

const META_ARGUMENTS = ["source", "version", "count", "for_each", "providers", "depends_on"];

/** The called module, if all of it was read. */
export function wholeChildOf(module: Module, call: Declaration): Module | undefined {
  const child = module.children.get(call.address);
  // A source that is built from variables may lead elsewhere in another deployment.
  const isFixed =
    expressionOf(call.block, "source")?.kind === "template" &&
    !/[$%]\{/.test(call.file.slice(expressionOf(call.block, "source") ?? call.block));
  return child?.complete && child.files.length > 0 && isFixed ? child : undefined;
}

function inputMistakes(call: Declaration, child: Module): Mistake[] {
  const { address, block, file } = call;
  const unset = variablesOf(child).filter(({ name }) => !argumentOf(block, name));
  const meant = new Set<string | undefined>();
  const unknown = block.arguments
    .filter(({ name }) => !META_ARGUMENTS.includes(name) && !child.declared.has(`var.${name}`) && name !== "lifecycle")
    .map((argument) => {
      const near =
        nearest(
          argument.name,
          unset.map(({ name }) => name),
        ) ?? misspelt(argument.name, META_ARGUMENTS);
      meant.add(near);
      const message = `\`${address}\` has no input \`${argument.name}\`. ${meantOr(near, "Remove this line, or declare a variable by that name in the module.")}`;
      return mistake("unknown-input", file.place(nameOfArgument(argument)), `${address} ${argument.name}`, message);
    });
  const missing = unset
    .filter(({ name, block: variable }) => !argumentOf(variable, "default") && !meant.has(name))
    .map(({ name }) => {
      const message = `\`${address}\` needs the input \`${name}\`, which has no default. Add \`${name} = …\` to this block.`;
      return mistake("missing-input", file.header(block), `${address} ${name}`, message);
    });
  return [...unknown, ...missing];
}

/** Nothing if the called module has that output, or cannot be seen whole. */
export function outputMistake(module: Module, call: Declaration, name: string, place: Place, owner: string): Mistake[] {
  const child = wholeChildOf(module, call);
  if (!child || child.declared.has(`output.${name}`)) return [];
  const near = nearest(
    name,
    blocksOfKind(child, "output").map((one) => one.name),
  );
  const message = `\`${call.address}\` has no output \`${name}\`. ${meantOr(near, "Declare that output in the module, or remove this use of it.")}`;
  return [mistake("unknown-output", place, `${owner} ${call.address}.${name}`, message)];
}

/** One in a branch or a loop stops only a plan that works it out, which the search of the instances shows. */
function outputMistakes(module: Module): Mistake[] {
  return nameUsesIn(module).flatMap(
    ({ root, address = "", steps: [first, second], isGuarded, isTried, from, owner, argument }) => {
      const call = root === "module" && !isTried && argument.name !== "depends_on" && module.declared.get(address);
      if (!call) return [];
      const ofEach =
        first?.kind === "splat" && first.each.kind === "attribute" && first.each.of.kind === "item" && first.each;
      const step = repeaterOf(call) ? ofEach || (first?.kind === "index" && second) : first;
      if (typeof step !== "object" || step.kind !== "attribute") return [];
      const found = outputMistake(module, call, step.name, from.file.place(step), owner);
      return isGuarded ? found.map((one) => dormantUntil(one, "this value is needed")) : found;
    },
  );
}

export const callMistakesIn: (module: Module) => readonly Mistake[] = keptFor((module) => {
  // An override in a file that could not be read may change any call.
  if (!module.complete) return [];
  const inputs = callsOf(module).flatMap((call) => {
    const { address, block, file } = call;
    if (!argumentOf(block, "source"))
      return mistake(
        "missing-argument",
        file.header(block),
        `${address} source`,
        `\`${address}\` needs a \`source\`, which says where its code is. Add it.`,
      );
    const child = wholeChildOf(module, call);
    return child ? inputMistakes(call, child) : [];
  });
  return [...inputs, ...outputMistakes(module)];
});

/** Nothing if `folder` holds code, or if something else may bring it before the plan. */
export function missingModule(
  folder: string,
  from: string,
  place: Place,
  subject: string,
  { list, sources }: Repository,
): Mistake[] {
  const { files, fault } = list(folder);
  const beside = list(dirname(folder)).folders;
  const isUnreadable = fault !== undefined && beside.includes(basename(folder));
  if (files.some(isConfiguration) || isUnreadable || sources.absences.excuseFor(folder, from, true)) return [];
  const cause = `The folder ${sources.nameOf(folder)} ${fault ? "is not there" : "holds no Terraform file"}.`;
  const near = fault ? nearest(basename(folder), beside) : undefined;
  return [mistake("missing-module", place, subject, `${cause} ${meantOr(near, "Correct the path in `source`.")}`)];
}

function findMissingModules(module: Module, repository: Repository): Mistake[] {
  return callsOf(module).flatMap(({ address, block, file }) => {
    const child = module.children.get(address);
    // The engine takes an empty folder, as long as nothing is passed to it.
    if (child && (child.files.length > 0 || block.arguments.every(({ name }) => META_ARGUMENTS.includes(name))))
      return [];
    const [folder, source] = [localFolderOf(module.folder, block), argumentOf(block, "source")];
    return folder && source ? missingModule(folder, module.folder, file.place(source), address, repository) : [];
  });
}

const missingModules = keptFor((repository: Repository) =>
  keptFor((module: Module) => findMissingModules(module, repository)),
);

export function missingModulesOf(module: Module, repository: Repository): readonly Mistake[] {
  return missingModules(repository)(module);
}

const configurationsIn = (module: Module): string[] =>
  blocksOfKind(module, "provider").map(({ address }) => address.slice("provider.".length));

/** `[name in the called module, name here, where]` for each entry of a call's `providers`. */
function passedBy({ block, file }: Declaration): [string | undefined, string | undefined, Place][] {
  const passed = expressionOf(block, "providers");
  return passed?.kind === "object"
    ? passed.entries.map(({ key, value }) => [bareName(key), bareName(value), file.place(value)])
    : [];
}

/** Uses of a provider's alias that neither the module nor its caller, who gives `given`, configures. */
export function aliasMistakesIn(module: Module, given: readonly string[]): Mistake[] {
  if (!module.complete) return [];
  const known = [...given, ...configurationsIn(module)];
  return module.repeatable.flatMap((declaration) => {
    const { address, kind, block, file } = declaration;
    const own = kind === "module" ? undefined : expressionOf(block, "provider");
    const used = own ? [[undefined, bareName(own), file.place(own)] as const] : passedBy(declaration);
    const unknown = used.flatMap(([, name, place]) => {
      if (!name?.includes(".") || known.includes(name)) return [];
      const remedy = `Add a \`provider\` block with that \`alias\`, or pass it to this module in \`providers\`.`;
      const message = `This module has no provider configuration \`${name}\`. ${meantOr(
        nearest(
          name,
          known.filter((one) => one.includes(".")),
        ),
        remedy,
      )}`;
      return mistake("undeclared", place, `${address} provider.${name}`, message);
    });
    const child = kind === "module" ? wholeChildOf(module, declaration) : undefined;
    const lacking = (child ? providerPinsOf(child).flatMap(({ aliases }) => aliases) : [])
      .filter(
        (alias) =>
          alias.includes(".") &&
          !providersGivenBy(declaration).includes(alias) &&
          !configurationsIn(child ?? module).includes(alias),
      )
      .map((alias) => {
        const message = `\`${address}\` needs the provider configuration \`${alias}\`. Pass it in \`providers\`, as \`${alias} = …\`.`;
        return mistake("missing-input", file.header(block), `${address} provider.${alias}`, message);
      });
    return [...unknown, ...lacking];
  });
}

export function providersGivenBy(call: Declaration): string[] {
  return passedBy(call).flatMap(([name]) => name ?? []);
}
