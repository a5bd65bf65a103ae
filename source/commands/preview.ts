import { EXIT } from "../base/errors.ts";
import { realPath } from "../base/files/paths.ts";
import { inputName } from "../base/files/read-input.ts";
import { spaced, statusLine } from "../base/text/blocks.ts";
import { print, printJson, printToStderr, whileSaying } from "../base/text/print.ts";
import { previewJson } from "../features/preview/json.ts";
import type { MoveOffer } from "../features/preview/move-offers.ts";
import { type EditPreview, failsPreview, gitTopOf, previewOf } from "../features/preview/preview.ts";
import type { GivenPlans, HeldPlan } from "../features/preview/real-plan.ts";
import { previewBlocks } from "../features/preview/text.ts";
import { newProblemBlocks } from "../features/review/plan-text.ts";
import type { Dialog } from "../ui/dialog.ts";
import { canAsk, type TerminalOptions, withDialog } from "../ui/open.ts";
import { scenarios } from "./scenarios.ts";
import { teamReader } from "./team.ts";

interface Options extends TerminalOptions {
  readonly base?: string;
  readonly format?: "text" | "json" | "markdown";
  readonly failOn?: "destroy";
  readonly plan?: string;
  readonly all?: boolean;
}

function predictor(top: string, base?: string): () => Promise<EditPreview> {
  return () => previewOf(top, base, { scenarios, readTeam: teamReader() });
}

async function offersFor(preview: EditPreview): Promise<MoveOffer[]> {
  if (!preview.impact.predictions.some(({ changes }) => changes.some(({ action }) => action === "delete"))) return [];
  return (await import("../features/preview/move-offers.ts")).moveOffersFor(preview);
}

async function readPlans(path: string): Promise<GivenPlans> {
  const [{ readEngineOutput }, { givenPlans }] = await Promise.all([
    import("../engine/output/read.ts"),
    import("../features/preview/real-plan.ts"),
  ]);
  if (path === "-" && process.stdin.isTTY)
    printToStderr([statusLine("note", "Paste the plan. Then press Enter and Ctrl+D (on Windows, Ctrl+Z and Enter).")]);
  return givenPlans(readEngineOutput(path, "preview --plan -"), inputName(path));
}

async function holdPlans({ plans }: GivenPlans, { impact }: EditPreview): Promise<HeldPlan[]> {
  const { holdPlan } = await import("../features/preview/real-plan.ts");
  return plans.map((plan) => holdPlan(plan, impact.predictions, realPath(".")));
}

async function printPreview(
  preview: EditPreview,
  held: readonly HeldPlan[],
  { format, all = false }: Options,
): Promise<void> {
  const words = held.length > 0 ? await import("../features/preview/real-plan-text.ts") : undefined;
  if (format === "json") return printJson({ ...previewJson(preview), plans: words && held.map(words.heldPlanJson) });
  if (format === "markdown") {
    const { previewMarkdown } = await import("../features/preview/markdown.ts");
    process.stdout.write(`${previewMarkdown(preview, await offersFor(preview), held, all).text}\n`);
  } else if (words)
    print(spaced(newProblemBlocks(preview.impact), ...held.map((one) => words.heldPlanBlocks(one, all))));
  else print(previewBlocks(preview, await offersFor(preview), { isWhole: all }));
}

async function follow(top: string, options: Options): Promise<number> {
  const { previewJourney } = await import("../features/preview/journey.ts");
  const last = await withDialog(options, "Add `--format text` to print it once.", (dialog) =>
    previewJourney(dialog, top, predictor(top, options.base), true),
  );
  if (!last) return EXIT.couldNot;
  // Plain prompts have left it in the terminal already.
  if (!options.accessible) print(previewBlocks(last.preview, last.offers, {}));
  return failsPreview(last.preview, undefined) ? EXIT.failed : EXIT.done;
}

export async function run(options: Options): Promise<number> {
  const { format, failOn, plan, all } = options;
  const top = gitTopOf(".");
  if (!format && !failOn && !all && plan === undefined && canAsk(options)) return follow(top, options);
  const given = plan === undefined ? undefined : await readPlans(plan);
  const preview = await whileSaying("Working out the plan…", predictor(top, options.base));
  const held = given ? await holdPlans(given, preview) : [];
  await printPreview(preview, held, options);
  const gaps = given?.gaps ?? [];
  printToStderr(gaps.map((gap) => statusLine("warning", `The input may lack a plan. ${gap}`)));
  if (failsPreview(preview, failOn) || (failOn && held.some(({ destroys }) => destroys))) return EXIT.failed;
  if (!failOn || (gaps.length === 0 && held.every(({ isWhole }) => isWhole))) return EXIT.done;
  printToStderr([
    statusLine("error", "`--fail-on destroy` does not pass, because a plan failed or could not be read to its end."),
  ]);
  return EXIT.couldNot;
}

export async function previewFromMenu(dialog: Dialog): Promise<void> {
  const top = gitTopOf(".");
  await (await import("../features/preview/journey.ts")).previewJourney(dialog, top, predictor(top), false);
}
