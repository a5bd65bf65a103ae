import { fixedMarkdown, hcl } from "../../../source/sdk/wizard.ts";
import { forEach } from "./for-each.ts";
import explanation from "./ignore-changes.md?raw";
import type { Shape } from "./shape.ts";

export const frozenList: Shape = {
  address: () => "aws_security_group_rule.frozen",
  resource: (direction, groupId) => hcl`
    resource "aws_security_group_rule" "frozen" {
      for_each = { for rule in local.rules : rule.traffic => rule... }

      security_group_id = ${groupId}
      type = ${direction}
      protocol = each.value[0].protocol
      from_port = each.value[0].from_port
      to_port = each.value[0].to_port
      cidr_blocks = [for rule in each.value : rule.cidr if !rule.ipv6]
      ipv6_cidr_blocks = [for rule in each.value : rule.cidr if rule.ipv6]

      # A STOP-GAP. After the first apply a new address is NOT let through, and a removed one STAYS open.
      lifecycle {
        ignore_changes = [cidr_blocks, ipv6_cidr_blocks]
      }
    }
  `,
  addressesOfRule: forEach.addressesOfRule,
  explanation: fixedMarkdown(explanation),
};
