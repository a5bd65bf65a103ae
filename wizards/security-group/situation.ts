import { type AnswersOf, type Approach, Questions, type Recommendation } from "../../source/sdk/wizard.ts";
import { oldestProvider } from "./layout.ts";

const situation = new Questions()
  .confirm("live", {
    title: "Does this rule already exist in AWS?",
    label: "Already in AWS",
    why: "If you simply swap the code, Terraform deletes the old rule and adds the new ones at the same time, so one can go missing. The wizard moves the existing rules to the new code instead, and deletes nothing.",
    yes: "Yes, traffic depends on it",
    no: "No, it is new",
    default: false,
  })
  .select("constraint", {
    title: "Does your team have any of these restrictions?",
    label: "Restriction",
    why: "AWS has two resource types for rules. The newer one holds exactly one IP address, so adding another never replaces a rule.",
    options: [
      { value: "none", label: "No, use what is best" },
      { value: "older-type", label: "We must keep using aws_security_group_rule" },
      { value: "frozen", label: "The list of IP addresses must stay as it is for now" },
    ],
    default: "none",
  });

type Situation = AnswersOf<typeof situation>;
export type ApproachId = "per-rule" | "for-each" | "ignore-changes";

const approaches: readonly Approach<Situation, ApproachId>[] = [
  {
    id: "per-rule",
    title: "One rule for each address",
    summary:
      "Each pair of a service and an IP address gets its own `aws_vpc_security_group_ingress_rule` (or egress rule).",
    catch: "A long list makes many resources, so plans are longer.",
  },
  {
    id: "for-each",
    title: "The same, on the older resource type",
    summary: "`for_each` makes one `aws_security_group_rule` for each service and address.",
    catch: "The provider advises against this type for new code, and its rules take no tags.",
  },
  {
    id: "ignore-changes",
    title: "Ignore changes to the list",
    summary: "Each service keeps one rule with a list, and `ignore_changes` hides edits to that list.",
    catch: "New addresses will not be applied, and removed ones stay open.",
    stopGap: true,
  },
];

function recommend({ constraint, live }: Situation): Recommendation<ApproachId> {
  if (constraint === "frozen")
    return { approach: "ignore-changes", because: "Your addresses must stay as they are, whatever the list says." };
  if (constraint === "older-type")
    return {
      approach: "for-each",
      because: "It solves the problem with the resource type that your code already uses.",
    };
  const because = "The AWS provider recommends this type, and changing one IP address leaves the others alone.";
  return {
    approach: "per-rule",
    because: live ? `${because} Your existing rules are moved to the new code.` : because,
  };
}

export const situationAndApproach = situation
  .approach(
    approaches.map((approach) => ({ ...approach, needs: { aws: oldestProvider(approach.id === "per-rule") } })),
    recommend,
  )
  .style();
