import { cleanup, render } from "ink-testing-library";
import { afterEach, expect, test, vi } from "vitest";
import { paragraph } from "../../source/base/text/blocks.ts";
import { BACK } from "../../source/ui/dialog.ts";
import { BrowseScreen } from "../../source/ui/screens/browse.tsx";
import { widthBeside, widthsOf } from "../../source/ui/screens/browse-lines.ts";

const [DOWN, RIGHT, END, ESCAPE, ENTER, TAB] = ["\x1b[B", "\x1b[C", "\x1b[F", "\x1b[27u", "\r", "\t"];
afterEach(cleanup);

const row = (label, more = {}) => ({
  label,
  detail: () => [paragraph(`About ${label}`)],
  actions: () => [
    { key: "enter", label: "open", value: `open ${label}` },
    { key: "e", label: "edit", value: `edit ${label}` },
  ],
  ...more,
});
const pageOf = (rows, ...tabs) => ({
  breadcrumbs: ["test"],
  title: "A title",
  tabs: [{ name: "First", rows: () => rows }, ...tabs],
});

async function show(page) {
  const done = vi.fn();
  const { stdin, lastFrame } = render(<BrowseScreen page={page} done={done} />);
  await vi.waitUntil(() => stdin.listenerCount("readable") > 0, 10_000);
  const press = async (...keys) => {
    for (const key of keys) {
      stdin.write(key);
      await new Promise(setImmediate);
    }
  };
  return { done, press, lastFrame, shows: (text) => vi.waitFor(() => expect(lastFrame()).toContain(text), 10_000) };
}

test("a key acts on the highlighted row, and the page opens there again", async () => {
  const page = pageOf([row("one"), row("two")]);
  const first = await show(page);
  await first.press(DOWN, "e");
  expect(first.done.mock.calls).toEqual([["edit two"]]);
  cleanup();
  const again = await show(page);
  await again.shows("About two");
  await again.press(ENTER, ESCAPE);
  expect(again.done.mock.calls).toEqual([["open two"], [BACK]]);
});

test("a search finds labels and keywords, takes letters that are keys, and leaves its row highlighted", async () => {
  const { press, shows, done, lastFrame } = await show(
    pageOf([row("one"), row("two", { keywords: "Even" }), row("x")]),
  );
  await press("/", "e", "v");
  await shows("About two");
  expect(lastFrame()).not.toContain("one");
  await press(ESCAPE);
  await shows("2 of 3");
  await press("/", "z", "z", ENTER, ENTER);
  await shows('Nothing here matches "zz".');
  expect(done).not.toHaveBeenCalled();
});

test("only what is in sight is worked out", async () => {
  const [detail, note, other] = [vi.fn(() => []), vi.fn(() => "a note"), vi.fn(() => [])];
  const rows = Array.from({ length: 5000 }, (_, at) => row(`row ${at}`, { detail, note }));
  const { press, shows } = await show(pageOf(rows, { name: "Second", rows: other, empty: "It is empty." }));
  await press(END);
  await shows("5,000 of 5,000");
  expect(detail).toHaveBeenCalledTimes(2);
  expect(note.mock.calls.length).toBeLessThan(200);
  expect(other).not.toHaveBeenCalled();
  await press(RIGHT);
  await shows("It is empty.");
});

test("background work ends by itself, and the detail then shows its result", async () => {
  let left = 5;
  const step = vi.fn(() => left > 0 && left-- > 0);
  const detail = () => [paragraph(`${left} steps are left`)];
  const { shows } = await show({ ...pageOf([row("one", { detail })]), background: { title: "Working", step } });
  await shows("0 steps are left");
  expect(step).toHaveBeenCalledTimes(6);
});

test("Tab lets the arrows scroll a long detail", async () => {
  const detail = () => Array.from({ length: 200 }, (_, at) => paragraph(`line ${at}.`));
  const { press, shows, done } = await show(pageOf([row("one", { detail }), row("two")]));
  await shows("more: press tab");
  await press(TAB, END);
  await shows("line 199.");
  await press(ESCAPE, DOWN);
  await shows("About two");
  expect(done).not.toHaveBeenCalled();
});

test("the detail goes under a list that would leave it too narrow", () => {
  const [short, long] = [widthsOf([row("prod")]), widthsOf([row("module.db.aws_db_instance.this.instance_class")])];
  expect([58, 78, 138].map((width) => widthBeside(short, width))).toEqual([undefined, 18, 18]);
  expect([58, 78, 138].map((width) => widthBeside(long, width))).toEqual([undefined, undefined, 47]);
});
