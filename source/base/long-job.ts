/**
 * Call it before reading a whole repository, or a large CI. Node 20 optimises a function so early that in a job of a few seconds the
 * optimiser takes as much processor time as the job. Later versions lack this setting, and have a cheaper optimiser.
 */
export function prepareForLongJob(): void {
  if (process.versions.node.startsWith("20."))
    process.getBuiltinModule("node:v8").setFlagsFromString("--interrupt-budget=600000");
}
