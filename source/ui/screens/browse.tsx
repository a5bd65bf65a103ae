import { type Key, useInput, usePaste } from "ink";
import { type ReactElement, useEffect, useMemo, useRef, useState } from "react";
import { type Block, columns, heading, layout, paragraph, spaced } from "../../base/text/blocks.ts";
import { type Line, lineWidth, pad, styled, wrapWide } from "../../base/text/style.ts";
import { number } from "../../base/text/words.ts";
import { actionsOn, type BrowsePosition, positionIn, rememberPosition, rowsFound, whyNoRows } from "../browsing.ts";
import { BACK, type BrowsePage, type BrowseRow } from "../dialog.ts";
import { pageText } from "../page-text.ts";
import { DIVIDER, listLines, rowsWithHeadings, tabsLine, widthBeside, widthsOf } from "./browse-lines.ts";
import { Frame, type Hint, useSpace } from "./frame.tsx";
import { HELP_HINTS, Help } from "./help.tsx";
import { hasColour, Rows } from "./rows.tsx";
import type { PageProps } from "./screen.tsx";
import { clamp, lastTop, scrollStep, windowed } from "./scrolling.ts";
import { edit, fieldLine, fieldText, insertText, type TextField } from "./text-field.ts";

type BrowseFocus = "list" | "search" | "detail" | "help";

const READING_WIDTH = 100;
const BETWEEN_DRAWS_MS = 250;

function wrapped(blocks: readonly Block[], width: number): Line[] {
  return layout(blocks, width).flatMap((line) => wrapWide(line, width));
}

/** `left`, with `right` at the far end where both fit. */
function spread(left: Line, right: Line, width: number): Line {
  return lineWidth(left) + lineWidth(right) < width ? [...pad(left, width - lineWidth(right)), ...right] : left;
}

/** Runs a page's background work between keys. The number changes when the page is worth drawing again. */
function useBackground(step: (() => boolean) | undefined): number {
  const [round, setRound] = useState(0);
  useEffect(() => {
    let [drawnAt, hasNews] = [Date.now(), false];
    const work = (): void => {
      const didWork = step?.() ?? false;
      hasNews ||= didWork;
      if (hasNews && (!didWork || Date.now() - drawnAt > BETWEEN_DRAWS_MS)) {
        [drawnAt, hasNews] = [Date.now(), false];
        setRound((before) => before + 1);
      }
      // A timer, unlike an immediate, lets a key go all the way to its frame first.
      if (didWork) timer = setTimeout(work, 2);
    };
    let timer = setTimeout(work, 2);
    return () => clearTimeout(timer);
  }, [step]);
  return round;
}

