import { describe, expect, test } from "vitest";
import { APP_ID, failingFirewall, RULE } from "../support/failing-firewall.ts";
import { readTree, tempFolder } from "../support/folders.ts";
import { changeInPlace } from "../support/in-place.ts";
import { override, run } from "./support/azure-mocks.ts";
import { ENGINES, workspace } from "./support/engine.ts";

const IPS = ["203.0.113.1", "203.0.113.2"];
const ADDRESSES = `possible_outbound_ip_address_list = ${JSON.stringify(IPS)}, possible_outbound_ip_addresses = "${IPS}"`;
const NETWORK = APP_ID.replace("Web/sites/shop", "Network");
const MOCKS = `mock_provider "azurerm" {
  mock_resource "azurerm_linux_web_app" {
    defaults = { id = "${APP_ID}", ${ADDRESSES} }
  }
  mock_resource "azurerm_subnet" {
    defaults = { id = "${NETWORK}/virtualNetworks/a/subnets/a" }
  }
  mock_resource "azurerm_nat_gateway" {
    defaults = { id = "${NETWORK}/natGateways/a" }
  }
  mock_resource "azurerm_public_ip" {
    defaults = { id = "${NETWORK}/publicIPAddresses/a", ip_address = "${IPS[0]}" }
  }
  mock_data "azurerm_linux_web_app" {
    defaults = { ${ADDRESSES} }
  }
}
`;
const finds = (...names) =>
  override("data", "data.azurerm_resources.shop", {
    resources: names.map((name) => ({
      id: APP_ID,
      name,
      resource_group_name: "lab",
      type: "Microsoft.Web/sites",
      location: "westeurope",
      tags: {},
    })),
  });

async function tested(engine, files, runs, ...flags) {
  const ready = await workspace(engine, { ...files, "tests/life.tftest.hcl": MOCKS + runs.join("") });
  return (await ready.attempt("test", ...flags)).all;
}

describe.concurrent.each(ENGINES)("%s, with a mocked provider", (engine) => {
  test.each(["keyed", "counted"])("a %s block gets its rules in the second apply", async (loop) => {
    const folder = tempFolder({ "main.tf": failingFirewall(loop) });
    // OpenTofu's mocks give computed values during the plan, so only Terraform shows the fault.
    if (engine === "terraform")
      expect(await tested(engine, readTree(folder), [run("old", { command: "plan" })])).toMatch(
        /Invalid (for_each|count) argument/,
      );
    await changeInPlace("dynamic-firewall", folder, RULE);
    const output = await tested(engine, readTree(folder), [
      run("first", {
        settings: `${finds()}expect_failures = [check.shop_second_apply]`,
        command: "plan",
        holds: [`length(${RULE}) == 0`],
      }),
      run("second", {
        settings: finds("shop"),
        holds: [`[for rule in ${RULE} : rule.start_ip_address] == ${JSON.stringify(IPS)}`],
      }),
    ]);
    expect(output).toContain("Success! 2 passed");
  });

  test("a gateway plans what was announced", async () => {
    const folder = tempFolder({ "main.tf": failingFirewall() });
    const change = await changeInPlace("dynamic-firewall", folder, RULE, {
      answers: { approach: "nat-gateway" },
    });
    const routed = "azurerm_linux_web_app.shop.site_config[0].vnet_route_all_enabled";
    const output = await tested(
      engine,
      readTree(folder),
      [run("plan", { command: "plan", holds: [routed] })],
      "-verbose",
    );
    const created = [...output.matchAll(/# (\S+) will be created/g)].map(([, address]) => address).sort();
    const predicted = change.predictions.flatMap(({ changes }) => changes);
    expect(predicted.map(({ action, address }) => `${action} ${address}`).sort()).toEqual(
      created.map((address) => `create ${address}`),
    );
  });
});
