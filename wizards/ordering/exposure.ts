import { listed } from "../../source/sdk/text.ts";
import { note, type Problem, warning } from "../../source/sdk/wizard.ts";
import { networkContains, toNetwork } from "../shared/addresses.ts";
import type { Ordering } from "./questions/index.ts";
import { type ApproachId, spansZones } from "./questions/situation.ts";
import { ANYWHERE, rulesOf } from "./traffic.ts";

const CLOSING = "To be protected from the start, build an image with Packer or use a container on Fargate.";
const LIFTED = `Only the security group protects the instance while it boots. Whenever the instance is replaced, the whole subnet uses the VPC's default ACL, and keeps using it if the script fails. ${CLOSING}`;

/** When the workload runs without the ACL. */
export const TIME_WITHOUT_ACL: Readonly<Record<ApproachId, string>> = {
  "ssh-wait": LIFTED,
  "cloudformation-signal": LIFTED,
  "two-stacks": `Only the security group protects the instance until the second stack is applied. ${CLOSING}`,
  "load-balancer": `Only security groups protect the first instances while they boot; later ones boot behind the ACL. ${CLOSING}`,
  "packer-image": "The instance is behind the ACL from its first second. Packer's temporary build machine is not.",
  fargate: "Every task is behind the ACL from its first second.",
};

/** What the ACL lets through although no rule names it. */
export function unlistedTraffic({ approach, inbound, outbound }: Ordering): string[] {
  // An entry for replies is open to any packet on those ports, and serves the one opposite as its way back.
  const shared = rulesOf(inbound, "inbound").flatMap((one) =>
    rulesOf(outbound, "outbound").flatMap((other) => {
      const [narrow, wide] = [toNetwork(one.cidr), toNetwork(other.cidr)].sort((a, b) => b.prefix - a.prefix);
      if (one.protocol !== other.protocol || !narrow || !wide || !networkContains(wide, narrow)) return [];
      return `${one.protocol.toUpperCase()} with ${narrow.cidr === ANYWHERE ? "every IP address" : narrow.cidr}`;
    }),
  );
  return [
    shared.length > 0 &&
      `Together, the entries for replies open ports 1024 to 65535 in both directions, for ${listed([...new Set(shared)])}. The security group still blocks incoming connections there, but nothing blocks outgoing ones.`,
    approach === "load-balancer" &&
      "The ACL allows all traffic inside the VPC, so that the load balancer reaches the instances.",
  ].filter((text) => text !== false);
}

export function exposureNotes(answers: Ordering): Problem[] {
  const { approach, network, lock_down, outbound, public_subnet } = answers;
  const closed = approach === "packer-image" || approach === "fargate";
  const notes = [
    (lock_down === "from-start" && !closed ? warning : note)(TIME_WITHOUT_ACL[approach]),
    ...unlistedTraffic(answers).map((text) => note(text)),
  ];
  if (network === "existing") {
    const subnet = spansZones(answers) ? "these subnets" : "this subnet";
    notes.push(
      warning(
        `The new ACL replaces the current one for everything in ${subnet}, and blocks traffic that your rules and their replies do not cover. If you remove it, the subnet gets the VPC's default ACL, not the old one.`,
      ),
    );
    if (!public_subnet && approach !== "packer-image")
      notes.push(
        note(
          `Downloads and calls to AWS need a route from ${subnet} to a NAT gateway. This configuration does not create one.`,
        ),
      );
  }
  if (outbound.length === 0)
    notes.push(
      note(
        "Once the ACL is in place, the machine cannot connect to anything, so it gets no updates and cannot call AWS. An outbound rule for `443` allows both.",
      ),
    );
  return notes;
}