export function BrowseScreen<V>({ page, done }: PageProps<BrowsePage<V>, V>): ReactElement {
  const space = useSpace();
  const { width, height } = space;
  const [position, setPosition] = useState(positionIn(page));
  const [focus, setFocus] = useState<BrowseFocus>("list");
  const [field, setField] = useState<TextField>({ before: position.search, after: "" });
  const [top, setTop] = useState(0);
  const { tab, search } = position;
  const round = useBackground(page.background?.step);

  const opened = useRef<(readonly BrowseRow<V>[])[]>([]);
  opened.current[tab] ??= page.tabs[tab]?.rows() ?? [];
  const all = opened.current[tab];
  const rows = useMemo(() => rowsFound(all, search), [all, search, round]);
  const entries = useMemo(() => rowsWithHeadings(rows), [rows]);
  const isSearched = search !== "";
  const widths = useMemo(() => widthsOf(all, isSearched), [all, isSearched]);
  const index = clamp(position.indexes[tab] ?? 0, 0, rows.length - 1);
  const row = rows[index];
  const detail = useMemo(
    () => row?.detail() ?? [paragraph(whyNoRows(page.tabs[tab], search), "muted")],
    [row, page, tab, search, round],
  );
  const actions = useMemo(() => actionsOn(page, row), [page, row]);

  const { detailAt } = page.tabs[tab] ?? {};
  const hasTabs = page.tabs.length > 1;
  const counter = [styled(rows.length > 1 ? `${number(index + 1)} of ${number(rows.length)}` : "", "muted")];
  const [title = []] = layout([heading(page.title)], Number.MAX_SAFE_INTEGER);
  const names = page.tabs.map(({ name }) => name);
  const searchText = focus === "search" ? fieldLine(field, width - 16, hasColour) : [styled(search, "selected")];
  const searchLine = focus === "search" || search ? [[styled("/ ", "accent"), ...searchText]] : [];
  const named = [
    ...(hasTabs && height < 14 ? [] : [title]),
    ...wrapped(page.body ?? [], width).slice(0, Math.floor(height / 6)),
    ...(hasTabs ? [tabsLine(names, tab, width)] : []),
  ];
  // The search takes the place of the gap, so that the list does not jump.
  const above = [
    ...named.slice(0, -1),
    spread(named.at(-1) ?? [], counter, width),
    ...(searchLine.length > 0 ? searchLine : height >= 14 ? [[]] : []),
  ];
  const room = Math.max(2, height - above.length);
  // Alone on the screen, a command or a link in the detail can be copied.
  const listWidth = all.length > 0 && focus !== "detail" ? widthBeside(widths, width, detailAt) : undefined;
  const detailWidth = listWidth ? Math.min(READING_WIDTH, width - listWidth - DIVIDER.length) : width;
  const detailLines = useMemo(() => wrapped(detail, detailWidth), [detail, detailWidth]);
  const listRows = listWidth
    ? room
    : Math.min(
        entries.length,
        focus === "detail" ? 0 : Math.max(2, Math.floor(room * (detailAt === "bottom" && room > 12 ? 0.62 : 0.45))),
      );
  const detailRows = listWidth || listRows === 0 ? room : room - listRows - 1;

  const go = (change: Partial<BrowsePosition>): void => {
    rememberPosition(page, { ...position, ...change });
    setPosition({ ...position, ...change });
    setTop(0);
  };
  const moveTo = (wanted: number): void =>
    go({ indexes: { ...position.indexes, [tab]: clamp(wanted, 0, rows.length - 1) } });
  const searchFor = (next: TextField | undefined): void => {
    if (!next) return;
    setField(next);
    if (fieldText(next) !== search) go({ search: fieldText(next), indexes: { ...position.indexes, [tab]: 0 } });
  };
  /** The row that was found stays highlighted. */
  const endSearch = (openTab: number): void => {
    setField({ before: "", after: "" });
    setFocus("list");
    go({ tab: openTab, search: "", indexes: { ...position.indexes, [tab]: row ? all.indexOf(row) : 0 } });
  };

  const whileSearching = (input: string, key: Key): void => {
    const step = key.home || key.end ? 0 : scrollStep(key, listRows, true);
    if (key.escape || (key.backspace && search === "")) endSearch(tab);
    else if (key.return || key.tab) setFocus("list");
    else if (step) moveTo(index + step);
    else searchFor(edit(field, input, key));
  };
  const whileBrowsing = (input: string, key: Key): void => {
    const letter = key.ctrl || key.meta ? "" : input;
    const action = actions.find((one) => one.key === (key.return ? "enter" : letter));
    const step =
      letter === "j" ? 1 : letter === "k" ? -1 : scrollStep(key, focus === "detail" ? detailRows : listRows, true);
    const turn = key.rightArrow ? 1 : key.leftArrow ? names.length - 1 : 0;
    const isBack = key.escape || (key.tab && key.shift) || letter === "q";
    if (action) done(action.value);
    else if (focus === "detail" && (isBack || key.tab)) setFocus("list");
    else if (isBack) search ? endSearch(tab) : done(BACK);
    else if (key.tab) setFocus("detail");
    else if (letter === "/") setFocus("search");
    else if (turn && hasTabs) endSearch((tab + turn) % names.length);
    else if (step && focus === "detail") setTop(clamp(top + step, 0, lastTop(detailLines.length, detailRows)));
    else if (step) moveTo(index + step);
  };
  useInput((input, key) => {
    const asksHelp = (key.ctrl && input === "t") || (input === "?" && focus !== "search");
    if (asksHelp) setFocus(focus === "help" ? "list" : "help");
    else if (focus === "search") whileSearching(input, key);
    else if (focus !== "help") whileBrowsing(input, key);
    else if (key.escape || key.return || key.tab) setFocus("list");
  });
  usePaste((text) => searchFor(insertText(field, text.replace(/\s+/g, " ").trim())), { isActive: focus === "search" });

  const list = listLines({ rows, entries, index, widths, isSearched }, listWidth ?? width, listRows);
  const shown = windowed(detailLines, top, detailRows, focus === "detail" ? "↑↓" : "press tab");
  const divider = styled(DIVIDER, "muted");
  const lines: Line[] = listWidth
    ? Array.from({ length: room }, (_, at) => [...pad(list[at] ?? [], listWidth), divider, ...(shown[at] ?? [])])
    : [...list, ...(listRows > 0 ? [[styled("─".repeat(width), "muted")]] : []), ...shown];

  const keys = actions.map(({ key, label }): Hint => [key, label]);
  const listHints: Hint[] = [
    ...keys.slice(0, 1),
    ["esc", search ? "end the search" : (page.backLabel ?? "back")],
    ["/", "search"],
    ...(hasTabs ? [["←→", "tabs"] as const] : []),
    ...keys.slice(1, 2),
    ["?", "help"],
    ...keys.slice(2),
    ["↑↓", "move"],
    ["tab", "only the detail"],
  ];
  const hints: Readonly<Record<BrowseFocus, readonly Hint[]>> = {
    help: HELP_HINTS,
    list: listHints,
    detail: [["↑↓", "scroll"], ["tab", "back to the list"], ...keys, ["pgup pgdn", "page"]],
    search: [
      ["enter", "keep these rows"],
      ["esc", "end the search"],
      ["↑↓", "move"],
    ],
  };
  const helpLead = (): Block[] =>
    spaced(page.why ? [heading(page.title), paragraph(page.why)] : undefined, [
      heading("Keys"),
      ...columns(listHints, "accent"),
    ]);

  return (
    <Frame page={page} space={space} hints={hints[focus]}>
      {focus === "help" ? (
        <Help lead={helpLead()} text={pageText(page, detail)} width={Math.min(width, READING_WIDTH)} height={height} />
      ) : (
        <Rows width={width} lines={[...above, ...lines].slice(0, height)} />
      )}
    </Frame>
  );
}
