// The block keeps its keys and its rules, and takes the addresses from a look-up that a first plan can make.

import { blockEdit } from "../../../source/sdk/change.ts";
import type { InPlaceTarget, Rewritten } from "../../../source/sdk/in-place.ts";
import { evaluate, unknownIn } from "../../../source/sdk/rules.ts";
import { addressesIn, allArguments, type Declaration, expressionOf } from "../../../source/sdk/syntax.ts";
import { blocks, Hcl, hcl, inString, note, warning, when } from "../../../source/sdk/wizard.ts";
import { APPLY, PLAN } from "../../shared/readme.ts";
import { type AddressRead, appsIn } from "./address-reads.ts";

export function lookUpRefusal(reads: readonly AddressRead[], { uses }: InPlaceTarget): string | undefined {
  const odd = reads.find(({ list }) => !list);
  if (odd) return `The addresses of \`${odd.app.address}\` are not read as one plain list.`;
  const unnamed = appsIn(reads).find(({ block, file }) => {
    const name = expressionOf(block, "name");
    return !name || uses.some((use) => unknownIn(evaluate(name, use.scope(file))));
  });
  return unnamed && `The name of \`${unnamed.address}\` is unknown until apply, so a first plan cannot search for it.`;
}

/** A stem under which the module declares nothing yet. */
function stemFor(app: Declaration, { freeAddress }: InPlaceTarget, taken: Set<string>): string {
  for (let number = 1; ; number++) {
    const stem = `${app.name}${number > 1 ? `_${number}` : ""}`;
    const addresses = [
      `data.azurerm_resources.${stem}`,
      `data.${app.type}.${stem}`,
      `terraform_data.${stem}_found`,
      `check.${stem}_second_apply`,
      `local.${stem}_name`,
      `local.${stem}_addresses`,
      `local.${stem}_current_addresses`,
    ];
    if (taken.has(stem) || addresses.some((address) => freeAddress(address) !== address)) continue;
    taken.add(stem);
    return stem;
  }
}

function localFor(stem: string, attribute: string): string {
  return `${stem}_${attribute.startsWith("possible_") ? "" : "current_"}addresses`;
}

function lookUp(app: Declaration, stem: string, attributes: readonly string[]): Hcl {
  const [name, type] = [new Hcl(stem), new Hcl(app.type)];
  const alias = expressionOf(app.block, "provider");
  const provider = when(alias, hcl`provider = ${new Hcl(alias ? app.file.slice(alias) : "")}`);
  const lists = new Map(attributes.map((attribute) => [localFor(stem, attribute), attribute]));
  const locals = [...lists].map(([local, attribute]) => {
    const list = attribute.endsWith("_list") ? `app.${attribute}` : `split(",", app.${attribute})`;
    return `${local} = flatten([for app in data.${app.type}.${stem} : ${list}])`;
  });
  return hcl`
    locals {
      # Through a local, as a direct reference would put the search off until the apply.
      ${name}_name = ${new Hcl(app.address)}.name

      # Known during the plan, and empty until the app exists.
      ${new Hcl(locals.join("\n"))}
    }

    # A search finds nothing for an app that is not there, where the app's own data source would fail.
    data "azurerm_resources" ${stem} {
      ${provider}
      type = "Microsoft.Web/sites"
      name = local.${name}_name
    }

    data ${app.type} ${stem} {
      ${provider}
      for_each = { for app in data.azurerm_resources.${name}.resources : app.name => app }

      name = each.value.name
      resource_group_name = each.value.resource_group_name
    }

    # An empty search is expected only in the run that makes this block. Later it would delete live rules, so it stops the plan.
    resource "terraform_data" "${name}_found" {
      input = plantimestamp()
      triggers_replace = ${new Hcl(app.address)}.id

      lifecycle {
        ignore_changes = [input]

        postcondition {
          condition = length(data.${type}.${name}) > 0 || self.input == plantimestamp()
          error_message = "The search did not find ${inString(app.address)}. A new app can take a few minutes to show up: try again."
        }
      }
    }

    check "${name}_second_apply" {
      assert {
        condition = length(data.${type}.${name}) > 0
        error_message = "The app was not found. If it is new, apply again to add its firewall rules. If not, do not apply this plan."
      }
    }
  `;
}

export function withLookUp(reads: readonly AddressRead[], target: InPlaceTarget): Rewritten {
  const { declaration, module } = target;
  const taken = new Set<string>();
  const stems = new Map(appsIn(reads).map((app) => [app, stemFor(app, target, taken)]));
  const attributesOf = (app: Declaration): string[] =>
    reads.flatMap((read) => (read.app === app && read.list?.attribute) || []);
  const shared = module.blocks.filter(
    (other) =>
      other !== declaration &&
      other.kind !== "locals" &&
      allArguments(other.block).some(({ value }) =>
        addressesIn(value).some((used) => reads.some(({ local }) => local === used)),
      ),
  );
  return {
    edits: [
      ...reads.flatMap(({ app, file, list }) =>
        list ? file.replace(list.node, `local.${localFor(stems.get(app) ?? "", list.attribute)}`) : [],
      ),
      blockEdit.addAfter(declaration, blocks([...stems].map(([app, stem]) => lookUp(app, stem, attributesOf(app))))),
    ],
    needs: { engine: ">= 1.5" },
    next: [PLAN, APPLY, { ...APPLY, why: "again, if the app was new" }],
    notes: [
      note(
        "Rules that exist keep their keys and stay as they are. Any that are missing are added. A new app cannot reach the database until you apply a second time.",
      ),
      ...shared.map(({ address }) =>
        warning(`\`${address}\` uses the same local, so it too gets a new app's addresses only in the second apply.`),
      ),
    ],
  };
}
