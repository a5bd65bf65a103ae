import { expect, test } from "vitest";
import { argumentTableOf } from "../../../source/repository/schemas/arguments.ts";

const at = (type, path) => argumentTableOf("resource", type).at(path);

test.each([
  ["aws_instance", "root_block_device", { isBlock: true, isAlsoAttribute: false, shape: "list", isRequired: false }],
  ["aws_instance", "root_block_device.volume_size", { isBlock: false, shape: "number", isComputed: true }],
  ["aws_instance", "arn", { isSettable: false, isComputed: false }],
  ["aws_instance", "timeouts", { isBlock: true, shape: "object" }],
  ["aws_subnet", "vpc_id", { shape: "string", isRequired: true }],
  ["aws_security_group", "ingress", { isBlock: true, isAlsoAttribute: true, shape: "set" }],
  ["aws_security_group", "ingress.cidr_blocks", { shape: "list", isSettable: true }],
  ["azurerm_resource_group", "tags", { shape: "map" }],
  ["google_compute_instance", "boot_disk", { isBlock: true, isRequired: true }],
  ["terraform_data", "input", { shape: "any" }],
  ["tls_private_key", "algorithm", { isRequired: true }],
])("%s has %s", (type, path, facts) => {
  expect(at(type, path)).toMatchObject(facts);
});

test("what only aws 5 has is known, and is not required", () => {
  expect(at("aws_instance", "cpu_core_count")).toMatchObject({ isSettable: true, isRequired: false });
  expect(argumentTableOf("resource", "aws_opsworks_stack")).toBeDefined();
});

test("the deepest blocks are listed", () => {
  const path = "rule.statement.and_statement.statement.not_statement.statement.geo_match_statement";
  expect(argumentTableOf("resource", "aws_wafv2_web_acl").namesIn(path)).toContain("country_codes");
});

test("a data source has a table of its own", () => {
  expect(argumentTableOf("data", "aws_ami").namesIn("")).toContain("most_recent");
  expect(argumentTableOf("resource", "aws_ami").namesIn("")).not.toContain("most_recent");
  expect(argumentTableOf("data", "http").at("url").isRequired).toBe(true);
});

test("unknown types and paths have no facts", () => {
  expect(argumentTableOf("resource", "datadog_monitor")).toBeUndefined();
  expect(argumentTableOf("resource", "aws_instanse")).toBeUndefined();
  for (const path of ["", "amii", "constructor", "ami.id", "nothing.volume_size"])
    expect(at("aws_instance", path)).toBeUndefined();
  expect(argumentTableOf("resource", "aws_instance").namesIn("ami")).toEqual([]);
});

test.each([
  ["aws_instance", "ami", "always"],
  ["aws_instance", "region", "always"],
  ["aws_instance", "user_data", "maybe"],
  ["aws_instance", "root_block_device.encrypted", "always"],
  ["aws_instance", "root_block_device.volume_size", "never"],
  ["aws_instance", "instance_type", "maybe"],
  ["aws_ecs_task_definition", "container_definitions", "always"],
  ["aws_db_instance", "password_wo", undefined],
  ["azurerm_storage_account", "account_tier", "always"],
  ["azurerm_storage_account", "account_replication_type", "maybe"],
  ["azurerm_storage_account", "tags", "never"],
  ["google_compute_instance", "boot_disk.initialize_params.image", "always"],
  ["google_compute_subnetwork", "ip_cidr_range", "maybe"],
  ["google_project_iam_member", "role", "always"],
  ["google_storage_bucket", "labels", "never"],
  ["tls_self_signed_cert", "private_key_pem", "always"],
  ["terraform_data", "triggers_replace", "always"],
  ["terraform_data", "input", "never"],
])("whether a change replaces %s through %s: %s", (type, path, replaces) => {
  expect(at(type, path).replaces).toBe(replaces);
});

test.each([
  ["aws_security_group", "description", "Managed by Terraform"],
  ["aws_instance", "ami", undefined],
  ["aws_instance", "region", undefined],
  ["aws_subnet", "map_public_ip_on_launch", false],
  ["google_storage_bucket", "storage_class", "STANDARD"],
  ["random_pet", "length", 2],
])("%s without %s takes %s", (type, path, fallback) => {
  expect(at(type, path).fallback).toBe(fallback);
});
