// Reads a Makefile and its includes into variables and rules.

import { remembering } from "../../../base/remembering.ts";
import type { Place } from "../../source-file.ts";
import { isStage, isStageVariable } from "../environments.ts";
import { pathFrom } from "./files.ts";
import { hasHole, isCertain, UNKNOWN } from "./holes.ts";
import { expand, type MakeScope, splitOutside, wordsOf } from "./make-text.ts";
import { eitherWay, type Shell } from "./run.ts";

export interface MakeLine {
  readonly text: string;
  readonly place: Place;
  /** It stands under a condition that is not known. */
  readonly isConditional?: boolean;
}

export interface MakeRule {
  readonly needs: string[];
  readonly recipe: MakeLine[];
  /** Such as `prod: ENV = prod`. */
  readonly assignments: MakeLine[];
}

const ASSIGNMENT = /^((?:(?:export|override)\s+)*)([\w.-]+)\s*([:+?!]*=)\s*(.*)$/s;
const OPENS = /^\s*if(n?)(eq|def)\b\s*(.*)/s;
const logicalLines = remembering(200, (text: string) => [...text.matchAll(/(?:.*\\\r?\n)*.+/g)]);

export class Makefile {
  readonly rules = new Map<string, MakeRule>();
  exportsAll = false;
  isOneShell = false;
  private current: MakeRule[] = [];
  private inRecipe = false;
  private readonly outerConditions: number;

  constructor(
    readonly shell: Shell,
    /** The variables on the command line, which beat those in the file. */
    private readonly fixed: ReadonlySet<string>,
  ) {
    this.outerConditions = shell.run.conditions.length;
  }

  scope(place: Place): MakeScope {
    const evaluate = (text: string): void => {
      const { inRecipe, current } = this;
      Object.assign(this, { inRecipe: true, current: [] });
      this.readLines(logicalLines(text).map(([line]) => ({ text: line, place })));
      Object.assign(this, { inRecipe, current });
    };
    return { shell: this.shell, place, evaluate };
  }

  include(path: string): void {
    const { run, variables } = this.shell;
    if (hasHole(path)) run.wanted.add(path);
    const file = run.files.read(path);
    if (!file) return;
    const list = `${variables.get("MAKEFILE_LIST")?.text ?? ""} ${path}`.trim();
    variables.set("MAKEFILE_LIST", { text: list, place: file.place({ start: 0, end: 0 }), isExported: false });
    const lines = logicalLines(file.text).map(({ 0: text, index: start }) => ({
      text,
      place: file.place({ start, end: start + text.length }),
    }));
    run.step(() => this.readLines(lines));
  }

  /** False if the line is no assignment. `isDefault` is for one that people replace on the command line. */
  assign({ text, place }: MakeLine, isDefault: boolean = false): boolean {
    const [, prefix = "", name, operator = "", written = ""] = ASSIGNMENT.exec(text.trim()) ?? [];
    if (!name) return false;
    const { run, variables } = this.shell;
    const old = variables.get(name);
    const isExported = prefix.includes("export") || (old?.isExported ?? false);
    const now = (code: string): string => run.named(name, expand(this.scope(place), code));
    const set = (value: string, isLazy: boolean = false): unknown =>
      variables.set(name, { text: value, place, isExported, isLazy });
    const choosesStage = isDefault && isStageVariable(name) && isStage(written);
    if (old && (operator === "?=" || (this.fixed.has(name) && !prefix.includes("override"))))
      variables.set(name, { ...old, isExported });
    else if (operator === "?=" || choosesStage) set(run.withDefault(name, now(written)));
    else if (operator === "+=") set(`${old?.isLazy ? now(old.text) : (old?.text ?? "")} ${now(written)}`.trim());
    else if (operator === "!=") set(now(UNKNOWN));
    // What two ways of a condition set can be compared only once it is expanded.
    else if (operator === "=" && written.includes("$") && !this.isConditional) set(written, true);
    else set(now(written));
    return true;
  }

  private get isConditional(): boolean {
    return this.shell.run.conditions.length > this.outerConditions;
  }

