import { block, data, resource, variable } from "./blocks.ts";

export const backend = (type, ...lines) => block("terraform", block(`backend "${type}"`, ...lines));

const environment = (name, region, size, services, ...more) =>
  backend("s3", 'bucket = "shop-state"', `key = "${name}.tfstate"`) +
  block('provider "aws"', `region = "${region}"`) +
  data("terraform_remote_state.dns", 'backend = "s3"', 'config = { bucket = "shop-state", key = "dns.tfstate" }') +
  block('module "vpc"', 'source = "terraform-aws-modules/vpc/aws"', 'version = "5.1.0"', `name = "shop-${name}"`) +
  block('module "app"', 'source = "../../modules/app"', `size = "${size}"`, `services = ${JSON.stringify(services)}`) +
  more.join("");

/** Two environments that share a module, and a third root module whose state they read. */
export const SHOP = {
  ".git/HEAD": "",
  "dns/main.tf": backend("s3", 'bucket = "shop-state"', 'key = "dns.tfstate"') + resource("aws_route53_zone.shop"),
  "envs/staging/main.tf": environment("staging", "eu-west-1", "db.t4g.small", ["api", "web"]),
  "envs/prod/main.tf": environment("prod", "eu-central-1", "db.r6g.large", ["api", "web", "jobs"]),
  "modules/app/main.tf":
    variable("size") +
    variable("services") +
    block('module "db"', 'source = "../db"', "size = var.size") +
    resource("aws_ecs_service.this", "for_each = toset(var.services)", "name = each.key") +
    resource("aws_iam_role.tasks"),
  "modules/db/main.tf":
    variable("size") + resource("aws_db_instance.this", 'engine = "postgres"', "instance_class = var.size"),
};
