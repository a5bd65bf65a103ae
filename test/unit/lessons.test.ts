import { describe, expect, test } from "vitest";
import { layout } from "../../source/base/text/blocks.ts";
import { scenarios } from "../../source/commands/scenarios.ts";
import { fromRecording, showsWhatIsExpected } from "../../source/features/learn/demo.ts";
import { withStepFiles } from "../../source/features/learn/guide.ts";
import { lessonOf } from "../../source/features/learn/journey.ts";
import { EMPTY_WORKSPACE } from "../../source/features/learn/practice-run.ts";
import { guideStepBlocks } from "../../source/features/learn/prompt-views.ts";
import { nextLesson } from "../../source/features/learn/summary.ts";
import { gradeBlocks } from "../../source/features/learn/views.ts";
import { scenariosWith } from "../../source/features/scenarios.ts";

const lessons = await Promise.all(scenariosWith("lesson", scenarios).map(async (one) => [one.id, await lessonOf(one)]));

test.each(lessons)("%s is proven by two right answers and three wrong ones", (_, { exercise }) => {
  const wrong = exercise.attempts.filter(({ stoppedBy }) => stoppedBy).length;
  expect(exercise.attempts.length - wrong).toBeGreaterThanOrEqual(2);
  expect(wrong).toBeGreaterThanOrEqual(3);
});

describe.each(lessons.filter(([, { kind }]) => kind === "trap"))("%s", (_, lesson) => {
  test("has one right guess, and an explanation of its own for each", () => {
    expect(lesson.guesses.filter((guess) => guess.right)).toHaveLength(1);
    expect(new Set(lesson.guesses.map((guess) => guess.explanation)).size).toBe(lesson.guesses.length);
  });

  test("has recordings that show the trap and the fix, and hold no path, id or year", () => {
    for (const scene of [lesson.demo.broken, lesson.demo.fixed]) {
      expect(showsWhatIsExpected(scene, fromRecording(scene.recording, ""))).toBe(true);
      expect(scene.recording).not.toMatch(/\/(tmp|home|root|Users)\/|[\da-f]{8}-[\da-f]{4}|after \d|\b20\d\d\b/);
    }
  });

  test("has a drawing and goals that fit a narrow screen", () => {
    const lines = [...lesson.drawing.text.split("\n"), ...lesson.exercise.checks.map((check) => check.goal)];
    expect(lines.filter((line) => line.length > 56)).toEqual([]);
  });
});

test.each(lessons.filter(([, { kind }]) => kind === "guided"))(
  "each step of %s fits 80x24",
  (_, { steps, support }) => {
    let workspace = { ...EMPTY_WORKSPACE, files: support };
    const tall = steps.flatMap((step) => {
      const rows = layout(guideStepBlocks(step, workspace.files, "terraform"), 78).length;
      workspace = withStepFiles(workspace, step);
      return rows > 14 ? `${step.title}: ${rows} rows` : [];
    });
    expect(tall).toEqual([]);
  },
);

test("the next lesson follows the one last worked on", () => {
  const done = { stage: "exercise", completed: "2026-03-02T09:00:00.000Z" };
  const next = (progress) => nextLesson(progress, scenarios).id;
  expect(next({})).toBe("first-resource");
  expect(next({ "first-resource": { stage: "story" }, "user-data": done })).toBe("nested-iteration");
  expect(next({ "first-change": done })).toBe("count-shift");
  expect(next({ "secret-in-state": done })).toBe("first-resource");
});

test.each([
  ["  input = orders", 'write `"orders"`'],
  ['  input = "${team}-logs"', "write `var.team`"],
])("the error in %s says what to write", (code, advice) => {
  const diagnostics = [{ severity: "error", summary: "Invalid reference", detail: "", code }];
  const blocks = gradeBlocks(lessons[0][1].exercise, { passed: 0, solved: false, diagnostics });
  const said = layout(blocks, 200).flatMap((line) => line.map(({ text }) => text));
  expect(said.join("")).toContain(advice);
});
