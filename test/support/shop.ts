import { tree } from "./analysis.ts";

const root = (name, more) => `terraform {
  backend "s3" {
    bucket = "shop-state"
    key    = "${name}"
  }
}

module "db" {
  source         = "../../modules/db"
${more}  name           = "shop-${name}"
}
`;

/** A repository with a folder for each environment, as the manual's examples have it. */
export const SHOP = tree({
  ".git/HEAD": "",
  "envs/dev/main.tf": root("dev", ""),
  "envs/staging/main.tf": root("staging", ""),
  "envs/prod/main.tf": root("prod", '  instance_class = "db.r6g.large"\n'),
  "modules/db/variables.tf": `variable "name" {}

variable "instance_class" {
  default = "db.t4g.small"
}
`,
  "modules/db/main.tf": `resource "aws_db_instance" "this" {
  identifier     = var.name
  engine         = "postgres"
  instance_class = var.instance_class
}

resource "aws_ssm_parameter" "size" {
  name        = "/@{var.name}/size"
  description = var.instance_class
}
`,
});
