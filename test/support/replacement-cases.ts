// Edits of real aws resources, written without the tables of arguments, to judge them.

const SETTINGS = `
  region                      = "us-east-1"
  s3_use_path_style           = true
  skip_credentials_validation = true
  skip_requesting_account_id  = true
  skip_metadata_api_check     = true
  max_retries                 = 3`;

const providers = (stage) => `provider "aws" {${SETTINGS}
}
provider "aws" {${SETTINGS}
  alias = "tagged"
  default_tags {
    tags = { Stage = "${stage}" }
  }
}
`;

/** A case that uses `aws.tagged` gets this edit of its default tags. */
export const PROVIDERS = { before: providers("test"), after: providers("live") };

/** What the cases refer to. No case edits it. */
export const SURROUNDINGS = `
locals {
  trust = jsonencode({ Version = "2012-10-17", Statement = [{ Effect = "Allow", Action = "sts:AssumeRole", Principal = { Service = "ec2.amazonaws.com" } }] })
  read  = jsonencode({ Version = "2012-10-17", Statement = [{ Effect = "Allow", Action = "s3:GetObject", Resource = "*" }] })
  allow = { Effect = "Allow", Action = "s3:*", Resource = "*" }
  deny  = { Effect = "Deny", Action = "s3:*", Resource = "*", Condition = { Bool = { "aws:SecureTransport" = false } } }
  write = jsonencode({ Version = "2012-10-17", Statement = [{ Effect = "Allow", Action = "s3:PutObject", Resource = "*" }] })
}
resource "aws_vpc" "around" {
  count      = 2
  cidr_block = "10.0.0.0/16"
}
resource "aws_subnet" "around" {
  count             = 3
  vpc_id            = aws_vpc.around[0].id
  cidr_block        = "10.0.\${count.index}.0/24"
  availability_zone = "us-east-1\${["a", "b", "c"][count.index]}"
}
resource "aws_security_group" "around" {
  count  = 2
  name   = "around-\${count.index}"
  vpc_id = aws_vpc.around[0].id
}
resource "aws_iam_role" "around" {
  count              = 2
  name               = "around-\${count.index}"
  assume_role_policy = local.trust
}
resource "aws_launch_template" "around" {
  image_id      = "ami-12c6146b"
  instance_type = "t3.micro"
}
resource "aws_s3_bucket" "around" {
  count  = 2
  bucket = "around-\${count.index}"
}
resource "aws_secretsmanager_secret" "around" {
  name = "around"
}
resource "aws_cloudwatch_log_group" "around" {
  count = 2
  name  = "around-\${count.index}"
}
`;

const TAGS = ["tags", 'tags = { Team = "data" }'];
const OTHER_VPC = ["vpc_id", "vpc.around[0]", "vpc.around[1]"];
const OTHER_BUCKET = ["bucket", "bucket.around[0]", "bucket.around[1]"];
const OTHER_ROLE = (path) => [path, "role.around[0]", "role.around[1]"];
const RENAMED = (path = "name") => [path, '"first"', '"second"'];
const REMOVED = (path, text) => [path, `; ${text}`, ""];
const DEFAULT_TAGS = ["default_tags", ""];
const TWO_SUBNETS = "aws_subnet.around[0].id, aws_subnet.around[1].id";
const SWAPPED_SUBNETS = "aws_subnet.around[1].id, aws_subnet.around[0].id";
const ONE_GROUP = "security_groups = [aws_security_group.around[0].id]";
const HTTP =
  'ingress {; from_port = 80; to_port = 80; protocol = "tcp"; cidr_blocks = ["10.1.0.0/16", "10.2.0.0/16"]; }';
const SSH = 'ingress {; from_port = 22; to_port = 22; protocol = "tcp"; self = true; }';
const asText = (data, indent = 0) => JSON.stringify(JSON.stringify(data, null, indent));
const STATEMENT = { Effect: "Allow", Action: ["s3:GetObject", "s3:ListBucket"], Resource: "*" };
const POLICY = { Version: "2012-10-17", Statement: [STATEMENT] };
const policyWith = (changes) => asText({ ...POLICY, Statement: [{ ...STATEMENT, ...changes }] });

