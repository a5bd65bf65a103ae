import {
  type Context,
  defineWizard,
  type Files,
  hclFile,
  type NextCommand,
  type Output,
  type Wizard,
} from "../../source/sdk/wizard.ts";
import { DESTROY, PLAN, usualCommands } from "../shared/readme.ts";
import type { Solution } from "../shared/solution.ts";
import { fixedSlots } from "./approaches/fixed-slots.ts";
import { natGateway } from "./approaches/nat-gateway.ts";
import { privateNetwork } from "./approaches/private-network.ts";
import { target } from "./approaches/target.ts";
import { twoPass } from "./approaches/two-pass.ts";
import { monthlyCost } from "./cost.ts";
import { guide } from "./guide.ts";
import { minimalFiles } from "./minimal.ts";
import { generalNotes } from "./notes.ts";
import { apps, kindsInUse } from "./parts/apps.ts";
import { database } from "./parts/database.ts";
import { foundation, versions } from "./parts/foundation.ts";
import { network } from "./parts/network.ts";
import type { FilePart } from "./parts/part.ts";
import { type Answers, questions } from "./questions/index.ts";
import type { ApproachId } from "./questions/situation.ts";
import { testFile } from "./tftest.ts";
import { transition } from "./transition.ts";

const SOLUTIONS: Readonly<Record<ApproachId, (answers: Answers, context: Context) => Solution>> = {
  "nat-gateway": natGateway,
  "private-network": privateNetwork,
  "two-pass": twoPass,
  target,
  "fixed-slots": fixedSlots,
};

const DESTROY_HALF_APPLIED: NextCommand = {
  ...DESTROY,
  command: "terraform destroy -refresh=false",
  why: "when you no longer need it; without the flag it fails while an app is missing",
};

function generate(answers: Answers, context: Context): Output {
  const solution = SOLUTIONS[answers.approach](answers, context);
  const parts: Readonly<Record<string, FilePart>> = {
    "foundation.tf": foundation(answers),
    "apps.tf": apps(answers, context),
    "database.tf": database(answers),
    "network.tf": network(answers),
    "main.tf": solution,
  };
  const written = Object.entries(parts).filter(([, part]) => part.blocks?.some(Boolean));
  const { style, approach } = answers;
  const next = usualCommands({
    cloud: "azure",
    style,
    apply: [...(approach === "target" ? [] : [PLAN]), ...(solution.next ?? [])],
    destroy: approach === "target" ? [DESTROY_HALF_APPLIED] : undefined,
  });
  const variables = Object.values(parts).flatMap((part) => part.variables ?? []);
  const outputs = Object.values(parts).flatMap((part) => part.outputs ?? []);
  const files: Files =
    style === "minimal"
      ? minimalFiles(
          versions(answers, context),
          variables,
          written.flatMap(([, part]) => part.blocks ?? []),
          outputs,
        )
      : {
          // The fix comes first, for the preview.
          "main.tf": "",
          ...Object.fromEntries(written.map(([path, part]) => [path, hclFile(...(part.blocks ?? []))])),
          "variables.tf": hclFile(...variables),
          "outputs.tf": hclFile(...outputs),
          "versions.tf": versions(answers, context),
          "tests/firewall.tftest.hcl": testFile(answers, kindsInUse(answers, context), solution.runs),
          ...guide(answers, solution, next),
        };
  return {
    files,
    notes: [...(solution.notes ?? []), ...generalNotes(answers, context)],
    next,
    cost: monthlyCost(answers),
  };
}

export const wizard: Wizard = defineWizard({ questions, generate, transition });
