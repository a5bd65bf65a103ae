import { edgesFrom, evaluate, type GraphNode, isNull, type Scope, textOf } from "../../../source/sdk/rules.ts";
import type { BlockNode, Expression } from "../../../source/sdk/syntax.ts";
import { allArguments, argumentOf, blocksOf, namesIn, plainText } from "../../../source/sdk/syntax.ts";
import { awsModuleOf } from "../../shared/registry-modules.ts";
import { scriptOf, versionsOf } from "../../shared/script-text.ts";
import { scopeOf, typeOfNode } from "./nodes.ts";

const MACHINE =
  /_(instance|spot_instance_request|virtual_machine|droplet|server|device|vm|vm_qemu|instance_v2|instance_from_template)$/;
const GROUP =
  /^(aws_autoscaling_group|google_compute_(region_)?instance_group_manager|azurerm_\w*virtual_machine_scale_set)$/;
const BOOT_SCRIPT =
  /^(user[-_]?data(_base64)?|custom_data|metadata_startup_script|(windows-)?startup-script(-\w+)?|cloud_init)$/;
/** What waits for the boot script itself, or polls for something until it is there. */
const WAITS =
  /cloud-init\s+status\b[^\n]{0,200}(--wait|-w\b)|boot-finished|\b(until|while)\b|\bfor\b[^\n]{0,40}(\bseq\b|\.\.|\(\(| in 1 2 )|--retry|\bretry\b|\bwait[-_](for|until|ready)|\bwaitfor|kubectl[^\n]{0,200}\bwait\b|is-system-running[^\n]{0,40}--wait|target-in-service|Wait-/i;

function textIn(expression: Expression, scope: Scope): string {
  const items = expression.kind === "tuple" ? expression.items : [expression];
  return items.flatMap((item) => versionsOf(item, scope).map(scriptOf)).join("\n");
}

function isBootingModule({ declaration, instance }: GraphNode): boolean {
  return awsModuleOf(declaration, instance.module) === "ec2-instance";
}

/** Whether creating a group ends only when its machines report, or pass a health check. */
function waitsForHealth({ declaration: { block, file } }: GraphNode): boolean {
  const has = (name: string): boolean => namesIn(block).includes(name);
  return (
    ["min_elb_capacity", "wait_for_elb_capacity", "initial_lifecycle_hook"].some(has) ||
    (has("wait_for_instances") && has("auto_healing_policies")) ||
    blocksOf(block, "extension").some((extension) => waits(file.slice(extension)))
  );
}

/** What a machine, or each one of a group, runs after Terraform thinks it done. Undefined for anything else. */
export function bootScriptOf(node: GraphNode): string | undefined {
  const type = typeOfNode(node);
  if (type === "module") return isBootingModule(node) ? ownScript(node) : undefined;
  if (GROUP.test(type)) return waitsForHealth(node) ? undefined : (ownScript(node) ?? launchScriptOf(node));
  if (node.declaration.block.type !== "resource" || !MACHINE.test(type)) return undefined;
  return (
    ownScript(node) ??
    (blocksOf(node.declaration.block, "launch_template").length > 0 ? launchScriptOf(node) : undefined)
  );
}

/** The script in the launch template or configuration that it uses. */
export function launchScriptOf(node: GraphNode): string | undefined {
  const template = edgesFrom(node).find(({ to }) =>
    /^(aws_launch_(template|configuration)|google_compute_(region_)?instance_template)$/.test(typeOfNode(to)),
  );
  return template && ownScript(template.to);
}

function ownScript(node: GraphNode): string | undefined {
  const { block } = node.declaration;
  const scope = scopeOf(node);
  if (!scope) return undefined;
  const named = allArguments(block).flatMap(({ name, value }) => [
    { name, value },
    ...(value.kind === "object"
      ? value.entries.map((entry) => ({ name: plainText(entry.key) ?? "", value: entry.value }))
      : []),
  ]);
  const script = named.find(({ name, value }) => {
    const given = BOOT_SCRIPT.test(name) ? evaluate(value, scope) : undefined;
    return given && !isNull(given) && textOf(given) !== "";
  });
  if (!script) return undefined;
  // A hash is there only to have the machine replaced.
  if (/^"?(\$\{)?(sha\d+|md5|filemd5|filesha\d+)\(/.test(scope.file.slice(script.value))) return undefined;
  const text = textIn(script.value, scope);
  // Ignition finishes before the machine accepts a connection.
  return /ignition|ct_config/i.test(scope.file.slice(script.value) + text.slice(0, 200)) ? undefined : text;
}

export interface Provisioner {
  readonly block: BlockNode;
  readonly kind: string;
  /** What it runs, with the scripts that it names. */
  readonly text: string;
  /** False when part of it cannot be read, so that it may be a wait. */
  readonly readable: boolean;
}

/** The provisioners that run when a resource is created. */
export function provisionersOf(node: GraphNode): Provisioner[] {
  const blocks = blocksOf(node.declaration.block, "provisioner");
  const scope = blocks.length > 0 ? scopeOf(node) : undefined;
  if (!scope) return [];
  return blocks
    .filter((block) => {
      const when = argumentOf(block, "when");
      return !when || !scope.file.slice(when).includes("destroy");
    })
    .map((block) => {
      const inline = argumentOf(block, "inline") ?? argumentOf(block, "command");
      const paths = (argumentOf(block, "script") ?? argumentOf(block, "scripts") ?? argumentOf(block, "source"))?.value;
      const files = (paths?.kind === "tuple" ? paths.items : paths ? [paths] : []).map((path) =>
        node.instance.fileAt(evaluate(path, scope)),
      );
      const content = argumentOf(block, "content");
      const own = [inline, content].map((argument) => (argument ? textIn(argument.value, scope) : "")).join("\n");
      const called = Array.from(own.matchAll(/(?<![\w./-])[\w./-]{1,200}\.(?:sh|py|ps1)\b/g), ([path]) =>
        node.instance.fileAt({ kind: "known", value: `${node.instance.module.folder}/${path}` }),
      );
      const text = [own, ...[...files, ...called].map((file) => file?.text ?? "")].join("\n");
      const unseen =
        /^[ \t]*\$\{\w+\}[ \t\r]*$/m.test(own) || (block.labels[0] === "local-exec" && called.includes(undefined));
      return {
        block,
        kind: block.labels[0] ?? "",
        text,
        readable: !unseen && (block.labels[0] === "file" || !files.includes(undefined)),
      };
    });
}

function waits(text: string): boolean {
  return WAITS.test(text.replace(/^[ \t]*#.*/gm, "").replace(/\becho\s+("[^"\n]*"|'[^'\n]*'|[\w .]*)/g, ""));
}

/** Whether it may hold back what follows until the machine is ready. What we cannot read gets the benefit of the doubt. */
export function mayBeGate(node: GraphNode): boolean {
  const { block, file } = node.declaration;
  const type = typeOfNode(node);
  if (isBootingModule(node)) return false;
  if (
    /^(module|data\.external|aws_cloudformation_stack|(data\.)?aws_lambda_invocation)$|wait|health(?!_check)|^checkmate_/.test(
      type,
    )
  )
    return true;
  if (/^data\.http/.test(type)) return blocksOf(block, "retry").length > 0;
  if (/extension$|run_command$|^ssh_resource$/.test(type)) {
    const scope = scopeOf(node);
    return waits(
      file.slice(block) +
        allArguments(block)
          .map(({ value }) => (scope ? textIn(value, scope) : ""))
          .join("\n"),
    );
  }
  return provisionersOf(node).some((provisioner) => !provisioner.readable || waits(provisioner.text));
}
