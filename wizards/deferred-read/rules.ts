import type { Detection, ModuleInstance, Related, Rule } from "../../source/sdk/rules.ts";
import { sourcesOf } from "../../source/sdk/rules.ts";
import { addressesIn, allArguments, argumentOf, type Declaration, isIgnored } from "../../source/sdk/syntax.ts";
import { usuallyReplaces } from "../shared/lasting-arguments.ts";
import { usesUnder, withCalled } from "../shared/module-tree.ts";
import { headerOf, liveBlockOf, liveBlocks } from "../shared/settings.ts";

/** A resource's argument that rests on a data source. */
interface Reader {
  readonly lookUp: Declaration;
  readonly address: string;
  readonly argument: string;
  readonly step: Related;
}

/** Those that a change replaces. */
function readersIn(instance: ModuleInstance): Reader[] {
  return liveBlocks(instance, "resource", () => true).flatMap(({ declaration: { address, block, file }, scope }) =>
    block.arguments
      .filter(({ name }) => (usuallyReplaces(name) || name === "triggers_replace") && !isIgnored(block, [name]))
      .flatMap((argument) =>
        sourcesOf(argument.value, scope).flatMap(({ declaration }): Reader[] => {
          if (declaration?.kind !== "data") return [];
          const step = { place: file.place(argument), text: `\`${address}\` uses it in \`${argument.name}\`` };
          return [{ lookUp: declaration, address: instance.prefix + address, argument: argument.name, step }];
        }),
      ),
  );
}

function managedIn(addresses: readonly string[], { module }: ModuleInstance): Declaration[] {
  return addresses
    .flatMap((address) => module.declared.get(address) ?? [])
    .filter(({ kind }) => kind === "resource" || kind === "module");
}

function replacement({ address, argument }: Reader): string {
  return `The plan then cannot know the \`${argument}\` of \`${address}\`, and is likely to replace it.`;
}

function* waitingModules(instance: ModuleInstance): Iterable<Detection> {
  for (const call of instance.module.repeatable) {
    const waits = call.kind === "module" ? argumentOf(call.block, "depends_on") : undefined;
    const [awaited] = waits ? managedIn(addressesIn(waits.value), instance) : [];
    if (!waits || !awaited) continue;
    const uses = usesUnder(instance, call);
    const lookUps = new Set(
      uses.flatMap((use) => liveBlocks(use, "data", () => true)).map(({ declaration }) => declaration),
    );
    const reader =
      lookUps.size > 0
        ? uses.flatMap((use) => use.kept(readersIn)).find(({ lookUp }) => lookUps.has(lookUp))
        : undefined;
    const lookUp = reader?.lookUp ?? [...lookUps][0];
    if (!lookUp) continue;
    yield {
      severity: reader ? "warning" : "advice",
      place: call.file.place(waits),
      message: `Whenever \`${awaited.address}\` has a change, \`depends_on\` puts off every look-up in \`${call.address}\` until the apply. ${reader ? replacement(reader) : "The plan then shows changes that may not be real."}`,
      related: [
        { place: headerOf(lookUp), text: `\`${lookUp.address}\` is put off` },
        ...(reader ? [reader.step] : []),
      ],
      remedy: () =>
        `Pass what the module needs from \`${awaited.address}\` as an input, which orders them too, and delete \`depends_on\`. If the order must stay, make the look-up outside the module and pass its result in.`,
    };
  }
}

/** The resource that a data source reads again, or else one that it is told to wait for. */
function awaitedBy(
  { block, type }: Declaration,
  instance: ModuleInstance,
): { awaited: Declaration; isSame: boolean } | undefined {
  const same = managedIn(
    allArguments(block).flatMap(({ value }) => addressesIn(value)),
    instance,
  ).find((one) => one.type === type);
  const awaited = same ?? managedIn(addressesIn(argumentOf(block, "depends_on")?.value), instance)[0];
  return awaited && { awaited, isSame: awaited === same };
}

function* waitingLookUps(instance: ModuleInstance): Iterable<Detection> {
  for (const lookUp of instance.module.repeatable) {
    const found = lookUp.kind === "data" && awaitedBy(lookUp, instance);
    if (!found || !liveBlockOf(instance, lookUp)) continue;
    const reader = withCalled(instance)
      .flatMap((use) => use.kept(readersIn))
      .find((one) => one.lookUp === lookUp);
    if (!reader) continue;
    const { awaited, isSame } = found;
    yield {
      // A look-up of something else may have no other way to wait.
      severity: isSame ? "warning" : "advice",
      place: headerOf(lookUp),
      message: `Whenever \`${awaited.address}\` has a change, even to a tag, \`${lookUp.address}\` is read only during the apply. ${replacement(reader)}`,
      related: [reader.step],
      remedy: () =>
        isSame
          ? `Refer to \`${awaited.address}\` itself, and delete the look-up.`
          : `Take the value from \`${awaited.address}\` if it has it. If it does not, delete \`depends_on\` once what is looked up exists.`,
    };
  }
}

export const rules: readonly Rule[] = [
  {
    id: "module-waits",
    summary: "`depends_on` on a module puts off the data sources in it, so the plan does not know their values.",
    check: waitingModules,
  },
  {
    id: "look-up-waits",
    summary: "A data source waits for a resource of the same code, and something that a change replaces uses it.",
    check: waitingLookUps,
  },
];
