import { defineRewrite, type InPlace, type InPlaceTarget, type Rewrite } from "../../../source/sdk/in-place.ts";
import { listed } from "../../../source/sdk/text.ts";
import { error, Questions } from "../../../source/sdk/wizard.ts";
import { addressReads, appsIn } from "./address-reads.ts";
import { gatewayRefusal, skuOf, withGateway } from "./gateway.ts";
import { lookUpRefusal, withLookUp } from "./look-up.ts";

function open(target: InPlaceTarget): Rewrite | string {
  const reads = addressReads(target.declaration, target.module);
  const apps = appsIn(reads);
  // Premium v4 lists no addresses, and those of Elastic Premium can change at any time.
  const hasNoList = apps.some((app) => /v4$|^EP/i.test(skuOf(app, target) ?? ""));
  const refusals = { "two-pass": lookUpRefusal(reads, target), "nat-gateway": gatewayRefusal(apps, target) };
  if (refusals["two-pass"] && refusals["nat-gateway"])
    return `${refusals["two-pass"]} ${refusals["nat-gateway"]} To write a fixed number of rules beside it, leave out \`--from\`.`;
  const questions = new Questions().select("approach", {
    title: "How should the rules learn the addresses?",
    label: "Approach",
    why: "Terraform must know how many rules there are during the plan, and a new app has no addresses until the apply.",
    options: [
      {
        value: "two-pass",
        label: "Look the app up",
        note: refusals["two-pass"] && "does not fit",
        detail: ["It is free, and the rules that exist stay. A new app needs a second apply."],
      },
      {
        value: "nat-gateway",
        label: "Send its traffic through one address",
        note: refusals["nat-gateway"] && "does not fit",
        detail: ["One rule and one apply. It costs about $36 a month, and the app restarts."],
      },
    ],
    default: refusals["two-pass"] || (hasNoList && !refusals["nat-gateway"]) ? "nat-gateway" : "two-pass",
    check: (approach) => (refusals[approach] ? [error(`${refusals[approach]} Choose the other approach.`)] : []),
  });
  return defineRewrite({
    questions,
    change: ({ approach }) => (approach === "two-pass" ? withLookUp(reads, target) : withGateway(apps, target)),
  });
}

export const inPlace: InPlace = {
  action: "Replace firewall rules that cannot be planned",
  takes: "a resource that is repeated for each outbound address of an Azure app in the same module",
  describe: (declaration, module) => {
    const apps = appsIn(addressReads(declaration, module));
    return apps.length > 0 ? `one for each address of ${listed(apps.map(({ address }) => address))}` : undefined;
  },
  open,
};
