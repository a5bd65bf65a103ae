// A table's inline routes become `aws_route` resources. Deleting the blocks deletes no route, so each is imported.

import { blockEdit } from "../../source/sdk/change.ts";
import {
  doubtAboutModule,
  enabledOf,
  evaluate,
  isExact,
  type Project,
  type Repair,
  targetIn,
  textOf,
} from "../../source/sdk/rules.ts";
import { type Argument, argumentOf, type BlockNode, blocksOf, isLibrary, plainText } from "../../source/sdk/syntax.ts";
import { blocks, Hcl, hcl, lines, toIdentifier } from "../../source/sdk/wizard.ts";
import { pinBelow } from "../shared/engine-pins.ts";
import type { LiveBlock } from "../shared/settings.ts";

const DESTINATIONS: ReadonlyMap<string, string> = new Map([
  ["cidr_block", "destination_cidr_block"],
  ["ipv6_cidr_block", "destination_ipv6_cidr_block"],
  ["destination_prefix_list_id", "destination_prefix_list_id"],
]);

/** An inline route may have `""` for what it does not use, and `aws_route` may not. */
function usedArguments(route: BlockNode): Argument[] {
  return route.arguments.filter(
    ({ value }) => plainText(value) !== "" && !(value.kind === "literal" && value.value === null),
  );
}

export function separateRoutes({ declaration, scope }: LiveBlock, project: Project): Repair | string {
  const { address, block, file, name } = declaration;
  const { module } = scope.instance;
  const { uses, freeAddress } = targetIn(project, module, declaration);
  const routes = blocksOf(block, "route");
  if (isLibrary(module) || uses.some(({ caller }) => caller))
    return "The imports go in each root module that calls this one.";
  if (
    ["count", "for_each", "provider", "region", "route"].some((one) => argumentOf(block, one)) ||
    blocksOf(block, "dynamic").length > 0 ||
    enabledOf(block)
  )
    return "";
  const obstacle = doubtAboutModule(module, project) ?? pinBelow("1.6", scope.instance);
  if (obstacle) return obstacle;
  if (routes.some((route) => /#|\/\/|\/\*/.test(file.slice(route))))
    return "Its routes have comments, which must move with them.";
  if (routes.some((route) => usedArguments(route).filter((one) => !DESTINATIONS.has(one.name)).length !== 1))
    return 'A route does not name just one target. An `aws_route` needs `null`, and not `""`, for each target that it does not use.';

  const taken = new Set<string>();
  const separate = (route: BlockNode): Hcl | undefined => {
    const [destination, ...others] = usedArguments(route).filter((one) => DESTINATIONS.has(one.name));
    const values = destination ? uses.map((use) => evaluate(destination.value, use.scope(file))) : [];
    // The local route belongs to the table, and cannot be deleted like the others.
    if (
      !destination ||
      others.length > 0 ||
      !values.every((one) => isExact(one) && textOf(one)) ||
      /"local"/.test(file.slice(route))
    )
      return undefined;
    const text = textOf(values[0]) ?? "";
    const label = /\/0$/.test(text) ? (text.includes(":") ? "default_ipv6" : "default") : text.replace(/\W+/g, "_");
    const to = freeAddress(`aws_route.${toIdentifier(`${name}_${label}`)}`);
    if (taken.has(to)) return undefined;
    taken.add(to);
    const written = file.slice(destination.value);
    const suffix =
      destination.value.kind === "template" && written.startsWith('"') ? written.slice(1, -1) : `\${${written}}`;
    return hcl`
      resource "aws_route" ${to.split(".")[1]} {
        route_table_id = ${new Hcl(address)}.id
        ${lines(usedArguments(route).map((one) => new Hcl(`${DESTINATIONS.get(one.name) ?? one.name} = ${file.slice(one.value)}`)))}
      }

      # Delete this once every workspace has applied it.
      import {
        to = ${new Hcl(to)}
        id = ${new Hcl(`"\${${address}.id}_${suffix}"`)}
      }
    `;
  };
  const made = routes.map(separate);
  if (made.includes(undefined)) return "Not every destination is written in the code.";
  return {
    title: "Make each inline route a resource, and import it",
    patch: () => ({
      edits: [...blockEdit.removeAll(file, routes), blockEdit.addAfter(declaration, blocks(made))],
      notes: [
        `Importing the routes of \`${address}\` needs Terraform 1.6 or OpenTofu 1.7. Where the table or a route does not exist yet, the plan stops at its \`import\` block: delete that block.`,
      ],
    }),
  };
}
