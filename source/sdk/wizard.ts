// Asking questions, and writing Terraform and Markdown. See docs/sdk.md.

export { type Files, realFolder } from "../base/files/paths.ts";
export { error, note, type Problem, warning } from "../base/problem.ts";
export { codeBlock, fixedMarkdown, inlineCode, Markdown, md, prose, table } from "../base/text/markdown.ts";
export { escapeTemplate, quote, toIdentifier } from "../hcl/escape.ts";
export type { HclValue } from "../hcl/hcl.ts";
export { blocks, comment, fixed, Hcl, hcl, hclFile, identifier, inString, lines, tallList, when } from "../hcl/hcl.ts";
export { withoutKeys } from "../hcl/instance-address.ts";
export { type Answers, type Groups, groupOf, isReference, type Reference, sameAnswer } from "../questions/answer.ts";
export type { Approach, Recommendation } from "../questions/approach.ts";
export { bindingOf } from "../questions/binding.ts";
export { type AnswersOf, Questions } from "../questions/declare.ts";
export { type Context, type Host, outsidePinsOn, pinsAllow } from "../questions/host.ts";
export type { Needs } from "../questions/needs.ts";
export type { Items, Option, Referent, TextSpec } from "../questions/question.ts";
export type { Style } from "../questions/style.ts";
export type { AnswerCorrection, InstancePath, NextCommand, Output, Transition, Wizard } from "../questions/wizard.ts";
export { defineWizard } from "../questions/wizard.ts";
export { STATE_COMMAND, type State } from "../repository/state.ts";
