import { useInput, usePaste } from "ink";
import { type ReactElement, useMemo, useState } from "react";
import { collecting } from "../../base/errors.ts";
import { withUnixLineEnds } from "../../base/files/encoding.ts";
import { error, hasError } from "../../base/problem.ts";
import { problemBlocks } from "../../base/text/blocks.ts";
import { type Line, styled } from "../../base/text/style.ts";
import { count } from "../../base/text/words.ts";
import { BACK, type ListPage, NOT_SKIPPED } from "../dialog.ts";
import type { Hint } from "./frame.tsx";
import { candidateBlocks } from "./line.tsx";
import { hasColour, Rows } from "./rows.tsx";
import { type Focus, type PageProps, Screen } from "./screen.tsx";
import { clamp, windowStart } from "./scrolling.ts";
import { completed, EMPTY_FIELD, edit, fieldLine, fieldText, insertText, type TextField } from "./text-field.ts";

function candidatesFor(page: ListPage, typed: string): readonly string[] {
  if (typed.startsWith("@")) return page.completePath(typed.slice(1)).map((path) => `@${path}`);
  return typed === "" ? [] : (page.suggestions ?? []).filter((suggestion) => suggestion.startsWith(typed));
}

/** The items, and under them a line to type the next one on. `row` is an item's index, or their number for that line. */
export function ListScreen({ page, done }: PageProps<ListPage, readonly string[]>): ReactElement {
  const [items, setItems] = useState(page.initial);
  const [row, setRow] = useState(page.initial.length);
  const [field, setField] = useState<TextField>();
  const [unread, setUnread] = useState<readonly string[]>([]);
  const [focus, setFocus] = useState<Focus>("control");
  const problems = useMemo(() => page.judge?.(items) ?? [], [page, items]);
  const [wasRefused, setRefused] = useState(false);
  // An empty list is no mistake until the person tries to go on with it.
  const isUntried = items.length === 0 && !wasRefused;
  const examples = page.examples && items === page.initial && items.length > 0;
  const onItem = row < items.length;
  const typed = fieldText(field ?? EMPTY_FIELD);
  const candidates = useMemo(() => candidatesFor(page, typed), [page, typed]);

  const change = (next: readonly string[], nextRow: number): void => {
    setItems(next);
    setRow(nextRow);
    setField(undefined);
    page.onChange?.(next);
  };

  const enter = (text: string): void => {
    if (page.takesOver?.(text)) {
      done(examples ? [] : items.toSpliced(row, onItem && field ? 1 : 0));
      return;
    }
    const failures: string[] = [];
    const read = collecting(failures, () => page.read(text));
    setUnread(failures);
    if (!read) return;
    const next = onItem
      ? [...items.slice(0, row), ...read, ...items.slice(row + 1)]
      : [...(examples ? [] : items), ...read];
    change(next, next.length);
  };

  useInput(
    (input, key) => {
      const editing = field && (onItem || typed !== "");
      if (key.return && editing) enter(typed);
      else if (key.return && onItem) setField({ before: items[row] ?? "", after: "" });
      else if (key.return) hasError(problems) ? setRefused(true) : done(items);
      else if (key.escape || (key.tab && key.shift)) setField(undefined);
      else if (key.tab) candidates.length > 0 && setField({ before: completed(typed, candidates), after: "" });
      else if (key.ctrl && input === "x") change([], 0);
      else if (!editing && (key.upArrow || key.downArrow)) setRow(clamp(row + (key.upArrow ? -1 : 1), 0, items.length));
      else if (!editing && (key.home || key.end)) setRow(key.home ? 0 : items.length);
      else if (!editing && onItem && (key.backspace || key.delete)) change(items.toSpliced(row, 1), row);
      else if (editing || input !== "?") {
        const next = edit(field ?? EMPTY_FIELD, input, key);
        if (!next || (!editing && fieldText(next) === "")) return;
        if (!editing) setRow(items.length);
        setField(next);
        setUnread([]);
      }
    },
    { isActive: focus === "control" },
  );
  usePaste(
    (pasted) => {
      const text = withUnixLineEnds(pasted).trim();
      if (text.includes("\n")) return enter(text);
      if (!field) setRow(items.length);
      setField(insertText(field ?? EMPTY_FIELD, text));
    },
    { isActive: focus === "control" },
  );

  const draw = (rows: number, width: number): ReactElement => {
    const scrolls = items.length + 1 > rows;
    const room = rows - (scrolls ? 1 : 0);
    const start = windowStart(row, items.length + 1, room);
    const line = (at: number): Line => {
      const item = items[at];
      const lead = styled(at === row ? "› " : "  ", "selected");
      const prompt = styled(`${examples ? "type your own" : "type to add"}, paste, or @file`, "muted");
      if (at === row && (field || !onItem))
        return [lead, ...fieldLine(field ?? EMPTY_FIELD, width - 2, hasColour), ...(typed || onItem ? [] : [prompt])];
      if (item === undefined) return [lead, prompt];
      return [lead, styled(item, at === row ? "selected" : undefined), styled(examples ? "  example" : "", "muted")];
    };
    const lines = Array.from({ length: Math.min(room, items.length + 1) }, (_, offset) => line(start + offset));
    return (
      <Rows
        width={width}
        lines={scrolls ? [[styled(`  ↑↓ ${count(items.length, page.noun)}`, "warn")], ...lines] : lines}
      />
    );
  };

  const busy = Boolean(field) && (onItem || typed !== "");
  const refuseSkip = (): string | undefined => {
    setRefused(hasError(problems));
    if (busy) return "Nothing was skipped. First press Enter to keep what you typed, or Esc to drop it.";
    return hasError(problems) || unread.length > 0 ? NOT_SKIPPED : undefined;
  };
  const idle: readonly Hint[] = onItem
    ? [
        ["enter", "edit"],
        ["del", "remove"],
        ["end", "add more"],
      ]
    : [
        ["enter", "go on"],
        ["↑", "edit"],
      ];
  const hints: readonly Hint[] = busy
    ? [["enter", onItem ? "keep" : "add"], ...(candidates.length > 0 ? [["tab", "complete"] as const] : [])]
    : [...idle, ["ctrl+x", "clear all"]];
  return (
    <Screen
      page={page}
      value={items}
      focus={focus}
      onFocus={setFocus}
      onBack={() => done(BACK)}
      backLabel={busy ? "cancel" : undefined}
      refuseSkip={refuseSkip}
      hints={hints}
      claims={{ question: busy, escape: busy, tab: candidates.length > 0, arrows: true }}
      below={[...candidateBlocks(candidates), ...problemBlocks([...unread.map(error), ...(isUntried ? [] : problems)])]}
      controlRows={items.length + 1}
      control={draw}
    />
  );
}