  private readLines(lines: readonly MakeLine[]): void {
    for (let at = 0; at < lines.length; at++) {
      const line = lines[at] as MakeLine;
      const defined = /^(?:export )?define\s+([\w.-]+)/.exec(line.text)?.[1];
      if (line.text.startsWith("\t") && this.current.length > 0) {
        for (const rule of this.current) rule.recipe.push({ ...line, isConditional: this.isConditional });
      } else if (defined) {
        const found = lines.findIndex((one, index) => index > at && /^\s*endef\b/.test(one.text));
        const body = lines.slice(at + 1, found < 0 ? undefined : found).map(({ text }) => text);
        this.shell.variables.set(defined, {
          text: body.join("\n"),
          place: line.place,
          isExported: false,
          isLazy: true,
        });
        at += body.length + 1;
      } else if (OPENS.test(line.text)) at += this.readCondition(lines.slice(at));
      else this.readLine({ ...line, text: line.text.replace(/\s*\\\r?\n\s*/g, " ").replace(/(?<!\\)#.*/, "") });
    }
  }

  /** Reads from an `ifeq` or the like to its `endif`, and returns how many lines follow the first. */
  private readCondition(lines: readonly MakeLine[]): number {
    let [depth, middle, end] = [0, 0, lines.length];
    for (const [at, { text }] of lines.entries()) {
      if (OPENS.test(text)) depth++;
      else if (depth === 1 && middle === 0 && /^ *else\b/.test(text)) middle = at;
      else if (/^\s*endif\b/.test(text) && --depth === 0) {
        end = at;
        break;
      }
    }
    const { text, place } = lines[0] as MakeLine;
    const [, not, kind, written = ""] = OPENS.exec(text.replace(/#.*/, "").trimEnd()) ?? [];
    const sides = kind === "def" ? [`$(${written})`, ""] : splitOutside(written.slice(1, -1), ",", 2);
    const [left = "", right = ""] = sides.map((side) => expand(this.scope(place), side).trim());
    const chained = (middle > 0 && lines[middle]?.text.replace(/^ *else/, "")) || "";
    const otherwise = [{ text: chained, place }, ...lines.slice(middle + 1, end + 1)];
    const ways = [lines.slice(1, middle || end), middle > 0 ? otherwise : []].map(
      (way) => () => this.shell.run.step(() => this.readLines(way)),
    );
    const isKnown = sides.length === 2 && isCertain(left + right);
    if (isKnown) ways[((left === right) === (kind === "eq")) !== Boolean(not) ? 0 : 1]?.();
    else eitherWay(this.shell, left + right, ways);
    return end;
  }

  private readLine(line: MakeLine): void {
    const { text, place } = line;
    if (text.trim() === "" || this.assign(line, !this.inRecipe)) return;
    const { variables, run, folder } = this.shell;
    const words = (code: string): string[] => wordsOf(expand(this.scope(place), code));
    const [, directive, operands = ""] = /^\s*(-?s?include|export)\b(?![^$]*:)(.*)/s.exec(text) ?? [];
    const [targets = "", rest] = splitOutside(text, ":", 2);
    if (directive === "export") {
      this.exportsAll ||= operands.trim() === "" || hasHole(words(operands).join());
      for (const name of words(operands))
        variables.set(name, { text: run.open(name), place, ...variables.get(name), isExported: true });
    } else if (directive) for (const path of words(operands)) this.include(pathFrom(folder, path));
    else if (rest === undefined) words(text);
    else {
      const names = words(targets);
      this.exportsAll ||= names.includes(".EXPORT_ALL_VARIABLES");
      this.isOneShell ||= names.includes(".ONESHELL");
      this.current = names.map((name) => this.rules.get(name) ?? { needs: [], recipe: [], assignments: [] });
      const [needs = "", recipe] = splitOutside(rest.replace(/^:/, ""), ";", 2);
      for (const [at, rule] of this.current.entries()) {
        this.rules.set(names[at] ?? "", rule);
        if (ASSIGNMENT.test(rest.trim())) rule.assignments.push({ text: rest, place });
        else rule.needs.push(...words(needs));
        if (recipe) rule.recipe.push({ text: recipe, place });
      }
    }
  }
}
