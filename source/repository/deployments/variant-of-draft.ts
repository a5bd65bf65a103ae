import type { Place } from "../source-file.ts";
import type { Variant } from "./deployment.ts";
import type { DeploymentDraft } from "./draft.ts";
import { environmentInWords, isStage, namesEnvironment } from "./environments.ts";
import { PRIVATE_FILE } from "./from-scripts.ts";
import { digestOf, mayKeep, passedValues, shownPlace } from "./passed-values.ts";
import { hole, isCertain, loneHole, unmarked, withPlaceholders } from "./scripts/holes.ts";
import { STATE_SETTING } from "./scripts/sightings.ts";

function where(place: Place): string {
  return place.file.where(place);
}

/** A backend setting as it may be printed. What is not known, or may be a secret, is a placeholder such as `<key>`. */
function shownSetting([key, text]: [string, string], names: readonly string[]): string {
  const isPlace = STATE_SETTING.test(`${key}=`) || /_(table|name)$/.test(key);
  const isKept = unmarked(text)
    .split(/\uE000.*?\uE001/)
    .every((piece) => mayKeep(isPlace ? "path" : key, piece, names));
  return `${key}=${withPlaceholders(isKept && loneHole(text) === undefined ? text : hole(key))}`;
}

function variantOf(draft: DeploymentDraft, isAlone: boolean): Variant {
  const { varFiles, backendFiles, missingFiles, workspace, stateFile, script } = draft;
  const [words] = draft.names;
  const names = draft.names.flat();
  const passed = (all: DeploymentDraft["env"]): ReturnType<typeof passedValues> =>
    passedValues(
      [...all].map(([name, { text, place }]) => {
        const isLiteral = unmarked(text).replace(/\uE000.*?\uE001/g, "") !== "";
        return [
          name,
          { place, isLiteral, ...(isCertain(text) ? { text } : { text: undefined, digest: digestOf(text) }) },
        ];
      }),
      names,
    );
  const isUnseen = missingFiles.some((path) => varFiles.includes(path) && !PRIVATE_FILE.test(path));
  const unseen = isUnseen ? draft.place : draft.unseenFile;
  const { openWorkspace } = draft;
  const isNamed = words !== undefined && (!isAlone || draft.workspace !== undefined);
  return {
    ...{ varFiles, backendFiles, missingFiles, workspace, stateFile, script },
    name: words?.join("-"),
    environment: environmentInWords(words ?? []) ?? names.find(isStage) ?? (isNamed ? words.join("-") : undefined),
    backendSettings: [
      ...(draft.hasUnseenBackend && backendFiles.length === 0 ? ["<file>"] : []),
      ...[...draft.backend].map((one) => shownSetting(one, names)),
    ],
    flags: passed(draft.flags),
    env: passed(draft.env),
    unseenValues: unseen && shownPlace(unseen, "-var-file", draft.flags.size + draft.env.size > 0),
    guesses: [
      ...new Set(draft.guesses),
      ...(openWorkspace && !workspace
        ? [`${where(openWorkspace)} selects a workspace whose name could not be worked out.`]
        : []),
    ],
  };
}

/** A word that all their names have, such as that of the folder which holds their files, is left out. */
export function variantsOf(drafts: readonly DeploymentDraft[]): Variant[] {
  const all = drafts.map(({ names: [words = []] }) => words);
  const shared = (all[0] ?? []).filter(
    (word) => !namesEnvironment(word) && all.every((words) => words.length > 1 && words.includes(word)),
  );
  return drafts.map((draft, at) => {
    const own = all[at]?.filter((word) => drafts.length === 1 || !shared.includes(word)) ?? [];
    return variantOf({ ...draft, names: own.length > 0 ? [own, ...draft.names] : draft.names }, drafts.length === 1);
  });
}
