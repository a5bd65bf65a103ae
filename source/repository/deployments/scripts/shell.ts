// Follows shell code to the commands that it would run.

import { posix } from "node:path";
import type { AndOr, Assignment, Case, Command, For, If, SyntaxNode, TestExpression, Word } from "unbash";
import { shellParser } from "../../../base/libraries.ts";
import { remembering } from "../../../base/remembering.ts";
import type { SourceFile } from "../../source-file.ts";
import { pathFrom } from "./files.ts";
import { DEFAULT, hasHole, isCertain, SPLIT, UNKNOWN, unmarked } from "./holes.ts";
import { assign, eitherWay, type Script, type Shell, subshell } from "./run.ts";
import { type Capture, fieldsOf, globOf, testHolds, textOfWord } from "./shell-words.ts";

const parsed = remembering(2000, (text: string) => shellParser().parse(text));

/** Whether a command succeeds, if that is known, and the text that it rests on. */
interface Outcome {
  readonly holds?: boolean;
  readonly restsOn?: string;
  /** It asks a question. Any other command is taken to succeed. */
  readonly isTest?: boolean;
}

class ShellReader {
  /** What the last command printed. */
  printed: string = UNKNOWN;
  private readonly pushed: string[] = [];

  constructor(
    private readonly shell: Shell,
    private readonly script: Script,
  ) {}

  private readonly capture: Capture = (code) => {
    const inner = new ShellReader(subshell(this.shell), this.script);
    inner.read(code);
    return inner.printed;
  };

  private text(word: Word): string {
    return textOfWord(this.shell, word, this.capture);
  }

  private fields(words: readonly (Word | Assignment)[]): string[] {
    return words.flatMap((word) =>
      word.type === "Word" ? fieldsOf(this.shell, word, this.capture) : `${word.name}=${this.valueOf(word)}`,
    );
  }

  private valueOf({ name, value, append, index }: Assignment): string {
    const before = append ? (this.shell.variables.get(name)?.text ?? "") : "";
    if (index) return UNKNOWN;
    return value.type === "Word" ? before + this.text(value) : [before, ...this.fields(value.elements)].join(SPLIT);
  }

  read(node: SyntaxNode | undefined): Outcome {
    return (node && !this.shell.ended && this.shell.run.step(() => this.readNode(node))) || {};
  }

  private readNode(node: SyntaxNode): Outcome {
    const { shell, script } = this;
    switch (node.type) {
      case "Script":
      case "CompoundList":
        return node.commands.map((one) => this.read(one)).at(-1) ?? {};
      case "Statement":
      case "Redirected":
        return this.read(node.command);
      case "BraceGroup":
        return this.read(node.body);
      case "Subshell":
        return new ShellReader(subshell(shell), script).read(node.body);
      case "Pipeline": {
        const [only, ...more] = node.commands;
        if (more.length > 0) {
          for (const one of node.commands) new ShellReader(subshell(shell), script).read(one);
          this.printed = UNKNOWN;
          return { isTest: true };
        }
        const outcome = this.read(only);
        const negates = node.prefixes.some(({ type }) => type === "Negation") && outcome.holds !== undefined;
        return negates ? { ...outcome, holds: !outcome.holds } : outcome;
      }
      case "AndOr":
        return this.readAndOr(node);
      case "If":
        return this.readIf([node, ...node.elif], node.else);
      case "Case":
        return this.readCase(node);
      case "For":
        return this.readFor(node);
      case "While":
        eitherWay(shell, "", [() => [node.clause, node.body].map((one) => this.read(one)), () => {}]);
        return {};
      case "Function":
        shell.functions.set(node.name.value, { node, script });
        return {};
      case "TestCommand":
        return this.readTest(node.expression);
      case "Command":
        return this.readCommand(node);
      default:
        return { isTest: true };
    }
  }

  private test(words: readonly string[]): Outcome {
    return { holds: testHolds(this.shell, words), restsOn: words.join(), isTest: true };
  }

