// Whether a change replaces its object, where that depends on the values and the tables cannot say.

import { pickedBy, printAddress } from "../../hcl/address.ts";
import { argumentTableOf } from "../../repository/schemas/arguments.ts";
import { type Mapping, numberOf, truthOf } from "../../repository/values/value.ts";
import type { ArgumentChange } from "./model.ts";

/** The tables say "maybe" of these. By each provider's source they grow in place, and this is what shrinking does. */
const WHEN_SHRUNK: ReadonlyMap<string, ArgumentChange["replaces"]> = new Map([
  ["google_compute_disk.size", "always"],
  ["google_compute_region_disk.size", "always"],
  ["google_sql_database_instance.settings.disk_size", "maybe"],
  ["azurerm_postgresql_flexible_server.storage_mb", "always"],
]);

export function settledByValue(
  change: ArgumentChange,
  type: string,
  _earlier: Mapping,
  settings: Mapping,
): ArgumentChange[] {
  const [name = ""] = change.path.map(pickedBy);
  // The engine never keeps a write-only value, so it has none to compare.
  if (name.endsWith("_wo")) return [];
  const [from, to] = [numberOf(change.before), numberOf(change.after)];
  const shrunk = WHEN_SHRUNK.get(`${type}.${printAddress(change.path)}`);
  if (shrunk && from !== undefined && to !== undefined) return [{ ...change, replaces: to < from ? shrunk : "never" }];
  if (name === "timeouts") return [{ ...change, isCertain: false, replaces: "never" }];
  if (!/^user_data(_base64)?$/.test(name) || !argumentTableOf("resource", type)?.at("user_data_replace_on_change"))
    return [change];
  const setting = settings.entries.get("user_data_replace_on_change");
  const replaces = setting ? truthOf(setting) : false;
  return [
    {
      ...change,
      replaces: change.replaces === "always" || replaces ? "always" : replaces === false ? "never" : "maybe",
    },
  ];
}
