import { blocks, fixed, type Hcl, hcl, isReference } from "../../source/sdk/wizard.ts";
import { nameVariable, referenced, variable } from "../shared/configuration.ts";
import { isLookedUpByName } from "./check-group.ts";
import groupByName from "./group-by-name.tf?raw";
import newVpc from "./new-vpc.tf?raw";
import type { Answers } from "./questions.ts";
import vpcByName from "./vpc-by-name.tf?raw";
import vpcCidr from "./vpc-cidr.tf?raw";

/** Something that is created, looked up or given. */
export interface Provided {
  readonly id: Hcl;
  readonly variables?: Hcl;
  readonly blocks?: Hcl;
}

export const EXAMPLE_GROUP_ID = "sg-0a1b2c3d4e5f60718";
export const GROUP_TAGS: Hcl = hcl`{ Name = var.name }`;

function idVariable(name: string, prefix: string, description: string, id: string): Hcl {
  return variable(name, {
    description,
    type: hcl`string`,
    default: id || undefined,
    validations: [
      [
        hcl`can(regex(${`^${prefix}-[0-9a-f]+$`}, ${referenced({ ref: `var.${name}` })}))`,
        `Give an id, such as ${prefix}-0a1b2c3d4e5f60718.`,
      ],
    ],
  });
}

function vpcOf({ vpc }: Answers): Provided {
  if (isReference(vpc)) return { id: referenced(vpc) };
  if (vpc === "") {
    return {
      id: hcl`aws_vpc.this.id`,
      variables: fixed(vpcCidr),
      blocks: fixed(newVpc),
    };
  }
  if (!isLookedUpByName(vpc, "vpc"))
    return { id: hcl`var.vpc_id`, variables: idVariable("vpc_id", "vpc", "The VPC to create the group in.", vpc) };
  return {
    id: hcl`data.aws_vpc.this.id`,
    variables: variable("vpc_name", {
      description: "Name tag of the VPC to create the group in.",
      type: hcl`string`,
      default: vpc,
    }),
    blocks: fixed(vpcByName),
  };
}

function newGroup(answers: Answers): Provided {
  const vpc = vpcOf(answers);
  return {
    id: hcl`aws_security_group.this.id`,
    variables: blocks([nameVariable(answers.name), vpc.variables]),
    blocks: blocks([
      vpc.blocks,
      hcl`
        # Add no ingress or egress blocks here: on each apply they would remove the separate rules.
        resource "aws_security_group" "this" {
          name_prefix = "\${var.name}-"
          description = "Allows the listed services and addresses"
          vpc_id = ${vpc.id}
          tags = ${GROUP_TAGS}

          # A group cannot be deleted while it is attached, so its replacement must come first.
          lifecycle {
            create_before_destroy = true
          }
        }
      `,
    ]),
  };
}

export function securityGroupOf(answers: Answers): Provided {
  const { group, security_group } = answers;
  if (group === "new") return newGroup(answers);
  if (isReference(security_group)) return { id: referenced(security_group) };
  const description = "the group that gets the rules. It must have no inline rules in their direction.";
  if (!isLookedUpByName(security_group, "sg")) {
    const variables = idVariable("security_group_id", "sg", `Id of ${description}`, security_group);
    return { id: hcl`var.security_group_id`, variables };
  }
  return {
    id: hcl`data.aws_security_group.this.id`,
    variables: variable("security_group_name", {
      description: `Name of ${description}`,
      type: hcl`string`,
      default: security_group,
    }),
    blocks: fixed(groupByName),
  };
}

export function needsGroupId({ group, security_group }: Answers): boolean {
  return group === "existing" && security_group === "";
}
