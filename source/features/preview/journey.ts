// The prediction on screen. It follows each save.

import { ExpectedError, Interrupted } from "../../base/errors.ts";
import { groupedBy } from "../../base/grouped-by.ts";
import { type Block, heading, layout, paragraph, spaced, statusLine } from "../../base/text/blocks.ts";
import { count } from "../../base/text/words.ts";
import { gitFolderOf } from "../../repository/revision.ts";
import type { Place } from "../../repository/source-file.ts";
import { lineOf } from "../../repository/tracing/origin.ts";
import { BACK, type Back, type Choice, type Dialog } from "../../ui/dialog.ts";
import { editFile } from "../../ui/editor.ts";
import { diffBlocks } from "../review/consent.ts";
import { byEditedLine, whereIs } from "../review/plan-groups.ts";
import { impactBlocks } from "../review/plan-text.ts";
import { changesOfEdit } from "../review/plan-words.ts";
import { writeReviewed } from "../review/review.ts";
import { refuseInvalid } from "../review/syntax.ts";
import { type MoveOffer, moveOffersFor } from "./move-offers.ts";
import type { EditPreview } from "./preview.ts";
import { Saves } from "./saves.ts";
import { previewBlocks } from "./text.ts";

type Action = "saved" | "move" | "edit" | "fold" | "done";

const BREADCRUMBS = ["Preview"];
const WHY =
  "It compares your files with an earlier version in git, and takes that version to be what is applied. + is added, ~ is changed in place, - is destroyed, and -/+ is destroyed and made again. It needs no credentials, and changes nothing in the cloud.";

export interface Shown {
  readonly preview: EditPreview;
  readonly offers: readonly MoveOffer[];
}

/** The lines behind the problems and the changes, each with what it causes. */
function linesToOpen({ impact, layout: { repository } }: EditPreview): Choice<Place>[] {
  const causes = impact.predictions.flatMap((prediction) =>
    byEditedLine(changesOfEdit(prediction)).flatMap(({ line, changes: [first] }) =>
      line && first ? { place: line.place, note: first.address } : [],
    ),
  );
  const all = [
    ...impact.problems.map(({ place }) => ({ place, note: "has a problem" })),
    ...causes,
    ...impact.unused.map(({ place, address }) => ({ place, note: `${address} is not used` })),
  ].filter(({ place }) => repository.sources.exists(place.file.onDisk(place).file.path));
  const first = [...groupedBy(all, ({ place }) => whereIs(place)).values()].flatMap((same) => same.slice(0, 1));
  return first.map(({ place, note }) => ({ value: place, label: whereIs(place), note }));
}

async function onlyOrChosen<V>(dialog: Dialog, title: string, choices: readonly Choice<V>[]): Promise<V | Back> {
  const [only, other] = choices;
  return only && !other ? only.value : dialog.choose({ breadcrumbs: BREADCRUMBS, title, choices });
}

async function openLine(dialog: Dialog, preview: EditPreview): Promise<void> {
  const place = await onlyOrChosen(dialog, "Which line do you want to open?", linesToOpen(preview));
  if (place !== BACK) await editFile(dialog, place.file.onDisk(place).file.path, lineOf(place));
}

function offerLabel({ moves: [first, ...others] }: MoveOffer): string {
  return first && others.length === 0 ? `${first.from} to ${first.to}` : count(others.length + 1, "rename");
}

async function writeMoves(dialog: Dialog, { preview, offers }: Shown): Promise<void> {
  const choices = offers.map((one) => ({
    value: one,
    label: offerLabel(one),
    detail: [paragraph(one.reason, "muted")],
  }));
  const offer = await onlyOrChosen(dialog, "Which rename?", choices);
  if (offer === BACK) return;
  const { changes, isProven, reason, impact } = offer;
  await refuseInvalid(changes, "Add the `moved` block by hand.");
  const isWanted = await dialog.choose({
    breadcrumbs: BREADCRUMBS,
    title: isProven ? "Keep what you renamed?" : "Did you only rename this?",
    body: spaced(paragraph(reason), diffBlocks(offer), [heading("The plan to expect then"), ...impactBlocks(impact)]),
    choices: [
      { value: true, label: `Yes, ${isProven ? "" : "it is the same object: "}write ${count(changes.length, "file")}` },
      { value: false, label: "No, change nothing" },
    ],
    initial: isProven,
  });
  if (isWanted === true) await writeReviewed(preview.layout.top, offer);
}

