import { InputError } from "../../base/errors.ts";
import { staysInside } from "../../base/files/paths.ts";
import { commandWords } from "../../base/text/command-words.ts";
import { listed, listedAsCode, nearest, quoted } from "../../base/text/words.ts";

/** What follows a flag or a command: nothing, any text, or a path within the practice folder. */
type Takes = "nothing" | "text" | "path";

interface Allowed {
  readonly flags?: Readonly<Record<string, Takes>>;
  /** A `plan` is a file that `plan -out` saved at this prompt. Any other could hold code that the guard never saw. */
  readonly operands?: "text" | "plan";
}

const VALUES = { var: "text", "var-file": "path" } as const;
const PLANNING = { ...VALUES, target: "text", replace: "text", destroy: "nothing", "refresh-only": "nothing" } as const;

// An allow-list: a command or flag of a later release is refused until it is known to stay in the folder.
const COMMANDS: ReadonlyMap<string, Allowed> = new Map<string, Allowed>([
  ["init", { flags: { upgrade: "nothing" } }],
  ["validate", {}],
  ["fmt", { flags: { check: "nothing" } }],
  ["plan", { flags: { ...PLANNING, out: "path" } }],
  ["apply", { flags: { ...PLANNING, "auto-approve": "nothing" }, operands: "plan" }],
  ["destroy", { flags: { ...VALUES, target: "text", "auto-approve": "nothing" } }],
  ["show", { flags: { json: "nothing" }, operands: "plan" }],
  ["output", { flags: { json: "nothing", raw: "nothing" }, operands: "text" }],
  ["state list", { operands: "text" }],
  ["state show", { operands: "text" }],
  ["state mv", { operands: "text" }],
  ["state rm", { operands: "text" }],
  ["state pull", {}],
  ["import", { flags: VALUES, operands: "text" }],
  ["providers", {}],
  ["graph", {}],
  ["version", {}],
]);

export interface TypedCommand {
  /** Such as "plan" or "state list". */
  readonly name: string;
  /** What the engine is given: the name, each flag as `-flag=value`, then the rest. */
  readonly words: readonly string[];
  /** The file that `-out` names. */
  readonly saves?: string;
}

function refuse(message: string): never {
  throw new InputError(message);
}

function commandList(): string {
  return `You can run ${listedAsCode([...COMMANDS.keys()], "and", COMMANDS.size)}.`;
}

function insidePath(typed: string): string {
  const path = typed.replace(/^\.\//, "");
  if (staysInside(path) && !path.startsWith("~")) return path;
  return refuse(`${quoted(typed)} is outside the practice folder. Give the name of a file in it.`);
}

/** The words after the engine's name. It throws an InputError for all that could leave the folder or the machine. */
export function allowedCommand(typed: readonly string[], savedPlans: readonly string[]): TypedCommand {
  const name = typed.slice(0, typed[0] === "state" ? 2 : 1).join(" ");
  const allowed = COMMANDS.get(name);
  if (!allowed) {
    const near = nearest(name, [...COMMANDS.keys()]);
    refuse(
      `${quoted(name)} cannot be run at the practice prompt. ${near ? `Did you mean \`${near}\`?` : commandList()}`,
    );
  }
  const known = new Map<string, Takes>(Object.entries({ ...allowed.flags, help: "nothing", "no-color": "nothing" }));
  const [flags, operands]: [string[], string[]] = [[], []];
  let saves: string | undefined;
  const rest = typed.slice(name.split(" ").length);
  for (let word = rest.shift(); word !== undefined; word = rest.shift()) {
    const [, flag, attached] = /^--?([^=]*)(?:=(.*))?$/s.exec(word) ?? [];
    if (flag === undefined) {
      if (!allowed.operands) refuse(`At the practice prompt, \`${name}\` does not take ${quoted(word)}. Leave it out.`);
      if (allowed.operands === "plan" && !savedPlans.includes(insidePath(word)))
        refuse(`${quoted(word)} is not a plan that was saved here. Save one with \`plan -out=tfplan\`.`);
      operands.push(word);
      continue;
    }
    const offered = listed(
      [...known.keys()].map((one) => `\`-${one}\``),
      "and",
      known.size,
    );
    const takes =
      known.get(flag) ??
      refuse(`${quoted(`-${flag}`)} cannot be used at the practice prompt. Here, \`${name}\` takes ${offered}.`);
    if (takes === "nothing") {
      flags.push(attached === undefined ? `-${flag}` : `-${flag}=${attached}`);
      continue;
    }
    const given = attached ?? rest.shift() ?? refuse(`\`-${flag}\` needs a value after it.`);
    const value = takes === "path" ? insidePath(given) : given;
    if (flag === "out") saves = value;
    flags.push(`-${flag}=${value}`);
  }
  return { name, words: [...name.split(" "), ...flags, ...operands], saves };
}

/** A line as it was typed. Either engine's name starts the one that is installed. */
export function readTypedLine(line: string, program: string, savedPlans: readonly string[]): TypedCommand {
  const unquoted = line.replace(/"[^"]*"|'[^']*'/g, "");
  if (/["']/.test(unquoted)) refuse("A quote mark is opened and not closed. Close it.");
  if (/[|;&<>`$]/.test(unquoted))
    refuse(
      `This prompt is not a shell, so it has no pipes, redirection or variables. Type one \`${program}\` command, without the \`$\`.`,
    );
  const [first = "", ...words] = commandWords(line);
  const known = ["terraform", "tofu"];
  if (known.includes(first))
    return words.length > 0
      ? allowedCommand(words, savedPlans)
      : refuse(`Add a command after \`${first}\`. ${commandList()}`);
  if (first === "help") refuse(`Start with \`${program}\`. ${commandList()}`);
  if (first === "yes" || first === "no") refuse("Terraform is not asking a question now. Type the command first.");
  if (first === "state" || COMMANDS.has(first)) refuse(`Start with the program's name: \`${program} ${line}\`.`);
  if (nearest(first.toLowerCase(), known)) refuse(`There is no program ${quoted(first)}. Its name is \`${program}\`.`);
  return refuse(
    `This prompt is not a shell: it runs only \`${program}\`. To read the files, press Tab, or type \`:p\` under \`--accessible\`.`,
  );
}
