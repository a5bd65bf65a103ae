import type { Rule } from "../../../source/sdk/rules.ts";
import { textBeforeShebang, unrenderedTemplate } from "./boot-arguments.ts";
import { doubleDollar } from "./double-dollar.ts";
import { shellExpansion } from "./interpolation.ts";
import { positionalParameter, shadowedName } from "./silent.ts";
import { unbracedName } from "./unbraced-name.ts";

export const rules: readonly Rule[] = [
  shellExpansion,
  positionalParameter,
  doubleDollar,
  shadowedName,
  unbracedName,
  textBeforeShebang,
  unrenderedTemplate,
];
