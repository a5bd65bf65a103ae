import { addressesIn, expressionOf } from "../../../source/sdk/syntax.ts";
import type { Context, Hcl, Problem } from "../../../source/sdk/wizard.ts";
import {
  blocks,
  fixed,
  fixedMarkdown,
  hcl,
  identifier,
  note,
  toIdentifier,
  warning,
  when,
} from "../../../source/sdk/wizard.ts";
import { assertion } from "../../shared/assertion.ts";
import { output } from "../../shared/configuration.ts";
import { APPLY } from "../../shared/readme.ts";
import type { Solution } from "../../shared/solution.ts";
import { KINDS, type Kind } from "../azure/kinds.ts";
import { APP_TYPE } from "../azure/locator.ts";
import { kindsInUse, referredApps, SEARCH } from "../parts/apps.ts";
import { allowedAddresses, ruleAddress, rulePerAddress } from "../parts/server.ts";
import type { Answers } from "../questions/index.ts";
import guardExisting from "./guard-existing.tf?raw";
import guardManaged from "./guard-managed.tf?raw";
import existingFix from "./two-pass-existing.md?raw";
import managedFix from "./two-pass-managed.md?raw";

function readAddresses(kinds: readonly Kind[]): Hcl {
  const reads = kinds.map(
    (kind) => hcl`
      data ${KINDS[kind].type} "found" {
        for_each = { for app in local.found : app.key => app... if app.kind == ${kind} }

        name = each.value[0].name
        resource_group_name = each.value[0].resource_group_name
      }
    `,
  );
  const byKind = kinds.map((kind) => [kind, hcl`data.${identifier(KINDS[kind].type)}.found`]);
  return hcl`
    ${blocks(reads)}

    locals {
      found_by_kind = ${Object.fromEntries(byKind)}

      # The possible addresses, since those in use change with the plan's size.
      addresses_of = {
        for search in keys(local.apps) : search => compact(flatten([
          for app in local.found :
          local.found_by_kind[app.kind][app.key].possible_outbound_ip_address_list if app.search == search
        ]))
      }

      # Apps on one plan share addresses. A set holds each once.
      addresses = toset(flatten(values(local.addresses_of)))
    }
  `;
}

/** Named after the run, because two runs in one module cannot have checks of one name. */
function checkName({ name }: Answers): string {
  return `${toIdentifier(name)}_second_apply`;
}

function reminder(answers: Answers): Hcl {
  return hcl`
    check ${checkName(answers)} {
      ${assertion(hcl`alltrue([for addresses in local.addresses_of : length(addresses) > 0])`, "A second apply is needed: a new app has no addresses yet, so it gets no firewall rules in this run.")}
    }
  `;
}

function runs(answers: Answers): Hcl {
  const rules = ruleAddress(answers, "apps");
  const ruleEach = assertion(
    hcl`keys(${rules}) == ["203.0.113.1", "203.0.113.2"]`,
    "There must be exactly one rule for each distinct address.",
  );
  if (answers.app_source === "existing")
    return hcl`
      run "one_rule_for_each_distinct_address" {
        command = plan

        ${ruleEach}
      }

      run "an_empty_search_stops_the_plan" {
        command = plan

        variables {
          apps = { missing = { kind = ${answers.kinds[0]}, name = "example", resource_group = "another-group" } }
        }

        expect_failures = [terraform_data.lookup_guard]
      }
    `;
  const found = { id: "found", name: "example", type: APP_TYPE, location: answers.location, tags: {} };
  const secondPass = hcl`
    run "second_pass_has_one_rule_for_each_distinct_address" {
      command = plan

      variables {
        apps = { example = { kind = ${answers.kinds[0]}, resource_group = "example" } }
      }

      override_data {
        target = data.azurerm_resources.apps
        values = ${{ resources: [{ ...found, resource_group_name: "EXAMPLE" }] }}
      }

      ${ruleEach}
    }
  `;
  return hcl`
    run "first_pass_has_no_rules_and_says_so" {
      command = plan

      ${assertion(hcl`length(${rules}) == 0`, "Before the apps exist, there must be no rules.")}

      expect_failures = [check.${identifier(checkName(answers))}]
    }

    ${when(answers.app_source === "new", secondPass)}
  `;
}

function notes(answers: Answers, context: Context): Problem[] {
  if (answers.app_source === "existing") return [];
  const computed = answers.app_source === "module" ? referredApps(answers, context) : [];
  return [
    note("A new app cannot reach the database until you apply a second time."),
    ...computed
      .filter(({ block }) => addressesIn(expressionOf(block, "name")).some((used) => !/^(var|each|count)\./.test(used)))
      .map(({ address }) =>
        warning(
          `The name of \`${address}\` is computed. If it is unknown until apply, as a random suffix is, a new environment's first plan still fails. Build it from variables, or choose the approach with a fixed number of rules.`,
        ),
      ),
  ];
}

export function twoPass(answers: Answers, context: Context): Solution {
  const managed = answers.app_source !== "existing";
  const again = output(
    "second_apply_needed",
    "True while an app has an address with no rule.",
    hcl`
      anytrue(flatten([
        for app in local.app_resources :
        [for address in app.possible_outbound_ip_address_list : !contains(local.addresses, address) if address != ""]
      ]))
    `,
  );
  return {
    blocks: [
      rulePerAddress(answers, hcl`terraform_data.lookup_guard`),
      when(managed, SEARCH),
      readAddresses(kindsInUse(answers, context)),
      fixed(managed ? guardManaged : guardExisting),
      when(managed, reminder(answers)),
    ],
    outputs: [allowedAddresses(answers), when(managed, again)],
    runs: runs(answers),
    next: managed ? [APPLY, { ...APPLY, why: "again, to add the rules for new apps" }] : [APPLY],
    fix: managed ? fixedMarkdown(managedFix) : fixedMarkdown(existingFix),
    notes: notes(answers, context),
  };
}
