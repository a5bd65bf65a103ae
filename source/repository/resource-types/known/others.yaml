main:
  auth0_client: sign-in application | An application whose users sign in through Auth0. | login
  cloudflare_dns_record: DNS record | Says which address or text a domain name stands for. | domain
  cloudflare_pages_project: website | A site that Cloudflare builds and hosts.
  cloudflare_r2_bucket: bucket | A place to store files at Cloudflare. | storage
  cloudflare_record: DNS record | Says which address or text a domain name stands for. | domain
  cloudflare_workers_script: function | Code that Cloudflare runs near each visitor. | serverless
  cloudflare_zone: DNS zone | A domain whose DNS and traffic Cloudflare handles.
  datadog_dashboard: dashboard | A page of graphs about your systems. | monitoring
  datadog_monitor: alarm | Watches a measurement, and tells someone when it passes a limit. | alert monitoring
  digitalocean_database_cluster: <engine> database | A database that DigitalOcean runs and backs up for you.
  digitalocean_droplet: server | One virtual machine at DigitalOcean. | vm
  digitalocean_kubernetes_cluster: Kubernetes cluster | Kubernetes, with its control part run by DigitalOcean. | k8s
  digitalocean_record: DNS record | Says which address or text a domain name stands for. | domain
  docker_container: container | One running copy of an image.
  fastly_service_vcl: CDN service | Caches that serve your site from places near its visitors.
  github_repository: GitHub repository | A git repository on GitHub, with its settings. | repo
  github_team: GitHub team | People who get the same access to repositories.
  gitlab_project: GitLab project | A git repository on GitLab, with its settings. | repo repository
  grafana_dashboard: dashboard | A page of graphs about your systems. | monitoring
  hcloud_server: server | One virtual machine at Hetzner. | vm
  helm_release: Helm release | An application that is installed into Kubernetes from a package, called a chart. | k8s
  kubectl_manifest: Kubernetes object | Any Kubernetes object, given as YAML. | k8s
  kubernetes_cron_job: Kubernetes cron job | Runs a container at set times. | k8s schedule
  kubernetes_daemonset: Kubernetes daemon set | Runs one copy of a container on every server of a cluster. | k8s
  kubernetes_deployment: Kubernetes deployment | Keeps a number of copies of a container running. | k8s
  kubernetes_ingress: Kubernetes ingress | Sends web requests from outside a cluster to its services. | k8s
  kubernetes_job: Kubernetes job | Runs a container until its work is done. | k8s
  kubernetes_manifest: Kubernetes object | Any Kubernetes object, written out in full. | k8s
  kubernetes_namespace: Kubernetes namespace | A named part of a cluster, for one team or application. | k8s
  kubernetes_service: Kubernetes service | One steady address for a changing set of containers. | k8s
  kubernetes_stateful_set: Kubernetes stateful set | Runs containers that each keep their own name and disk. | k8s
  mongodbatlas_cluster: MongoDB database | A MongoDB cluster that its makers run for you.
  pagerduty_schedule: on-call schedule | Says who answers alarms at which times.
  pagerduty_service: on-call service | A system whose alarms call a team.
  postgresql_database: PostgreSQL database | One named database within a PostgreSQL server. | postgres
  tfe_workspace: HCP Terraform workspace | Holds the state, the variables and the runs of one root module.
supporting:
  cloudflare_page_rule: page rule | Changes how Cloudflare treats some addresses of a site.
  cloudflare_ruleset: rule set | Rules that block, redirect or change web requests. | waf firewall
  docker_image: container image | An image that is pulled or built on a Docker host.
  github_actions_secret: Actions secret | A secret that a repository's workflows can read.
  github_branch_protection: branch protection | Says what must happen before a branch may change.
  github_membership: organization member | Makes a person a member of a GitHub organization.
  github_repository_environment: GitHub environment | A deployment target with its own secrets and reviewers.
  github_repository_file: repository file | One file that Terraform commits to a repository.
  github_team_membership: team member | Puts a person into a GitHub team.
  github_team_repository: team permission | Gives a team access to a repository.
  kubernetes_annotations: annotation set | Adds notes to a Kubernetes object that is managed somewhere else.
  kubernetes_cluster_role: cluster role | A list of permissions for a whole Kubernetes cluster.
  kubernetes_cluster_role_binding: cluster role binding | Gives a cluster role to users or programs.
  kubernetes_config_map: config map | Settings that containers read.
  kubernetes_persistent_volume_claim: volume claim | Asks a cluster for a disk. | storage
  kubernetes_role: Kubernetes role | A list of permissions within one namespace.
  kubernetes_role_binding: role binding | Gives a role to users or programs within one namespace.
  kubernetes_secret: Kubernetes secret | Passwords or keys that containers read.
  kubernetes_service_account: service account | The identity of a program in a cluster.
  kubernetes_storage_class: storage class | A kind of disk that containers can ask for.
  local_file: local file | A file on the computer that runs Terraform.
  local_sensitive_file: local secret file | A file on the computer that runs Terraform, whose text a plan hides.
  null_resource: helper step | Creates nothing. It is used to run a command, or to make other things wait.
  postgresql_grant: database permission | Says what a role may do in a PostgreSQL database.
  postgresql_role: database role | A login or a group in a PostgreSQL server.
  random_id: random ID | Random bytes that are chosen once and kept, often to make a name unique.
  random_integer: random number | A number that is chosen once and kept.
  random_password: random password | A password that is chosen once and kept in the state.
  random_pet: random name | A readable name that is chosen once and kept.
  random_shuffle: random order | A list in an order that is chosen once and kept.
  random_string: random text | Text that is chosen once and kept.
  random_uuid: random ID | A UUID that is chosen once and kept.
  terraform_data: helper step | Creates nothing. It keeps a value, runs a command, or makes other things wait.
  tfe_variable: workspace variable | A value that HCP Terraform gives to each run.
  time_sleep: pause | Waits for a while between two other steps.
  time_static: saved time | The time of its creation, which then stays the same.
  tls_private_key: private key | A key that is made once and kept in the state.
  tls_self_signed_cert: self-signed certificate | A TLS certificate that no authority has signed.
