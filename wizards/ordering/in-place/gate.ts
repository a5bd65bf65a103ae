// The two places for the wait: a gate of its own, or the instance's own provisioners.

import { blockEdit } from "../../../source/sdk/change.ts";
import type { InPlaceTarget, Rewritten } from "../../../source/sdk/in-place.ts";
import { enabledOf, type GraphNode, nodeOf, upstreamOf } from "../../../source/sdk/rules.ts";
import {
  addressesIn,
  allArguments,
  blocksOf,
  expressionOf,
  SourceFile,
  wholeLines,
} from "../../../source/sdk/syntax.ts";
import { listed } from "../../../source/sdk/text.ts";
import { type Context, Hcl, hcl, note, type Problem, pinsAllow, warning } from "../../../source/sdk/wizard.ts";
import { APPLY, INIT, PLAN } from "../../shared/readme.ts";
import { waitForCloudInit } from "../parts/cloud-init-wait.ts";
import { isSleep } from "../rules/needs.ts";
import { connectionFor, elasticIpOf, knownConnection, type Login } from "./login.ts";
import { waitingEdits } from "./waiters.ts";

function logsInAsRoot({ source }: Hcl): boolean {
  const user = /^\s*user\s*=\s*(\S+)/m.exec(source)?.[1];
  return user === undefined || user === '"root"';
}

/** Its provisioners run before anything that depends on it, so the instance becomes its own gate. */
export function waitWithin(machine: GraphNode, login: Login): Rewritten {
  const { file, block, address } = machine.declaration;
  const [first = block] = blocksOf(block, "provisioner");
  const connection = knownConnection(machine, [], "self") ?? connectionFor(login, "self", "self");
  const isShared = blocksOf(block, "connection").length > 0;
  const wait = waitForCloudInit({ asRoot: logsInAsRoot(connection), connection: isShared ? undefined : connection });
  const text = blockEdit.laidOut(wait).replace(/^(?=.)/gm, file.indentAt(first.start));
  return {
    edits: [file.insert(wholeLines(file.text, first).start, `${text}\n\n`)],
    notes: [
      note(
        `The wait is the first provisioner of \`${address}\`, so the others, and all that depends on it, come after the boot script. Provisioners run only when an instance is created.`,
      ),
    ],
  };
}

function gateNotes(chosen: readonly GraphNode[], machine: string): Problem[] {
  const named = (test: (node: GraphNode) => boolean): string =>
    listed(chosen.filter(test).map(({ declaration }) => `\`${declaration.address}\``));
  const acls = named(({ declaration }) => declaration.type.includes("network_acl"));
  const sleeps = named(isSleep);
  return [
    warning(
      `The next apply logs in to \`${machine}\` over SSH, even if it is running already. If a firewall blocks that, or the script failed at its boot, the gate fails and what waits for it is not changed.`,
    ),
    ...(acls ? [note(`Once ${acls} is attached, a later replacement of the instance still boots behind it.`)] : []),
    ...(sleeps ? [note(`The sleep in ${sleeps} is no longer needed for the boot. You can remove it.`)] : []),
  ];
}

/** The chosen blocks that the gate itself needs, and that would make a cycle. */
function neededBy(gate: Hcl, { instance }: GraphNode, chosen: readonly GraphNode[]): GraphNode[] {
  const { blocks } = new SourceFile("gate.tf", "gate.tf", gate.source).parse();
  const used = blocks.flatMap(allArguments).flatMap(({ value }) => addressesIn(value));
  const upstream = used.flatMap((address) => {
    const declared = instance.module.declared.get(address);
    return declared && declared.kind !== "variable" ? [...upstreamOf(nodeOf(instance, declared))] : [];
  });
  return chosen.filter((node) => upstream.includes(node));
}

export function gateBetween(
  machine: GraphNode,
  chosen: readonly GraphNode[],
  others: readonly GraphNode[],
  login: Login,
  target: InPlaceTarget,
  { host }: Context,
): Rewritten | string {
  const { declaration } = machine;
  const { address, block, name } = declaration;
  if (enabledOf(block))
    return `\`${address}\` has \`enabled\`, and the gate would need the same condition. Add it by hand.`;
  const isOld = !pinsAllow(host, "engine", ">= 1.4");
  const gate = target.freeAddress(`${isOld ? "null_resource" : "terraform_data"}.${name}_booted`);
  const [count, forEach] = [expressionOf(block, "count"), expressionOf(block, "for_each")];
  const key = count ? "[count.index]" : forEach ? "[each.key]" : "";
  const elastic = elasticIpOf(machine);
  const isPaired = (name: string): boolean => !expressionOf(elastic?.block, name) === !expressionOf(block, name);
  const known = knownConnection(machine, others, address + key);
  if (elastic && !known && login.access === "public" && !["count", "for_each"].every(isPaired))
    return `\`${elastic.address}\` gives a public address to only some instances. Pass \`--set access=private\`, or add the gate by hand.`;
  const connection = known ?? connectionFor(login, address + key, (elastic?.address ?? address) + key);
  // In a connection that was copied from the instance, `each.value` must mean what it meant there.
  const items = forEach && /\beach\.value\b/.test(connection.source) ? declaration.file.slice(forEach) : address;
  const repeater = count ? `count = length(${address})` : forEach ? `for_each = ${items.replaceAll("\r\n", "\n")}` : "";
  const code = hcl`
    # The gate. It exists only once the boot script has succeeded, so anything can depend on it.
    resource ${gate.split(".")[0]} ${gate.split(".")[1]} {
      ${new Hcl(repeater)}

      # A new instance is waited for again.
      ${isOld ? hcl`triggers` : hcl`triggers_replace`} = { instance_id = ${new Hcl(address + key)}.id }

      ${connection}

      ${waitForCloudInit({ asRoot: logsInAsRoot(connection) })}
    }
  `;
  const [needed] = neededBy(code, machine, chosen);
  if (needed)
    return `The gate needs \`${needed.declaration.address}\` to log in, so that cannot wait for it. Leave it out of \`waiting\`.`;
  return {
    edits: [blockEdit.addAfter(declaration, code), ...waitingEdits(chosen, address, gate)],
    notes: gateNotes(chosen, address),
    needs: isOld ? {} : { engine: ">= 1.4" },
    next: isOld ? [INIT, PLAN, APPLY] : undefined,
  };
}
