import { blocks, fixed, type Hcl, hcl, inString, when } from "../../../source/sdk/wizard.ts";
import { output } from "../../shared/configuration.ts";
import type { Ordering } from "../questions/index.ts";
import { SYSTEMS } from "../systems.ts";
import metadataOptions from "./metadata-options.hcl?raw";
import type { Network } from "./network.ts";

export function baseImage({ system }: Ordering): Hcl {
  const { label, amiOwner, amiName } = SYSTEMS[system];
  return hcl`
    # ${inString(label)}
    data "aws_ami" "this" {
      most_recent = true
      owners = [${amiOwner}]

      filter {
        name = "name"
        values = [${amiName}]
      }
    }
  `;
}

interface Instance {
  readonly groups?: readonly Hcl[];
  readonly profile?: Hcl;
  readonly keyName?: Hcl;
  readonly boot?: Hcl;
  /** `depends_on` and `lifecycle`. */
  readonly order: Hcl;
}

export function instance({ style }: Ordering, network: Network, parts: Instance): Hcl {
  const { groups = [], keyName, boot, order } = parts;
  const profile = parts.profile ?? when(style === "reusable", hcl`var.instance_profile`);
  return hcl`
    resource "aws_instance" "this" {
      ami = data.aws_ami.this.id
      instance_type = var.instance_type
      subnet_id = ${network.subnet}
      vpc_security_group_ids = ${[hcl`aws_security_group.this.id`, ...groups]}
      associate_public_ip_address = ${network.isPublic}
      ${when(profile, hcl`iam_instance_profile = ${profile}`)}
      ${when(keyName, hcl`key_name = ${keyName}`)}
      tags = { Name = var.name }

      ${boot}

      ${fixed(metadataOptions)}

      root_block_device {
        volume_size = var.disk_gib
        encrypted = true
      }

      ${order}
    }
  `;
}

export const INSTANCE_ID: Hcl = output("instance_id", "The instance.", hcl`aws_instance.this.id`);

export function instanceOutputs({ isPublic }: Network): Hcl {
  return blocks([
    INSTANCE_ID,
    output(
      "address",
      "Where the instance answers.",
      isPublic ? hcl`aws_instance.this.public_ip` : hcl`aws_instance.this.private_ip`,
    ),
  ]);
}

interface Launch {
  /** In base64. */
  readonly userData: Hcl;
  readonly imageId?: Hcl;
  readonly subnetId?: Hcl;
}

const OPTIONAL_PROFILE = hcl`
  dynamic "iam_instance_profile" {
    for_each = var.instance_profile[*]

    content {
      name = iam_instance_profile.value
    }
  }
`;

export function launchTemplate({ style }: Ordering, network: Network, { userData, imageId, subnetId }: Launch): Hcl {
  return hcl`
    resource "aws_launch_template" "this" {
      name_prefix = "\${var.name}-"
      ${when(imageId, hcl`image_id = ${imageId}`)}
      instance_type = var.instance_type

      user_data = ${userData}

      network_interfaces {
        device_index = 0
        ${when(subnetId, hcl`subnet_id = ${subnetId}`)}
        security_groups = [aws_security_group.this.id]
        associate_public_ip_address = ${network.isPublic}
        delete_on_termination = true
      }

      ${when(style === "reusable", OPTIONAL_PROFILE)}

      ${fixed(metadataOptions)}

      block_device_mappings {
        device_name = data.aws_ami.this.root_device_name

        ebs {
          volume_size = var.disk_gib
          encrypted = true
        }
      }

      tag_specifications {
        resource_type = "instance"
        tags = { Name = var.name }
      }
    }
  `;
}
