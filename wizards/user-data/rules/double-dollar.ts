import type { Detection, ModuleInstance, Project, Repair, Rule } from "../../../source/sdk/rules.ts";
import { agreedDestination, type Destination } from "./destination.ts";
import { dollarReaders, maskedText } from "./dollar-reader.ts";
import { answersFor, CHANGES_MACHINE, loadedHere, namesAssignedIn, sharedWithFile } from "./interpolation.ts";
import { isEnvironmentName, OWN_DOLLAR_ESCAPE } from "./shell.ts";
import { readersOf, type TemplateUse, templateUsesOf } from "./template-uses.ts";

const DOUBLED = /(?<![$\\])\$\$(?:([A-Za-z_]\w*)|\(|[1-9@?](?![\w$]))/g;
const SECRET = /pass(?!ed)|pwd|secret|hash|crypt|token|identified by/i;
const PROCESS_ID = /(tmp|temp|\/run|lock|pid)\S*$/i;

/** The text on one line around a `$$name`. */
interface Around {
  readonly before: string;
  readonly after: string;
}

function around(text: string, start: number, end: number): Around {
  const [before, after] = [text.slice(Math.max(0, start - 500), start), text.slice(end, end + 500)];
  return { before: before.slice(before.lastIndexOf("\n") + 1), after: after.split("\n", 1)[0] ?? "" };
}

/** What else a `$$` could mean where a shell reads it: `meant` when that is likelier than a mistake. */
function otherMeaning(
  code: string,
  isSet: boolean,
  { before, after }: Around,
): { doubt: string } | "meant" | undefined {
  const isCommand = code === "$$(";
  const line = `${before} ${after}`;
  // As in /tmp/run.$$_log, pa$$word or $$2y$$05$$salt.
  const isJoined = /[\w.-]$/.test(before);
  if (!isSet && !isCommand && (isJoined || code.startsWith("$$_"))) return "meant";
  if (OWN_DOLLAR_ESCAPE.test(line.replace(/(my|p|postgre)sql/gi, "")) || /\\\0?\\?t|\bpsql\b/.test(line))
    return { doubt: "this line may write text for a program that needs `$$`" };
  if (isCommand) return undefined;
  if (isJoined || PROCESS_ID.test(before))
    return { doubt: "`$$` may be meant as the process id, or as part of a word" };
  if (/^\$\$[A-Za-z]/.test(code) && !isSet) return { doubt: "the script never sets this name" };
  const isWholeWord = /^(["\s\0;)]|$)/.test(after);
  return SECRET.test(line) && (!isSet || !isWholeWord)
    ? { doubt: "it may be part of a password or a hash" }
    : undefined;
}

function destinationOfUse(use: TemplateUse, project: Project): Destination {
  // A template file is changed for all who load it.
  const others = use.call ? readersOf(use.file, project).uses : [];
  return agreedDestination([use, ...others].map(({ destination }) => destination()));
}

function dropping(use: TemplateUse, start: number, code: string, doubt: string | undefined): Repair {
  const edits = [use.file.replace({ start, end: start + 1 }, "")];
  const question = {
    key: "name",
    subject: code === "$$(" ? "command" : code.slice(2),
    title: "Should a shell fill this in?",
    why: `\`${code}\` may be right as it is: ${doubt}.`,
    choices: [
      { value: "shell", label: "Yes: write one dollar sign" },
      { value: "keep", label: "No, both dollar signs are meant" },
    ],
  };
  return {
    title: `Write \`${code.slice(1)}\``,
    questions: doubt ? [question] : [],
    patch: ([owner = "shell"]) =>
      owner === "shell" ? { edits, ...CHANGES_MACHINE } : "Add an ignore comment to keep it.",
  };
}

function* doubledDollars(instance: ModuleInstance, project: Project): Iterable<Detection> {
  for (const use of templateUsesOf(instance)) {
    const { file, template } = use;
    if (!use.isScript || !/\$\$[^{]/.test(file.slice(template))) continue;
    const destination = use.destination();
    if (destination === "escapes") continue;
    const text = maskedText(file, template);
    const readers = dollarReaders(text);
    for (const { 0: code, 1: name, index } of text.matchAll(DOUBLED)) {
      const reader = readers.get(index) ?? "other";
      if (reader === "other") continue;
      const isSet = !!name && (namesAssignedIn(use).has(name) || (name !== "_" && isEnvironmentName(name)));
      const meaning = otherMeaning(code, isSet, around(text, index, index + code.length));
      if (meaning === "meant") continue;
      const isShell = reader === "shell" && destination === "run";
      const start = template.start + index;
      const remedy = (): Repair | string => {
        const isCertain = isShell && destinationOfUse(use, project) === "run";
        const doubt = isCertain ? meaning?.doubt : "another program may read this text before a shell does";
        return sharedWithFile(use, project) ?? dropping(use, start, code, doubt);
      };
      yield {
        severity: isShell ? "warning" : "advice",
        place: { file, start, end: start + code.length },
        message: `\`${code}\` is not an escape: only \`$\${\` is. ${
          isShell
            ? "Both dollar signs reach the shell, which reads them as its process id."
            : "Terraform passes both dollar signs on. If a shell reads them next, it takes them for its process id."
        }`,
        related: loadedHere(use),
        answers: answersFor(use, instance),
        remedy,
      };
    }
  }
}

export const doubleDollar: Rule = {
  id: "double-dollar",
  opens: true,
  summary: "$$name is not an escape, so the shell reads its process id.",
  check: doubledDollars,
};
