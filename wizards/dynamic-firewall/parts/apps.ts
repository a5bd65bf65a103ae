import type { Declaration } from "../../../source/sdk/syntax.ts";
import { type Context, fixed, type Hcl, hcl, identifier, inString, when } from "../../../source/sdk/wizard.ts";
import { variable } from "../../shared/configuration.ts";
import { repeaterOf } from "../../shared/repeater.ts";
import { ALL_KINDS, KINDS, type Kind, kindOfType } from "../azure/kinds.ts";
import { appsOf, searchKey } from "../questions/apps.ts";
import type { Answers } from "../questions/index.ts";
import { hostApps } from "../questions/situation.ts";
import { chosenKinds, kindValidation, newApps } from "./new-apps.ts";
import { type FilePart, merged } from "./part.ts";
import search from "./search.tf?raw";

/** Turns `local.apps`, the apps that are wanted, into `local.found`. */
export const SEARCH: Hcl = fixed(search);

export function referredApps({ app_resources }: Answers, context: Context): Declaration[] {
  return hostApps(context).filter(({ address }) => app_resources.includes(address));
}

export function kindsInUse(answers: Answers, context: Context): Kind[] {
  if (answers.app_source !== "module") return chosenKinds(answers);
  const types = referredApps(answers, context).map(({ type }) => type);
  return ALL_KINDS.filter((kind) => types.includes(KINDS[kind].type));
}

/** The resource blocks of the apps that Terraform manages. */
export function appAddresses(answers: Answers, context: Context): Hcl[] {
  if (answers.app_source === "module") return referredApps(answers, context).map(addressOf);
  return chosenKinds(answers).map((kind) => hcl`${identifier(KINDS[kind].type)}.this`);
}

function addressOf({ address }: Declaration): Hcl {
  return fixed(address);
}

function existingApps(answers: Answers): FilePart {
  const searches = appsOf(answers).map((app) => [
    searchKey(app),
    { kind: app.kind, name: app.name, resource_group: app.group, tags: app.tag && Object.fromEntries([app.tag]) },
  ]);
  const apps = variable("apps", {
    description:
      "The apps to look up, by name or by tags. Without a resource group, the whole subscription is searched.",
    type: hcl`
      map(object({
        kind = string
        name = optional(string)
        resource_group = optional(string, "")
        tags = optional(map(string), {})
      }))
    `,
    default: Object.fromEntries(searches),
    validations: [
      kindValidation(chosenKinds(answers)),
      [
        hcl`alltrue([for app in var.apps : length(compact([app.name])) + length(app.tags) > 0])`,
        "Give each a name or tags. With neither, it would match every app in the subscription.",
      ],
      [hcl`length(var.apps) > 0`, "Give at least one app."],
    ],
  });
  const wanted = hcl`
    locals {
      apps = var.apps
    }
  `;
  return { variables: [apps], blocks: [wanted, SEARCH] };
}

/** A map from each instance's name to `value`, in which `app` is the instance. */
function instances(declaration: Declaration, value: (app: Hcl) => Hcl): Hcl {
  const { block, address } = declaration;
  if (!repeaterOf(block)) return hcl`${{ [address]: value(addressOf(declaration)) }}`;
  return hcl`{ for key, app in ${addressOf(declaration)} : "${inString(address)}[\${key}]" => ${value(hcl`app`)} }`;
}

function moduleApps(answers: Answers, context: Context): FilePart {
  const apps = referredApps(answers, context);
  const wanted = apps.map((declaration) =>
    instances(
      declaration,
      (app) =>
        hcl`{ kind = ${kindOfType(declaration.type)}, name = ${app}.name, resource_group = ${app}.resource_group_name }`,
    ),
  );
  return {
    blocks: [
      hcl`
        locals {
          app_resources = ${merged(apps.map((declaration) => instances(declaration, (app) => app)))}

          ${when(
            answers.approach === "two-pass",
            hcl`
              # Through a local, because a data source that refers to a resource waits for its changes.
              apps = ${merged(wanted)}
            `,
          )}
        }
      `,
    ],
  };
}

/** Apps that Terraform manages are in `local.app_resources`; those that it only looks up are in `local.found`. */
export function apps(answers: Answers, context: Context): FilePart {
  if (answers.app_source === "new") return newApps(answers);
  return answers.app_source === "existing" ? existingApps(answers) : moduleApps(answers, context);
}

/** The distinct addresses of the managed apps. Unknown until they exist. */
export const MANAGED_ADDRESSES: Hcl = hcl`
  toset(compact(flatten([
    for app in local.app_resources : app.possible_outbound_ip_address_list
  ])))
`;
