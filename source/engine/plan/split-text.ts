const ENDED = 5;

/**
 * The lines of a plan in the order in which they are printed: each with the last stage that it can follow, and the
 * stage that it starts. They stand at the margin, where no value in a plan can.
 */
const LANDMARKS: readonly (readonly [line: RegExp, follows: number, starts: number])[] = [
  [/^\S.*: Refreshing state\.\.\./, 0, 0],
  [/^Note: Objects have changed outside/, 0, 1],
  [/^\w+ used the selected providers/, 1, 2],
  [/^\w+ (?:will perform|planned) the following/, 2, 3],
  [/^ {1,2}# \S.* (?:will (?!be invoked)|must be)/, 4, 4],
  [/^Plan: \d+ to /, 4, ENDED],
  [/^No changes\. |^Planning failed\./, 1, ENDED],
  [/^You can apply this plan to save|^This is a refresh-only plan/, ENDED, ENDED],
];

/** The text of each plan that began in a log, whether or not it ended. A line out of order starts the next. */
export function splitPlanTexts(text: string): string[] {
  const plans: string[][] = [[]];
  let stage = 0;
  // One plan refreshes each object once.
  const refreshed = new Set<string>();
  for (const line of text.split("\n")) {
    const [, follows = ENDED, starts = stage] = LANDMARKS.find(([pattern]) => pattern.test(line)) ?? [];
    if (stage > follows || refreshed.has(line)) {
      plans.push([]);
      refreshed.clear();
    }
    if (follows === 0 && starts === 0) refreshed.add(line);
    stage = starts;
    plans.at(-1)?.push(line);
  }
  return plans.map((lines) => lines.join("\n"));
}