class LivePreview {
  private shown: Shown | undefined;
  /** Why the last attempt to predict, or to do something else, failed. */
  private failure: ExpectedError | undefined;
  private saves: Saves | undefined;
  private files: readonly string[] = [];
  private isWhole = false;

  constructor(
    private readonly dialog: Dialog,
    private readonly top: string,
    private readonly predict: () => Promise<EditPreview>,
  ) {}

  /** A file that is half written must not end the screen. */
  private async attempt(job: () => Promise<void>): Promise<void> {
    try {
      await job();
    } catch (error) {
      if (!(error instanceof ExpectedError) || error instanceof Interrupted) throw error;
      this.failure = error;
    }
  }

  private async refresh(): Promise<void> {
    const since = Date.now();
    [this.shown, this.failure] = [undefined, undefined];
    await this.attempt(async () => {
      const preview = await this.predict();
      this.shown = { preview, offers: moveOffersFor(preview) };
      const { repository, deployments } = preview.layout;
      const folders = deployments.map(({ folder }) => folder);
      this.files = [...repository.sources.triedPaths, ...preview.before.sources.overlay.keys(), ...folders];
    });
    this.saves = new Saves(this.top, [...this.files, gitFolderOf(this.top) ?? this.top], since);
  }

  private body(isWhole: boolean = this.isWhole): Block[] {
    const { shown, failure } = this;
    return spaced(
      failure?.problems.map((problem) => statusLine("error", problem)),
      shown && previewBlocks(shown.preview, shown.offers, { isWhole, isOnScreen: true }),
    );
  }

  private textOf(isWhole?: boolean): string {
    return JSON.stringify(layout(this.body(isWhole), 200));
  }

  /** A save that changes nothing on the page leaves it as it is, so that the reader keeps their place. */
  private async untilDifferent(signal: AbortSignal): Promise<Action> {
    const text = this.textOf();
    while (await this.saves?.next(signal)) {
      await this.refresh();
      if (text !== this.textOf()) break;
    }
    return "saved";
  }

  private choices(backLabel: string): Choice<Action>[] {
    const { preview, offers = [] } = this.shown ?? {};
    const [offer] = offers;
    const move = offers.some(({ isProven }) => isProven)
      ? "Keep what you renamed, with a moved block"
      : "If you only renamed it, keep it with a moved block";
    const all: (Choice<Action> | false | undefined)[] = [
      offer && { value: "move", key: "m", label: move },
      preview && linesToOpen(preview).length > 0 && { value: "edit", key: "e", label: "Open a line in your editor" },
      this.textOf(true) !== this.textOf(false) && {
        value: "fold",
        key: "a",
        label: this.isWhole ? "Fold the long lists" : "Show all that is folded",
      },
      { value: "done", key: "q", label: backLabel },
    ];
    return all.flatMap((choice) => choice || []);
  }

  async run(isCommand: boolean): Promise<Shown | undefined> {
    const { dialog } = this;
    const refresh = (): Promise<void> =>
      dialog.working({ breadcrumbs: BREADCRUMBS, title: "Working out the plan" }, () => this.refresh());
    await refresh();
    if (isCommand && this.failure) throw this.failure;
    for (;;) {
      const watching = new AbortController();
      const until = this.untilDifferent(watching.signal);
      const action = await dialog
        .choose<Action>({
          breadcrumbs: [...BREADCRUMBS, "follows each save"],
          title: `What your edits do${this.shown ? `, compared with ${this.shown.preview.base.name}` : ""}`,
          body: this.body(),
          why: WHY,
          choices: this.choices(isCommand ? "Quit" : "Back to the menu"),
          backLabel: isCommand ? "quit" : undefined,
          until,
        })
        .finally(() => watching.abort());
      await until;
      const { shown } = this;
      if (action === BACK || action === "done") return shown;
      if (action === "fold") this.isWhole = !this.isWhole;
      if (!shown || (action !== "move" && action !== "edit")) continue;
      this.failure = undefined;
      await this.attempt(() => (action === "move" ? writeMoves(dialog, shown) : openLine(dialog, shown.preview)));
      if (!this.failure) await refresh();
    }
  }
}

/** Returns what was shown last. As a command of its own it throws if it cannot start, and from the menu it says why. */
export function previewJourney(
  dialog: Dialog,
  top: string,
  predict: () => Promise<EditPreview>,
  isCommand: boolean,
): Promise<Shown | undefined> {
  return new LivePreview(dialog, top, predict).run(isCommand);
}
