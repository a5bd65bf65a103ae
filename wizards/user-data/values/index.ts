import { listedAsCode, namesSecretValue, remembering, shellWord } from "../../../source/sdk/text.ts";
import { bindingOf, error, note, type Problem, warning } from "../../../source/sdk/wizard.ts";
import { scriptKind, textHazard } from "../../shared/boot-script/index.ts";
import { cloudConfigUsage } from "./cloud-config.ts";
import { powerShellUsage } from "./powershell.ts";
import { shellUsage } from "./shell.ts";
import { type Usage, unique } from "./usage.ts";

const MOST_NAMES = 200;

function opaqueUsage(script: string): Usage {
  return {
    read: [],
    unset: [],
    doubtful: [],
    optional: new Set(),
    judge: () => [
      error(
        "Values can go only into sh, cloud-config and PowerShell. Clear the list, or start this from a shell script.",
      ),
    ],
    pieces: () => [script],
  };
}

const READERS = { sh: shellUsage, "cloud-config": cloudConfigUsage, powershell: powerShellUsage, other: opaqueUsage };

export const usageOf: (script: string) => Usage = remembering(1, (script: string) => {
  const usage = READERS[scriptKind(script)](script);
  // Every approach's size check asks for the same pieces.
  const pieces = remembering(1, (names: string) => usage.pieces(names === "" ? [] : names.split(",")));
  return { ...usage, pieces: (names) => pieces(names.join(",")) };
});

export function checkValueName(item: string): string | undefined {
  return /^[A-Za-z_]\w{0,127}$/.test(bindingOf(item).name)
    ? undefined
    : "is not a variable's name. Give only letters, digits and `_`, with no `$`.";
}

function inCode(names: readonly string[]): string {
  return listedAsCode(names);
}

function leftUnset(items: readonly string[], script: string): Problem<readonly string[]>[] {
  const { unset, doubtful, optional, parameters = [] } = usageOf(script);
  const fold = (name: string): string => (scriptKind(script) === "powershell" ? name.toLowerCase() : name);
  const given = new Set(items.map((item) => fold(bindingOf(item).name)));
  const [missing = [], unsure = [], empty = []] = [
    unset.filter((name) => !parameters.includes(name)),
    doubtful,
    parameters,
  ].map((list) => list.filter((name) => !given.has(fold(name)) && !optional.has(name)));
  const problems: Problem<readonly string[]>[] = [];
  if (missing.length > 0) {
    const all = [...items, ...missing].slice(0, MOST_NAMES);
    const them = missing.length === 1 ? "it" : "them";
    problems.push({
      severity: "warning",
      message: `The script reads ${inCode(missing)}, but nothing sets ${them}. Add ${them} to the variables that Terraform sets.`,
      withFlags: `Pass \`--set terraform_values=${shellWord(all.join(","))}\`.`,
      repair: { label: `Take ${them} from Terraform`, value: all },
    });
  }
  if (unsure.length > 0)
    problems.push(note(`The script never sets ${inCode(unsure)}, unless a file that it loads with \`source\` does.`));
  if (empty.length > 0)
    problems.push(note(`A boot script gets no arguments, so ${inCode(empty)} will be empty unless Terraform sets it.`));
  return problems;
}

export function checkValues(items: readonly string[], script: string): Problem<readonly string[]>[] {
  const bindings = items.map(bindingOf);
  const names = bindings.map(({ name }) => name);
  const again = names.find((name, index) => names.indexOf(name) < index);
  if (again) return [error(`\`${again}\` is listed twice. Remove one.`)];
  if (names.length > MOST_NAMES)
    return [error(`Give at most ${MOST_NAMES} names. For more, pass one value that holds JSON.`)];
  const hazard = textHazard(script);
  if (hazard && names.length > 0)
    return [error(`${hazard} Values can be added only to text. Fix that line, or clear this list.`)];
  const lower = names.map((name) => name.toLowerCase());
  const twice = names.find((name, index) => lower.indexOf(name.toLowerCase()) < index);
  if (twice && scriptKind(script) === "powershell")
    return [error(`\`${twice}\` is listed twice, as PowerShell ignores case. Remove one.`)];

  const judged = names.flatMap((name) => usageOf(script).judge(name));
  const messages = unique(judged.map(({ message }) => message));
  const secrets = bindings.flatMap(({ name, expression = "" }) =>
    [name, ...expression.split(/\W+/)].some(namesSecretValue) ? name : [],
  );
  const secretWarning = warning(
    `${inCode(secrets)} ${secrets.length === 1 ? "looks like a secret" : "look like secrets"}. User data is plain text in the state and in the machine's metadata. Pass only the secret's name, and have the script fetch the secret.`,
  );
  return [
    ...messages.flatMap((message) => judged.find((problem) => problem.message === message) ?? []),
    ...(secrets.length > 0 ? [secretWarning] : []),
    ...leftUnset(items, script),
  ];
}
