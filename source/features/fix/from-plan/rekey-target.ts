import { isWithinFolder } from "../../../base/files/paths.ts";
import { type Json, objectAt } from "../../../base/json.ts";
import { expressionOf } from "../../../hcl/syntax/tree.ts";
import { callIndexOf } from "../../../repository/callers.ts";
import { leastPlansOf } from "../../../repository/deployments/trials.ts";
import { ModuleInstance, type VariableInput } from "../../../repository/evaluation/instance.ts";
import { isOverride } from "../../../repository/file-names.ts";
import { type Declaration, type Module, type ModuleFile, moduleTree } from "../../../repository/module.ts";
import type { Repository } from "../../../repository/repository.ts";
import { fromJson } from "../../../repository/values/decode.ts";
import { isScalarType } from "../../../repository/values/types.ts";
import { OPAQUE } from "../../../repository/values/value.ts";
import type { RekeyTarget } from "./rekey.ts";
import type { ShiftedBlock } from "./shifted-blocks.ts";
/** The root module with the variables that the plan was made with. */
export function plannedRoot(module: Module, repository: Repository, variables: Json): ModuleInstance {
  const { sources } = repository;
  const inputs = (name: string): VariableInput | undefined => {
    const declaration = module.declared.get(`var.${name}`);
    if (!declaration) return undefined;
    const { value } = objectAt(variables, name);
    // A list that was given with `-var` is in the plan as its text.
    const type = expressionOf(declaration.block, "type");
    const isUnparsed = typeof value === "string" && type !== undefined && !isScalarType(type);
    return {
      place: declaration.file.place(declaration.block),
      value: () => (value === undefined || isUnparsed ? OPAQUE : fromJson(JSON.stringify(value))),
    };
  };
  return new ModuleInstance(module, { sources, inputs });
}

function instanceFor(address: string, root: ModuleInstance): ModuleInstance | undefined {
  let instance: ModuleInstance | undefined = root;
  while (instance && !instance.module.declared.has(address.slice(instance.prefix.length))) {
    const at: ModuleInstance = instance;
    const call = at.module.declared.get(/^module\.[^.[]+/.exec(address.slice(at.prefix.length))?.[0] ?? "");
    const [copy, second] = call ? at.repetition(call).copies : [];
    instance = call && copy && !second && copy.key !== null ? at.child(call, copy) : undefined;
  }
  return instance;
}

/** A sign that the code serves states which the plan does not cover. An edit would destroy their objects. */
function otherStateOf(instance: ModuleInstance, repository: Repository): string | undefined {
  const { folder } = instance.root.module;
  const tree = moduleTree(instance.root.module);
  const { callersOf } = callIndexOf(repository);
  for (let at: ModuleInstance | undefined = instance; at; at = at.caller?.instance) {
    const { module, caller } = at;
    const calls = tree.flatMap(({ children }) => [...children.values()].filter((child) => child === module));
    const elsewhere = callersOf(module.folder).some((one) => one !== caller?.instance.module.folder);
    if (calls.length > 1 || elsewhere || !isWithinFolder(folder, module.folder))
      return "its module may be used in other places too";
  }
  if (leastPlansOf(tree[0], repository) > 1)
    return "this code may serve other workspaces or environments, which the plan does not cover";
  return undefined;
}

/** The code of a shifted block. A string says why it must not be edited, as the end of a sentence. */
export function rekeyTargetOf(
  shifted: ShiftedBlock,
  root: ModuleInstance,
  repository: Repository,
): RekeyTarget | string {
  const instance = instanceFor(shifted.address, root);
  const declaration = instance?.module.declared.get(shifted.address.slice(instance.prefix.length));
  if (!instance || !declaration) return "its module is not local, or has several instances";
  const { files, blocks, imported } = instance.module;
  const isHard = ({ name, source }: ModuleFile): boolean =>
    (source.isJson || isOverride(name)) && source.text.includes(declaration.name);
  const enginesDiffer = repository.onlyEngineOf(instance.module) !== undefined;
  if (files.some(isHard) || enginesDiffer) return "a JSON, override or `.tofu` file may name it";
  const isImported = ({ kind, file, block }: Declaration): boolean =>
    kind === "import" && file.slice(block).includes(declaration.address);
  if (imported.has(declaration.address) || [...blocks, ...root.module.blocks].some(isImported))
    return "an `import` block names it";
  return otherStateOf(instance, repository) ?? { ...shifted, declaration, instance };
}
