# Each entry is: noun | what it is | other words that find it. `<engine>` stands for the product that this argument names.
main:
  aws_acm_certificate: TLS certificate | A certificate that lets a load balancer or a CDN serve HTTPS for your domain. | ssl https cert
  aws_acmpca_certificate_authority: certificate authority | A private service that signs certificates for your own systems.
  aws_amplify_app: web app | A website that AWS builds from a git repository and hosts.
  aws_api_gateway_rest_api: API gateway | A public web address that passes each request to a function or another service.
  aws_apigatewayv2_api: API gateway | A public HTTP or WebSocket address that passes each request to a function or another service.
  aws_apprunner_service: container service | A web service that AWS runs and scales from a container image.
  aws_athena_workgroup: query workgroup | A place to run SQL queries over files in S3, with its own limits and results.
  aws_autoscaling_group: auto scaling group | A set of equal servers that AWS grows, shrinks and replaces by itself. | server vm ec2 asg
  aws_backup_plan: backup plan | A schedule that says when backups are made and how long they are kept.
  aws_backup_vault: backup vault | The place where backups are stored.
  aws_budgets_budget: budget | A spending limit that sends a warning when costs come near it. | cost
  aws_cloudformation_stack: CloudFormation stack | Resources that CloudFormation, the tool of AWS, creates from a template.
  aws_cloudfront_distribution: CDN distribution | A network of caches that serves your site from places near its visitors. | website
  aws_cloudtrail: audit trail | A record of who did what in the AWS account.
  aws_cloudwatch_dashboard: dashboard | A page of graphs about your systems. | monitoring
  aws_cloudwatch_event_bus: event bus | A channel that receives events and hands them to rules.
  aws_cloudwatch_event_rule: event rule | Starts something on a schedule, or when a matching event happens. | cron schedule
  aws_cloudwatch_metric_alarm: alarm | Watches one measurement, and tells someone when it passes a limit. | alert monitoring
  aws_codebuild_project: build project | A job that AWS runs to build or test code. | ci
  aws_codepipeline: pipeline | Steps that take code from a repository to a release. | ci
  aws_cognito_user_pool: user pool | A list of your application's users, with sign-up and sign-in. | login
  aws_db_instance: <engine> database | A database server that AWS runs, patches and backs up for you (RDS). | rds sql postgres postgresql mysql
  aws_db_proxy: database proxy | Shares a few database connections among many clients. | rds
  aws_directory_service_directory: directory | An Active Directory that AWS runs.
  aws_docdb_cluster: DocumentDB database | A database for JSON documents that works like MongoDB. | mongo
  aws_dynamodb_table: DynamoDB table | A database table that finds items by key, with no server to manage. | database nosql
  aws_ebs_volume: disk | A disk that can be attached to one server. | storage volume
  aws_ec2_transit_gateway: transit gateway | A hub that connects many networks to each other.
  aws_ecr_repository: image repository | Stores the versions of one container image. | docker registry
  aws_ecs_cluster: container cluster | A named place in which container services and tasks run (ECS).
  aws_ecs_service: container service | Keeps a number of copies of a container running, and replaces those that stop (ECS). | docker fargate app
  aws_efs_file_system: file system | Files that many servers or containers can use at the same time. | storage nfs
  aws_eks_cluster: Kubernetes cluster | The control part of Kubernetes, which AWS runs for you (EKS). | k8s
  aws_eks_node_group: node group | The servers on which a Kubernetes cluster runs its containers. | k8s
  aws_elastic_beanstalk_environment: web app | An application with the servers and load balancer that AWS sets up for it.
  aws_elasticache_cluster: <engine> cache | A fast store in memory, often put in front of a database. | redis memcached
  aws_elasticache_replication_group: <engine> cache | A Redis or Valkey store in memory, with copies that can take over. | redis valkey
  aws_elasticsearch_domain: search cluster | An Elasticsearch cluster for searching text and logs.
  aws_elb: load balancer | The older kind of load balancer, which spreads requests over servers.
  aws_fsx_windows_file_system: file system | A Windows file share that AWS runs. | storage
  aws_glue_catalog_database: data catalog | Describes files in S3 as tables, so that SQL can read them.
  aws_glue_job: data job | A script that reads, changes and writes large amounts of data. | etl
  aws_guardduty_detector: threat detector | Looks for signs of an attack in the account's activity. | security
  aws_iam_group: IAM group | Gives the same permissions to several users.
  aws_iam_user: IAM user | A lasting identity in AWS for one person or program.
  aws_instance: server | One virtual machine (EC2). | vm virtual machine ec2
  aws_kinesis_firehose_delivery_stream: delivery stream | Collects records, such as logs, and writes them to storage in batches.
  aws_kinesis_stream: data stream | An ordered flow of records that several programs can read.
  aws_kms_key: encryption key | A key that AWS keeps safe and uses to encrypt your data.
  aws_lambda_function: function | Code that AWS runs when it is called, with no server to manage (Lambda). | serverless
  aws_lb: load balancer | Takes requests at one address and spreads them over servers or containers. | alb nlb
  aws_mq_broker: message broker | A RabbitMQ or ActiveMQ server that AWS runs. | queue
  aws_msk_cluster: Kafka cluster | Kafka servers that AWS runs, for streams of messages. | queue
  aws_nat_gateway: NAT gateway | Lets private servers reach the internet, while the internet cannot reach them.
  aws_networkfirewall_firewall: firewall | Inspects the traffic that enters and leaves a network.
  aws_opensearch_domain: search cluster | An OpenSearch cluster for searching text and logs. | elasticsearch
  aws_organizations_account: AWS account | A separate account within your company's organization.
  aws_organizations_organization: AWS organization | The top of a tree of AWS accounts that share billing and rules.
  aws_rds_cluster: <engine> database cluster | Database servers that share one copy of the data (RDS or Aurora). | sql postgres postgresql mysql aurora
  aws_redshift_cluster: data warehouse | A database that is made for reports over very large tables. | sql
  aws_route53_record: DNS record | Says which address or text a domain name stands for. | domain
  aws_route53_zone: DNS zone | Holds the DNS records of one domain.
  aws_s3_bucket: bucket | A place to store files, which are called objects (S3). | storage
  aws_scheduler_schedule: schedule | Starts something at set times. | cron
  aws_secretsmanager_secret: secret | A named, protected place for a password or a key. | password
  aws_ses_domain_identity: email domain | A domain from which AWS may send email for you. | mail
  aws_sesv2_email_identity: email sender | An address or domain from which AWS may send email for you. | mail
  aws_sfn_state_machine: workflow | Runs steps in order, with choices and retries (Step Functions).
  aws_sns_topic: notification topic | Sends each message to everyone who has subscribed.
  aws_sqs_queue: queue | Holds messages until a program is ready to handle them.
  aws_ssoadmin_permission_set: permission set | The permissions that people get when they sign in to an account. | sso
  aws_transfer_server: file transfer server | An SFTP server that stores its files in AWS.
  aws_vpc: VPC | Your own private network in AWS. | network
  aws_vpn_connection: VPN connection | An encrypted link between AWS and another network.
  aws_wafv2_web_acl: web firewall | Rules that block harmful web requests before they reach your application. | waf