/**
 * For each type, its lines with ";" between them, and then its edits. An edit is the path that it changes, with
 * either the lines that it adds, or a text and what takes its place. A word after the type names another object of it.
 */
const QUICK = {
  aws_vpc: [
    'cidr_block = "10.8.0.0/16"',
    ["cidr_block", "10.8.", "10.9."],
    ["enable_dns_hostnames", "enable_dns_hostnames = true"],
    ["enable_dns_support", "enable_dns_support = false"],
    ["instance_tenancy", 'instance_tenancy = "dedicated"'],
    ["assign_generated_ipv6_cidr_block", "assign_generated_ipv6_cidr_block = true"],
    TAGS,
  ],
  aws_subnet: [
    'vpc_id = aws_vpc.around[0].id; cidr_block = "10.0.8.0/24"; availability_zone = "us-east-1a"',
    OTHER_VPC,
    ["cidr_block", "8.0/24", "8.0/23"],
    ["availability_zone", "1a", "1b"],
    ["map_public_ip_on_launch", "map_public_ip_on_launch = true"],
  ],
  aws_security_group: [
    'name = "first"; description = "Web"; vpc_id = aws_vpc.around[0].id; ingress {; from_port = 80; to_port = 80; protocol = "tcp"; cidr_blocks = ["10.0.0.0/8"]; }',
    RENAMED(),
    OTHER_VPC,
    ["description", "Web", "Web servers"],
    ["ingress.to_port", "to_port = 80", "to_port = 88"],
    ["ingress.cidr_blocks", "0/8", "0/16"],
    ["egress", 'egress {; from_port = 0; to_port = 0; protocol = "-1"; cidr_blocks = ["0.0.0.0/0"]; }'],
  ],
  aws_security_group_rule: [
    'type = "ingress"; security_group_id = aws_security_group.around[0].id; from_port = 22; to_port = 22; protocol = "tcp"; cidr_blocks = ["10.1.0.0/16"]',
    ["to_port", "to_port = 22", "to_port = 23"],
    ["cidr_blocks", "10.1.", "10.2."],
    ["protocol", "tcp", "udp"],
    ["description", 'description = "SSH"'],
  ],
  aws_vpc_security_group_egress_rule: [
    'security_group_id = aws_security_group.around[1].id; from_port = 443; to_port = 443; ip_protocol = "tcp"; cidr_ipv4 = "10.1.0.0/16"',
    ["security_group_id", "around[1]", "around[0]"],
    ["to_port", "to_port = 443", "to_port = 444"],
    ["ip_protocol", "tcp", "udp"],
    ["cidr_ipv4", "10.1.", "10.2."],
  ],
  aws_route_table: ["vpc_id = aws_vpc.around[0].id", OTHER_VPC, TAGS],
  aws_internet_gateway: ["vpc_id = aws_vpc.around[0].id", OTHER_VPC],
  aws_network_acl: [
    "vpc_id = aws_vpc.around[0].id",
    OTHER_VPC,
    ["subnet_ids", "subnet_ids = [aws_subnet.around[0].id]"],
  ],
  aws_vpc_dhcp_options: [
    'domain_name = "first"',
    RENAMED("domain_name"),
    ["ntp_servers", 'ntp_servers = ["10.0.0.2"]'],
    TAGS,
  ],
  aws_launch_template: [
    'name = "first"; image_id = "ami-12c6146b"; instance_type = "t3.micro"',
    RENAMED(),
    ["image_id", "12c6146b", "03cf127a"],
    ["instance_type", "micro", "large"],
    ["user_data", 'user_data = base64encode("true")'],
    ["metadata_options", 'metadata_options {; http_tokens = "required"; }'],
  ],
  aws_iam_role: [
    'name = "first"; assume_role_policy = local.trust',
    RENAMED(),
    ["path", 'path = "/apps/"'],
    ["description", 'description = "For the app"'],
    ["max_session_duration", "max_session_duration = 7200"],
    ["assume_role_policy", "local.trust", 'replace(local.trust, "ec2", "lambda")'],
  ],
  aws_iam_policy: [
    'name = "first"; policy = local.read',
    RENAMED(),
    ["description", 'description = "Reads"'],
    ["path", 'path = "/apps/"'],
    ["policy", "local.read", "local.write"],
  ],
  aws_iam_role_policy: [
    'name = "first"; role = aws_iam_role.around[0].name; policy = local.read',
    RENAMED(),
    OTHER_ROLE("role"),
    ["policy", "local.read", "local.write"],
  ],
  aws_iam_user: ['name = "first"', RENAMED(), ["path", 'path = "/people/"'], ["force_destroy", "force_destroy = true"]],
  aws_iam_group: ['name = "first"', RENAMED(), ["path", 'path = "/teams/"']],
  aws_iam_instance_profile: ['name = "first"; role = aws_iam_role.around[0].name', RENAMED(), OTHER_ROLE("role")],
  aws_s3_bucket: [
    'bucket = "first"',
    RENAMED("bucket"),
    ["force_destroy", "force_destroy = true"],
    ["object_lock_enabled", "object_lock_enabled = true"],
    TAGS,
  ],
  aws_s3_bucket_public_access_block: [
    "bucket = aws_s3_bucket.around[0].id; block_public_acls = true",
    OTHER_BUCKET,
    ["block_public_acls", "true", "false"],
  ],
  aws_s3_bucket_versioning: [
    'bucket = aws_s3_bucket.around[0].id; versioning_configuration {; status = "Enabled"; }',
    OTHER_BUCKET,
    ["versioning_configuration.status", "Enabled", "Suspended"],
  ],
  aws_s3_object: [
    'bucket = aws_s3_bucket.around[0].id; key = "first"; content = "Hello"',
    OTHER_BUCKET,
    RENAMED("key"),
    ["content", "Hello", "Goodbye"],
    ["content_type", 'content_type = "text/html"'],
  ],
  aws_dynamodb_table: [
    'name = "first"; billing_mode = "PAY_PER_REQUEST"; hash_key = "id"; attribute {; name = "id"; type = "S"; }',
    RENAMED(),
    ["hash_key", '"id"', '"user"'],
    ["range_key", 'range_key = "at"; attribute {; name = "at"; type = "N"; }'],
    ["deletion_protection_enabled", "deletion_protection_enabled = true"],
    ["point_in_time_recovery", "point_in_time_recovery {; enabled = true; }"],
    ["table_class", 'table_class = "STANDARD_INFREQUENT_ACCESS"'],
  ],
  aws_sns_topic: [
    'name = "first"',
    RENAMED(),
    ["display_name", 'display_name = "Alerts"'],
    ["kms_master_key_id", 'kms_master_key_id = "alias/aws/sns"'],
    ["region", 'region = "eu-west-1"'],
  ],
  aws_ssm_parameter: [
    'name = "first"; type = "String"; value = "a"; tier = "Advanced"',
    RENAMED(),
    ["value", '"a"', '"b"'],
    ["type", '"String"', '"SecureString"'],
    ["tier", "Advanced", "Standard"],
  ],
  aws_secretsmanager_secret: [
    'name = "first"',
    RENAMED(),
    ["description", 'description = "Token"'],
    ["recovery_window_in_days", "recovery_window_in_days = 7"],
  ],
  aws_cloudwatch_log_group: [
    'name = "first"; retention_in_days = 30',
    RENAMED(),
    ["retention_in_days", "30", "7"],
    ["log_group_class", 'log_group_class = "INFREQUENT_ACCESS"'],
  ],
  aws_cloudwatch_log_metric_filter: [
    'name = "first"; pattern = "ERROR"; log_group_name = aws_cloudwatch_log_group.around[0].name; metric_transformation {; name = "Errors"; namespace = "App"; value = "1"; }',
    RENAMED(),
    ["log_group_name", "around[0]", "around[1]"],
    ["pattern", "ERROR", "FATAL"],
    ["metric_transformation.namespace", "App", "Shop"],
  ],
  aws_cloudwatch_event_rule: [
    'name = "first"; schedule_expression = "rate(5 minutes)"',
    RENAMED(),
    ["schedule_expression", "5 minutes", "1 hour"],
    ["event_bus_name", 'event_bus_name = "orders"'],
  ],
  aws_ecr_repository: [
    'name = "first"; encryption_configuration {; encryption_type = "AES256"; }',
    RENAMED(),
    ["image_tag_mutability", 'image_tag_mutability = "IMMUTABLE"'],
    ["encryption_configuration.encryption_type", "AES256", "KMS"],
    ["image_scanning_configuration", "image_scanning_configuration {; scan_on_push = true; }"],
  ],
  aws_ecs_task_definition: [
    'family = "first"; cpu = "256"; container_definitions = jsonencode([{ name = "app", image = "app:1", memory = 128 }])',
    RENAMED("family"),
    ["cpu", "256", "512"],
    ["container_definitions", "app:1", "app:2"],
    ["task_role_arn", "task_role_arn = aws_iam_role.around[0].arn"],
    ["volume", 'volume {; name = "data"; }'],
    TAGS,
  ],
  aws_lb_target_group: [
    'name = "first"; port = 80; protocol = "HTTP"; vpc_id = aws_vpc.around[0].id; health_check {; path = "/up"; }',
    RENAMED(),
    OTHER_VPC,
    ["port", "80", "8080"],
    ["protocol", "HTTP", "HTTPS"],
    ["target_type", 'target_type = "ip"'],
    ["health_check.path", "/up", "/health"],
    ["deregistration_delay", "deregistration_delay = 30"],
  ],
  aws_db_subnet_group: [
    'name = "first"; subnet_ids = [aws_subnet.around[0].id, aws_subnet.around[1].id]',
    RENAMED(),
    ["subnet_ids", "around[1]", "around[2]"],
    ["description", 'description = "Private"'],
  ],
  aws_db_parameter_group: [
    'name = "first"; family = "postgres15"',
    ["family", "15", "16"],
    ["description", 'description = "Tuned"'],
    ["parameter", 'parameter {; name = "log_statement"; value = "all"; }'],
  ],
  aws_cognito_user_pool: [
    'name = "first"',
    RENAMED(),
    ["username_attributes", 'username_attributes = ["email"]'],
    ["alias_attributes", 'alias_attributes = ["email"]'],
    ["auto_verified_attributes", 'auto_verified_attributes = ["email"]'],
  ],
  aws_apigatewayv2_api: [
    'name = "first"; protocol_type = "HTTP"',
    RENAMED(),
    ["protocol_type", "HTTP", "WEBSOCKET"],
    ["cors_configuration", 'cors_configuration {; allow_origins = ["*"]; }'],
  ],
  aws_glue_catalog_database: [
    'name = "first"; catalog_id = "123456789012"',
    RENAMED(),
    ["description", 'description = "Events"'],
  ],
  "aws_iam_policy text": [
    `name = "text"; policy = ${asText(POLICY)}; description = "Reads"`,
    ["policy", asText(POLICY), asText({ Statement: [STATEMENT], Version: POLICY.Version }, 2)],
    ["policy", asText(POLICY), `jsonencode(${JSON.stringify(POLICY)})`],
    ["policy", asText(POLICY), policyWith({ Action: STATEMENT.Action.toReversed() })],
    ["policy", asText(POLICY), policyWith({ Resource: ["*"] })],
    ["policy", asText(POLICY), policyWith({ Sid: "Reads" })],
    ["policy", asText(POLICY), policyWith({ Sid: "" })],
    ["path", 'path = "/"'],
    REMOVED("description", 'description = "Reads"'),
  ],
  "aws_security_group rules": [
    `name = "rules"; vpc_id = aws_vpc.around[0].id; ${HTTP}; ${SSH}; tags = { Team = "data" }`,
    ["ingress", `${HTTP}; ${SSH}`, `${SSH}; ${HTTP}`],
    ["ingress.cidr_blocks", '"10.1.0.0/16", "10.2.0.0/16"', '"10.2.0.0/16", "10.1.0.0/16"'],
    ["ingress.protocol", '"tcp"', '"6"'],
    ["ingress.to_port", "to_port = 80", 'to_port = "80"'],
    ["ingress.self", "to_port = 80", "to_port = 80; self = false"],
    REMOVED("ingress", SSH),
    REMOVED("ingress", `${HTTP}; ${SSH}`),
    REMOVED("tags", 'tags = { Team = "data" }'),
    ["description", 'description = "Managed by Terraform"'],
  ],
  "aws_ecs_task_definition two": [
    'family = "two"; container_definitions = jsonencode([{ name = "app", image = "app:1", memory = 128, environment = [{ name = "A", value = "1" }, { name = "B", value = "2" }] }]); volume {; name = "data"; }',
    [
      "container_definitions",
      '{ name = "A", value = "1" }, { name = "B", value = "2" }',
      '{ name = "B", value = "2" }, { name = "A", value = "1" }',
    ],
    ["container_definitions", "memory = 128", "memory = 128, essential = true"],
    REMOVED("volume", 'volume {; name = "data"; }'),
  ],
  "aws_vpc_dhcp_options servers": [
    'domain_name = "servers"; domain_name_servers = ["10.0.0.2", "10.0.0.3"]',
    ["domain_name_servers", '"10.0.0.2", "10.0.0.3"', '"10.0.0.3", "10.0.0.2"'],
    ["tags", "tags = {}"],
  ],
  "aws_ecr_repository scanned": [
    'name = "scanned"; image_tag_mutability = "IMMUTABLE"; image_scanning_configuration {; scan_on_push = true; }',
    REMOVED("image_tag_mutability", 'image_tag_mutability = "IMMUTABLE"'),
    REMOVED("image_scanning_configuration", "image_scanning_configuration {; scan_on_push = true; }"),
    ["encryption_configuration", 'encryption_configuration {; encryption_type = "AES256"; }'],
    ["encryption_configuration", 'encryption_configuration {; encryption_type = "KMS"; }'],
  ],
  "aws_db_subnet_group swapped": [
    `name = "swapped"; subnet_ids = [${TWO_SUBNETS}]`,
    ["subnet_ids", TWO_SUBNETS, SWAPPED_SUBNETS],
    ["lifecycle", "lifecycle {; create_before_destroy = true; }"],
  ],
  "aws_iam_role_policy two": [
    'name = "two"; role = aws_iam_role.around[1].name; policy = jsonencode({ Version = "2012-10-17", Statement = [local.allow, local.deny] })',
    ["policy", "local.allow, local.deny", "local.deny, local.allow"],
    ["policy", "local.deny", 'merge(local.deny, { Condition = { Bool = { "aws:SecureTransport" = "false" } } })'],
    ["policy", "local.deny", 'merge(local.deny, { Condition = { Bool = { "aws:SecureTransport" = true } } })'],
    ["policy", ", local.deny", ""],
    ["role", "around[1].name", "around[1].id"],
  ],
  "aws_ecs_task_definition ports": [
    'family = "ports"; network_mode = "awsvpc"; container_definitions = jsonencode([{ name = "app", image = "app:1", memory = 128, command = ["a", "b"], portMappings = [{ containerPort = 80 }] }])',
    ["container_definitions", "= 80", '= 80, hostPort = 80, protocol = "tcp"'],
    ["container_definitions", '"a", "b"', '"b", "a"'],
    ["container_definitions", "= 128", "= 128, mountPoints = [], cpu = 0"],
    ["container_definitions", "= 128", "= 128, readonlyRootFilesystem = false"],
  ],
  "aws_cloudwatch_event_rule pattern": [
    'name = "pattern"; event_pattern = jsonencode({ source = ["a", "b"] })',
    ["event_pattern", 'jsonencode({ source = ["a", "b"] })', asText({ source: ["a", "b"] }, 2)],
    ["event_pattern", '"a", "b"', '"b", "a"'],
    ["state", 'state = "ENABLED"'],
  ],

  // From here on, each shows a rule in source/change/predict/value-dependent.ts.
  aws_vpc_security_group_ingress_rule: [
    'security_group_id = aws_security_group.around[1].id; ip_protocol = "-1"; referenced_security_group_id = aws_security_group.around[0].id',
    ["referenced_security_group_id", "around[0]", "around[1]"],
    ["cidr_ipv4", "referenced_security_group_id = aws_security_group.around[0].id", 'cidr_ipv4 = "10.1.0.0/16"'],
  ],
  "aws_vpc_security_group_egress_rule six": [
    'security_group_id = aws_security_group.around[0].id; ip_protocol = "-1"; cidr_ipv6 = "2001:db8:1::/56"',
    ["cidr_ipv6", "db8:1", "db8:2"],
    ["cidr_ipv4", 'cidr_ipv6 = "2001:db8:1::/56"', 'cidr_ipv4 = "10.1.0.0/16"'],
    ["prefix_list_id", 'cidr_ipv6 = "2001:db8:1::/56"', 'prefix_list_id = "pl-12345678"'],
  ],
  aws_secretsmanager_secret_version: [
    'secret_id = aws_secretsmanager_secret.around.id; secret_string = "first"',
    RENAMED("secret_string"),
    ["secret_string", '"first"', "uuid()"],
  ],
};

