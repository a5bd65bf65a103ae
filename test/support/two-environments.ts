import { block, resource, variable } from "./blocks.ts";

/** A repository whose environments share a group with an inline rule, and each give it their own list. */
export function twoEnvironments(region = "eu-west-1") {
  const providers = block("terraform", block("required_providers", 'aws = { source = "hashicorp/aws" }'));
  const environment = (name) =>
    providers +
    block('provider "aws"', `region = "${region}"`) +
    variable("admins", "type = list(string)") +
    block('module "web"', 'source = "../../modules/web"', `env = "${name}"`, "admins = var.admins");
  const ssh = block("ingress", "from_port = 22", "to_port = 22", 'protocol = "tcp"', "cidr_blocks = var.admins");
  return {
    ".git/HEAD": "",
    "envs/dev/main.tf": environment("dev"),
    "envs/dev/terraform.tfvars": 'admins = ["10.1.0.0/16"]\n',
    "envs/prod/main.tf": environment("prod"),
    "envs/prod/terraform.tfvars": 'admins = ["10.2.0.0/16"]\n',
    "modules/web/main.tf":
      variable("env") + variable("admins") + resource("aws_security_group.web", 'name = "web-${var.env}"', ssh),
  };
}
