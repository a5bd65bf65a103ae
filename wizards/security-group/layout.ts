import { Hcl, hcl, hclFile, toIdentifier, when } from "../../source/sdk/wizard.ts";
import { output, versionsFile } from "../shared/configuration.ts";
import type { HandOver } from "../shared/group-rules/hand-over.ts";
import type { TypedGuards } from "../shared/group-rules/hand-over-guards.ts";
import type { Solution } from "../shared/solution.ts";
import { forEach } from "./approaches/for-each.ts";
import { frozenList } from "./approaches/ignore-changes.ts";
import { perRule } from "./approaches/per-rule.ts";
import type { Shape } from "./approaches/shape.ts";
import { GROUP_TAGS, securityGroupOf } from "./group.ts";
import { isPlain, plainAddress, plainRules, plainTakers } from "./plain-rules.ts";
import type { Answers } from "./questions.ts";
import type { ApproachId } from "./situation.ts";
import { MODULE_VARIABLES, sharedCidrs } from "./variables.ts";

const SHAPES: Readonly<Record<ApproachId, Shape>> = {
  "per-rule": perRule,
  "for-each": forEach,
  "ignore-changes": frozenList,
};

const MODULE_FOLDER = "modules/security-group-rules";
export const RULES_ENGINE = ["1.3", "optional attributes"] as const;

/** The resource type for one address came with the data sources that a hand-over reads. */
export function oldestProvider(needsRuleIds: boolean): string {
  return needsRuleIds ? ">= 4.56" : ">= 4.0";
}

function addressesOutput(addresses: Hcl): Hcl {
  return output("addresses", "The addresses that each rule allows.", addresses);
}

function rulesLocal(cidrs: Hcl): Hcl {
  return hcl`
    locals {
      pairs = flatten([
        for service in var.services : [
          for cidr, label in service.cidrs != null ? service.cidrs : ${cidrs} : {
            cidr = cidr
            label = label == "" ? null : label
            ipv6 = can(regex(":", cidr))
            protocol = service.protocol == "icmp" && can(regex(":", cidr)) ? "icmpv6" : service.protocol
            ports = service.ports
          }
        ]
      ])

      # A key such as "tcp/443/192.0.2.0/24" is just what makes a rule unique to AWS. So the order of
      # the addresses, their labels and the services' names can all change without replacing a rule.
      rules = {
        for pair in local.pairs : join("/", compact([pair.protocol, pair.ports, pair.cidr])) => merge(pair, {
          traffic = join("/", compact([pair.protocol, pair.ports]))
          protocol = pair.protocol == "all" ? "-1" : pair.protocol

          # For ICMP, -1 means every type and code.
          from_port = pair.ports != null ? min(split("-", pair.ports)...) : pair.protocol == "all" ? 0 : -1
          to_port = pair.ports != null ? max(split("-", pair.ports)...) : pair.protocol == "all" ? 0 : -1
        })
      }
    }
  `;
}

export function ruleAddress({ approach, direction, layout }: Answers): string {
  return `${layout === "module" ? "module.rules." : ""}${SHAPES[approach].address(direction)}`;
}

export function ruleAddresses(answers: Answers): string[] {
  return isPlain(answers) ? plainRules(answers).map((rule) => plainAddress(answers, rule)) : [ruleAddress(answers)];
}

/** The rules, in the root or in a module that it calls. */
export function solutionOf(answers: Answers, groupId: Hcl): Solution {
  const { direction } = answers;
  const shape = SHAPES[answers.approach];
  const addresses = hcl`
    {
      for key, rule in ${new Hcl(shape.address(direction))} :
      key => ${shape.addressesOfRule}
    }
  `;
  if (answers.layout === "root")
    return {
      fix: shape.explanation,
      blocks: [rulesLocal(sharedCidrs(answers)), shape.resource(direction, groupId)],
      outputs: [addressesOutput(addresses)],
    };
  return {
    fix: shape.explanation,
    blocks: [
      hcl`
      module "rules" {
        source = ${`./${MODULE_FOLDER}`}

        security_group_id = ${groupId}
        services = var.services
        cidrs = ${sharedCidrs(answers)}
      }
    `,
    ],
    outputs: [addressesOutput(hcl`module.rules.addresses`)],
    files: {
      [`${MODULE_FOLDER}/main.tf`]: hclFile(
        rulesLocal(hcl`var.cidrs`),
        shape.resource(direction, hcl`var.security_group_id`),
      ),
      [`${MODULE_FOLDER}/variables.tf`]: hclFile(MODULE_VARIABLES),
      [`${MODULE_FOLDER}/outputs.tf`]: hclFile(
        addressesOutput(addresses),
        output(
          "rules",
          "The rules that were asked for, known before any exists. A hand-over matches live rules against them.",
          hcl`local.rules`,
        ),
      ),
      [`${MODULE_FOLDER}/versions.tf`]: versionsFile({
        engine: RULES_ENGINE,
        providers: { aws: oldestProvider(answers.approach === "per-rule") },
      }),
    },
  };
}

/** The hand-over from the resources `from` to the rules that these answers describe. */
export function handOverTo(answers: Answers, from: readonly string[], group?: TypedGuards["group"]): HandOver {
  const { approach, direction, layout } = answers;
  const all = layout === "module" ? hcl`module.rules.rules` : hcl`local.rules`;
  const traffic = hcl`rule.protocol == "-1" ? "all_0_0" : "\${rule.protocol}_\${rule.from_port}_\${rule.to_port}"`;
  const spelled = hcl`{ for key, rule in ${all} : key => join("_", [${securityGroupOf(answers).id}, ${direction}, ${traffic}, rule.cidr]) }`;
  const takers = isPlain(answers)
    ? plainTakers(answers)
    : [
        {
          key: "rules",
          to: ruleAddress(answers),
          rules: spelled,
          listKey: when(approach === "ignore-changes", hcl`${all}[key].traffic`),
        },
      ];
  return {
    from,
    takers,
    groupTags: answers.group === "new" ? GROUP_TAGS : undefined,
    typed: { checkName: `${toIdentifier(answers.name)}_hand_over`, mayNotExist: answers.group === "new", group },
  };
}