  private readTest(test: TestExpression): Outcome {
    if (test.type === "TestUnary") return this.test([test.operator, this.text(test.operand)]);
    if (test.type === "TestBinary") return this.test([this.text(test.left), test.operator, this.text(test.right)]);
    if (test.type === "TestGroup") return this.readTest(test.expression);
    if (test.type === "TestNot") {
      const inner = this.readTest(test.operand);
      return inner.holds === undefined || test.negations.length % 2 === 0 ? inner : { ...inner, holds: !inner.holds };
    }
    const each = test.operands.map((one) => this.readTest(one));
    const decides = test.operator === "||";
    const isOpen = each.some(({ holds }) => holds === undefined);
    const holds = each.some((one) => one.holds === decides) ? decides : isOpen ? undefined : !decides;
    return { holds, restsOn: each.map(({ restsOn }) => restsOn).join(), isTest: true };
  }

  private readAndOr({ commands, operators }: AndOr): Outcome {
    return operators.reduce((last: Outcome, operator, at): Outcome => {
      const goesOn = operator === "&&";
      if (last.holds === !goesOn) return last;
      if (last.holds === goesOn || (goesOn && !last.isTest)) return this.read(commands[at + 1]);
      const { printed } = this;
      let next: Outcome = {};
      const readNext = (): void => {
        next = this.read(commands[at + 1]);
      };
      eitherWay(this.shell, last.restsOn ?? "", [readNext, () => {}]);
      this.printed = printed === this.printed ? printed : UNKNOWN;
      return { restsOn: `${last.restsOn}${next.restsOn}`, isTest: true };
    }, this.read(commands[0]));
  }

  private readIf([first, ...rest]: readonly Pick<If, "clause" | "then">[], otherwise: If["else"]): Outcome {
    if (!first) return this.read(otherwise);
    const { holds, restsOn = "" } = this.read(first.clause);
    const ways = [() => this.read(first.then), () => this.readIf(rest, otherwise)];
    if (holds === undefined) eitherWay(this.shell, restsOn, ways);
    else ways[holds ? 0 : 1]?.();
    this.printed = UNKNOWN;
    return {};
  }

  private readCase({ word, items }: Case): Outcome {
    const subject = this.text(word);
    const cases = items.map(({ pattern, body }) => ({ body, patterns: pattern.map((one) => this.text(one)) }));
    const all = cases.flatMap(({ patterns }) => patterns);
    this.shell.run.hint(subject, all);
    if (isCertain(subject) && all.every(globOf))
      return this.read(cases.find(({ patterns }) => patterns.some((one) => globOf(one)?.test(subject)))?.body);
    const ways = cases.map((one) => () => this.read(one.body));
    eitherWay(this.shell, subject, all.includes("*") ? ways : [...ways, () => {}]);
    this.printed = UNKNOWN;
    return {};
  }

  private readFor({ name, wordlist, body, pos }: For): Outcome {
    const { shell } = this;
    const open = shell.run.open(`${name.value}~`);
    for (const item of wordlist ? this.fields(wordlist) : [UNKNOWN]) {
      assign(shell, name.value, item.replace("*", open), this.script.placeAt(pos));
      this.read(body);
    }
    return {};
  }

  private readCommand(command: Command): Outcome {
    const words = this.fields(command.name ? [command.name, ...command.args] : []);
    // `A=1 command` sets A for that command alone.
    const assignments = command.prefix.filter((one) => one.type === "Assignment");
    const target = words.length > 0 && assignments.length > 0 ? subshell(this.shell) : this.shell;
    for (const one of assignments)
      assign(target, one.name, this.valueOf(one), this.script.placeAt(one.pos), words.length > 0);
    this.printed = UNKNOWN;
    const [first] = words;
    if (first === undefined) return {};
    if (first === "[" || first === "test") return this.test(words.slice(1, first === "[" ? -1 : undefined));
    const own = target.functions.get(first);
    if (own) {
      const { args } = target;
      target.args = [args[0] ?? "", ...words.slice(1)];
      new ShellReader(target, own.script).read(own.node.body);
      Object.assign(target, { args, ended: target.ended === "script" ? "script" : undefined });
    } else if (!this.readBuiltIn(command, words)) {
      this.printed = printedBy(target, words);
      target.run.launch(target, words, this.script.placeAt(command.pos));
    }
    return { isTest: /^(command|which|type|hash|grep)$/.test(first) };
  }

