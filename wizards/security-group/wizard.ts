import {
  blocks,
  type Context,
  defineWizard,
  error,
  type Files,
  fixed,
  hcl,
  hclFile,
  identifier,
  note,
  type Output,
  outsidePinsOn,
  type Problem,
  type Wizard,
} from "../../source/sdk/wizard.ts";
import { AWS_PROVIDER, awsRegionVariable } from "../shared/aws.ts";
import { output, versionsFile } from "../shared/configuration.ts";
import { handOver } from "../shared/group-rules/hand-over.ts";
import { withPlainValues } from "../shared/plain-values.ts";
import { DESTROY, usualCommands } from "../shared/readme.ts";
import { isLookedUpByName } from "./check-group.ts";
import { usesExamples } from "./check-rules.ts";
import { checkAgainstState } from "./check-state.ts";
import { EXAMPLE_GROUP_ID, needsGroupId, securityGroupOf } from "./group.ts";
import { COST, expectedPlan, guide, HAND_OVER_FILE } from "./guide.ts";
import { handOverTo, oldestProvider, RULES_ENGINE, ruleAddresses, solutionOf } from "./layout.ts";
import { checkOwnGroup, correctHandOver, typedGroupOf } from "./own-group.ts";
import { isPlain, plainBlocks } from "./plain-rules.ts";
import { type Answers, questions } from "./questions.ts";
import { testFile } from "./tftest.ts";
import { transition } from "./transition.ts";
import { ruleVariables } from "./variables.ts";

function engineFor(answers: Answers, { host }: Context): readonly [string, string] {
  if (answers.live) return ["1.7", "removed blocks, and import with for_each"];
  if (isPlain(answers)) return ["1.0", "nothing newer"];
  return host || answers.style === "minimal" ? RULES_ENGINE : ["1.7", "mock providers in the tests"];
}

/** A module whose provider is pinned or locked, by itself or by a caller, keeps that pin, as long as the features are there. */
function providerFor({ approach, live }: Answers, { host }: Context): string | true {
  const isPinned = host && (host.requiredProviders.get("aws") || outsidePinsOn("aws", host).flat().length > 0);
  return isPinned ? oldestProvider(live || approach === "per-rule") : true;
}

function notesFor(answers: Answers, context: Context): Problem[] {
  const { direction, group, live, name, old_rules, vpc } = answers;
  const checked = checkAgainstState(answers, context);
  const notes: Problem[] = [...checked, ...checkOwnGroup(answers, context)];
  if (usesExamples(answers))
    notes.push(note("The example addresses are reserved for documentation and match no real traffic. Give your own."));
  if (live && checked.every(({ severity }) => severity === "warning")) notes.push(note(expectedPlan(answers)));
  const taken = live ? ruleAddresses(answers).find((address) => old_rules.includes(address)) : undefined;
  if (taken) {
    notes.push(
      error(`The new rules are \`${taken}\` too. Choose a reusable module, or rename the old resource first.`),
    );
  }
  if (group === "existing") {
    if (!live)
      notes.push(
        note(
          "If the group has one of these rules already, the apply fails. In that case, answer that the rule already exists.",
        ),
      );
    return notes;
  }
  if (/^sg(-|$)/.test(name)) notes.push(error("AWS refuses a group name that starts with `sg-`. Choose another name."));
  const other = direction === "ingress" ? "outbound" : "inbound";
  notes.push(note(`The new group allows no ${other} connections, only replies. It takes effect where you attach it.`));
  if (vpc === "")
    notes.push(note("The new VPC is empty, and the group works only there. To use it elsewhere, give your own VPC."));
  return notes;
}

function generate(answers: Answers, context: Context): Output {
  const { style } = answers;
  const group = securityGroupOf(answers);
  const { blocks: rules = [], outputs = [], ...solution } = solutionOf(answers, group.id);
  const next = usualCommands({
    cloud: "aws",
    style,
    toFillIn: needsGroupId(answers) ? "the group's id" : undefined,
    destroy: answers.live ? [{ ...DESTROY, why: "this cuts off the traffic that depends on the rules" }] : undefined,
  });
  const typed = typedGroupOf(answers, context);
  const name = typed && isLookedUpByName(typed, "sg") ? "security_group_name" : "security_group_id";
  const typedGroup = typed ? { variable: hcl`var.${identifier(name)}`, value: typed } : undefined;
  const versions = versionsFile({
    engine: engineFor(answers, context),
    providers: { aws: providerFor(answers, context) },
    configuration: AWS_PROVIDER,
  });
  const own = isPlain(answers) ? undefined : ruleVariables(answers, style === "reusable" && answers.layout === "root");
  const variables = [own, group.variables, awsRegionVariable(answers.region)];
  const oneTime = answers.live ? handOver(handOverTo(answers, answers.old_rules, typedGroup)) : undefined;
  const handOverFile: Files = oneTime ? { [HAND_OVER_FILE]: hclFile(oneTime) } : {};

  const minimal = (): Files => {
    const code = isPlain(answers) ? [plainBlocks(answers, group.id)] : rules;
    // The hand-over needs the group's variable, and each workspace its own value.
    const kept = ["cidrs", "services", ...(oneTime ? [name] : [])];
    return {
      "main.tf": hclFile(withPlainValues(blocks([fixed(versions), ...variables, group.blocks, ...code]), kept)),
      ...handOverFile,
    };
  };
  const reusable = (): Files => ({
    "main.tf": hclFile(group.blocks, ...rules),
    "variables.tf": hclFile(...variables),
    "outputs.tf": hclFile(
      output("security_group_id", "The group to attach to instances, load balancers or databases.", group.id),
      ...outputs,
    ),
    "versions.tf": versions,
    ...handOverFile,
    ...solution.files,
    ...(needsGroupId(answers)
      ? { "terraform.tfvars.example": hclFile(hcl`security_group_id = ${EXAMPLE_GROUP_ID}`) }
      : {}),
    "tests/rules.tftest.hcl": testFile(answers),
    ...guide(answers, solution, next),
  });
  return { files: style === "minimal" ? minimal() : reusable(), next, cost: COST, notes: notesFor(answers, context) };
}

export const wizard: Wizard = defineWizard({ questions, correct: correctHandOver, generate, transition });
