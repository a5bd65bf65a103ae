// Granting what is already granted changes nothing in AWS or Google. So the new resources are simply created, and the
// repair needs no import and no knowledge of what exists.

import { doubtAboutModule, type Patch, type Project, type Repair, referrersOf } from "../../source/sdk/rules.ts";
import { blocksOf, type Declaration, type FileEdit, lifecycleSetting, type Module } from "../../source/sdk/syntax.ts";
import { pinBelow } from "../shared/engine-pins.ts";
import { type AdditiveBlock, additiveBlocks } from "./additive-blocks.ts";

const FORGET =
  "Take the old resource out with a `removed` block that has `destroy = false`: destroying it would remove the access for everyone.";

/** Both types have these, with the same value. */
const SHARED_ATTRIBUTE = /^(?!(id|name|etag|members|roles|users|groups)$)/;

function redirectReferences(
  { address }: Declaration,
  module: Module,
  made: readonly AdditiveBlock[],
): FileEdit[] | string {
  const edits: FileEdit[] = [];
  for (const { from, node, ancestors, argument } of referrersOf(module, address)) {
    const [first, second] = ancestors.toReversed();
    const isIndexed = first?.kind === "index" && first.of === node;
    const [whole, outer] = isIndexed ? [first, second] : [node, first];
    const [only] = made;
    if (argument === "depends_on")
      edits.push(
        from.file.replace(outer?.kind === "attribute" ? outer : whole, made.map((one) => one.address).join(", ")),
      );
    else if (outer?.kind === "attribute" && SHARED_ATTRIBUTE.test(outer.name) && made.length === 1 && only?.keepsKeys)
      edits.push(from.file.replace(node, only.address));
    else return `${from.file.where(node)} uses it in a way that the new resources cannot serve, so change that first.`;
  }
  return edits;
}

function patchFor(declaration: Declaration, module: Module, project: Project): Patch | string {
  const { address, block, file } = declaration;
  const doubt = doubtAboutModule(module, project);
  if (doubt) return doubt;
  const pin = project
    .uses(module)
    .map((use) => pinBelow("1.7", use))
    .find(Boolean);
  if (pin) return `${pin} Those have no \`removed\` block, so run \`terraform state rm\` on it before you apply.`;
  if (lifecycleSetting(block, "ignore_changes") || blocksOf(block, "provisioner").length > 0)
    return "It has `ignore_changes` or a provisioner, which would act differently on the new resources.";
  const made = additiveBlocks(declaration, module, project);
  if (typeof made === "string") return made;
  const references = redirectReferences(declaration, module, made);
  if (typeof references === "string") return references;
  const removed = `# Terraform forgets the old resource. Destroying it would remove the access for everyone.\nremoved {\n  from = ${address}\n\n  lifecycle {\n    destroy = false\n  }\n}`;
  return {
    edits: [file.replace(block, [...made.map(({ text }) => text), removed].join("\n\n")), ...references],
    notes: [
      `Anyone who has the access of \`${address}\` today keeps it, even if the list no longer names them. It needs Terraform 1.7 or OpenTofu 1.10. Keep the \`removed\` block until every workspace has applied it.`,
    ],
  };
}

/** The repair, or the cure in words and why it is left to the person. */
export function toAdditive(declaration: Declaration, module: Module, project: Project): Repair | string {
  const { type } = declaration;
  if (type.endsWith("_exclusive")) return "Add the other resource's policy to `policy_arns`, or delete that resource.";
  const additive = type.startsWith("google_")
    ? type.replace(/[a-z]+$/, "member")
    : type === "aws_iam_group_membership"
      ? "aws_iam_user_group_membership"
      : "aws_iam_role_policy_attachment";
  const cure = `Use one resource for each grant, such as \`${additive}\`. ${FORGET}`;
  if (!/_(binding|attachment)$/.test(type)) return cure;
  const patch = patchFor(declaration, module, project);
  if (typeof patch === "string") return `${cure} ${patch}`;
  return { title: "Add each grant by itself, and forget the old resource", patch: () => patch };
}
