// The apps send their traffic through one address, and one rule takes the place of the repeated block.

import { blockEdit } from "../../../source/sdk/change.ts";
import type { InPlaceTarget, Rewritten } from "../../../source/sdk/in-place.ts";
import { evaluate, referrersOf, textOf } from "../../../source/sdk/rules.ts";
import type { Declaration, Expression, FileEdit } from "../../../source/sdk/syntax.ts";
import { addressesIn, blocksOf, expressionOf, findAll, mentions } from "../../../source/sdk/syntax.ts";
import { Hcl, hcl, lines, warning } from "../../../source/sdk/wizard.ts";
import { repeaterOf } from "../../shared/repeater.ts";
import { kindOfType } from "../azure/kinds.ts";
import { delegation } from "../parts/network.ts";

const OWN_ARGUMENTS = /^(for_each|count|name|(start|end)_ip_address|depends_on)$/;
const PARTS = [
  "virtual_network",
  "subnet",
  "public_ip",
  "nat_gateway",
  "nat_gateway_public_ip_association",
  "subnet_nat_gateway_association",
];

function differs(expression: Expression): boolean {
  return mentions(expression, "each") || mentions(expression, "count");
}

function settingOf({ block, file }: Declaration, name: string): string | undefined {
  const value = expressionOf(block, name);
  return value && !differs(value) ? file.slice(value) : undefined;
}

/** The size of the app's App Service plan, where this module says it. */
export function skuOf(app: Declaration, { module, uses: [use] }: InPlaceTarget): string | undefined {
  const plan = module.declared.get(addressesIn(expressionOf(app.block, "service_plan_id"))[0] ?? "");
  const sku = expressionOf(plan?.block, "sku_name");
  return plan && sku && textOf(evaluate(sku, use.scope(plan.file)));
}

function holdsOnlyApps(apps: readonly Declaration[], { declaration, module }: InPlaceTarget): boolean {
  const seen = new Set(apps.map(({ address }) => address));
  const isOnly = (code: Expression | undefined): boolean =>
    !!code &&
    findAll(code, (node) => node.kind === "text" && /\d\.\d/.test(node.value)).length === 0 &&
    addressesIn(code).every(
      (used) =>
        seen.has(used) ||
        (seen.add(used) &&
          used.startsWith("local.") &&
          isOnly(module.locals.get(used.slice("local.".length))?.argument.value)),
    );
  return isOnly(repeaterOf(declaration.block));
}

export function gatewayRefusal(apps: readonly Declaration[], target: InPlaceTarget): string | undefined {
  const { declaration: rule, module } = target;
  for (const app of apps) {
    const [config] = blocksOf(app.block, "site_config");
    if (!kindOfType(app.type) || !config)
      return `\`${app.address}\` is of a deprecated type, or has no \`site_config\`.`;
    if (expressionOf(app.block, "virtual_network_subnet_id") ?? expressionOf(config, "vnet_route_all_enabled"))
      return `\`${app.address}\` has network settings already. Attach a NAT gateway to its own subnet.`;
    if (/^(F1|D1|SHARED|Y1)$/.test(skuOf(app, target) ?? ""))
      return `The plan of \`${app.address}\` cannot join a network.`;
    if (
      !settingOf(app, "location") ||
      !settingOf(app, "resource_group_name") ||
      settingOf(app, "location") !== settingOf(apps[0] ?? app, "location")
    )
      return "The apps may be in several regions or groups, and a network is in one.";
  }
  if (module.blocks.some(({ type }) => type === "azurerm_app_service_virtual_network_swift_connection"))
    return "This module joins its apps to a network already. Attach a NAT gateway to that subnet.";
  if ([rule, ...apps].some(({ block }) => expressionOf(block, "provider")))
    return "It uses another provider configuration.";
  const kept = rule.block.arguments.filter(({ name }) => !OWN_ARGUMENTS.test(name));
  if (
    !expressionOf(rule.block, "start_ip_address") ||
    rule.block.blocks.length > 0 ||
    kept.some(({ value }) => differs(value))
  )
    return "Its rules differ in more than their names and addresses.";
  if (!holdsOnlyApps(apps, target)) return "Its list may hold other addresses than the apps', which must stay.";
  const user = referrersOf(module, rule.address).find(
    ({ argument, ancestors }) => argument !== "depends_on" || ancestors.length > 1,
  );
  return user && `${user.from.file.where(user.node)} uses the repeated rules.`;
}

