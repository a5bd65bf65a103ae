import { expect, test } from "vitest";
import { tempFolder } from "../support/folders.ts";
import { predictionsFor } from "../support/predictions.ts";

/** `lines` hold each edit as «old»«new». */
function actionOf(type, lines, files = {}) {
  const code = `data "acme_thing" "x" {}\nresource "${type}" "a" {\n${lines.replaceAll("; ", "\n")}\n}\n`;
  const side = (group) => code.replace(/«([^»]*)»«([^»]*)»/g, group);
  const [{ changes }] = predictionsFor(tempFolder({ "main.tf": side("$1"), ...files }), { "main.tf": side("$2") });
  return changes.map(({ action, isCertain }) => action + (isCertain ? "" : "?")).join();
}

const UNKNOWN = "data.acme_thing.x.name";
const NETWORK = 'load_balancer_type = "network"';
const drain = (line) => `upgrade_settings {; max_surge = 1; ${line}; }`;

test.each([
  ["aws_instance", 'instance_type = "«t3»«m7i-flex».large"', "update"],
  ["aws_instance", 'instance_type = "«t3»«t4g».large"', "replace"],
  ["aws_instance", 'instance_type = "«mac1»«mac2».metal"', "replace?"],
  ["aws_instance", `instance_type = «"t3.large"»«${UNKNOWN}»`, "replace?"],
  ["aws_lb", 'subnets = ["a", "«b»«c»"]', "update"],
  ["aws_lb", `${NETWORK}; subnets = ["a"«»«, "b"»]`, "update"],
  ["aws_lb", `${NETWORK}; subnets = ["a", "«b»«c»"]`, "replace"],
  ["aws_lb", `${NETWORK}; security_groups = [«"a"»«»]`, "replace"],
  ["aws_lb", `${NETWORK}; security_groups = «["a"]»«${UNKNOWN}»`, "replace?"],
  ["aws_lb", `load_balancer_type = ${UNKNOWN}; subnets = ["a", "«b»«c»"]`, "replace?"],
  ["aws_vpc_security_group_egress_rule", 'cidr_ipv4 = "10.«1»«2».0.0/16"', "update"],
  ["aws_vpc_security_group_egress_rule", '«cidr_ipv4»«prefix_list_id» = "a"', "replace"],
  ["aws_vpc_security_group_egress_rule", `cidr_ipv4 = ${UNKNOWN}.«a»«b»; cidr_ipv6 = ${UNKNOWN}`, "replace?"],
  ["aws_secretsmanager_secret_version", 'secret_string = "«a»«b»"', "replace"],
  ["aws_secretsmanager_secret_version", '«secret_string»«secret_string_wo» = "a"', "replace?"],
  ["aws_secretsmanager_secret_version", 'secret_string = «"a"»«uuid()»', "replace?"],
  ["aws_elasticache_replication_group", 'engine_version = "«5.0.6»«7.1»"', "update"],
  ["aws_elasticache_replication_group", 'engine_version = "«7.1»«7.0»"', "replace"],
  ["aws_elasticache_replication_group", 'engine_version = "«6.x»«6.2»"', "replace?"],
  ["azurerm_storage_account", 'account_replication_type = "«LRS»«RAGRS»"', "update"],
  ["azurerm_storage_account", 'account_replication_type = "«GRS»«GZRS»"', "replace"],
  ["azurerm_postgresql_flexible_server", 'version = "«16»«15»"', "replace"],
  ["azurerm_kubernetes_cluster_node_pool", drain("drain_timeout_in_minutes = «30»«10»"), "update"],
  ["azurerm_kubernetes_cluster_node_pool", drain("drain_timeout_in_minutes = «30»«null»"), "replace"],
  ["azurerm_kubernetes_cluster_node_pool", `«${drain("drain_timeout_in_minutes = 30")}»«»`, "replace?"],
  ["azurerm_kubernetes_cluster", `default_node_pool {; ${drain("drain_timeout_in_minutes = «30»«0»")}; }`, "replace"],
  ["google_sql_database_instance", "settings {; disk_size = «10»«20»; }", "update"],
  ["google_sql_database_instance", "settings {; disk_size = «20»«10»; }", "replace?"],
])("%s with %s: %s", (type, lines, action) => {
  expect(actionOf(type, lines)).toBe(action);
});

const UPGRADE = ["azurerm_postgresql_flexible_server", 'version = "«15»«16»"'];
const PRIVATE_DNS = ["aws_vpc_endpoint", 'vpc_endpoint_type = "Interface"; private_dns_enabled = «false»«true»'];

test.each([
  [...UPGRADE, "4.27.0", "update"],
  [...UPGRADE, "4.26.0", "replace?"],
  [...UPGRADE, undefined, "replace?"],
  [...PRIVATE_DNS, "5.100.0", "update"],
  [...PRIVATE_DNS, "6.31.0", "replace?"],
  [...PRIVATE_DNS, "6.46.0", "update"],
])("%s with %s and the provider %s: %s", (type, lines, version, action) => {
  const lock = `provider "registry.terraform.io/hashicorp/${type.split("_")[0]}" {\n  version = "${version}"\n}\n`;
  expect(actionOf(type, lines, version && { ".terraform.lock.hcl": lock })).toBe(action);
});

const policy = (statement) => `policy = jsonencode({ Statement = [{ Effect = "Allow", ${statement} }] })`;
const container = (members) => `container_definitions = jsonencode([{ name = "app", ${members} }])`;

test.each([
  ["aws_iam_policy", policy('Action = «"a"»«["a"]»'), "update?"],
  ["aws_iam_policy", policy('Action = «"a"»«["a", "b"]»'), "update"],
  ["aws_iam_policy", policy('Sid = «null»«""»'), "update?"],
  ["aws_ecs_task_definition", container("essential = «null»«true»"), "replace?"],
  ["aws_ecs_task_definition", container("essential = «true»«false»"), "replace"],
  ["aws_ecs_task_definition", container("secrets = [{ name = «1»«2» }, { name = «2»«1» }]"), "replace?"],
  ["aws_security_group", 'ingress {; cidr_blocks = [«"a", "b"»«"b", "a"»]; }', "update?"],
  ["aws_security_group", 'ingress {; protocol = "«tcp»«6»"; }', "update?"],
  ["aws_security_group", 'ingress {; protocol = "«tcp»«17»"; }', "update"],
  ["aws_cloudwatch_event_rule", 'state = «null»«"ENABLED"»', "update?"],
  ["aws_route53_zone", 'name = "example.test«»«.»"', "replace?"],
  ["azurerm_resource_group", 'location = "«West Europe»«westeurope»"', "replace?"],
  ["aws_sqs_queue", 'tags = { Team = "«a»«A»" }', "update"],
])("another spelling is not a certain change: %s with %s: %s", (type, lines, action) => {
  expect(actionOf(type, lines)).toBe(action);
});
