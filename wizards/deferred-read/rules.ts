import type { Detection, ModuleInstance, Related, Rule } from "../../source/sdk/rules.ts";
import { sourcesOf } from "../../source/sdk/rules.ts";
import { addressesIn, allArguments, argumentOf, type Declaration, isIgnored } from "../../source/sdk/syntax.ts";
import { usesUnder, withCalled } from "../shared/module-tree.ts";
import { replacesOnChange } from "../shared/replacement.ts";
import { headerOf, liveBlockOf, liveBlocks, nestedArguments } from "../shared/settings.ts";

/** A resource's argument that rests on a data source. */
interface Reader {
  readonly lookUp: Declaration;
  readonly address: string;
  readonly argument: string;
  /** Otherwise it depends on the values whether a change replaces the resource. */
  readonly isReplaced: boolean;
  readonly step: Related;
}

/** Those that a change replaces, or may replace. */
function readersIn(instance: ModuleInstance): Reader[] {
  return liveBlocks(instance, "resource", () => true).flatMap(({ declaration, scope }) =>
    nestedArguments(declaration.block, scope).flatMap(({ path, argument }) => {
      const { address, block, file } = declaration;
      const name = path.join(".");
      const replaces = replacesOnChange(declaration, name);
      if (!replaces || replaces === "never" || isIgnored(block, path)) return [];
      return sourcesOf(argument.value, scope).flatMap(({ declaration: lookUp }): Reader[] => {
        if (lookUp?.kind !== "data") return [];
        const step = { place: file.place(argument), text: `\`${address}\` uses it in \`${name}\`` };
        return [
          { lookUp, address: instance.prefix + address, argument: name, isReplaced: replaces === "always", step },
        ];
      });
    }),
  );
}

/** The reader of one of `lookUps` that comes to most harm. */
function worstReader(uses: readonly ModuleInstance[], lookUps: ReadonlySet<Declaration>): Reader | undefined {
  const readers = uses.flatMap((use) => use.kept(readersIn)).filter(({ lookUp }) => lookUps.has(lookUp));
  return readers.find(({ isReplaced }) => isReplaced) ?? readers[0];
}

function managedIn(addresses: readonly string[], { module }: ModuleInstance): Declaration[] {
  return addresses
    .flatMap((address) => module.declared.get(address) ?? [])
    .filter(({ kind }) => kind === "resource" || kind === "module");
}

function replacement({ address, argument, isReplaced }: Reader): string {
  return `The plan then cannot know the \`${argument}\` of \`${address}\`, and ${isReplaced ? "replaces" : "may replace"} it.`;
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
    const reader = lookUps.size > 0 ? worstReader(uses, lookUps) : undefined;
    const lookUp = reader?.lookUp ?? [...lookUps][0];
    if (!lookUp) continue;
    yield {
      severity: reader?.isReplaced ? "warning" : "advice",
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
    const reader = worstReader(withCalled(instance), new Set([lookUp]));
    if (!reader) continue;
    const { awaited, isSame } = found;
    yield {
      // A look-up of something else may have no other way to wait.
      severity: isSame && reader.isReplaced ? "warning" : "advice",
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
