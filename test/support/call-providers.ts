export const QUEUE = 'resource "aws_sqs_queue" "queue" {\n  name_prefix = "queue-"\n}\n';

export const provider = (alias, region = "eu-west-2", name = "aws") =>
  `provider "${name}" {\n${alias ? `  alias = "${alias}"\n` : ""}  region = "${region}"\n}\n`;

export const call = (name, providers, source = "../modules/queue") =>
  `module "${name}" {\n  source = "${source}"\n${providers ? `  providers = { ${providers} }\n` : ""}}\n`;

export const requires = (aliases, name = "aws", source = "hashicorp/aws") =>
  `terraform {\n  required_providers {\n    ${name} = { source = "${source}"${aliases ? `, configuration_aliases = [${aliases}]` : ""} }\n  }\n}\n`;

/** A module with one queue in its default configuration, and one in `aws.copy`. */
export const TWO_QUEUES = `${requires("aws.copy")}${QUEUE}resource "aws_sqs_queue" "copy" {\n  provider = aws.copy\n  name_prefix = "copy-"\n}\n`;
