import { blocks, type Files, fixed, Hcl, hclFile } from "../../source/sdk/wizard.ts";
import { withPlainValues } from "../shared/plain-values.ts";
import type { Blocks } from "../shared/solution.ts";

/** Lists that people add to, and what only a second attempt sets. */
const KEPT = ["apps", "slots", "private_dns_zone_id", "name_suffix"];

export function minimalFiles(versions: string, variables: Blocks, code: Blocks, outputs: Blocks): Files {
  // These hold a guard, or a step that the person must take.
  const needed = outputs.filter((one) => one && /precondition|"route_all_commands"/.test(one.source));
  const { source } = withPlainValues(blocks([fixed(versions), ...variables, ...code, ...needed]), KEPT);
  const short = source.replace(/^ *(tags *= \{\}|subscription_id *= null)\n/gm, "");
  const isRead = short.includes("local.app_resources");
  return {
    "main.tf": hclFile(new Hcl(isRead ? short : short.replace(/^locals \{\n *app_resources = [\s\S]*?^\}\n+/m, ""))),
  };
}
