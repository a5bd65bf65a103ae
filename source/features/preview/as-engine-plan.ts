// A prediction in the model of an engine's plan, so that one piece of reasoning finds renames in both.

import type { Json } from "../../base/json.ts";
import { managedCopiesUnder } from "../../change/predict/existing.ts";
import type { PredictedChange, Prediction } from "../../change/predict/model.ts";
import { printObjectAddress } from "../../change/predict/object-address.ts";
import { type EnginePlan, parseResourceAddress, type ResourceChange } from "../../engine/plan/model.ts";
import { PlanSecrets } from "../../engine/plan/secrets.ts";
import { Concealed, UNTIL_APPLY } from "../../engine/plan/values.ts";
import { printAddress } from "../../hcl/address.ts";
import { rootInstanceOf } from "../../repository/deployments/root-instance.ts";
import { withoutUnknownKeys } from "../../repository/evaluation/repetition.ts";
import type { Repository } from "../../repository/repository.ts";
import { awaitedBy } from "../../repository/values/awaited.ts";
import { isSensitive } from "../../repository/values/marks.ts";
import { fingerprintOf, termOf } from "../../repository/values/terms.ts";
import { membersOf, textOf, type Value } from "../../repository/values/value.ts";

/** The cloud knows these types by an argument other than `name`: their id or their ARN ends in it. */
const KNOWN_BY: Readonly<Record<string, string>> = {
  aws_s3_bucket: "bucket",
  aws_db_instance: "identifier",
  aws_rds_cluster: "cluster_identifier",
  aws_lambda_function: "function_name",
  aws_key_pair: "key_name",
  google_bigquery_dataset: "dataset_id",
  google_service_account: "account_id",
};

type Attribute = readonly [address: string, name: string];

/** The attributes of existing objects that a value is made from. */
function attributesIn(value: Value, seen: Set<object> = new Set()): Attribute[] {
  const term = termOf(value);
  if (value.kind === "known" || seen.has(term ?? value)) return [];
  seen.add(term ?? value);
  const name = term && /^attribute ([\w-]+)/.exec(term.operation)?.[1];
  if (name) return [[withoutUnknownKeys(textOf(term.parts[0]) ?? ""), name]];
  return (term?.parts ?? membersOf(value)).flatMap((part) => attributesIn(part, seen));
}

/** Gives the old objects made-up ids and the like, and puts the same texts where other objects use them. */
class StandIns {
  private readonly byAddress: ReadonlyMap<string, PredictedChange>;
  private readonly usedNames = new Map<string, Set<string>>();

  constructor(deleted: readonly PredictedChange[]) {
    this.byAddress = new Map(deleted.map((change) => [withoutUnknownKeys(change.address), change]));
    for (const [address, name] of deleted.flatMap((one) =>
      one.arguments.flatMap(({ before }) => attributesIn(before)),
    )) {
      const { type } = this.byAddress.get(address) ?? {};
      if (type) this.usedNames.set(type, (this.usedNames.get(type) ?? new Set<string>()).add(name));
    }
  }

  private textFor([address, name]: Attribute): string {
    const { type = "", arguments: all = [] } = this.byAddress.get(address) ?? {};
    const own = all.find(({ path }) => printAddress(path) === KNOWN_BY[type])?.before;
    return `‹${address}.${name}›${name === "id" && own ? `/${this.plain(own)}` : ""}`;
  }

  private plain(value: Value): unknown {
    const isWhole = value.kind !== "list" && value.kind !== "map";
    if ((isWhole || isSensitive(value)) && awaitedBy(value)?.address) return UNTIL_APPLY;
    if (isSensitive(value)) return new Concealed(fingerprintOf(value));
    if (value.kind === "known") return value.value;
    if (value.kind === "list") return value.items.map((item) => this.plain(item));
    if (value.kind === "map") return Object.fromEntries([...value.entries].map(([key, one]) => [key, this.plain(one)]));
    return [fingerprintOf(value), ...attributesIn(value).map((one) => this.textFor(one))].join(" ");
  }

  valuesOf({ address, type, arguments: all }: PredictedChange, side: "before" | "after"): Json {
    const computed = ["id", ...(this.usedNames.get(type) ?? [])].map((name) => [
      name,
      side === "after" ? UNTIL_APPLY : this.textFor([withoutUnknownKeys(address), name]),
    ]);
    return Object.fromEntries([...computed, ...all.map((one) => [printAddress(one.path), this.plain(one[side])])]);
  }
}

/** Only its creates and deletes have values. A block whose keys are not known stands as one object. */
export function asEnginePlan({ changes, deployment }: Prediction, after: Repository): EnginePlan {
  const standIns = new StandIns(changes.filter(({ action }) => action === "delete"));
  const row = (address: string, more: Partial<ResourceChange>): ResourceChange[] => {
    const parsed = parseResourceAddress(withoutUnknownKeys(address));
    return parsed
      ? [{ ...parsed, action: "none", reason: undefined, before: {}, after: {}, forcedBy: [], ...more }]
      : [];
  };
  const told = changes.flatMap((change) => {
    const { address, action, from: movedFrom } = change;
    if (action === "create") return row(address, { action, after: standIns.valuesOf(change, "after") });
    if (action !== "delete") return row(address, { movedFrom });
    return row(address, {
      action,
      reason: "delete_because_no_resource_config",
      before: standIns.valuesOf(change, "before"),
    });
  });
  const changed = new Set(changes.map(({ address }) => address));
  const kept = managedCopiesUnder(rootInstanceOf(deployment, after)).map(({ address }) => printObjectAddress(address));
  return {
    ...{ form: "json", drift: [], invocations: [], startsEmpty: false, partial: undefined, statedDestroys: 0 },
    ...{ changesOutputs: false, configuration: undefined, secrets: new PlanSecrets() },
    changes: [...told, ...kept.flatMap((address) => (changed.has(address) ? [] : row(address, {})))],
  };
}
