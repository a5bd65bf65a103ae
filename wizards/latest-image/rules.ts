import { blockEdit } from "../../source/sdk/change.ts";
import type { Detection, ModuleInstance, Related, Repair, Rule } from "../../source/sdk/rules.ts";
import { sourcesOf, type ValueSource } from "../../source/sdk/rules.ts";
import { type Argument, argumentOf, isIgnored } from "../../source/sdk/syntax.ts";
import { shellWord } from "../../source/sdk/text.ts";
import { canBeChosenOtherwise } from "../shared/other-choice.ts";
import { argumentsAt, headerOf, type LiveBlock, liveBlockOf, liveBlocks } from "../shared/settings.ts";
import { IMAGE_LOOK_UPS, IMAGE_USERS, type ImageLookUp } from "./images.ts";

interface Newest {
  readonly source: ValueSource;
  readonly finds: ImageLookUp["finds"];
  readonly asks: Related;
}

function newestIn(source: ValueSource): Newest | undefined {
  const { declaration, attribute = "", scope } = source;
  const lookUp = declaration?.kind === "data" ? IMAGE_LOOK_UPS.get(declaration.type) : undefined;
  const live = declaration && lookUp?.attributes.test(attribute) && liveBlockOf(scope.instance, declaration);
  const name = live && lookUp ? lookUp.newest(live) : false;
  if (!declaration || !lookUp || name === false) return undefined;
  const argument = argumentOf(declaration.block, name);
  const place = argument ? declaration.file.place(argument) : headerOf(declaration);
  return {
    source,
    finds: lookUp.finds,
    asks: { place, text: `\`${declaration.address}\` finds the newest ${lookUp.finds}` },
  };
}

function remedyFor({ declaration, scope }: LiveBlock, path: string, { source, finds }: Newest): Repair | string {
  // The blocks of `ebs_block_device` and `storage_image_reference` are sets, which have no `[0]`.
  const isInSet = /^(ebs|storage)_/.test(path);
  const target = isInSet ? path.replace(/\..*/, "") : path.replaceAll(".", "[0].");
  const upgrade = `\`terraform apply -replace=${shellWord(scope.instance.prefix + declaration.address)}\``;
  if (canBeChosenOtherwise(source) || isInSet)
    return `Give it the id of the ${finds} that it has now. Or add \`ignore_changes = [${target}]\` to the \`lifecycle\` block of \`${declaration.address}\`, and upgrade when you choose with ${upgrade}.`;
  return {
    title: `Keep the ${finds} that it has, with \`ignore_changes\``,
    patch: () => ({
      edits: [blockEdit.ignoreChanges(declaration, target)],
      notes: [
        `\`${declaration.address}\` now keeps its ${finds}, even if you edit the look-up. To replace it with the newest one, run \`terraform apply -replace=ADDRESS\` with its address from \`terraform state list\`.`,
      ],
    }),
  };
}

function detectionAt(user: LiveBlock, noun: string, path: string, argument: Argument): Detection | undefined {
  const { address, file } = user.declaration;
  const newest = sourcesOf(argument.value, user.scope).map(newestIn).find(Boolean);
  if (!newest) return undefined;
  const { finds, asks, source } = newest;
  const loss =
    noun === "disk" ? `all that was written to it since that ${finds} is lost` : "all that is on its own disks is lost";
  return {
    // A machine may be meant to be thrown away. A disk that is restored over and over hardly is.
    severity: finds === "snapshot" ? "warning" : "advice",
    place: file.place(argument),
    message: `\`${address}\` is built from the newest ${finds}. When a newer one appears, the next apply replaces this ${noun} with no edit to the code, and ${loss}.`,
    related: [asks, ...source.links],
    remedy: () => remedyFor(user, path, newest),
  };
}

function* newestImages(instance: ModuleInstance): Iterable<Detection> {
  for (const user of liveBlocks(instance, "resource", (type) => IMAGE_USERS.has(type))) {
    const { noun = "", paths = [] } = IMAGE_USERS.get(user.declaration.type) ?? {};
    for (const path of paths.filter((one) => !isIgnored(user.declaration.block, one.split(".")))) {
      yield* argumentsAt(user, path).flatMap((argument) => detectionAt(user, noun, path, argument) ?? []);
    }
  }
}

export const rules: readonly Rule[] = [
  {
    id: "newest-image",
    summary:
      "A machine or a disk is built from the newest image or snapshot, and is replaced when a newer one appears.",
    check: newestImages,
  },
];