supporting:
  aws_accessanalyzer_analyzer: access analyzer | Reports resources that someone outside the account can use.
  aws_acm_certificate_validation: certificate check | Waits until AWS has confirmed that the certificate's domain is yours.
  aws_api_gateway_deployment: API deployment | A fixed copy of an API's settings that a stage can serve.
  aws_api_gateway_domain_name: API domain name | Serves an API under your own domain.
  aws_api_gateway_integration: API integration | Says where one method of an API sends its requests.
  aws_api_gateway_method: API method | One verb, such as GET, on a path of an API.
  aws_api_gateway_resource: API path | One path of an API, such as /orders.
  aws_api_gateway_stage: API stage | A named, published version of an API.
  aws_apigatewayv2_integration: API integration | Says where a route of an API sends its requests.
  aws_apigatewayv2_route: API route | Matches requests by their verb and path.
  aws_apigatewayv2_stage: API stage | A named, published version of an API.
  aws_appautoscaling_policy: scaling policy | Says when to add or remove copies of a service.
  aws_appautoscaling_target: scaling range | The least and the most copies that a service may have.
  aws_athena_named_query: saved query | An SQL query that is kept under a name.
  aws_autoscaling_policy: scaling policy | Says when to add or remove servers.
  aws_autoscaling_schedule: scaling schedule | Changes the number of servers at set times.
  aws_backup_selection: backup selection | Says which resources a backup plan covers.
  aws_cloudfront_cache_policy: cache policy | Says what the CDN keeps, and for how long.
  aws_cloudfront_function: CDN function | A small script that changes requests or answers at the CDN.
  aws_cloudfront_origin_access_control: CDN access setting | Lets the CDN read a bucket that is closed to everyone else.
  aws_cloudfront_origin_access_identity: CDN identity | The older way to let the CDN read a private bucket.
  aws_cloudfront_origin_request_policy: CDN request policy | Says which headers and cookies the CDN passes on.
  aws_cloudwatch_event_target: event target | Says what an event rule starts.
  aws_cloudwatch_log_group: log group | Keeps the logs of one application for a set time. | logs
  aws_cloudwatch_log_metric_filter: log filter | Counts matching log lines, so that an alarm can watch the number.
  aws_cloudwatch_log_resource_policy: log policy | Lets another AWS service write logs.
  aws_cloudwatch_log_subscription_filter: log subscription | Sends matching log lines on to another service.
  aws_config_config_rule: compliance rule | Checks that resources are set up in the way that you require.
  aws_db_event_subscription: database notification | Sends a message when something happens to a database.
  aws_db_option_group: database option group | Turns on extra features of a database engine.
  aws_db_parameter_group: database parameter group | The settings of a database engine.
  aws_db_subnet_group: database subnet group | The subnets in which a database may be placed.
  aws_default_security_group: default security group | Takes control of the firewall rules that every VPC starts with.
  aws_docdb_cluster_instance: database cluster member | One server of a DocumentDB database.
  aws_ec2_tag: tag | One label on a resource that is managed somewhere else.
  aws_ec2_transit_gateway_vpc_attachment: transit gateway attachment | Connects a VPC to a transit gateway.
  aws_ecr_lifecycle_policy: image clean-up rule | Says when old container images are deleted.
  aws_ecr_repository_policy: image repository policy | Says who may pull or push images.
  aws_ecs_cluster_capacity_providers: cluster capacity setting | Says what kind of machines a container cluster uses.
  aws_ecs_task_definition: task definition | Says which container image to run, with how much CPU and memory. | container docker fargate
  aws_efs_mount_target: mount target | The address of a file system within one subnet.
  aws_eip: public IP address | An internet address that stays the same when its server is replaced.
  aws_eks_access_entry: cluster access entry | Lets an AWS identity use a Kubernetes cluster.
  aws_eks_addon: cluster add-on | A part of Kubernetes, such as DNS, that AWS installs and updates.
  aws_elasticache_parameter_group: cache parameter group | The settings of a cache engine.
  aws_elasticache_subnet_group: cache subnet group | The subnets in which a cache may be placed.
  aws_flow_log: flow log | Records which addresses talk to each other in a network.
  aws_glue_catalog_table: catalog table | Describes the columns of some files in S3.
  aws_glue_crawler: data crawler | Reads files to find out which columns they have.
  aws_iam_access_key: access key | The ID and secret with which a program signs in as a user.
  aws_iam_account_password_policy: password policy | The rules for the passwords of an account's users.
  aws_iam_group_policy_attachment: policy attachment | Gives a policy's permissions to a group.
  aws_iam_instance_profile: instance profile | Lets a server act as an IAM role.
  aws_iam_openid_connect_provider: identity provider | Lets an outside system, such as GitHub Actions, sign in without a stored key. | oidc
  aws_iam_policy: IAM policy | A list of what may be done, and to which resources. | permission
  aws_iam_policy_attachment: policy attachment | Gives a policy to these users, roles and groups, and takes it from all others.
  aws_iam_role: IAM role | A set of permissions that a person or a program can take on for a while. | permission
  aws_iam_role_policy: inline policy | Permissions that belong to one role only. | permission
  aws_iam_role_policy_attachment: policy attachment | Gives a policy's permissions to a role.
  aws_iam_service_linked_role: service role | A role that an AWS service needs to work in your account.
  aws_iam_user_group_membership: group membership | Puts a user into groups.
  aws_iam_user_policy: inline policy | Permissions that belong to one user only. | permission
  aws_iam_user_policy_attachment: policy attachment | Gives a policy's permissions to a user.
  aws_internet_gateway: internet gateway | Connects a VPC to the internet.
  aws_key_pair: SSH key | The public key with which people log in to servers.
  aws_kms_alias: key alias | A readable name for an encryption key.
  aws_kms_key_policy: key policy | Says who may use or manage an encryption key.
  aws_lambda_event_source_mapping: function trigger | Calls a function with the messages of a queue or a stream.
  aws_lambda_function_event_invoke_config: function retry setting | Says what happens when a call of a function fails.
  aws_lambda_layer_version: function layer | Libraries that several functions can share.
  aws_lambda_permission: function permission | Lets another service call a function.
  aws_launch_configuration: launch configuration | The older way to describe the servers of an auto scaling group.
  aws_launch_template: launch template | Describes new servers, such as their image and size. | server vm
  aws_lb_listener: listener | The port on which a load balancer takes requests.
  aws_lb_listener_certificate: listener certificate | One more TLS certificate for a load balancer's port.
  aws_lb_listener_rule: listener rule | Sends requests for some hosts or paths to a target group.
  aws_lb_target_group: target group | The servers or containers to which a load balancer sends requests.
  aws_lb_target_group_attachment: target group member | Puts one server or function into a target group.
  aws_network_acl: network ACL | A simple firewall around whole subnets.
  aws_network_acl_rule: network ACL rule | Allows or blocks some traffic for whole subnets.
  aws_network_interface: network interface | A network card with its own private address.
  aws_rds_cluster_instance: database cluster member | One server of a database cluster.
  aws_rds_cluster_parameter_group: database parameter group | The settings of a database cluster's engine.
  aws_route: route | Says where traffic for some addresses goes next.
  aws_route53_health_check: health check | Tests an address, so that DNS can avoid it when it is down.
  aws_route53_resolver_query_log_config: DNS log setting | Records the DNS questions that are asked in a network.
  aws_route_table: route table | The list of routes that some subnets follow.
  aws_route_table_association: route table association | Makes a subnet follow a route table.
  aws_s3_bucket_acl: bucket ACL | The older way to say who may use a bucket.
  aws_s3_bucket_cors_configuration: bucket CORS setting | Says which websites may load files from a bucket.
  aws_s3_bucket_lifecycle_configuration: bucket clean-up setting | Deletes old files, or moves them to cheaper storage.
  aws_s3_bucket_logging: bucket log setting | Records each request to a bucket.
  aws_s3_bucket_notification: bucket notification | Tells another service when files change.
  aws_s3_bucket_object: stored file | The older name for one file in a bucket.
  aws_s3_bucket_ownership_controls: bucket ownership setting | Says who owns the files that others upload.
  aws_s3_bucket_policy: bucket policy | Says who may read or write a bucket.
  aws_s3_bucket_public_access_block: public access block | Stops a bucket from being opened to everyone.
  aws_s3_bucket_replication_configuration: bucket replication setting | Copies new files to another bucket.
  aws_s3_bucket_server_side_encryption_configuration: bucket encryption setting | Says which key encrypts a bucket's files.
  aws_s3_bucket_versioning: bucket versioning setting | Keeps the earlier versions of changed or deleted files.
  aws_s3_bucket_website_configuration: bucket website setting | Serves a bucket's files as a website.
  aws_s3_object: stored file | One file in a bucket.
  aws_secretsmanager_secret_version: secret value | The text that a secret holds.
  aws_security_group: security group | A firewall that says which traffic may reach or leave a resource. | firewall
  aws_security_group_rule: security group rule | Allows one kind of traffic in a security group. | firewall port
  aws_ses_domain_dkim: email signing setting | The keys that prove that email really comes from your domain.
  aws_shield_protection: DDoS protection | Extra defence of one resource against floods of traffic.
  aws_sns_topic_policy: topic policy | Says who may send to a topic or subscribe to it.
  aws_sns_topic_subscription: subscription | Delivers a topic's messages to one address, queue or function.
  aws_sqs_queue_policy: queue policy | Says who may send to a queue or read it.
  aws_ssm_document: runbook | Steps that AWS can run on servers for you.
  aws_ssm_parameter: stored parameter | A named setting or secret that programs read when they run. | secret
  aws_ssoadmin_account_assignment: account assignment | Lets a person or a group sign in to an account with a permission set. | sso
  aws_subnet: subnet | A range of a VPC's addresses, in one data centre. | network
  aws_volume_attachment: disk attachment | Connects a disk to a server.
  aws_vpc_endpoint: VPC endpoint | A private way from a VPC to a service, without the internet.
  aws_vpc_peering_connection: VPC peering connection | A private link between two VPCs.
  aws_vpc_security_group_egress_rule: security group rule | Allows one kind of traffic to leave. | firewall port
  aws_vpc_security_group_ingress_rule: security group rule | Allows one kind of traffic to come in. | firewall port
  aws_wafv2_ip_set: IP address list | Addresses that a web firewall's rules can allow or block.
  aws_wafv2_regex_pattern_set: pattern list | Text patterns that a web firewall's rules can look for.
  aws_wafv2_rule_group: web firewall rule group | Rules that several web firewalls can share.
  aws_wafv2_web_acl_association: web firewall association | Puts a web firewall in front of a load balancer or an API.
  aws_wafv2_web_acl_logging_configuration: web firewall log setting | Records the requests that a web firewall sees.
