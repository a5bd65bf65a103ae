import type { Context, Hcl, Problem } from "../../../source/sdk/wizard.ts";
import { fixed, hcl, identifier, inString, md, note, warning, when } from "../../../source/sdk/wizard.ts";
import { assertion } from "../../shared/assertion.ts";
import type { Solution } from "../../shared/solution.ts";
import { DATABASES } from "../azure/databases.ts";
import { isOnAzurerm5 } from "../azure/provider-version.ts";
import { group, placement } from "../parts/foundation.ts";
import { delegation, networkOf, subnet } from "../parts/network.ts";
import { livesInSubnet, serverOf } from "../parts/server.ts";
import type { Answers } from "../questions/index.ts";
import dnsZoneId from "./dns-zone-id.tf?raw";
import { joining } from "./joining.ts";

const STORAGE_ENDPOINT = hcl`
  service_endpoint {
    service = "Microsoft.Storage"
  }
`;

/** An existing network may have the Private Link zone already, and cannot be linked to two of one name. */
function mayHaveZone(answers: Answers): boolean {
  return answers.network !== "" && !livesInSubnet(answers);
}

function dnsZone(answers: Answers, context: Context, name: Hcl): Hcl {
  const count = when(mayHaveZone(answers), hcl`count = var.private_dns_zone_id == null ? 1 : 0`);
  const zone = hcl`azurerm_private_dns_zone.database${when(count, hcl`[0]`)}`;
  const byName = hcl`
    resource_group_name = ${group(answers)}
    private_dns_zone_name = ${zone}.name
  `;
  return hcl`
    # Inside the network, the server's usual host name resolves to its private address.
    resource "azurerm_private_dns_zone" "database" {
      ${count}

      name = ${name}
      resource_group_name = ${group(answers)}
      tags = var.tags
    }

    resource "azurerm_private_dns_zone_virtual_network_link" "database" {
      ${count}

      name = var.name
      ${isOnAzurerm5(context) ? hcl`private_dns_zone_id = ${zone}.id` : byName}
      virtual_network_id = ${networkOf(answers).id}
      tags = var.tags

      # Azure refuses a link while the network is busy adding a subnet.
      depends_on = [azurerm_subnet.apps, azurerm_subnet.database]
    }
  `;
}

function ownSubnet(answers: Answers, context: Context): Hcl {
  const { azureType, domain } = DATABASES[answers.database];
  const settings = hcl`

    # Azure adds this for the server's backups. Left out, the next apply would remove it.
    ${isOnAzurerm5(context) ? STORAGE_ENDPOINT : hcl`service_endpoints = ["Microsoft.Storage"]`}

    ${delegation(azureType, "join/action")}
  `;
  return hcl`
    # The server lives in this subnet and has no public address, so there are no rules to count.
    ${subnet(answers, "database", settings)}

    ${dnsZone(answers, context, hcl`"\${var.name}.private.${inString(domain)}"`)}
  `;
}

function endpoint(answers: Answers, context: Context): Hcl {
  const { subresource, domain } = DATABASES[answers.database];
  const zone = mayHaveZone(answers)
    ? hcl`coalesce(var.private_dns_zone_id, one(azurerm_private_dns_zone.database[*].id))`
    : hcl`azurerm_private_dns_zone.database.id`;
  return hcl`
    # Traffic through a private endpoint passes no firewall, so there are no rules to count.
    resource "azurerm_private_endpoint" "database" {
      name = "\${var.name}-database"
      ${placement(answers)}
      subnet_id = azurerm_subnet.database.id

      private_service_connection {
        name = "\${var.name}-database"
        private_connection_resource_id = ${serverOf(answers).id}
        subresource_names = [${subresource}]
        is_manual_connection = false
      }

      private_dns_zone_group {
        name = "database"
        private_dns_zone_ids = [${zone}]
      }

      depends_on = [azurerm_private_dns_zone_virtual_network_link.database]
    }

    ${subnet(answers, "database")}

    ${dnsZone(answers, context, hcl`${`privatelink.${domain}`}`)}
  `;
}

function assertions(answers: Answers): Hcl {
  const { serverType, azureType, subresource } = DATABASES[answers.database];
  const server = hcl`${identifier(serverType)}.this`;
  const closed =
    answers.database === "mysql"
      ? hcl`${server}.public_network_access == "Disabled"`
      : hcl`!${server}.public_network_access_enabled`;
  const reachable = livesInSubnet(answers)
    ? hcl`azurerm_subnet.database.delegation[0].service_delegation[0].name == ${azureType}`
    : hcl`one(azurerm_private_endpoint.database.private_service_connection[0].subresource_names) == ${subresource}`;
  return hcl`
    ${when(answers.server === "", assertion(closed, "The database must have no public access."))}

    ${assertion(reachable, "The database must have an address in the network.")}
  `;
}

function notes(answers: Answers): Problem[] {
  const zone = `privatelink.${DATABASES[answers.database].domain}`;
  return [
    answers.server === ""
      ? note("Only the network can reach the database. Your laptop and CI need a VPN, or a machine inside it.")
      : warning("The server's public access is left as it is. Turn it off once the apps connect privately."),
    ...(mayHaveZone(answers)
      ? [note(`If the network is linked to a \`${zone}\` zone already, set \`var.private_dns_zone_id\` to it.`)]
      : []),
  ];
}

export function privateNetwork(answers: Answers, context: Context): Solution {
  const inSubnet = livesInSubnet(answers);
  const wayIn = inSubnet
    ? hcl`${identifier(DATABASES[answers.database].serverType)}.this`
    : hcl`azurerm_private_endpoint.database`;
  const join = joining(answers, context, wayIn);
  return {
    ...join,
    variables: [when(mayHaveZone(answers), fixed(dnsZoneId))],
    blocks: [inSubnet ? ownSubnet(answers, context) : endpoint(answers, context), ...join.blocks],
    notes: [...join.notes, ...notes(answers)],
    runs: hcl`
      run "plans_a_private_path_with_no_addresses" {
        command = plan

        ${assertions(answers)}

        ${join.assertions}
      }
    `,
    fix: md`
      There is no list to count. The apps join a virtual network, and the server has a private address in it, through
      ${inSubnet ? "a subnet of its own. Azure makes that choice when the server is created: changing it replaces the server" : "a private endpoint"}.

      Connect to the server's usual host name, never to its address: a private DNS zone resolves it inside the network,
      and the certificate is for that name. If the network has DNS servers of its own, they must forward to Azure's.
    `,
  };
}
