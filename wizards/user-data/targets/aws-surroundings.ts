import { blocks, fixed, type Hcl, hcl, when } from "../../../source/sdk/wizard.ts";
import { ONE_KERNEL } from "../../shared/amazon-linux.ts";
import { AWS_PROVIDER, awsRegionVariable } from "../../shared/aws.ts";
import { input, nameVariable, variable } from "../../shared/configuration.ts";
import type { Answers } from "../situation.ts";
import allOutbound from "./aws-all-outbound.tf?raw";
import instanceProfile from "./aws-instance-profile.tf?raw";
import mocks from "./aws-mocks.tftest.hcl?raw";
import ownNetwork from "./aws-network.tf?raw";
import sessionManager from "./aws-session-manager.tf?raw";
import type { Machine } from "./target.ts";

const IMAGES = {
  "amazon-linux": { owner: "amazon", name: ONE_KERNEL },
  ubuntu: { owner: "099720109477", name: "ubuntu/images/hvm-ssd-gp3/ubuntu-noble-24.04-amd64-server-*" },
  windows: { owner: "amazon", name: "Windows_Server-2022-English-Full-Base-*" },
} as const;

/** What an instance and a launch template both need. */
interface Surroundings extends Pick<Machine, "provider" | "network" | "variables"> {
  readonly image: Hcl;
  readonly subnetId: Hcl;
  readonly createsNetwork: boolean;
  /** The name of the instance profile. It may be null in the reusable style, unless it is for Windows. */
  readonly profile: Hcl | undefined;
}

const PARTITION_MOCK = hcl`
  mock_data "aws_partition" {
    defaults = { partition = "aws" }
  }
`;

function profileOf({ style }: Answers, windows: boolean): Hcl | undefined {
  const own = hcl`aws_iam_instance_profile.session.name`;
  if (style === "minimal") return when(windows, own);
  return windows ? hcl`coalesce(var.instance_profile, ${own})` : hcl`var.instance_profile`;
}

export function awsSurroundings(answers: Answers, windows: boolean): Surroundings {
  const createsNetwork = answers.subnet_id === "";
  const image = IMAGES[windows ? "windows" : answers.linux];
  const smallestDisk = windows ? 30 : 8;
  const subnet = input("subnet_id", answers.subnet_id, {
    description: "Subnet to start in. It needs a route out if the script downloads anything.",
    type: hcl`string`,
    validations: [
      [hcl`can(regex("^subnet-[0-9a-f]+$", var.subnet_id))`, "Give a subnet's id, such as subnet-0a1b2c3d."],
    ],
  });
  const existingNetwork = hcl`
    data "aws_subnet" "this" {
      id = ${subnet.value}
    }
  `;
  return {
    createsNetwork,
    profile: profileOf(answers, windows),
    subnetId: createsNetwork ? hcl`aws_subnet.this.id` : subnet.value,
    provider: {
      name: "aws",
      block: AWS_PROVIDER,
      mock:
        createsNetwork || windows
          ? hcl`
              mock_provider "aws" {
                ${blocks([when(createsNetwork, fixed(mocks)), when(windows, PARTITION_MOCK)])}
              }
            `
          : hcl`mock_provider "aws" {}`,
    },
    image: hcl`
      data "aws_ami" "this" {
        most_recent = true
        owners = [${image.owner}] ${when(image === IMAGES.ubuntu, hcl`# Canonical`)}

        filter {
          name = "name"
          values = [${image.name}]
        }
      }
    `,
    network: hcl`
      ${createsNetwork ? fixed(ownNetwork) : existingNetwork}

      # Nothing may connect in. Add an aws_vpc_security_group_ingress_rule for what the script serves.
      resource "aws_security_group" "this" {
        name_prefix = "\${var.name}-"
        description = "Outbound traffic only"
        vpc_id = ${createsNetwork ? hcl`aws_vpc.this.id` : hcl`data.aws_subnet.this.vpc_id`}

        lifecycle {
          # A group cannot be deleted while an instance uses it.
          create_before_destroy = true
        }
      }

      ${fixed(allOutbound)}

      ${when(windows, fixed(sessionManager))}
    `,
    variables: [
      nameVariable(answers.name),
      awsRegionVariable(answers.region),
      when(!createsNetwork, subnet.declaration),
      variable("instance_type", {
        description: "EC2 instance type. The image is for x86-64.",
        type: hcl`string`,
        default: windows ? "t3.medium" : "t3.micro",
        validations: [
          [hcl`can(regex("^[a-z0-9-]+[.][a-z0-9-]+$", var.instance_type))`, "Give an instance type, such as t3.micro."],
        ],
      }),
      variable("disk_size", {
        description: "Size of the root disk in GiB.",
        type: hcl`number`,
        default: windows ? 50 : 20,
        validations: [[hcl`var.disk_size >= ${smallestDisk}`, `The image needs at least ${smallestDisk} GiB.`]],
      }),
      fixed(instanceProfile),
    ],
  };
}
