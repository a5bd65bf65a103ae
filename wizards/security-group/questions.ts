import { type AnswersOf, error, isReference } from "../../source/sdk/wizard.ts";
import { awsRegionQuestion } from "../shared/aws.ts";
import { joinCells, PRESET_NAMES, parseService } from "../shared/group-rules/services.ts";
import { checkGroup, checkOldRule, checkOldRules, checkVpc } from "./check-group.ts";
import { checkOwnSources, checkServices, checkSharedSources } from "./check-rules.ts";
import { listRulesOn } from "./host.ts";
import { situationAndApproach } from "./situation.ts";
import { SOURCE_ITEMS } from "./sources.ts";

const ADDRESS_FORMS = "Such as `10.0.0.0/24`, `10.0.0.5` or `2001:db8::/48 Office`.";

export const questions = situationAndApproach
  .select("direction", {
    title: "Which way does the traffic go?",
    label: "Direction",
    why: "Only the side that opens a connection needs a rule. A security group lets the replies through by itself.",
    options: [
      { value: "ingress", label: "In: these addresses connect to us" },
      { value: "egress", label: "Out: we connect to these addresses" },
    ],
    default: "ingress",
  })
  .list("services", {
    title: "Which services should be allowed?",
    label: "Services",
    hint: "Such as `https`, `postgresql`, `tcp/8080` or `udp/5000-5100`.",
    why: `A service is a protocol and its ports. You can name your own, as in \`grafana=tcp/3000\`. The names that the wizard knows are ${PRESET_NAMES.join(", ")}.`,
    noun: "service",
    column: { headers: ["port", "port range", "service", "service name", "name"] },
    otherColumns: [{ headers: ["protocol", "ip protocol"], join: joinCells }],
    suggestions: PRESET_NAMES,
    default: ["https"],
    checkItem: (item) => {
      const services = parseService(item);
      return typeof services === "string" ? services : undefined;
    },
    check: checkServices,
  })
  .confirm("same_cidrs", {
    title: "Does every service have the same addresses?",
    label: "Same addresses",
    why: "A service can have a list of its own, such as HTTPS for everyone and SSH for the office alone.",
    when: ({ services }) => services.length > 1,
    yes: "Yes, the same for all",
    no: "No, they differ by service",
    default: true,
  })
  .listOrReference("cidrs", {
    ...SOURCE_ITEMS,
    title: "Which IP addresses should be allowed?",
    label: "Addresses",
    hint: ({ same_cidrs }) =>
      same_cidrs ? ADDRESS_FORMS : "The usual ones. You can change them for each service next.",
    why: "Give IPv4 or IPv6 addresses, or ranges in CIDR form such as `192.0.2.0/24`. Words beside an address become the description of its rule.",
    refersTo: { noun: "list of CIDR blocks", names: /cidrs|cidr_blocks|ips|addresses|ranges|allow|office/ },
    // Reserved for documentation, so applying the defaults lets nobody in.
    default: ["192.0.2.0/24 # Office", "198.51.100.0/24 # VPN"],
    check: checkSharedSources,
  })
  .group("cidrs_by_service", {
    ...SOURCE_ITEMS,
    title: "Which services have other addresses?",
    label: "By service",
    hint: ADDRESS_FORMS,
    why: "A service that is listed here has these addresses instead of the usual ones.",
    when: ({ same_cidrs }) => !same_cidrs,
    implies: { same_cidrs: false },
    members: ({ services }) => services,
    memberNoun: "service",
    memberColumn: { headers: ["service", "service name", "port", "port range"] },
    fills: { members: "services", usual: "cidrs" },
    inherited: ({ cidrs }) => (isReference(cidrs) ? [] : cidrs),
    default: {},
    check: checkOwnSources,
  })
  .select("group", {
    title: "Which security group gets the rules?",
    label: "Group",
    why: "Rules belong to a security group, which is attached to instances, load balancers or databases.",
    options: [
      { value: "new", label: "A new group" },
      { value: "existing", label: "One that exists" },
    ],
    default: ({ live }) => (live ? "existing" : "new"),
    proposal: ({ live }, { host }) =>
      live || host?.declarations.some(({ type }) => type === "aws_security_group") ? "existing" : "new",
    check: (group, { live }) =>
      live && group === "new"
        ? [
            error(
              "You said that the rule already exists, so its group exists too. Choose the existing group, or say that the rule is new.",
            ),
          ]
        : [],
  })
  .textOrReference("security_group", {
    title: "Which group is it?",
    label: "Existing group",
    hint: "Its id, such as `sg-0a1b2c3d4e5f60718`, or its name.",
    why: "The group itself is left as it is. It must have no inline rules in the same direction, because those remove every other rule on each apply.",
    when: ({ group }) => group === "existing",
    implies: { group: "existing" },
    refersTo: {
      noun: "security group",
      types: { aws_security_group: "id", aws_default_security_group: "id" },
      names: /^(?!.*_rules?(_|$)).*(security_group|(^|_)sg(_|$))/,
    },
    empty: "Fill it in later, in terraform.tfvars",
    default: "",
    check: checkGroup,
  })
  .textOrReference("vpc", {
    title: "Which VPC is the new group in?",
    label: "VPC",
    hint: "Its id, such as `vpc-0a1b2c3d4e5f60718`, or its Name tag.",
    why: "A group can be attached only to things in its own VPC. Changing the VPC later replaces the group.",
    when: ({ group }) => group === "new",
    refersTo: { noun: "VPC", types: { aws_vpc: "id", aws_default_vpc: "id" }, names: /vpc(_id)?$/ },
    empty: "Create a new VPC",
    default: "",
    check: checkVpc,
  })
  .list("old_rules", {
    title: "Which resources manage the existing rule now?",
    label: "Old resources",
    hint: "Such as `aws_security_group_rule.https`. Give none for a rule that was made by hand.",
    why: "Terraform must be told to forget these. If you only delete their blocks, it deletes the rules in AWS too, even though the new code now manages them.",
    when: ({ live }) => live,
    implies: { live: true },
    noun: "resource",
    least: 0,
    default: [],
    proposal: ({ security_group, direction }, { host }) => (host ? listRulesOn(security_group, direction, host) : []),
    checkItem: checkOldRule,
    check: checkOldRules,
  })
  .select("layout", {
    title: "How should the code be organised?",
    label: "Layout",
    why: "Both create the same rules. A module can be called again for other groups.",
    options: [
      { value: "root", label: "One plain configuration" },
      { value: "module", label: "A reusable module, and code that calls it" },
    ],
    default: "root",
    when: ({ style }) => style === "reusable",
  })
  .providerAlias("aws")
  .text("region", awsRegionQuestion())
  .name("allowlist");

export type Answers = AnswersOf<typeof questions>;
