import { note, sameAnswer, type Transition } from "../../source/sdk/wizard.ts";
import { gateAddress } from "./approaches/ssh-wait/gate.ts";
import type { Ordering } from "./questions/index.ts";

type Key = keyof Ordering;

/** The answers that replace a single instance. */
const REPLACING: readonly Key[] = ["name", "region", "network", "vpc_id", "subnet_id", "public_subnet", "script"];

export function transition(before: Ordering, after: Ordering): Transition {
  const changed = (key: Key): boolean => !sameAnswer(before[key], after[key]);
  if (changed("approach")) return {};
  const { approach } = after;
  const isReplaced = before.instance === "" && after.instance === "" && REPLACING.some(changed);
  const rebuilt = changed("script") || changed("system");
  const newGate = approach === "ssh-wait" && gateAddress(before) !== gateAddress(after);
  const keepsImage = after.instance === "" && ["ssh-wait", "cloudformation-signal", "two-stacks"].includes(approach);
  const hasNewImage = approach === "packer-image" && (rebuilt || changed("name") || changed("region"));
  const held = approach === "cloudformation-signal" ? "aws_cloudformation_stack.this" : "aws_instance.this";
  const advice = [
    newGate && "Terraform waits for the boot script once more, and the ACL is detached until that has succeeded.",
    keepsImage &&
      changed("system") &&
      !isReplaced &&
      `The instance keeps its operating system until you apply with \`-replace=${held}\`.`,
    hasNewImage && "Run `packer build` again before you apply.",
    approach === "fargate" &&
      (rebuilt || changed("command")) &&
      "Push the image under a new tag, and set `var.image_tag` to it.",
    approach === "load-balancer" &&
      changed("port") &&
      "The load balancer answers with errors until the instances are healthy on the new port.",
    approach === "two-stacks" && isReplaced && "Destroy the lock-down stack first, and apply it again afterwards.",
  ];
  return {
    destroys: hasNewImage ? ["the instance (`aws_instance.this`) and its disk, once the new image is built"] : [],
    notes: advice.flatMap((text) => (text ? note(text) : [])),
  };
}
