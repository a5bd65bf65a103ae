import { note, sameAnswer, type Transition } from "../../source/sdk/wizard.ts";
import { loadOf } from "./approaches/payload.ts";
import type { Answers } from "./situation.ts";

/** Approaches of one form send the same bytes in the same argument, so a switch between them changes nothing. */
function form({ approach, target }: Answers): string {
  if (approach === "cloud-init") return approach;
  if (approach === "base64") return target === "azure-vm" || target === "aws-launch-template" ? "text" : approach;
  return "text";
}

function userDataChanges(before: Answers, after: Answers): boolean {
  return (
    loadOf(before).script !== loadOf(after).script ||
    !sameAnswer(before.terraform_values.toSorted(), after.terraform_values.toSorted()) ||
    form(before) !== form(after)
  );
}

export function transition(before: Answers, after: Answers): Transition {
  if (before.target !== after.target) return {};
  const isNew = userDataChanges(before, after);
  const advice = [
    after.target === "aws-launch-template" &&
      isNew &&
      "Instances that are already running keep the old script. Only new ones get this one.",
    after.target === "aws-instance" &&
      !isNew &&
      before.linux !== after.linux &&
      "The running instance keeps its image until it is replaced. To do that, run `terraform apply -replace=aws_instance.this`.",
  ];
  return { notes: advice.flatMap((text) => (text ? note(text) : [])) };
}
