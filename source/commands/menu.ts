import { InputError } from "../base/errors.ts";
import { ownCommand } from "../base/text/own-command.ts";
import { quoted, suggestion } from "../base/text/words.ts";
import { scenariosWith } from "../features/scenarios.ts";
import { withDialog } from "../ui/open.ts";
import { type AppFlags, appFor } from "./app.ts";
import { menuJourney } from "./menu-journey.ts";
import { teamAt } from "./team.ts";

/** `word` is an argument that named no command. */
export async function run(word: string | undefined, commands: readonly string[], options: AppFlags): Promise<number> {
  const { scenarios } = await teamAt(".");
  if (word !== undefined) {
    const remedy = scenariosWith("wizard", scenarios).some(({ id }) => id === word)
      ? `Did you mean \`${ownCommand(`new ${word}`)}\`?`
      : suggestion(word, commands);
    throw new InputError(`There is no command ${quoted(word)}. ${remedy}`);
  }
  const remedy = `Use \`${ownCommand("new <scenario> --yes")}\`, or see \`${ownCommand("--help")}\`.`;
  return withDialog(options, remedy, (dialog) =>
    menuJourney(dialog, appFor(options, scenarios), { canRedraw: !options.accessible }),
  );
}
