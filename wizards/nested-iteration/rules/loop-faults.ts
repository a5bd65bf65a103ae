import { rekey } from "../../../source/sdk/change.ts";
import type { Failed, ModuleInstance, Related } from "../../../source/sdk/rules.ts";

export interface LoopFault {
  readonly fault: NonNullable<Failed["fault"]>;
  readonly related: readonly Related[];
  /** Undefined for a local that no block is repeated over. */
  readonly repeated?: rekey.Repeated;
}

/** The errors that Terraform meets while it works out what to repeat a block over, or keys a list of combinations. */
export function loopFaults(instance: ModuleInstance): LoopFault[] {
  const faults: LoopFault[] = [];
  for (const repeated of [...rekey.repeatedBy("for_each", instance), ...rekey.repeatedBy("count", instance)]) {
    const { declaration, argument } = repeated;
    const { value } = instance.repetition(declaration);
    if (value.kind !== "failed" || !value.fault) continue;
    const used = { place: declaration.file.place(argument), text: `\`${declaration.address}\` is repeated over it` };
    faults.push({ fault: value.fault, related: [used], repeated });
  }
  for (const [name, { file, argument }] of instance.module.locals) {
    const loop = argument.value;
    if (loop.kind !== "for" || !loop.key || !rekey.isCombination(loop.collection, instance.scope(file))) continue;
    const value = instance.valueOf(`local.${name}`);
    if (value.kind === "failed" && value.fault) faults.push({ fault: value.fault, related: [] });
  }
  return faults;
}
