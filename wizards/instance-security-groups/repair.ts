import { doubtAboutModule, type Project, type Repair } from "../../source/sdk/rules.ts";
import type { Argument, Declaration, Expression, FileEdit, Module } from "../../source/sdk/syntax.ts";
import { argumentOf, dottedPath, isIgnored } from "../../source/sdk/syntax.ts";
import { whatItHolds } from "./groups.ts";

const CURE = "Give the ids of the same groups to `vpc_security_group_ids`, and delete `security_groups`.";

/** Turns `aws_security_group.web.name` into `aws_security_group.web.id`. Undefined for any other item. */
function nameToId(item: Expression, { file }: Declaration): FileEdit | undefined {
  if (item.kind !== "attribute" || item.name !== "name") return undefined;
  const group = dottedPath(item.of.kind === "index" ? item.of.of : item.of)?.join(".") ?? "";
  if (!/^(data\.)?aws_(default_)?security_group\.[\w-]+$/.test(group)) return undefined;
  return file.replace({ start: item.end - item.name.length, end: item.end }, "id");
}

/** The edits that leave only ids in the list, in every use of the module. */
function editsForIds(
  declaration: Declaration,
  { value }: Argument,
  module: Module,
  project: Project,
): FileEdit[] | undefined {
  const items = value.kind === "tuple" ? value.items : [value];
  const machines = project
    .uses(module)
    .flatMap((use) => use.repetition(declaration).copies.map(({ scope }) => ({ declaration, scope })));
  const edits = items.map((item) => {
    const edit = nameToId(item, declaration);
    const list: Expression = value.kind === "tuple" ? { ...value, items: [item] } : value;
    return edit
      ? [edit]
      : machines.every((machine) => /^(ids|nothing)$/.test(whatItHolds(list, machine)))
        ? []
        : undefined;
  });
  return edits.every((edit) => edit !== undefined) ? edits.flat() : undefined;
}

/** The repair, or the cure in words and why it is left to the person. */
export function toGroupIds(
  declaration: Declaration,
  groups: Argument,
  module: Module,
  project: Project,
): Repair | string {
  const { block, file } = declaration;
  if (declaration.type !== "aws_instance")
    return `${CURE} A spot request cannot change its groups in place, so that edit may replace it and its machine once more.`;
  if (argumentOf(block, "vpc_security_group_ids") || isIgnored(block, ["vpc_security_group_ids"]))
    return `${CURE} The block already names that argument, so put all the groups that the machine needs in the one list.`;
  const doubt = doubtAboutModule(module, project);
  if (doubt) return `${CURE} ${doubt}`;
  const edits = editsForIds(declaration, groups, module, project);
  if (!edits) return `${CURE} To find the id of a group from its name, use the data source \`aws_security_group\`.`;
  const rename = file.replace(
    { start: groups.start, end: groups.start + groups.name.length },
    "vpc_security_group_ids",
  );
  return {
    title: "Use `vpc_security_group_ids`",
    patch: () => ({ edits: [rename, ...edits] }),
  };
}
