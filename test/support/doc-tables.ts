import { inlineCode, md, prose, table } from "../../source/base/text/markdown.ts";
import { program } from "../../source/commands/program.ts";
import { scenarios } from "../../source/commands/scenarios.ts";
import { findScenario } from "../../source/features/scenarios.ts";
import { approachEntries, questionEntries } from "../../source/questions/entries.ts";

const commands = () => program().commands;

const TABLES = {
  approaches: (wizard) => {
    const entries = approachEntries(wizard);
    const columns = entries.some(({ cost }) => cost) ? 4 : 3;
    const cells = (entry) => [inlineCode(entry.id), ...[entry.summary, entry.catch, entry.cost ?? ""].map(prose)];
    return table(
      ["`approach`", "How", "Drawback", "Cost"].slice(0, columns).map(prose),
      entries.map((entry) => cells(entry).slice(0, columns)),
    );
  },
  answers: (wizard) =>
    table(
      ["Key", "Question", "Takes", "Default"],
      questionEntries(wizard).map((entry) => [
        inlineCode(entry.key),
        md`${prose(entry.title)} ${prose(entry.why)}`,
        prose(entry.takes),
        prose(entry.fallback),
      ]),
    ),
  commands: () =>
    table(
      ["Command", "Does"],
      commands().map((command) => [
        inlineCode(`tf-wizard ${command.name()} ${command.usage().replace("[options]", "").trim()}`.trim()),
        command.description(),
      ]),
    ),
  flags: () => {
    const all = commands().flatMap((command) => command.options.map((option) => ({ on: command.name(), option })));
    const same = (left, right) => left.flags === right.flags && left.description === right.description;
    const distinct = all.filter(({ option }, index) => all.findIndex((other) => same(other.option, option)) === index);
    const users = (option) => all.flatMap((other) => (same(other.option, option) ? other.on : [])).join(", ");
    return table(
      ["Flag", "On", "Meaning"],
      distinct.map(({ option }) => [inlineCode(option.flags), users(option), option.description]),
    );
  },
};

/** A page with each table between its markers made afresh from the declarations. */
export async function withFreshTables(path, text) {
  const id = /scenarios\/(.*)\.md$/.exec(path)?.[1];
  const wizard = id && (await findScenario(id, scenarios).wizard());
  return text.replace(
    /^<!-- (\w+) -->$[\s\S]*?^<!-- \/\1 -->$/gm,
    (_, name) => `<!-- ${name} -->\n${TABLES[name](wizard).text}\n<!-- /${name} -->`,
  );
}
