// A group's inline rules become resources of their own.

import { blockEdit } from "../../../source/sdk/change.ts";
import type { InPlaceTarget, Rewritten } from "../../../source/sdk/in-place.ts";
import { enabledOf, type ModuleInstance } from "../../../source/sdk/rules.ts";
import { type BlockNode, expressionOf, isIgnored, wholeLines } from "../../../source/sdk/syntax.ts";
import { blocks, Hcl, lines, note } from "../../../source/sdk/wizard.ts";
import { repeaterOf } from "../repeater.ts";
import { handOverPatch } from "./hand-over-files.ts";
import { type InlinePart, inlineBlocks, partsOf } from "./inline-rules.ts";
import { handOverObstacle, placesOf } from "./live.ts";
import { separateRule, wantedName } from "./separate-rule.ts";
import { nameOfGroup } from "./split-taker.ts";

/** The comments in and above a block, which would go with it. */
function commentsOf({ declaration: { file } }: InPlaceTarget, block: BlockNode): Hcl[] {
  const own = [...block.arguments, ...block.blocks.flatMap((inner) => inner.arguments)];
  const text = file.edited(
    wholeLines(file.text, block),
    own.map((argument) => file.replace(argument, "")),
  );
  return Array.from(text.matchAll(/(?:#|\/\/).*|\/\*[\s\S]*?\*\//g), ([comment]) => new Hcl(comment.trimEnd()));
}

export function partsOfGroup({ declaration, module, project, uses }: InPlaceTarget): InlinePart[] | string {
  const { block, file } = declaration;
  if (repeaterOf(block))
    return "The group is repeated, and its rules would need keys for each copy. Convert it by hand.";
  if (enabledOf(block))
    return "The group has `enabled`, and its rules would need the same condition. Convert it by hand.";
  if (expressionOf(block, "provider") ?? expressionOf(block, "region"))
    return "The group uses another provider configuration or region, where the code that moves its rules cannot be written for you.";
  if (["ingress", "egress"].some((name) => isIgnored(block, [name])))
    return "The group ignores changes to its rules, so the code does not say which of them exist.";
  if (!project.isFullyFollowed(module)) return "Not every use of this module could be followed.";
  if (file.position(block.start).line === file.position(block.end).line)
    return "Put each rule on lines of its own first.";
  const parts = inlineBlocks(declaration).map((one) => partsOf(declaration, one, uses));
  return parts.find((one) => typeof one === "string") ?? (parts as InlinePart[][]).flat();
}

/** `othersIn` gives the live addresses that other code manages. */
export function converted(
  target: InPlaceTarget,
  parts: readonly InlinePart[],
  isLive: boolean,
  othersIn?: (use: ModuleInstance) => readonly string[],
): Rewritten | string {
  const { declaration, module, project, uses, freeAddress } = target;
  const obstacle = isLive && handOverObstacle(declaration, module, project);
  if (obstacle) return obstacle;
  const taken = new Set<string>();
  const rules = parts.map((part) => {
    const wanted = `aws_vpc_security_group_${part.direction}_rule.${wantedName(declaration, part)}`;
    let address = freeAddress(wanted);
    for (let number = 2; taken.has(address); number++) address = freeAddress(`${wanted}_${number}`);
    taken.add(address);
    const { code, ...rule } = separateRule(declaration, part, address);
    // A scanner's ignore comment must stand above each of them.
    return { ...rule, address, part, code: lines([...commentsOf(target, part.block), code]) };
  });
  const edits = [
    ...blockEdit.removeAll(declaration.file, inlineBlocks(declaration)),
    blockEdit.addAfter(declaration, blocks(rules.map(({ code }) => code))),
  ];
  const notes = [
    note(
      "Inline rules removed every rule that the code lacks, and separate rules do not. So if a rule was taken out of this group, apply that first.",
    ),
  ];
  if (!isLive) return { edits, notes, needs: { aws: ">= 4.56" } };

  const handOver = handOverPatch(
    placesOf(uses).map((use) => ({
      use,
      from: [],
      takers: rules.map(({ address, part, rules, forEach }) => ({
        key: `${part.direction}.${address.split(".")[1]}`,
        to: address,
        rules,
        isSingle: !forEach,
        leave: othersIn?.(use),
        groupName: nameOfGroup(declaration.address, use),
      })),
    })),
  );
  return { edits: [...edits, ...handOver.edits], files: handOver.files, notes };
}