function network(app: Declaration, stem: string): Hcl {
  const [own, name] = [new Hcl(stem), `${app.name.replaceAll("_", "-")}-outbound`];
  const placed = hcl`
    name = ${name}
    resource_group_name = ${new Hcl(settingOf(app, "resource_group_name") ?? "")}
    location = ${new Hcl(settingOf(app, "location") ?? "")}
  `;
  return hcl`
    # A network that only carries the apps' traffic to the gateway. Change its range if you will peer it.
    resource "azurerm_virtual_network" ${stem} {
      ${placed}
      address_space = ["10.0.8.0/24"]
    }

    resource "azurerm_subnet" ${stem} {
      name = "apps"
      resource_group_name = azurerm_virtual_network.${own}.resource_group_name
      virtual_network_name = azurerm_virtual_network.${own}.name
      address_prefixes = ["10.0.8.0/25"]

      ${delegation("Microsoft.Web/serverFarms", "action")}
    }

    resource "azurerm_public_ip" ${stem} {
      ${placed}
      allocation_method = "Static"
      sku = "Standard"
    }

    resource "azurerm_nat_gateway" ${stem} {
      ${placed}
      sku_name = "Standard"
    }

    resource "azurerm_nat_gateway_public_ip_association" ${stem} {
      nat_gateway_id = azurerm_nat_gateway.${own}.id
      public_ip_address_id = azurerm_public_ip.${own}.id
    }

    resource "azurerm_subnet_nat_gateway_association" ${stem} {
      subnet_id = azurerm_subnet.${own}.id
      nat_gateway_id = azurerm_nat_gateway.${own}.id
    }
  `;
}

function joinEdits({ file, block }: Declaration, stem: string): FileEdit[] {
  const [config = block] = blocksOf(block, "site_config");
  return [
    // Through the link, so that the app moves only once the gateway is there.
    blockEdit.addLines(
      file,
      block,
      `\nvirtual_network_subnet_id = azurerm_subnet_nat_gateway_association.${stem}.subnet_id`,
      "arguments",
    ),
    blockEdit.addLines(file, config, "vnet_route_all_enabled = true", "arguments"),
  ];
}

export function withGateway(apps: readonly Declaration[], target: InPlaceTarget): Rewritten {
  const { declaration: rule, module, freeAddress } = target;
  const [first = rule] = apps;
  const addressesOf = (name: string): string[] => PARTS.map((part) => `azurerm_${part}.${name}`);
  let stem = `${first.name}_outbound`;
  while (addressesOf(stem).some((address) => freeAddress(address) !== address)) stem += "_2";
  const address = freeAddress(`${rule.address}_gateway`);
  const ip = new Hcl(`azurerm_public_ip.${stem}.ip_address`);
  const kept = rule.block.arguments.filter(({ name }) => !OWN_ARGUMENTS.test(name));
  const code = hcl`
    resource ${rule.type} ${address.split(".")[1]} {
      name = ${`${first.name.replaceAll("_", "-")}-gateway`}
      ${lines(kept.map((argument) => new Hcl(rule.file.slice(argument))))}
      start_ip_address = ${ip}
      end_ip_address = ${ip}
    }

    ${network(first, stem)}
  `;
  return {
    edits: [
      rule.file.replace(rule.block, blockEdit.laidOut(code)),
      ...apps.flatMap((app) => joinEdits(app, stem)),
      ...referrersOf(module, rule.address).map(({ from, node }) => from.file.replace(node, address)),
    ],
    cost: "About $36 a month for the gateway and its address, and $0.045 a GB.",
    notes: [
      warning(
        "An app that exists restarts, may lose the database for a moment, and has a new IP address for everything. First add that to any other firewall that it must pass. Its App Service plan must be Basic or higher.",
      ),
    ],
  };
}
