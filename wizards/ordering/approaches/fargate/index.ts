import {
  type Context,
  fixed,
  fixedMarkdown,
  type Hcl,
  hcl,
  inlineCode,
  md,
  note,
} from "../../../../source/sdk/wizard.ts";
import { output } from "../../../shared/configuration.ts";
import { APPLY, PLAN } from "../../../shared/readme.ts";
import type { Solution } from "../../../shared/solution.ts";
import { ACL_OUTPUT, acl, ruleVariables } from "../../parts/acl.ts";
import { scriptName } from "../../parts/boot-script.ts";
import { BOOT_TIMEOUT } from "../../parts/machine-settings.ts";
import { type Network, networkOf } from "../../parts/network.ts";
import { nextCommands } from "../../parts/next-commands.ts";
import { inboundRules, securityGroup } from "../../parts/security-group.ts";
import { portVariable, replicasVariable } from "../../parts/service.ts";
import { askedAtPlan, inFolder, stackFiles } from "../../parts/stack.ts";
import type { Ordering } from "../../questions/index.ts";
import { AWS_FOR_FARGATE } from "../../questions/situation.ts";
import { imageFiles } from "./image.ts";
import imageTag from "./image-tag.tf?raw";
import registry from "./registry.tf?raw";
import releasing from "./releasing.md?raw";
import { MOCKS, RUNS } from "./runs.ts";
import status from "./status.tf?raw";
import task from "./task.tf?raw";
import taskSize from "./task-size.tf?raw";

const VARIABLES = [
  fixed(imageTag),
  fixed(taskSize),
  replicasVariable("How many tasks run once there is an image.", 1),
  BOOT_TIMEOUT,
];

const STEPS = {
  apply: [
    PLAN,
    APPLY,
    { command: 'sh image/push.sh "$(terraform output -raw repository_url)" v1', why: "needs Docker and the AWS CLI" },
    { ...APPLY, why: "starts the tasks and waits for them" },
  ],
};

const REPOSITORY_URL = output(
  "repository_url",
  "Where to push the image.",
  hcl`aws_ecr_repository.this.repository_url`,
);

function service(network: Network): Hcl {
  return hcl`
    # The gate. Creating or changing it ends when its tasks are running steadily.
    resource "aws_ecs_service" "this" {
      name = var.name
      cluster = aws_ecs_cluster.this.id
      task_definition = aws_ecs_task_definition.this.arn
      launch_type = "FARGATE"
      desired_count = local.repository_is_empty ? 0 : var.replicas
      wait_for_steady_state = true

      # Going from no tasks to some is otherwise no deployment, and the wait would not look at their health.
      force_new_deployment = true

      deployment_circuit_breaker {
        enable = true
        rollback = true
      }

      network_configuration {
        subnets = ${network.subnet}
        security_groups = [aws_security_group.this.id]
        assign_public_ip = ${network.isPublic}
      }

      timeouts {
        create = "\${var.boot_timeout_minutes}m"
        update = "\${var.boot_timeout_minutes}m"
      }

      # Tasks start behind the ACL, and need a way out and the right to pull their image.
      depends_on = ${[hcl`aws_network_acl.this`, hcl`aws_iam_role_policy.execution`, ...network.wayOut]}

      lifecycle {
        precondition {
          condition = local.repository_is_empty || contains(data.aws_ecr_images.pushed.image_ids[*].image_tag, var.image_tag)
          error_message = "The repository has no image tagged \${var.image_tag}. Push it first."
        }

        # A rollback ends in a steady state too, and would pass for success.
        postcondition {
          condition = self.task_definition == aws_ecs_task_definition.this.arn
          error_message = "The new tasks failed, and ECS went back to the revision before. Read the log group /ecs/\${var.name}."
        }
      }
    }
  `;
}

export function fargate(answers: Ordering, context: Context): Solution {
  const network = networkOf(answers);
  const files = stackFiles(answers, context, {
    providers: { aws: AWS_FOR_FARGATE },
    inputs: network.inputs,
    variables: [...ruleVariables(answers), portVariable(answers.port), ...VARIABLES],
    blocks: {
      main: [fixed(registry), service(network)],
      task: [fixed(task)],
      acl: [acl(answers, { vpcId: network.vpcId, subnetIds: network.subnet })],
      network: [...network.blocks, securityGroup(network.vpcId), inboundRules(answers)],
      outputs: [REPOSITORY_URL, fixed(status), ACL_OUTPUT],
    },
    usedOutput: REPOSITORY_URL,
    keptVariable: "image_tag",
    mocks: [network.mock, MOCKS],
    runs: RUNS,
  });
  return {
    files: { ...files, ...inFolder("image", imageFiles(answers)) },
    notes: [
      ...askedAtPlan(answers, network.inputs),
      note("The first apply starts no container, because there is no image yet. Push an image, then apply again."),
      note("A destroy stops at a repository that holds images. Delete them in the ECR console first."),
    ],
    next: nextCommands(answers, network.inputs, STEPS),
    purpose: md`An ECR repository, and an ECS service on Fargate that starts behind a network ACL.`,
    fix: md`
      ${inlineCode(`image/${scriptName(answers)}`)} runs while the image is built, so a task has nothing to install.
      \`aws_ecs_service.this\` starts after the ACL and waits until its containers (tasks) run steadily. Anything else can depend on it.
      If the new tasks fail, ECS goes back to the old ones. A postcondition then makes the apply fail, so that you notice.

      While the repository is empty, the service asks for no tasks. That lets the first apply succeed.
    `,
    more: [fixedMarkdown(releasing)],
  };
}
