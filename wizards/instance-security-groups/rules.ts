import type { Detection, ModuleInstance, Project, Rule } from "../../source/sdk/rules.ts";
import { argumentOf, isIgnored } from "../../source/sdk/syntax.ts";
import { liveBlocks } from "../shared/settings.ts";
import { hasSubnet, whatItHolds } from "./groups.ts";
import { toGroupIds } from "./repair.ts";

const MACHINES = new Set(["aws_instance", "aws_spot_instance_request"]);
const LOSS = "and all that is on its own disks is lost";

function* groupsThatReplace(instance: ModuleInstance, project: Project): Iterable<Detection> {
  for (const machine of liveBlocks(instance, "resource", (type) => MACHINES.has(type))) {
    const { declaration } = machine;
    const { address, block, file } = declaration;
    const groups = argumentOf(block, "security_groups");
    if (!groups || isIgnored(block, [groups.name])) continue;
    const holds = whatItHolds(groups.value, machine);
    const isFault = holds === "ids" || hasSubnet(machine);
    // A change of groups replaces a spot request, whichever argument holds them.
    if (holds === "nothing" || (!isFault && declaration.type !== "aws_instance")) continue;
    const message =
      holds === "ids"
        ? `\`${address}\` has the ids of groups in \`security_groups\`, which takes names. Every apply after the first replaces this machine, ${LOSS}.`
        : hasSubnet(machine)
          ? `\`${address}\` has a subnet, and names of groups in \`security_groups\`. AWS refuses to launch a machine with both.`
          : `\`${address}\` uses \`security_groups\`, which cannot be changed in place. Adding or removing a group replaces this machine, ${LOSS}.`;
    yield {
      severity: isFault ? "warning" : "advice",
      place: file.place(groups),
      message,
      remedy: () => toGroupIds(declaration, groups, instance.module, project),
    };
  }
}

export const rules: readonly Rule[] = [
  {
    id: "groups-replace-instance",
    summary: "An EC2 instance has its groups in `security_groups`, which replaces it.",
    check: groupsThatReplace,
  },
];
