// Schemas do not say which arguments force a replacement. These do so on nearly every type that has them.

const NAMES =
  /^(name|name_prefix|bucket|identifier|cluster_identifier|account_id|\w+_name|domain|dataset_id|table_id|secret_id|repository_id)$/;
const PLACES =
  /^(vpc_id|subnet_id|ami|availability_zone|location|region|zone|project|network|subnetwork|scope|principal_id|role_definition_id|key_vault_id|zone_id|kms_key_id)$/;
/** Text for people, and the names of other things, which change in place. */
const IN_PLACE =
  /^(display|friendly|metric|log_group|parameter_group|sku|storage_account|service_account|db_parameter_group)_name$/;

/** Whether an argument holds the name that a resource is known by. */
export function isNameArgument(argument: string): boolean {
  return NAMES.test(argument) && !IN_PLACE.test(argument);
}

export function usuallyReplaces(argument: string): boolean {
  return isNameArgument(argument) || PLACES.test(argument);
}
