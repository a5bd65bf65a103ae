// What a rule reports, and the values that it follows. See docs/sdk.md.

export { keySuffix } from "../hcl/instance-address.ts";
export {
  assumedValues,
  dependsOnInputs,
  doubtAboutCallers,
  doubtAboutModule,
  doubtAboutReach,
  isNeverApplied,
  isStateKnown,
} from "../repository/evaluation/evidence.ts";
export {
  type ExistingCopies,
  instancesOf,
  type ModulePlace,
  placesOfModule,
} from "../repository/evaluation/existing.ts";
export { type Edge, edgesFrom, type GraphNode, nodeOf, upstreamOf } from "../repository/evaluation/graph.ts";
export { ModuleInstance } from "../repository/evaluation/instance.ts";
export type { Project } from "../repository/evaluation/project.ts";
export { isToggle } from "../repository/evaluation/repetition.ts";
export {
  type ItemField,
  ItemNames,
  type KeyChoice,
  keyCode,
  keysOf,
  keyValues,
  SECRET_KEYS,
} from "../repository/keys/item-names.ts";
export { ItemSecrets } from "../repository/keys/item-secrets.ts";
export { canHoldNames, isNameField } from "../repository/keys/words.ts";
export { listMissingTemplate } from "../repository/missing-template.ts";
export { type ResourceSchema, resourceSchemaOf } from "../repository/schemas/index.ts";
export type { StateInstance } from "../repository/state.ts";
export { follow, type Link, type Written } from "../repository/tracing/definitions.ts";
export { addressesBehind, dependenciesOf } from "../repository/tracing/dependencies.ts";
export { sourcesOf, type ValueSource } from "../repository/tracing/tracer.ts";
export { bind, evaluate, type Scope } from "../repository/values/evaluate.ts";
export { identityOf, mostOf, unknownIn } from "../repository/values/inspect.ts";
export { turnsOf } from "../repository/values/loops.ts";
export { isExact, isGuessed, isSensitive } from "../repository/values/marks.ts";
export { attributeOf, indexOf } from "../repository/values/operators.ts";
export { isScalarType } from "../repository/values/types.ts";
export type { Failed, Origin, Unknown, Value } from "../repository/values/value.ts";
export {
  isNull,
  isSequence,
  known,
  mapping,
  membersOf,
  numberOf,
  OPAQUE,
  sortedEntries,
  textOf,
  textsOf,
  truthOf,
  typeOf,
} from "../repository/values/value.ts";
export { KEY_QUESTION, keyAnswer, keyQuestion } from "./rule/key-question.ts";
export type { Detection, Patch, Related, Repair, RepairQuestion, Rule } from "./rule/rule.ts";
export { targetIn } from "./rule/target.ts";
