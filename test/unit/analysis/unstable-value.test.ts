import { expect, test } from "vitest";
import { check, table } from "../../support/analysis.ts";
import { block, call, ignoring, resource, variable } from "../../support/blocks.ts";

const bucket = (...lines) => resource("google_storage_bucket.b", ...lines);
const TAGS = 'labels = { made = timestamp(), team = "a" }';

table([
  ["a name", bucket('name = "b-@{uuid()}"'), "warning changes-every-run uuid()"],
  [
    "the cure that is none",
    bucket('name = formatdate("YYYY", plantimestamp())'),
    "warning changes-every-run plantimestamp()",
  ],
  [
    "through a module",
    { "main.tf": call("m", "at = timestamp()"), "m/main.tf": variable("at") + bucket("name = var.at") },
    "warning changes-every-run timestamp()",
  ],
  ["a tag", bucket(TAGS), "advice changes-every-run"],
  ["another tag is ignored", bucket(TAGS, ignoring('labels["team"]')), "advice changes-every-run"],
  [
    "default tags",
    block('provider "aws"', block("default_tags", "tags = { at = timestamp() }")),
    "warning changes-every-run",
  ],
  [
    "an expiry",
    resource("azurerm_key_vault_key.k", 'expiration_date = timeadd(timestamp(), "24h")'),
    "advice changes-every-run",
  ],

  ["ignored", bucket("name = uuid()", ignoring("name"))],
  ["that tag is ignored", bucket(TAGS, ignoring('labels["made"]'))],
  [
    "a trigger",
    resource("null_resource.n", "triggers = { at = timestamp() }") +
      resource("aws_api_gateway_deployment.d", "triggers = { at = uuid() }"),
  ],
  ["a stable uuid", bucket('name = uuidv5("dns", "a")')],
  ["an unused field", block("locals", 'all = { at = timestamp(), name = "b" }') + bucket("name = local.all.name")],
  ["a session's name", block('provider "aws"', block("assume_role", "session_name = uuid()"))],
]);

test.each([
  ["aws_iam_policy", "description", "warning", "so every apply replaces it."],
  ["aws_instance", "user_data", "advice", "so no plan is ever empty, and every apply may replace it."],
  ["aws_iam_user", "name", "advice", "so no plan is ever empty."],
  ["datadog_monitor", "name", "advice", "so no plan is ever empty."],
])("it says what a new value does to the %s that has it in %s", async (type, argument, severity, ending) => {
  const { findings } = await check(resource(`${type}.one`, `${argument} = uuid()`));
  const found = findings.find(({ rule }) => rule.id === "changes-every-run");
  expect([found.severity, found.message.slice(-ending.length)]).toEqual([severity, ending]);
});
