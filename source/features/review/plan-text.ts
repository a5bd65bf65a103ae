// A prediction, laid out as the engine lays out a plan.

import { type Block, hanging, inline, paragraph, statusLine } from "../../base/text/blocks.ts";
import { styled, type Tone } from "../../base/text/style.ts";
import type { Impact } from "../../change/impact.ts";
import type { PredictedAction, PredictedChange, Prediction } from "../../change/predict/model.ts";
import { printAddress } from "../../hcl/address.ts";
import { showValue } from "../../repository/values/show.ts";

const SIGNS: Readonly<Record<PredictedAction, readonly [sign: string, verb: string, tone: Tone]>> = {
  delete: ["-", "destroy", "bad"],
  replace: ["-/+", "replace", "bad"],
  forget: [".", "forget", "accent"],
  update: ["~", "change", "warn"],
  create: ["+", "add", "good"],
  import: ["<-", "import", "accent"],
  move: ["->", "move", "accent"],
};

function changeBlocksOf({
  action,
  address,
  from,
  isCertain,
  arguments: changes,
  reasons,
  cause,
}: PredictedChange): Block[] {
  const [sign, verb, tone] = SIGNS[action];
  const { place } = cause() ?? {};
  const note = [isCertain ? [] : `may ${verb}`, from ? `from ${from}` : [], place?.file.where(place) ?? []].flat();
  const values = action === "update" || action === "replace" ? changes : [];
  return [
    hanging([styled(`  ${sign} `, tone)], [styled(address), styled(`  ${note.join(", ")}`, "muted")]),
    ...values.map(({ path, before, after }) =>
      hanging([styled("      ")], [styled(`${printAddress(path)}  ${showValue(before)} → ${showValue(after)}`)]),
    ),
    ...reasons.map((reason) => hanging([styled("      ")], inline(reason, "muted"))),
  ];
}

function deploymentBlocks({ deployment, changes, doubts }: Prediction): Block[] {
  return [
    paragraph(`${deployment.environment}  ${deployment.id}`, "strong"),
    ...changes.filter(({ isEarlier }) => !isEarlier).flatMap(changeBlocksOf),
    ...doubts.map(({ text }) => statusLine("warning", text)),
  ];
}

/** What an edit adds to the next plan of each deployment, and what it breaks. */
export function impactBlocks({ predictions, problems }: Impact): Block[] {
  return [
    ...problems.map(({ place, message }) => statusLine("error", `${place.file.where(place)}: ${message}`)),
    ...predictions.flatMap(deploymentBlocks),
  ];
}
