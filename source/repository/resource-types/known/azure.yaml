main:
  azuread_application: app registration | Makes an application known to Microsoft Entra ID, so that it can sign in.
  azuread_group: user group | People or programs that get the same permissions.
  azurerm_api_management: API gateway | One front door for several APIs, with keys and limits.
  azurerm_app_service: web app | The older way to declare a website that Azure runs.
  azurerm_application_gateway: load balancer | Spreads web requests over servers, by their host and path.
  azurerm_application_insights: application monitor | Collects an application's requests, errors and timings. | monitoring
  azurerm_bastion_host: bastion host | A safe way to log in to servers that have no public address.
  azurerm_cdn_frontdoor_profile: CDN profile | A network of caches that serves your sites from places near their visitors.
  azurerm_cognitive_account: AI service | Access to the language, speech or vision models of Azure.
  azurerm_container_app: container service | A container that Azure runs and scales for you. | docker
  azurerm_container_group: container group | Containers that run together, with no server to manage. | docker
  azurerm_container_registry: image registry | Stores container images. | docker
  azurerm_cosmosdb_account: Cosmos DB database | A database for documents that can be spread over regions. | nosql
  azurerm_data_factory: data factory | Runs jobs that copy and change data. | etl
  azurerm_databricks_workspace: Databricks workspace | A place for notebooks and Spark jobs.
  azurerm_dns_a_record: DNS record | Points a domain name at IPv4 addresses. | domain
  azurerm_dns_aaaa_record: DNS record | Points a domain name at IPv6 addresses. | domain
  azurerm_dns_cname_record: DNS record | Makes a domain name stand for another name. | domain
  azurerm_dns_ns_record: DNS record | Hands a part of a domain to other name servers. | domain
  azurerm_dns_txt_record: DNS record | Publishes text under a domain name. | domain
  azurerm_dns_zone: DNS zone | Holds the DNS records of one domain.
  azurerm_eventhub: event stream | An ordered flow of events that several programs can read. | queue
  azurerm_firewall: firewall | Inspects the traffic that enters and leaves a network.
  azurerm_key_vault: key vault | A protected place for secrets, keys and certificates. | password
  azurerm_kubernetes_cluster: Kubernetes cluster | Kubernetes, with its control part run by Azure (AKS). | k8s aks
  azurerm_kubernetes_cluster_node_pool: node pool | Servers on which a Kubernetes cluster runs its containers. | k8s
  azurerm_lb: load balancer | Spreads network connections over servers.
  azurerm_linux_function_app: function app | Code that Azure runs on Linux when it is called. | serverless
  azurerm_linux_virtual_machine: server | One virtual machine that runs Linux. | vm
  azurerm_linux_virtual_machine_scale_set: scale set | A set of equal Linux servers that can grow and shrink. | server vm
  azurerm_linux_web_app: web app | A website that Azure runs on Linux.
  azurerm_log_analytics_workspace: log workspace | Keeps logs and lets you search them. | logs monitoring
  azurerm_managed_disk: disk | A disk that can be attached to a server. | storage volume
  azurerm_monitor_metric_alert: alarm | Watches one measurement, and tells someone when it passes a limit. | monitoring
  azurerm_mssql_database: SQL Server database | One database on an Azure SQL server.
  azurerm_mssql_server: SQL server | Holds Azure SQL databases, and their logins and firewall. | database
  azurerm_mysql_flexible_server: MySQL database | A MySQL server that Azure runs and backs up for you. | sql
  azurerm_nat_gateway: NAT gateway | Lets private servers reach the internet, while the internet cannot reach them.
  azurerm_postgresql_flexible_server: PostgreSQL database | A PostgreSQL server that Azure runs and backs up for you. | sql postgres
  azurerm_private_dns_a_record: DNS record | Points a name at an address, within your own networks only.
  azurerm_private_dns_zone: DNS zone | Holds DNS records that only your own networks can see.
  azurerm_redis_cache: Redis cache | A fast store in memory, often put in front of a database.
  azurerm_servicebus_queue: queue | Holds messages until a program is ready to handle them.
  azurerm_storage_account: storage account | Holds files, file shares, queues and tables. | bucket
  azurerm_virtual_machine: server | The older way to declare one virtual machine. | vm
  azurerm_virtual_network: virtual network | Your own private network in Azure. | vpc vnet
  azurerm_virtual_network_gateway: VPN gateway | Connects a virtual network to another network.
  azurerm_windows_virtual_machine: server | One virtual machine that runs Windows. | vm
  azurerm_windows_web_app: web app | A website that Azure runs on Windows.
supporting:
  azuread_service_principal: service principal | The identity with which an application acts in your directory.
  azurerm_availability_set: availability set | Keeps servers on different hardware, so that they do not fail together.
  azurerm_key_vault_access_policy: key vault policy | Says what one identity may do in a key vault.
  azurerm_key_vault_secret: secret | One password or key in a key vault.
  azurerm_lb_backend_address_pool: load balancer pool | The servers to which a load balancer sends traffic.
  azurerm_lb_probe: health check | Tests servers, so that a load balancer can avoid those that are down.
  azurerm_lb_rule: load balancer rule | Joins a port of a load balancer to a pool of servers.
  azurerm_management_lock: lock | Stops a resource from being deleted or changed by mistake.
  azurerm_monitor_diagnostic_setting: log setting | Says where a resource sends its logs.
  azurerm_network_interface: network interface | The network card of a server.
  azurerm_network_security_group: security group | A firewall for a subnet or a network card.
  azurerm_network_security_rule: security group rule | Allows or blocks one kind of traffic. | firewall port
  azurerm_private_dns_zone_virtual_network_link: DNS zone link | Lets a network see a private DNS zone.
  azurerm_private_endpoint: private endpoint | Gives an Azure service an address within your network.
  azurerm_public_ip: public IP address | An address that the internet can reach.
  azurerm_resource_group: resource group | A folder for resources that belong together. Deleting it deletes them all.
  azurerm_role_assignment: role assignment | Gives a role's permissions to a person or a program. | permission
  azurerm_role_definition: role | A list of permissions that can be given to someone.
  azurerm_route_table: route table | The list of routes that some subnets follow.
  azurerm_service_plan: App Service price tier | The servers, and so the size and price, on which web apps run.
  azurerm_storage_container: storage container | A group of files within a storage account. | bucket
  azurerm_storage_share: file share | Files that many servers can use at the same time.
  azurerm_subnet: subnet | A range of a virtual network's addresses. | network
  azurerm_subnet_network_security_group_association: security group association | Puts a firewall around a subnet.
  azurerm_user_assigned_identity: managed identity | Lets a resource sign in to Azure without a password.
  azurerm_virtual_network_peering: network peering | A private link between two virtual networks.