  /** False for a command that does not change the shell. */
  private readBuiltIn(command: Command, [name, ...words]: readonly string[]): boolean {
    const { shell } = this;
    const operands = words.filter((word) => !word.startsWith("-"));
    const [first = ""] = operands;
    const set = (word: string, exports: boolean, into: Shell = shell): void => {
      const [, key, text] = /^(\w+)(?:=(.*))?$/s.exec(word) ?? [];
      if (!key || (text === undefined && !exports)) return;
      const old = shell.variables.get(key);
      const place = (text === undefined && old?.place) || this.script.placeAt(command.pos);
      assign(into, key, text ?? old?.text ?? shell.run.open(key), place, exports);
    };
    const isPublished = command.redirects.some(
      (one) => one.type === "Redirect" && one.target?.text.includes("GITHUB_ENV"),
    );
    if (name === "cd" || name === "pushd" || name === "popd") {
      const isBack = name === "popd" || words[0] === "-";
      if (!isBack) this.pushed.push(shell.folder);
      shell.folder = isBack ? (this.pushed.pop() ?? shell.folder) : pathFrom(shell.folder, first);
    } else if (/^(export|local|declare|readonly|typeset)$/.test(name ?? "")) {
      for (const word of operands) set(word, name === "export" || words.includes("-x"));
    } else if (name === "set" && /(^| )[-+](\w*a\w*|o allexport)( |$)/.test(words.join(" "))) {
      shell.exportsAll = /(^| )-(\w*a\w*|o allexport)( |$)/.test(words.join(" "));
    } else if (name === "unset") {
      for (const key of operands) shell.variables.delete(key);
    } else if (name === "read") {
      for (const key of operands) set(`${key}=${UNKNOWN}`, false);
    } else if (name === "shift") {
      shell.args = shell.args.toSpliced(1, Number(first) || 1);
    } else if (name === "exit" || name === "return") {
      if (name === "exit" && first !== "0") shell.run.stop();
      shell.ended = name === "exit" ? "script" : "function";
    } else if (name === "source" || name === ".") {
      sourceFile(shell, pathFrom(shell.folder, first));
    } else if (name === "eval") {
      readShell(shell, { text: words.join(" "), placeAt: () => this.script.placeAt(command.pos) });
    } else if (name === "echo" && isPublished && shell.published) {
      set(shell.run.conditions.length > 0 ? first.replace(/=.*/s, `=${UNKNOWN}`) : first, true, {
        ...shell,
        variables: shell.published,
      });
    } else return false;
    return true;
  }
}

/** What the few commands that work out paths would print. */
function printedBy({ folder, run }: Shell, [name, ...words]: readonly string[]): string {
  const operands = words.filter((word) => !word.startsWith("-"));
  const [first = ""] = operands;
  if (name === "pwd") return folder;
  if (name === "git" && words.includes("--show-toplevel")) return run.files.top;
  if (name === "echo") return operands.length === words.length ? words.join(" ") : UNKNOWN;
  if (operands.length !== 1) return UNKNOWN;
  if (name === "which" || name === "command") return first + DEFAULT;
  if (name === "realpath" || name === "readlink") return pathFrom(folder, first);
  if (hasHole(first)) return UNKNOWN;
  return name === "dirname" ? posix.dirname(first) : name === "basename" ? posix.basename(unmarked(first)) : UNKNOWN;
}

export function scriptIn(file: SourceFile): Script {
  return { text: file.text, placeAt: (start) => file.place({ start, end: start + 1 }) };
}

export function sourceFile(shell: Shell, path: string): void {
  if (hasHole(path)) shell.run.wanted.add(path);
  const file = shell.run.files.read(path);
  if (file) readShell(shell, scriptIn(file));
  if (shell.ended === "function") shell.ended = undefined;
}

/** Returns what its last command prints, as far as that is known. */
export function readShell(shell: Shell, script: Script): string {
  const reader = new ShellReader(shell, script);
  reader.read(parsed(script.text));
  return reader.printed;
}
