import type { SourceFile } from "../source-file.ts";
import type { Sources } from "../sources.ts";

const STEPS = 3_000_000;
/** For one expression and all that it uses, so that it cannot starve the others. */
const STEPS_AT_ONCE = 500_000;
const DEPTH = 600;
const CHARACTERS_PER_STEP = 200;

/** Bounds the work spent on one root module. Past it every value is "cannot tell", and the report says so. */
export class Budget {
  private steps = STEPS;
  private floor = 0;
  private depth = 0;
  /** Whether anything was left out for lack of steps. */
  hasRunOut: boolean = false;

  constructor(private readonly sources: Sources) {}

  renew(): void {
    this.steps = STEPS;
  }

  spend(steps: number): boolean {
    this.steps -= steps;
    this.hasRunOut ||= this.steps <= 0;
    return this.steps > 0;
  }

  /** A short call can make a long text. */
  spendOnText(text: string = ""): void {
    this.spend(Math.floor(text.length / CHARACTERS_PER_STEP));
  }

  enter(file: SourceFile): boolean {
    if (this.depth === 0) this.floor = this.steps - STEPS_AT_ONCE;
    if (this.steps > this.floor && this.spend(1) && this.depth < DEPTH) {
      this.depth++;
      return true;
    }
    this.hasRunOut = true;
    this.sources.skip(file.path, "Some of its values are too large or too deeply chained to follow.");
    return false;
  }

  leave(): void {
    this.depth--;
  }
}
