import { quoted } from "../../../source/sdk/text.ts";
import { type AnswersOf, error, type Items, type Problem, warning } from "../../../source/sdk/wizard.ts";
import { WELL_KNOWN_PORTS } from "../../shared/ports.ts";
import { ANYWHERE, covering, type Direction, parseRule, rulesOf } from "../traffic.ts";
import { networkQuestions } from "./network.ts";

type Earlier = AnswersOf<typeof networkQuestions>;

/** AWS allows 20 entries a direction, or 40 on request. Each rule has one in both, and up to two more are ours. */
const USUAL_RULES = 18;
const MOST_RULES = 38;

function refusal(direction: Direction): (item: string) => string | undefined {
  return (item) => {
    const rule = parseRule(item, direction);
    return typeof rule === "string" ? rule : undefined;
  };
}

function repeats(items: readonly string[], direction: Direction): Problem[] {
  const keys = rulesOf(items, direction).map((rule) => Object.values(rule).join());
  const repeat = items.find((_, index) => keys.indexOf(keys[index] ?? "") < index);
  return repeat ? [error(`${quoted(repeat)} is the same as an earlier rule. Remove one.`)] : [];
}

function pastLimit(rules: number): Problem[] {
  return rules > MOST_RULES
    ? [
        error(
          `An ACL holds at most ${MOST_RULES} of these rules with their replies, and there are ${rules}. Use wider ranges.`,
        ),
      ]
    : [];
}

function checkInbound(items: readonly string[], { approach, port }: Earlier): Problem[] {
  if (items.length > MOST_RULES) return pastLimit(items.length);
  const rules = rulesOf(items, "inbound");
  const problems = repeats(items, "inbound");
  for (const [, number, service] of WELL_KNOWN_PORTS.filter(([, , title]) => title)) {
    if (covering(rules, number).some(({ cidr }) => cidr === ANYWHERE))
      problems.push(warning(`${service} is open to every IP address. Limit it, as in \`${number} from 10.0.0.0/8\`.`));
  }
  if (approach === "load-balancer" && covering(rules, 80).length + covering(rules, 443).length === 0)
    problems.push(error("Nobody could reach the load balancer. Add `80` for HTTP or `443` for HTTPS."));
  if (approach === "fargate" && rules.length > 0 && covering(rules, port).length === 0)
    problems.push(warning(`No rule allows the service's port. Add \`${port}\`.`));
  return problems;
}

function checkOutbound(
  items: readonly string[],
  { approach, inbound }: Earlier & { readonly inbound: readonly string[] },
): Problem[] {
  const total = inbound.length + items.length;
  if (total > MOST_RULES) return pastLimit(total);
  const problems = repeats(items, "outbound");
  const open = (port: number): boolean =>
    covering(rulesOf(items, "outbound"), port).some(({ cidr }) => cidr === ANYWHERE);
  if (total > USUAL_RULES)
    problems.push(
      warning(
        `${total} rules and their replies may be more than AWS's quota of 20 in each direction. Ask AWS to raise it first.`,
      ),
    );
  if (approach === "fargate" && !open(443))
    problems.push(error("Every task pulls its image over HTTPS, from addresses that change. Add `443`."));
  if (approach === "load-balancer" && !(open(80) && open(443)))
    problems.push(
      warning("Later instances boot behind this ACL. Add `80` and `443` if the script downloads anything."),
    );
  return problems;
}

/** Without its address, a rule would be open to everyone. */
function ruleColumns(preposition: string, header: string): Items<unknown> {
  return {
    noun: "rule",
    column: { headers: ["rule", "port", "port range"] },
    otherColumns: [
      { headers: ["protocol"], join: (rule: string, cell: string): string => `${cell}/${rule}` },
      {
        headers: [header, preposition, "cidr", "cidr block", "address", "ip"],
        limits: true,
        join: (rule: string, cell: string): string => `${rule} ${preposition} ${cell}`,
      },
    ],
  };
}

/** What the ACL lets through. */
export const trafficQuestions = networkQuestions
  .list("inbound", {
    title: "Which connections may come in through the firewall?",
    label: "Inbound",
    why: "An ACL does not allow replies by itself, so each of your rules gets a second one, on ports 1024 to 65535. The security group admits only the connections that you list here.",
    hint: "Give ports, such as `443`, `22 from 10.0.0.0/8` or `udp/53`.",
    ...ruleColumns("from", "source"),
    least: 0,
    checkItem: refusal("inbound"),
    suggestions: ["80", "443", "22 from 10.0.0.0/8"],
    default: ({ approach, port }) => [approach === "fargate" ? String(port) : "80"],
    check: checkInbound,
  })
  .list("outbound", {
    title: "Which connections may go out through the firewall?",
    label: "Outbound",
    why: "These are connections that the machine opens itself. Without `443` it gets no updates and cannot call AWS. Amazon's DNS, time and metadata services are never blocked by an ACL.",
    hint: "Give ports, such as `443` or `5432 to 10.0.0.0/8`. Replies are allowed for you.",
    ...ruleColumns("to", "destination"),
    least: 0,
    checkItem: refusal("outbound"),
    suggestions: ["80", "443", "5432 to 10.0.0.0/8"],
    default: ({ approach }) => (approach === "load-balancer" ? ["80", "443"] : approach === "fargate" ? ["443"] : []),
    check: checkOutbound,
  });
