import { type Json, listAt } from "../../base/json.ts";
import { listed, quoted } from "../../base/text/words.ts";
import { withoutKeys } from "../../hcl/instance-address.ts";
import {
  CHANGE_VERBS,
  type ChangeVerb,
  type ExerciseCheck,
  type Expectation,
  type Thing,
} from "../../sdk/lesson/lesson.ts";
import type { Comparison } from "./check-failure.ts";
import type { Observation } from "./observation.ts";
import { changedThings, existingThings, nearMiss, thingNames, withoutEach } from "./things.ts";
export interface ExpectationFault {
  /** The rest of a sentence that starts with the check's situation. */
  readonly sentence: string;
  readonly comparison: Comparison;
}

const DOING: Readonly<Record<ChangeVerb, string>> = {
  replace: "replace",
  destroy: "destroy",
  forget: "stop managing",
  update: "update",
  create: "create",
};

function counted(names: readonly string[]): string {
  const each = [...new Set(names)].sort().map((name) => {
    const times = names.filter((other) => other === name).length;
    return times > 1 ? `${name} (${times} times)` : name;
  });
  return each.length > 0 ? listed(each, "and", 5) : "none";
}

function some({ noun }: Thing, names: readonly string[]): string {
  return `${noun} ${listed([...new Set(names)], "and", 3)}`;
}

/** As `some`, with "the" before each name. */
function theseThings({ noun }: Thing, names: readonly string[]): string {
  return listed(
    [...new Set(names)].map((name) => `the ${noun} ${name}`),
    "and",
    2,
  );
}

function ownWords({ explain }: Expectation, names: readonly string[]): string | undefined {
  return explain.find(([pattern]) => names.some((name) => pattern.test(name)))?.[1];
}

function namesFault(
  observation: Observation,
  expectation: Expectation,
  all: readonly Thing[],
): ExpectationFault | undefined {
  const { thing, exactly } = expectation;
  if (!exactly) return undefined;
  const found = existingThings(thing, observation);
  const wanted = "noun" in exactly ? existingThings(exactly, observation) : exactly;
  const [missing, extra] = [withoutEach(wanted, found), withoutEach(found, wanted)];
  if (missing.length + extra.length === 0) return undefined;
  const usual =
    missing.length > 0 ? `there is no ${some(thing, missing)}.` : `there is an extra ${some(thing, extra)}.`;
  const note = found.length < wanted.length ? nearMiss(thing, all, observation) : [];
  return {
    sentence: ownWords(expectation, extra) ?? usual,
    comparison: [["Expected", counted(wanted)], ["Found", counted(found)], ...note],
  };
}

function changesFault(observation: Observation, expectation: Expectation): ExpectationFault | undefined {
  const { thing, changes, undisturbed } = expectation;
  const done = changedThings(thing, observation);
  const wanted = changes ?? (undisturbed ? { ...done, replace: [], update: [] } : undefined);
  if (!wanted) return undefined;
  const described = (side: Readonly<Record<ChangeVerb, readonly string[]>>): string =>
    CHANGE_VERBS.flatMap((verb) => (side[verb].length > 0 ? `${DOING[verb]} ${counted(side[verb])}` : [])).join("; ") ||
    "no change";
  const comparison: Comparison = [
    [
      "Expected",
      described(wanted) +
        (changes && CHANGE_VERBS.some((verb) => changes[verb].length > 0) ? ", and nothing else" : ""),
    ],
    ["Found", described(done)],
  ];
  for (const verb of CHANGE_VERBS) {
    const extra = withoutEach(done[verb], wanted[verb]);
    if (extra.length > 0)
      return {
        sentence: ownWords(expectation, extra) ?? `Terraform would ${DOING[verb]} ${theseThings(thing, extra)}.`,
        comparison,
      };
  }
  for (const verb of CHANGE_VERBS) {
    const missing = withoutEach(wanted[verb], done[verb]);
    if (missing.length > 0)
      return { sentence: `Terraform does not ${DOING[verb]} ${theseThings(thing, missing)}.`, comparison };
  }
  return undefined;
}

function orderFault({ resources }: Observation, { thing, waitsFor }: Expectation): ExpectationFault | undefined {
  if (!waitsFor) return undefined;
  const holding = (kind: Thing): Json[] => resources.filter((resource) => thingNames(kind, resource).length > 0);
  for (const later of holding(thing)) {
    const waits = listAt(later.depends_on).map(String);
    const first = holding(waitsFor).find(({ address }) => !waits.includes(withoutKeys(String(address))));
    if (first)
      return {
        sentence: `the ${some(thing, thingNames(thing, later))} may be created too early.`,
        comparison: [
          ["Expected", `it waits for ${withoutKeys(String(first.address))}`],
          ["Found", waits.length > 0 ? `it waits only for ${listed(waits)}` : "it waits for nothing"],
        ],
      };
  }
  return undefined;
}

function textFault(
  observation: Observation,
  { thing, text }: Expectation,
  all: readonly Thing[],
): ExpectationFault | undefined {
  if (!text) return undefined;
  const found = existingThings(thing, observation);
  const wanted = text.wanted.trimEnd().split("\n");
  const nearest = found.find((one) => one.includes(wanted[0] ?? "")) ?? found[0];
  if (nearest === undefined)
    return { sentence: `there is no ${thing.noun}.`, comparison: nearMiss(thing, all, observation) };
  if (nearest.includes("\r\n"))
    return { sentence: `the ${thing.noun} has Windows line ends (CRLF). Save the file with LF.`, comparison: [] };
  const lines = nearest.trimEnd().split("\n");
  const usual = (line: string | undefined): string | undefined =>
    text.alike.reduce((now, [one, other]) => now?.replaceAll(one, () => other), line);
  const at = (lines.length > wanted.length ? lines : wanted).findIndex(
    (_, index) => usual(lines[index]) !== usual(wanted[index]),
  );
  if (at === -1) return undefined;
  return {
    sentence: `line ${at + 1} of the ${thing.noun} is wrong.`,
    comparison: [
      ["Expected", wanted[at] ?? "no such line"],
      ["Found", lines[at] ?? "no such line"],
    ],
  };
}

function secretFault({ state, resources }: Observation, secret: string): ExpectationFault | undefined {
  // Encoding is no protection, and is the first thing that people try.
  const forms = [secret, Buffer.from(secret).toString("base64")];
  const holds = (text: string): boolean => forms.some((form) => text.includes(form));
  if (!holds(state)) return undefined;
  const places = resources.flatMap((one) => (holds(JSON.stringify(one)) ? String(one.address ?? "an output") : []));
  return {
    sentence: `anyone who reads the state can find ${quoted(secret)}.`,
    comparison: [
      ["Expected", "it is nowhere in the state"],
      ["Found", `it is in ${listed(places) || "the state"}`],
    ],
  };
}

/** The first way in which a run is not as the check expects. */
export function faultIn(
  observation: Observation,
  check: ExerciseCheck,
  all: readonly Thing[],
): ExpectationFault | undefined {
  return [
    ...check.expectations.flatMap((expectation) => [
      namesFault(observation, expectation, all),
      changesFault(observation, expectation),
      orderFault(observation, expectation),
      textFault(observation, expectation, all),
    ]),
    ...check.notInState.map((secret) => secretFault(observation, secret)),
  ].find(Boolean);
}
