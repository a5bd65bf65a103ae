import { type Block, columns, hanging, heading, paragraph, spaced, statusLine } from "../../base/text/blocks.ts";
import { ownCommand } from "../../base/text/own-command.ts";
import { styled } from "../../base/text/style.ts";
import { approachEntries, questionEntries } from "../../questions/entries.ts";
import type { Wizard } from "../../questions/wizard.ts";
import type { Scenario } from "../../sdk/scenario.ts";
import { code } from "../../ui/code-block.ts";

export function trapBlocks({ trap }: Scenario): Block[] {
  return trap ? spaced(code(trap.code, "hcl"), statusLine("error", trap.result), paragraph(trap.cause)) : [];
}

function adviceOn({ trap }: Scenario): Block[][] {
  const parts = {
    "What to do": trap?.cure,
    "What not to do": trap?.avoid,
    "What looks the same, and is fine": trap?.fine,
  };
  return Object.entries(parts).flatMap(([title, text]) => (text ? [[heading(title), paragraph(text)]] : []));
}

function entry(id: string, title: string, facts: readonly (readonly [string, string | undefined])[]): Block[] {
  const rows = facts.flatMap(([label, value]) => (value ? [[`  ${label}`, value] as const] : []));
  return [hanging([styled(`${id}  `, "selected")], [styled(title)]), ...columns(rows)];
}

export function explanation(scenario: Scenario, wizard: Wizard | undefined): Block[] {
  const trap = spaced(heading(`${scenario.id}: ${scenario.title}`), trapBlocks(scenario));
  const lesson = `This is a lesson of the course. To take it, run \`${ownCommand(`learn ${scenario.id}`)}\`.`;
  if (!wizard) return spaced(trap, ...adviceOn(scenario), scenario.lesson && paragraph(lesson));
  return spaced(
    trap,
    wizard.approaches.length > 0 ? heading("Approaches") : undefined,
    ...approachEntries(wizard).map((approach) =>
      entry(approach.id, approach.title, [
        ["How", approach.summary],
        ["Drawback", approach.catch],
        ["Cost", approach.cost],
      ]),
    ),
    heading("Questions"),
    ...questionEntries(wizard).map((question) =>
      entry(question.key, question.title, [
        ["Why", question.why],
        ["Takes", question.takes],
        ["Default", question.fallback],
      ]),
    ),
    paragraph(`To write this configuration, run \`${ownCommand(`new ${scenario.id}`)}\`.`),
  );
}
