import { expect, test } from "vitest";
import { run as runNew } from "../../source/commands/new.ts";
import { failingFirewall, RULE } from "../support/failing-firewall.ts";
import { readTree, tempFolder } from "../support/folders.ts";
import { changeInPlace } from "../support/in-place.ts";
import { captured, newIn, updateIn } from "../support/in-process.ts";

const RANDOM = 'resource "random_id" "a" {}\n\nterraform {\n  backend "azurerm" {}\n}\n';
const OFFICE = 'for_each = toset(concat(local.ips, ["203.0.113.9"]))';

test("the look-up changes one line of the block, and makes no app or server", async () => {
  const folder = tempFolder({ "main.tf": failingFirewall() });
  const { plan } = await changeInPlace("dynamic-firewall", folder, RULE);
  expect(plan).toEqual([
    { action: "create?", address: `${RULE}[?]` },
    { action: "create", address: "terraform_data.shop_found" },
  ]);
  expect(readTree(folder)["main.tf"]).toContain(failingFirewall("for_each = toset(local.shop_addresses)"));
});

test("an app with a random name gets the gateway, which destroys the old rules only after a yes", async () => {
  const folder = tempFolder({ "main.tf": failingFirewall("keyed", "random_id.a.hex") + RANDOM });
  await expect(changeInPlace("dynamic-firewall", folder, RULE)).rejects.toThrow("--allow-destroy");
  await changeInPlace("dynamic-firewall", folder, RULE, { allowDestroy: true });
  expect(readTree(folder)["main.tf"]).not.toContain("for_each");
});

test("the gateway is refused where the list holds other addresses too", async () => {
  const folder = tempFolder({ "main.tf": failingFirewall(OFFICE, "random_id.a.hex") + RANDOM });
  await expect(changeInPlace("dynamic-firewall", folder, RULE)).rejects.toThrow("other addresses than the apps'");
});

const module = (version) => ({
  ".git/HEAD": "",
  "main.tf": `terraform {\n  required_providers {\n    azurerm = { source = "hashicorp/azurerm", version = "${version}" }\n  }\n}\n`,
});

test("a module on azurerm 5 gets that version's arguments, and is told that they were not run", async () => {
  const folder = tempFolder(module("~> 5.1"));
  const { exitCode, said } = await newIn(folder, "dynamic-firewall", ["approach=private-network", "style=minimal"]);
  expect([exitCode, said.replace(/\s+/g, " ")]).toEqual([0, expect.stringContaining("run only on azurerm 4")]);
  const code = readTree(folder)["app-database.tf"];
  expect(code).toMatch(/service_endpoint \{.*private_dns_zone_id/s);
  expect(code).not.toMatch(/service_endpoints|private_dns_zone_name/);
});

test("leaving a network names the apps to apply first, as the module has them", async () => {
  const folder = tempFolder(module("~> 4.60"));
  await newIn(folder, "dynamic-firewall", []);
  const { said } = await updateIn(folder, ["approach=two-pass"], { allowDestroy: true });
  expect(said.replace(/\s+/g, " ")).toContain('terraform apply -target="azurerm_linux_web_app.app_database"');
});

test.each([
  ["dynamic-firewall", []],
  ["user-data", ["target=azure-vm"]],
])("%s says that azurerm 5 was not run, where the module is on it", async (id, set) => {
  const saidOn = async (version) =>
    (await captured(() => runNew(id, { yes: true, out: tempFolder(module(version)), set }))).said;
  expect(await saidOn("~> 5.0")).toContain("run only on azurerm 4");
  expect(await saidOn("~> 4.60")).not.toContain("azurerm 5");
});
