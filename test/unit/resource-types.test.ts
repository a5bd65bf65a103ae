import { describe, expect, test } from "vitest";
import { layoutOf } from "../../source/repository/deployments/layout.ts";
import { Repository } from "../../source/repository/repository.ts";
import { moduleDocumentation, typeDocumentation } from "../../source/repository/resource-types/documentation.ts";
import { describeType, pluralOf, typesCalled } from "../../source/repository/resource-types/index.ts";
import files from "../../source/repository/resource-types/known?yaml";
import { describeModule, readModuleSource } from "../../source/repository/resource-types/module-sources.ts";
import { resourceSchemaOf } from "../../source/repository/schemas/index.ts";
import { Sources } from "../../source/repository/sources.ts";
import { tempFolder } from "../support/folders.ts";

const types = Object.values(files).flatMap(({ main, supporting }) => Object.keys({ ...main, ...supporting }));

test("every type in the tables has a sentence, and is one that its provider has", () => {
  expect(types.length).toBeGreaterThan(300);
  expect(types.filter((type) => !/^[A-Z].*\.$/.test(describeType(type).about))).toEqual([]);
  expect(types.filter((type) => /^(aws|azurerm|google|random)_/.test(type) && !resourceSchemaOf(type))).toEqual([]);
  expect(Object.values(files["modules.yaml"].modules).filter((type) => !types.includes(type))).toEqual([]);
});

test.each([
  ["aws_db_instance", "postgres", "PostgreSQL database", true],
  ["aws_db_instance", "hunter2", "database", true],
  ["aws_rds_cluster", "aurora-mysql", "MySQL database cluster", true],
  ["google_sql_database_instance", "POSTGRES_16", "PostgreSQL database", true],
  ["aws_alb_listener", undefined, "listener", false],
  ["kubernetes_deployment_v1", undefined, "Kubernetes deployment", true],
  ["aws_vpc_ipam", undefined, "VPC ipam", true],
  ["aws_efs_backup_policy", undefined, "EFS backup policy", false],
  ["sentry_project", undefined, "sentry project", true],
  ["constructor", undefined, "constructor", true],
])("%s with %s is a %s", (type, text, noun, isMain) => {
  expect(describeType(type, () => text)).toMatchObject({ noun, isMain });
});

test("plurals", () => {
  const nouns = ["IAM policy", "gateway", "IP address", "key alias", "bucket", "cache settings"];
  expect(nouns.map(pluralOf).join()).toBe("IAM policies,gateways,IP addresses,key aliases,buckets,cache settings");
});

test("a word finds types, the main ones first", () => {
  const among = ["aws_db_subnet_group", "aws_db_instance", "aws_s3_bucket", "aws_dynamodb_table", "acme_database"];
  expect(typesCalled("Databases", among.slice(1, 4))).toEqual(["aws_db_instance", "aws_dynamodb_table"]);
  expect(typesCalled("database", among)).toEqual([among[1], among[3], among[4], among[0]]);
  expect(typesCalled("bucket")).toEqual(expect.arrayContaining(["aws_s3_bucket", "google_storage_bucket"]));
  expect([typesCalled("base", among), typesCalled(" ", among)]).toEqual([[], []]);
});

test.each([
  ["terraform-aws-modules/vpc/aws", "VPC"],
  ["tfr:///terraform-aws-modules/vpc/aws?version=5.1.0", "VPC"],
  ["git::https://github.com/terraform-aws-modules/terraform-aws-vpc.git//?ref=v5.1.0", "VPC"],
  ["git@github.com:terraform-aws-modules/terraform-aws-ecs.git//modules/service", "container service"],
  ["terraform-aws-modules/vpc/aws//modules/vpc-endpoints", "vpc-endpoints module"],
  ["terraform-google-modules/sql-db/google//modules/postgresql", "PostgreSQL database"],
  ["app.terraform.io/acme/billing/aws", "billing module"],
  ["git::https://example.com/acme/modules.git//mysql?ref=v1", "mysql module"],
])("a call of %s is a %s", (source, noun) => {
  expect(describeModule(readModuleSource(source)).noun).toBe(noun);
});

test("a source loses its password and its query", () => {
  const source = readModuleSource("git::https://me:hunter2@example.com/db.git?sshkey=c2VjcmV0&ref=v2");
  expect(JSON.stringify(source)).not.toMatch(/hunter2|c2VjcmV0/);
  expect(source.version).toBe("v2");
});

describe("documentation", () => {
  const pin = (entry) => `terraform {\n  required_providers {\n    ${entry}\n  }\n}\n`;
  const lock = (host) => `provider "${host}/hashicorp/aws" {\n  version = "5.80.0"\n}\n`;
  const linkFor = (code, lockFile) => {
    const folder = tempFolder({ "main.tf": code, ...(lockFile && { ".terraform.lock.hcl": lockFile }) });
    const repository = new Repository(new Sources(folder));
    const [deployment] = layoutOf(repository, folder).deployments;
    return typeDocumentation(deployment.module.repeatable[0], deployment.module, deployment, repository)?.url;
  };
  const bucket = 'resource "aws_s3_bucket" "a" {}\n';
  const exact = pin('aws = { source = "hashicorp/aws", version = "= 5.1.0" }');

  test.each([
    [
      bucket + exact,
      lock("registry.terraform.io"),
      "registry.terraform.io/providers/hashicorp/aws/5.80.0/docs/resources/s3_bucket",
    ],
    [bucket + exact, undefined, "/aws/5.1.0/docs/resources/s3_bucket"],
    [bucket + pin('aws = { version = "~> 5.1.0" }'), undefined, "/aws/latest/docs/resources/s3_bucket"],
    [
      'data "aws_ami" "a" {}',
      lock("registry.opentofu.org"),
      "search.opentofu.org/provider/hashicorp/aws/v5.80.0/docs/datasources/ami",
    ],
    [
      `resource "github_team" "a" {}\n${pin('github = { source = "integrations/github" }')}`,
      undefined,
      "/integrations/github/latest/docs/resources/team",
    ],
    [
      'resource "google_project_iam_member" "a" {\n provider = google-beta.eu\n}',
      undefined,
      "/google-beta/latest/docs/resources/google_project_iam",
    ],
  ])("%#: %s", (code, lockFile, end) => {
    expect(linkFor(code, lockFile).slice(-end.length)).toBe(end);
  });

  test("a private registry's provider and a module from git have no link", () => {
    expect(linkFor(bucket + pin('aws = { source = "tf.example.com/acme/aws" }'))).toBeUndefined();
    expect(moduleDocumentation(readModuleSource("github.com/acme/vpc"), undefined, {})).toBeUndefined();
    expect(moduleDocumentation(readModuleSource("acme/ecs/aws//modules/service"), "5.0.1", {}).url).toBe(
      "https://registry.terraform.io/modules/acme/ecs/aws/5.0.1/submodules/service",
    );
  });
});

test.each([
  ["main_aks", "main_aks module"],
  ["snet_aks", "generic module"],
  ["peering_vnet_pair_vs_aks", "generic module"],
])("a call named %s is told as a %s", (name, noun) => {
  expect(describeModule(readModuleSource("git::https://example.com/all.git//generic"), undefined, name).noun).toBe(
    noun,
  );
});

test("the version at the end of a type is no part of its noun", () => {
  expect(pluralOf(describeType("azurerm_made_up_alert_v2").noun)).toBe("made up alerts");
});