/** The provider waits ten seconds or more for each of these, even on an emulator, or has to start a second time. */
const SLOW = {
  aws_instance: [
    'ami = "ami-12c6146b"; instance_type = "t3.micro"; subnet_id = aws_subnet.around[0].id; user_data = "echo 1"; user_data_replace_on_change = true; root_block_device {; volume_size = 20; encrypted = true; }',
    ["ami", "12c6146b", "03cf127a"],
    ["instance_type", "t3.micro", "t3.large"],
    ["instance_type", "t3.micro", "t4g.micro"],
    ["subnet_id", "around[0]", "around[1]"],
    ["user_data", "echo 1", "echo 2"],
    ["key_name", 'key_name = "ops"'],
    ["monitoring", "monitoring = true"],
    ["vpc_security_group_ids", "vpc_security_group_ids = [aws_security_group.around[0].id]"],
    ["root_block_device.volume_size", "= 20", "= 40"],
    ["root_block_device.encrypted", "encrypted = true", "encrypted = false"],
  ],
  aws_ebs_volume: [
    'availability_zone = "us-east-1a"; size = 10; type = "gp2"',
    ["availability_zone", "1a", "1b"],
    ["size", "10", "20"],
    ["type", "gp2", "gp3"],
    ["encrypted", "encrypted = true"],
  ],
  aws_sqs_queue: [
    'name = "first"',
    RENAMED(),
    ["visibility_timeout_seconds", "visibility_timeout_seconds = 90"],
    ["message_retention_seconds", "message_retention_seconds = 600"],
  ],
  aws_kms_key: [
    'description = "first"',
    RENAMED("description"),
    ["enable_key_rotation", "enable_key_rotation = true"],
    ["multi_region", "multi_region = true"],
    ["customer_master_key_spec", 'customer_master_key_spec = "RSA_2048"'],
  ],
  aws_ecs_cluster: [
    'name = "first"',
    RENAMED(),
    ["setting", 'setting {; name = "containerInsights"; value = "enabled"; }'],
  ],
  aws_efs_file_system: [
    'creation_token = "first"',
    RENAMED("creation_token"),
    ["encrypted", "encrypted = true"],
    ["performance_mode", 'performance_mode = "maxIO"'],
    ["throughput_mode", 'throughput_mode = "elastic"'],
  ],
  aws_kinesis_stream: [
    'name = "first"; shard_count = 1',
    RENAMED(),
    ["shard_count", "= 1", "= 2"],
    ["retention_period", "retention_period = 48"],
  ],
  aws_route53_zone: ['name = "first.test"', ["name", "first", "second"], ["comment", 'comment = "Ours"']],
  aws_lb: [
    'name = "first"; subnets = [aws_subnet.around[0].id, aws_subnet.around[1].id]; security_groups = [aws_security_group.around[0].id]',
    RENAMED(),
    ["internal", "internal = true"],
    ["load_balancer_type", 'load_balancer_type = "network"'],
    ["idle_timeout", "idle_timeout = 120"],
    ["security_groups", "group.around[0]", "group.around[1]"],
  ],
  aws_db_instance: [
    'identifier = "first"; engine = "postgres"; engine_version = "15.7"; instance_class = "db.t3.micro"; allocated_storage = 20; db_name = "shop"; username = "admin1"; password = "not-a-secret"; skip_final_snapshot = true',
    RENAMED("identifier"),
    ["engine_version", "15.7", "16.3"],
    ["instance_class", "micro", "large"],
    ["allocated_storage", "= 20", "= 50"],
    ["db_name", "shop", "store"],
    ["username", "admin1", "admin2"],
    ["storage_encrypted", "storage_encrypted = true"],
    ["multi_az", "multi_az = true"],
  ],
  aws_autoscaling_group: [
    'name = "first"; min_size = 0; max_size = 2; wait_for_capacity_timeout = "0"; vpc_zone_identifier = [aws_subnet.around[0].id]; launch_template {; id = aws_launch_template.around.id; }',
    RENAMED(),
    ["max_size", "= 2", "= 4"],
    ["vpc_zone_identifier", "around[0]", "around[1]"],
  ],
  "aws_cloudwatch_log_group tagged": ['name = "tagged"; provider = aws.tagged', DEFAULT_TAGS],
  "aws_sns_topic tagged": ['name = "tagged"; provider = aws.tagged; tags = { Stage = "own" }', DEFAULT_TAGS],
  "aws_iam_group tagged": ['name = "tagged"; provider = aws.tagged', DEFAULT_TAGS],

  // From here on, each shows a rule in source/change/predict/value-dependent.ts.
  "aws_instance arm": [
    'ami = "ami-12c6146b"; instance_type = "m6g.large"; subnet_id = aws_subnet.around[0].id',
    ["instance_type", "m6g", "c7gn"],
    ["instance_type", "m6g", "a1"],
    ["instance_type", "m6g.large", "g5.xlarge"],
    ["instance_type", "m6g", "m6a"],
  ],
  aws_alb: [
    `name = "application"; subnets = [${TWO_SUBNETS}]; ${ONE_GROUP}`,
    ["subnets", "subnet.around[1]", "subnet.around[2]"],
    ["subnets", "subnet.around[1].id", "subnet.around[1].id, aws_subnet.around[2].id"],
    ["security_groups", ONE_GROUP, "security_groups = []"],
  ],
  "aws_lb network": [
    `name = "network"; load_balancer_type = "network"; subnets = [${TWO_SUBNETS}]; ${ONE_GROUP}`,
    ["subnets", "subnet.around[1]", "subnet.around[2]"],
    ["subnets", "subnet.around[1].id", "subnet.around[1].id, aws_subnet.around[2].id"],
    ["subnets", ", aws_subnet.around[1].id", ""],
    ["security_groups", "group.around[0]", "group.around[1]"],
    ["security_groups", ONE_GROUP, "security_groups = []"],
  ],
  "aws_lb open": [
    `name = "open"; load_balancer_type = "network"; subnets = [${TWO_SUBNETS}]`,
    ["security_groups", ONE_GROUP],
  ],
  aws_vpc_endpoint: [
    'vpc_id = aws_vpc.around[0].id; service_name = "com.amazonaws.us-east-1.ssm"; vpc_endpoint_type = "Interface"; private_dns_enabled = true',
    ["private_dns_enabled", "true", "false"],
  ],
  "aws_vpc_endpoint public": [
    'vpc_id = aws_vpc.around[0].id; service_name = "com.amazonaws.us-east-1.sts"; vpc_endpoint_type = "Interface"; private_dns_enabled = false',
    ["private_dns_enabled", "false", "true"],
  ],
};

function casesOf(types, isSlow) {
  const bodyOf = (lines) => `{\n${lines.replaceAll("; ", "\n")}\n}\n`;
  return Object.entries(types).flatMap(([object, [lines, ...edits]]) => {
    const [type, variant = "plain"] = object.split(" ");
    const block = (name, text) => `resource "${type}" "${name}" ${bodyOf(text)}`;
    const original = { name: variant, text: block(variant, lines) };
    return edits.map(([path, text, replacement], n) => {
      const edited = replacement === undefined ? `${lines}; ${text}` : lines.replaceAll(text, replacement);
      if (edited === lines) throw new Error(`The edit of ${path} in ${object} finds nothing to replace.`);
      const name = `${variant}_${n}`;
      return { type, name, path, isSlow, original, before: block(name, lines), after: block(name, edited) };
    });
  });
}

/** Each is a whole resource block, before and after. `original` is the same as `before`, under a name that its cases share. */
export const REPLACEMENT_CASES = [...casesOf(QUICK, false), ...casesOf(SLOW, true)];
