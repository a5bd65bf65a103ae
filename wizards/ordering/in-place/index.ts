import { defineRewrite, type InPlace, type InPlaceTarget, type Rewrite } from "../../../source/sdk/in-place.ts";
import { type GraphNode, nodeOf } from "../../../source/sdk/rules.ts";
import { addressesIn, type Declaration, expressionOf, type Module, namesIn } from "../../../source/sdk/syntax.ts";
import { listedAsCode } from "../../../source/sdk/text.ts";
import { type Problem, Questions, warning } from "../../../source/sdk/wizard.ts";
import { scriptInterpreter } from "../../shared/boot-script/index.ts";
import { mayBeGate, provisionersOf } from "../rules/machine.ts";
import { needOfProvisioner } from "../rules/needs.ts";
import { scriptOn } from "../rules/routes.ts";
import { gateBetween, waitWithin } from "./gate.ts";
import { knownConnection, withLogin } from "./login.ts";
import { followersOf } from "./waiters.ts";

function isBootingInstance({ kind, type, block }: Declaration): boolean {
  const boots = namesIn(block).some((name) => /^(user_data(_base64)?|launch_template)$/.test(name));
  return kind === "resource" && type === "aws_instance" && boots;
}

/** The block itself, or the one instance that its `depends_on` names. */
function machineOf(declaration: Declaration, module: Module): Declaration | undefined {
  if (isBootingInstance(declaration)) return declaration;
  const named = addressesIn(expressionOf(declaration.block, "depends_on")).flatMap(
    (one) => module.declared.get(one) ?? [],
  );
  const [machine, other] = new Set(named.filter(isBootingInstance));
  return other || declaration.kind !== "resource" ? undefined : machine;
}

function keyNotes({ declaration: { address, block } }: GraphNode, script: string): Problem[] {
  if (namesIn(block).some((name) => /^(key_name|launch_template)$/.test(name)) || script.includes("authorized_keys"))
    return [];
  return [
    warning(
      `\`${address}\` has no \`key_name\`, so the gate can log in only if the image has your key. Adding a \`key_name\` replaces the instance.`,
    ),
  ];
}

function open(target: InPlaceTarget): Rewrite | string {
  const declaration = machineOf(target.declaration, target.module) ?? target.declaration;
  const { address } = declaration;
  const nodes = [...target.uses, target.project.opened(target.module)].map((use) => nodeOf(use, declaration));
  const machine = nodes.find((node) => scriptOn(node) !== undefined);
  const script = machine && scriptOn(machine);
  if (!machine || script === undefined)
    return `\`${address}\` is given no boot script that cloud-init runs, so there is nothing to wait for.`;
  if (["powershell", "cmd"].includes(scriptInterpreter(script)))
    return "Its script is for Windows, and the gate asks cloud-init, which runs only on Linux.";
  if (mayBeGate(machine))
    return `A provisioner of \`${address}\` seems to wait for the boot script already, or cannot be read.`;

  const { waiters, leftOut } = followersOf(machine, script);
  const deferred = `${listedAsCode(leftOut)} cannot wait for a gate safely: a data source would be read only during the apply, which can replace what uses it.`;
  const isOwnGate = provisionersOf(machine).some((provisioner) => needOfProvisioner(provisioner, script));
  if (!isOwnGate && waiters.length === 0)
    return leftOut.length > 0
      ? deferred
      : `Nothing in this module comes after \`${address}\` without a gate. Add \`depends_on = [${address}]\` to what should wait, and run this again.`;

  const others = isOwnGate ? [] : waiters.map(({ node }) => node);
  const likely = waiters.filter(({ node, isLikely }) => isLikely || node.declaration === target.declaration);
  const which = new Questions().multiSelect("waiting", {
    title: `What should wait until ${address} has booted?`,
    label: "Waiting",
    why: "These blocks come after the instance today, but Terraform starts them as soon as it is running. Leave out anything that the boot script itself needs.",
    options: waiters.map(({ node: { declaration }, harm }) => ({
      value: declaration.address,
      label: declaration.address,
      detail: harm ? [`Without a gate it can ${harm}.`] : [],
    })),
    least: 1,
    default: (likely.length > 0 ? likely : waiters).map(({ node }) => node.declaration.address),
    when: () => !isOwnGate && waiters.length > 1,
  });
  const isLoginKnown = knownConnection(machine, others, "self") !== undefined;
  return defineRewrite({
    questions: withLogin(which, machine, script, !isLoginKnown),
    change: (answers, context) => {
      const chosen = others.filter((node) => answers.waiting.includes(node.declaration.address));
      const change = isOwnGate
        ? waitWithin(machine, answers)
        : gateBetween(machine, chosen, others, answers, target, context);
      if (typeof change === "string") return change;
      const left = leftOut.length > 0 && !isOwnGate ? [warning(deferred)] : [];
      return {
        ...change,
        notes: [...(isLoginKnown ? [] : keyNotes(machine, script)), ...left, ...(change.notes ?? [])],
      };
    },
  });
}

export const inPlace: InPlace = {
  action: "Make a resource that is here wait",
  takes: "an `aws_instance` with a boot script, or a resource whose `depends_on` names one",
  describe: (declaration, module) => {
    const machine = machineOf(declaration, module);
    return (
      machine && (machine === declaration ? "an instance with a boot script" : `it comes after ${machine.address}`)
    );
  },
  open,
};
