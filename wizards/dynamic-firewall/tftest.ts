import { blocks, type Hcl, type HclValue, hcl, hclFile, when } from "../../source/sdk/wizard.ts";
import { DATABASES } from "./azure/databases.ts";
import { KINDS, type Kind } from "./azure/kinds.ts";
import { APP_TYPE, NETWORK_TYPE } from "./azure/locator.ts";
import type { Answers } from "./questions/index.ts";
import { usesNetwork } from "./questions/situation.ts";

const SUBSCRIPTION = "00000000-0000-0000-0000-000000000000";
const ADDRESSES = { possible_outbound_ip_address_list: ["203.0.113.2", "203.0.113.1", "203.0.113.2"] };

function idOf(azureType: string): { readonly id: string } {
  return { id: `/subscriptions/${SUBSCRIPTION}/resourceGroups/example/providers/${azureType}/example` };
}

function mock(block: "mock_resource" | "mock_data", type: string, defaults: HclValue): Hcl {
  return hcl`
    ${block === "mock_data" ? hcl`mock_data` : hcl`mock_resource`} ${type} {
      defaults = ${defaults}
    }
  `;
}

function databaseMock({ database, server, approach }: Answers): Hcl {
  const { serverType, azureType, flexible } = DATABASES[database];
  const id = idOf(azureType);
  if (server === "") return mock("mock_resource", serverType, id);
  const access = approach === "private-network" ? { delegated_subnet_id: "" } : { public_network_access_enabled: true };
  const found = mock("mock_data", serverType, { ...id, ...(flexible ? access : {}) });
  return typeof server === "string" ? found : blocks([mock("mock_resource", serverType, id), found]);
}

function networkMocks({ approach, network, location, address_range }: Answers): (Hcl | undefined)[] {
  const id = idOf(NETWORK_TYPE);
  const gateway = approach === "nat-gateway";
  return [
    mock("mock_resource", "azurerm_virtual_network", id),
    when(
      network !== "",
      mock("mock_data", "azurerm_virtual_network", { ...id, location, address_space: [address_range] }),
    ),
    mock("mock_resource", "azurerm_subnet", idOf(`${NETWORK_TYPE}/example/subnets`)),
    when(gateway, mock("mock_resource", "azurerm_nat_gateway", idOf("Microsoft.Network/natGateways"))),
    when(
      gateway,
      mock("mock_resource", "azurerm_public_ip", {
        ...idOf("Microsoft.Network/publicIPAddresses"),
        ip_address: "203.0.113.1",
      }),
    ),
    when(!gateway, mock("mock_resource", "azurerm_private_dns_zone", idOf("Microsoft.Network/privateDnsZones"))),
  ];
}

function appMocks(answers: Answers, kinds: readonly Kind[]): (Hcl | undefined)[] {
  const { app_source, approach, location } = answers;
  const existing = app_source === "existing";
  const found = {
    ...idOf(APP_TYPE),
    name: "example",
    resource_group_name: "Example",
    type: APP_TYPE,
    location,
    tags: {},
  };
  const listed = approach === "two-pass" ? "mock_data" : "mock_resource";
  return [
    when(!existing, mock("mock_resource", "azurerm_service_plan", idOf("Microsoft.Web/serverFarms"))),
    when(
      existing || approach === "two-pass",
      mock("mock_data", "azurerm_resources", { resources: existing ? [found] : [] }),
    ),
    ...(usesNetwork(answers) ? [] : kinds.map((kind) => mock(listed, KINDS[kind].type, ADDRESSES))),
  ];
}

export function testFile(answers: Answers, kinds: readonly Kind[], runs: Hcl | undefined): string {
  const existing = answers.app_source === "existing";
  const searches = Object.fromEntries(
    kinds.map((kind) => [kind, { kind, name: "example", resource_group: "example" }]),
  );
  const mocks = [
    ...appMocks(answers, kinds),
    databaseMock(answers),
    ...(usesNetwork(answers) ? networkMocks(answers) : []),
  ];
  const variables = hcl`
    variables {
      ${when(answers.server === "", hcl`database_password = "Mock-\${uuid()}"`)}
      ${when(existing, hcl`apps = ${searches}`)}
    }
  `;
  return hclFile(
    hcl`
      # Nothing here reaches Azure. The provider checks the form of ids, so the mocks give well-formed ones.
      mock_provider "azurerm" {
        ${blocks(mocks)}
      }
    `,
    when(answers.server === "" || existing, variables),
    runs,
  );
}
