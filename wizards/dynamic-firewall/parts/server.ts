import { type Hcl, hcl, identifier, isReference, when } from "../../../source/sdk/wizard.ts";
import { referenced } from "../../shared/configuration.ts";
import { DATABASES } from "../azure/databases.ts";
import type { Answers } from "../questions/index.ts";

/** Expressions for the database server, wherever it comes from. */
export interface Server {
  readonly id: Hcl;
  readonly name: Hcl;
  readonly group: Hcl;
  readonly host: Hcl;
}

export function serverOf({ server, database }: Answers): Server {
  const { serverType, hostAttribute, domain } = DATABASES[database];
  if (isReference(server)) {
    const id = referenced(server);
    const name = hcl`split("/", ${id})[8]`;
    return { id, name, group: hcl`split("/", ${id})[4]`, host: hcl`format(${`%s.${domain}`}, ${name})` };
  }
  const block = server === "" ? hcl`${identifier(serverType)}.this` : hcl`data.${identifier(serverType)}.existing`;
  return {
    id: hcl`${block}.id`,
    name: hcl`${block}.name`,
    group: hcl`${block}.resource_group_name`,
    host: hcl`${block}.${identifier(hostAttribute)}`,
  };
}

/** Whether the server lives in a subnet. Azure allows that choice only when a flexible server is created. */
export function livesInSubnet({ approach, server, database }: Answers): boolean {
  return approach === "private-network" && server === "" && DATABASES[database].flexible;
}

export function ruleAddress({ database }: Answers, label: string): Hcl {
  return hcl`${identifier(DATABASES[database].ruleType)}.${identifier(label)}`;
}

interface FirewallRule {
  readonly label: string;
  readonly repeat?: Hcl;
  readonly name: Hcl;
  readonly address: Hcl;
  readonly after?: Hcl;
}

export function firewallRule(answers: Answers, { label, repeat, name, address, after }: FirewallRule): Hcl {
  const server = serverOf(answers);
  const onServer =
    answers.database === "mysql"
      ? hcl`
          resource_group_name = ${server.group}
          server_name = ${server.name}
        `
      : hcl`server_id = ${server.id}`;
  return hcl`
    resource ${DATABASES[answers.database].ruleType} ${label} {
      ${repeat}

      name = ${name}
      ${onServer}
      start_ip_address = ${address}
      end_ip_address = ${address}

      ${after && hcl`depends_on = [${after}]`}
    }
  `;
}

/** A rule for each of `local.addresses`. Two approaches share it, so that a move between them changes no rule. */
export function rulePerAddress(answers: Answers, after?: Hcl): Hcl {
  return hcl`
    # Keyed by address, so one that comes or goes touches no other rule.
    ${firewallRule(answers, {
      label: "apps",
      repeat: hcl`for_each = local.addresses`,
      name: hcl`"\${var.name}-\${replace(each.key, ".", "-")}"`,
      address: hcl`each.key`,
      after,
    })}
  `;
}

/** The output of `local.addresses`. It also stops a plan that holds more of them than the server takes rules. */
export function allowedAddresses({ database }: Answers): Hcl {
  const { label, mostRules } = DATABASES[database];
  const limit = hcl`
    precondition {
      condition = length(local.addresses) <= ${mostRules}
      error_message = ${`${label} takes at most ${mostRules} firewall rules, and the apps have more addresses. Send them through a NAT gateway.`}
    }
  `;
  return hcl`
    output "allowed_addresses" {
      description = "The addresses that the database admits."
      value = local.addresses

      ${when(mostRules, limit)}
    }
  `;
}
