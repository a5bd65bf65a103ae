import { expressionOf, plainText } from "../../source/sdk/syntax.ts";
import { listed, quoted } from "../../source/sdk/text.ts";
import {
  type Context,
  error,
  type Host,
  isReference,
  note,
  type Problem,
  type Reference,
  warning,
  withoutKeys,
} from "../../source/sdk/wizard.ts";
import { checkAwsId } from "../shared/aws.ts";
import { type Direction, RESOURCE_ADDRESS } from "../shared/group-rules/hand-over.ts";
import { blockAt, type Group, groupsMeant, groupsUnder, topFrame } from "./groups-behind.ts";
import { exclusiveRulesOn, hasInlineRules } from "./host.ts";
import { groupInState } from "./state.ts";

const RULE_TYPES = /^aws_(security_group_rule|vpc_security_group_(in|e)gress_rule)$/;

/** An answer that is looked up, as opposed to an id, a reference or nothing. */
export function isLookedUpByName(answer: string | Reference, prefix: "sg" | "vpc"): answer is string {
  // A group's name cannot start like an id, but "vpc-prod" is a usual Name tag.
  const likeAnId = prefix === "sg" ? /^sg-/i : /^vpc-(\d|[0-9a-f]{6})/i;
  return !isReference(answer) && answer !== "" && !likeAnId.test(answer);
}

function checkIdOrName(answer: string | Reference, prefix: "sg" | "vpc", noun: string, key: string): Problem[] {
  if (!isLookedUpByName(answer, prefix)) return checkAwsId(prefix, noun)(answer);
  if (/^(\$\{|(var|local|module|data|aws_\w+)\.)/.test(answer))
    return [
      {
        ...error(
          `${quoted(answer)} is Terraform code, not a name. It can be used only in the module that declares it, as a Terraform expression.`,
        ),
        withFlags: `Pass \`--set ${key}.ref=…\`.`,
      },
    ];
  return /^(arn:|[a-z]+-[0-9a-f]{17}$)/.test(answer) ? checkAwsId(prefix, noun)(answer) : [];
}

export function checkVpc(vpc: string | Reference): Problem[] {
  return checkIdOrName(vpc, "vpc", "a VPC", "vpc");
}

function shown({ address, declaration }: Group): string {
  return `\`${address ?? declaration.address}\``;
}

function checkRivals(group: string | Reference, direction: Direction, host: Host, context: Context): Problem[] {
  const managed = groupInState(group, context);
  const all = groupsUnder(topFrame(host));
  const { groups, unread } = groupsMeant(group, host);
  const meant = [...groups, ...all.filter(({ address }) => managed && address === withoutKeys(managed.address))];
  const inline = meant.find(({ declaration }) => hasInlineRules(declaration, direction));
  if (inline) {
    const { fileName, file } = inline.declaration;
    const where = host.declarations.includes(inline.declaration) ? fileName : file.name;
    return [
      error(
        `${shown(inline)} in ${where} has inline \`${direction}\` rules, so each apply would remove the rules of any approach here. Add to one of them, or convert them, with \`tf-wizard new security-group --from ${inline.declaration.address}\` in its folder. Or choose a new group, and attach both.`,
      ),
    ];
  }
  const exclusive = exclusiveRulesOn(group, host);
  if (exclusive)
    return [
      warning(
        `\`${exclusive.address}\` deletes every rule of this group that it does not list. Add the new ones to it.`,
      ),
    ];
  const risk = `inline \`${direction}\` rules will remove the new ones on each apply`;
  if (unread.length > 0)
    return [
      warning(
        `The code of \`${unread[0]}\` is not on this machine, so its group could not be checked. Any ${risk}. Run \`terraform init\` first to have it checked.`,
      ),
    ];
  if (meant.length > 0) return [];
  // Without the state, any of the groups could have that id.
  const isRuledOut = isReference(group) || (context.state && !managed && group !== "");
  const suspects = all.filter(
    ({ declaration }) =>
      !isRuledOut &&
      hasInlineRules(declaration, direction) &&
      !(isLookedUpByName(group, "sg") && plainText(expressionOf(declaration.block, "name"))),
  );
  if (suspects.length > 0)
    return [warning(`If this is ${listed(suspects.map(shown), "or", 3)}, its ${risk}. Choose a new group then.`)];
  const unseen = `The code that creates this group was not found, so it could not be checked. Any ${risk}.`;
  return [isReference(group) ? warning(unseen) : note(unseen)];
}

export function checkGroup(
  group: string | Reference,
  { direction }: { readonly direction: Direction },
  context: Context,
): Problem[] {
  const { host } = context;
  const problems = checkIdOrName(group, "sg", "a security group", "security_group");
  if (problems.length > 0) return problems;
  const unseen = `If this group's own code has \`${direction}\` blocks, its next apply removes these rules. To have that checked, write into the module that holds the group.`;
  return host ? checkRivals(group, direction, host, context) : group === "" ? [] : [warning(unseen)];
}

export function checkOldRule(address: string): string | undefined {
  if (address.includes("[")) return "has a key in brackets. Leave it out: all its instances are moved together.";
  const type = RESOURCE_ADDRESS.exec(address)?.[1] ?? "";
  if (/^aws_(default_)?security_group$/.test(type))
    return "is the group, which must stay. For inline rules give no resource, and delete their blocks from the group.";
  return RULE_TYPES.test(type) ? undefined : "is not a rule's address. It looks like `aws_security_group_rule.https`.";
}

export function checkOldRules(addresses: readonly string[], _answers: unknown, { host, state }: Context): Problem[] {
  if (addresses.length === 0) {
    return [
      warning(
        "No old resource is named. If Terraform manages the existing rule, name its resource. Otherwise, deleting its block also deletes the rules that were moved.",
      ),
    ];
  }
  if (!host) {
    return [
      warning(
        "A `removed` block acts only on its own state. If the old rule is in another folder, move that block there, in place of the old resource.",
      ),
    ];
  }
  return addresses.flatMap((address) => {
    const old = blockAt(address, topFrame(host));
    if (!old && state) return [];
    return warning(
      old
        ? `Delete the block \`${address}\` from ${old.frame.caller ? old.declaration.file.name : old.declaration.fileName} before you plan. Terraform refuses to forget a resource that is still declared.`
        : `This module does not declare \`${address}\`. Check it against \`terraform state list\`: if it has another name there, the old rule would be deleted.`,
    );
  });
}
