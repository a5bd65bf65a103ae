import {
  type Context,
  fixedMarkdown,
  hcl,
  inlineCode,
  lines,
  md,
  note,
  warning,
} from "../../../../source/sdk/wizard.ts";
import { assertion } from "../../../shared/assertion.ts";
import { modulePath } from "../../../shared/configuration.ts";
import { APPLY, PLAN } from "../../../shared/readme.ts";
import type { Solution } from "../../../shared/solution.ts";
import { ACL_OUTPUT, acl, association, REPLIES_ASSERTION, ruleVariables } from "../../parts/acl.ts";
import { scriptName } from "../../parts/boot-script.ts";
import { instance, instanceOutputs } from "../../parts/machine.ts";
import { IMAGE_MOCK, INSTANCE_PROFILE, MACHINE_SIZE } from "../../parts/machine-settings.ts";
import { networkOf } from "../../parts/network.ts";
import { nextCommands } from "../../parts/next-commands.ts";
import { orderRun } from "../../parts/runs.ts";
import { inboundRules, securityGroup } from "../../parts/security-group.ts";
import { askedAtPlan, stackFiles } from "../../parts/stack.ts";
import { usesTheirProvider } from "../../questions/host.ts";
import type { Ordering } from "../../questions/index.ts";
import buildingTheImage from "./building-the-image.md?raw";
import { packerTemplate } from "./template.ts";

const BUILD = [
  { command: "packer init image/" },
  { command: "packer build image/", why: "starts a temporary instance, and takes some minutes" },
];

const IMAGES_MOCK = hcl`
  mock_data "aws_ami_ids" {
    defaults = { ids = ["ami-0a1b2c3d4e5f60718"] }
  }
`;

const REPLACED_ON_PURPOSE = hcl`# tf-wizard:ignore latest-image A new build is meant to replace the instance.`;

export function packerImage(answers: Ordering, context: Context): Solution {
  const network = networkOf(answers);
  const script = `image/${scriptName(answers)}`;
  const image = hcl`
    # "Your query returned no results" means that there is no image yet: run packer build.
    data "aws_ami" "this" {
      most_recent = true
      owners = ["self"]

      filter {
        name = "tag:Name"
        values = [var.name]
      }

      filter {
        name = "state"
        values = ["available"]
      }
    }

    # Unlike aws_ami, this may find none. So an edited script stops a plan, and does not stop a destroy.
    data "aws_ami_ids" "of_this_script" {
      owners = ["self"]

      filter {
        name = "tag:BootScript"
        values = [sha256(file(${modulePath(script)}))]
      }
    }
  `;
  const order = hcl`
    # The order is turned round: with nothing left to download, the ACL comes first.
    depends_on = [aws_network_acl_association.this]

    lifecycle {
      # A stop drops the public address, which is no reason to replace it.
      ignore_changes = [associate_public_ip_address]

      precondition {
        condition = contains(data.aws_ami_ids.of_this_script.ids, data.aws_ami.this.id)
        error_message = "The newest image was built from another boot script. Run packer build image/ first."
      }
    }
  `;
  const files = stackFiles(answers, context, {
    inputs: network.inputs,
    variables: [...ruleVariables(answers), MACHINE_SIZE, INSTANCE_PROFILE],
    blocks: {
      main: [image, lines([REPLACED_ON_PURPOSE, instance(answers, network, { order })])],
      acl: [acl(answers, { vpcId: network.vpcId }), association(network.subnet)],
      network: [...network.blocks, securityGroup(network.vpcId), inboundRules(answers)],
      outputs: [instanceOutputs(network), ACL_OUTPUT],
    },
    mocks: [network.mock, IMAGE_MOCK, IMAGES_MOCK],
    runs: orderRun("instance_starts_behind_the_acl", hcl`aws_instance.this`, [
      assertion(hcl`aws_network_acl.this.tags["Name"] == var.name`, "The instance must wait for the ACL."),
      assertion(hcl`aws_instance.this.ami == data.aws_ami.this.id`, "The instance must start from the baked image."),
      REPLIES_ASSERTION,
    ]),
  });
  return {
    files: { ...files, [script]: answers.script, "image/image.pkr.hcl": packerTemplate(answers) },
    notes: [
      ...askedAtPlan(answers, network.inputs),
      ...(usesTheirProvider(answers, context)
        ? [
            warning(
              `Packer builds in ${answers.region}. That must be your provider's region, or Terraform finds no image.`,
            ),
          ]
        : []),
      note(
        "The script runs on a build machine, and only its disk is kept. Start services with `systemctl enable`, and leave no secret or address in a file.",
      ),
      note(
        "A destroy leaves Packer's images, which cost money. After it, deregister them and delete their snapshots in the EC2 console.",
      ),
    ],
    next: nextCommands(answers, network.inputs, { apply: [...BUILD, PLAN, APPLY] }),
    purpose: md`An image with the boot script already run, and an EC2 instance that starts from it behind a network ACL.`,
    fix: md`
      Packer runs ${inlineCode(script)} on a temporary machine and saves its disk. If the script fails, there is no
      image. \`aws_instance.this\` has no user data, so it can depend on \`aws_network_acl_association.this\`.
    `,
    more: [fixedMarkdown(buildingTheImage)],
  };
}
