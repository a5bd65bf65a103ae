// Changing a block that the person already has: `new SCENARIO --from ADDRESS`. See docs/sdk.md.

import type { Problem } from "../base/problem.ts";
import type { Patch } from "../change/repair.ts";
import type { Answers } from "../questions/answer.ts";
import type { Questions } from "../questions/declare.ts";
import type { Context } from "../questions/host.ts";
import type { Needs } from "../questions/needs.ts";
import type { NextCommand } from "../questions/wizard.ts";
import type { ModuleInstance } from "../repository/evaluation/instance.ts";
import type { Project } from "../repository/evaluation/project.ts";
import type { Declaration, Module } from "../repository/module.ts";

/** New files may be given by a path within the module. */
export interface Rewritten extends Pick<Patch, "edits" | "files" | "about"> {
  /** An error among them blocks the write. */
  readonly notes?: readonly Problem[];
  readonly needs?: Needs;
  /** The folders of the root modules that it reaches, where that is not all that use the module. */
  readonly roots?: readonly string[];
  /** By default, a plan and an apply. */
  readonly next?: readonly NextCommand[];
  /** What it adds to the monthly bill, in a sentence. */
  readonly cost?: string;
}

interface RewriteSpec<A> {
  /** Only what the code does not answer. Their defaults come from the block. */
  readonly questions: Questions<A>;
  /** Pure, and called only with answers that have no error. A string is the reason why nothing can be changed. */
  readonly change: (answers: A, context: Context) => Rewritten | string;
}

export type Rewrite = RewriteSpec<Answers>;

export function defineRewrite<A>(spec: RewriteSpec<A>): Rewrite {
  return spec as unknown as Rewrite;
}

export interface InPlaceTarget {
  /** A local is a block with the argument `value`, whose span is that of the local's own line. */
  readonly declaration: Declaration;
  readonly module: Module;
  /** It has been visited, and holds what `--state` gave. */
  readonly project: Project;
  /** The module as each caller or value file uses it. There is at least one. */
  readonly uses: readonly [ModuleInstance, ...ModuleInstance[]];
  /** `wanted`, or the same with a number, so that the module does not have it. */
  readonly freeAddress: (wanted: string) => string;
  /** The same for a file, by its path within the module. */
  readonly freePath: (wanted: string) => string;
}

export interface InPlace {
  /** What it does, as a choice on screen: "Move a script into a file". */
  readonly action: string;
  /** What it can change: "an instance, a launch template or a local that holds a script". */
  readonly takes: string;
  /** A few words on a block that it can change, such as "a script of 12 lines". It only looks at the code. */
  readonly describe: (declaration: Declaration, module: Module) => string | undefined;
  /** Whether it takes a file in which Terraform cannot parse a `${` or `%{`. */
  readonly mendsTemplates?: boolean;
  /** Called for a block that `describe` accepts. A string is the reason why nothing can be changed. */
  readonly open: (target: InPlaceTarget) => Rewrite | string;
}
