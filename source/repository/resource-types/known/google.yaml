main:
  google_artifact_registry_repository: artifact repository | Stores container images or packages. | docker registry
  google_bigquery_dataset: BigQuery dataset | A group of tables for reports over large amounts of data. | database warehouse
  google_bigquery_table: BigQuery table | One table or view in a dataset.
  google_billing_budget: budget | A spending limit that sends a warning when costs come near it. | cost
  google_cloud_run_service: container service | A container that Google runs and scales with its requests (Cloud Run). | docker
  google_cloud_run_v2_job: container job | A container that runs until its work is done (Cloud Run). | docker
  google_cloud_run_v2_service: container service | A container that Google runs and scales with its requests (Cloud Run). | docker
  google_cloud_scheduler_job: schedule | Starts something at set times. | cron
  google_cloudfunctions2_function: function | Code that Google runs when it is called, with no server to manage. | serverless
  google_cloudfunctions_function: function | Code that Google runs when it is called, in the first version of the service. | serverless
  google_compute_disk: disk | A disk that can be attached to a server. | storage volume
  google_compute_forwarding_rule: load balancer | The address and port at which a load balancer of one region takes traffic.
  google_compute_global_forwarding_rule: load balancer | The address and port at which a worldwide load balancer takes traffic.
  google_compute_instance: server | One virtual machine. | vm virtual machine
  google_compute_instance_group_manager: instance group | A set of equal servers in one zone, which Google keeps running. | server vm
  google_compute_managed_ssl_certificate: TLS certificate | A certificate for HTTPS that Google renews by itself. | cert
  google_compute_network: VPC | Your own private network in Google Cloud.
  google_compute_region_instance_group_manager: instance group | A set of equal servers across a region, which Google keeps running. | server vm
  google_compute_router_nat: NAT gateway | Lets private servers reach the internet, while the internet cannot reach them.
  google_container_cluster: Kubernetes cluster | Kubernetes, with its control part run by Google (GKE). | k8s gke
  google_container_node_pool: node pool | Servers on which a Kubernetes cluster runs its containers. | k8s
  google_dns_managed_zone: DNS zone | Holds the DNS records of one domain.
  google_dns_record_set: DNS record | Says which addresses or text a domain name stands for. | domain
  google_filestore_instance: file system | Files that many servers can use at the same time. | storage nfs
  google_folder: project folder | Groups projects, so that they share permissions and rules.
  google_kms_crypto_key: encryption key | A key that Google keeps safe and uses to encrypt your data.
  google_monitoring_alert_policy: alarm | Watches a measurement, and tells someone when it passes a limit. | monitoring
  google_project: Google Cloud project | Holds resources, with their own permissions and bill.
  google_pubsub_topic: notification topic | Sends each message to every subscription. | queue
  google_redis_instance: Redis cache | A fast store in memory, often put in front of a database.
  google_secret_manager_secret: secret | A named, protected place for a password or a key. | password
  google_spanner_instance: Spanner database | An SQL database that can be spread over regions.
  google_sql_database_instance: <database_version> database | A database server that Google runs and backs up for you (Cloud SQL). | postgres postgresql mysql
  google_storage_bucket: bucket | A place to store files, which are called objects.
  google_workflows_workflow: workflow | Runs steps in order, with choices and retries.
supporting:
  google_compute_address: IP address | An address in one region that stays the same when its server is replaced.
  google_compute_backend_service: backend service | The servers to which a load balancer sends requests.
  google_compute_firewall: firewall rule | Allows or blocks one kind of traffic in a network. | port
  google_compute_global_address: IP address | A fixed address for a worldwide load balancer, or a range for private services.
  google_compute_health_check: health check | Tests servers, so that those that are down get no traffic.
  google_compute_instance_template: instance template | Describes new servers, such as their image and size. | server vm
  google_compute_network_peering: network peering | A private link between two networks.
  google_compute_route: route | Says where traffic for some addresses goes next.
  google_compute_router: router | Shares routes with other networks, and carries a NAT gateway.
  google_compute_subnetwork: subnet | A range of a network's addresses, in one region.
  google_compute_target_https_proxy: HTTPS proxy | The part of a load balancer that holds its certificates.
  google_compute_url_map: URL map | Sends requests for some hosts or paths to a backend service.
  google_folder_iam_member: permission | Gives one member a role in all the projects of a folder.
  google_iam_workload_identity_pool: identity pool | Lets outside systems sign in without a stored key. | oidc
  google_kms_key_ring: key ring | A group of encryption keys in one place.
  google_logging_project_sink: log sink | Sends matching log lines on to another service.
  google_monitoring_notification_channel: notification channel | Where alarms are sent, such as an email address.
  google_organization_iam_member: permission | Gives one member a role in the whole organization.
  google_project_iam_binding: role binding | Gives a role in a project to these members, and takes it from all others. | permission
  google_project_iam_custom_role: custom role | Your own list of permissions.
  google_project_iam_member: permission | Gives one member a role in a project.
  google_project_service: enabled API | Turns on one Google service in a project.
  google_pubsub_subscription: subscription | Holds a topic's messages for one reader. | queue
  google_secret_manager_secret_version: secret value | The text that a secret holds.
  google_service_account: service account | The identity of a program.
  google_service_account_iam_binding: role binding | Lets exactly these members use or manage a service account. | permission
  google_service_account_iam_member: permission | Lets one member use or manage a service account.
  google_service_account_key: service account key | A file with which a program signs in.
  google_service_networking_connection: private service connection | Lets a network reach services such as Cloud SQL privately.
  google_sql_database: database schema | One named database within a Cloud SQL server.
  google_sql_user: database user | A login for a Cloud SQL server.
  google_storage_bucket_iam_member: permission | Gives one member a role on a bucket.
  google_storage_bucket_object: stored file | One file in a bucket.
  google_vpc_access_connector: VPC connector | Lets functions and Cloud Run reach a private network.
