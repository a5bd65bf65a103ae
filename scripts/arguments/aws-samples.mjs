// Values that the aws provider takes, for much-used types where it refuses invented ones or the probe does not go deep.
import { EVERY } from "./samples.mjs";
import { UNKNOWN } from "./wire.mjs";

/** A block with all its attributes, which differ between the two sides of an edit. */
const FULL = { [EVERY]: true };
const full = (more) => ({ ...FULL, ...more });
const fullOnes = (...names) => Object.fromEntries(names.map((name) => [name, FULL]));

function listener(block, more = {}) {
  const action = (type) => ({ type, [type.replace("-", "_")]: FULL });
  const actions = [
    ...["redirect", "fixed-response"].map((type) => () => action(type)),
    (n) => action(n ? "redirect" : "fixed-response"),
    (n) => (n ? action("redirect") : { type: "forward", forward: { target_group: FULL } }),
  ];
  return { edits: actions.map((one) => (n) => ({ [block]: one(n), ...more })) };
}

const FIELDS = fullOnes("single_header", "ja3_fingerprint", "body", "cookies", "headers");
const MATCH = full({ field_to_match: FIELDS, text_transformation: FULL });
const STATEMENTS = {
  ...fullOnes("geo_match_statement", "ip_set_reference_statement", "label_match_statement"),
  byte_match_statement: MATCH,
  regex_match_statement: MATCH,
  regex_pattern_set_reference_statement: MATCH,
  size_constraint_statement: MATCH,
};
const RATE = full({ forwarded_ip_config: FULL, scope_down_statement: STATEMENTS });

function firewall(more) {
  const action = { block: { custom_response: full({ response_header: FULL }) } };
  const rule = (statement) => full({ action, statement, visibility_config: FULL, rule_label: FULL });
  const joined = ["and", "or", "not"].map((word) => ({ [`${word}_statement`]: { statement: STATEMENTS } }));
  const edits = [{ ...STATEMENTS, ...more }, { rate_based_statement: RATE }, ...joined].map((statement) => () => ({
    rule: rule(statement),
    visibility_config: FULL,
    custom_response_body: FULL,
  }));
  return { edits };
}

const ALARM = { comparison_operator: "GreaterThanThreshold", evaluation_periods: 1 };
const BEHAVIOR = { forwarded_values: { cookies: FULL } };
const attribute = (name, type = "S") => ({ name, type });
const indexed = (name, index) => ({
  hash_key: "id",
  attribute: [attribute("id"), attribute(name)],
  global_secondary_index: { hash_key: name, ...index },
});
const expiry = (countNumber) => ({
  rulePriority: 1,
  selection: { tagStatus: "any", countType: "imageCountMoreThan", countNumber },
  action: { type: "expire" },
});
const LISTENER = listener("default_action");
const LISTENER_RULE = listener("action", { condition: { path_pattern: { values: ["/"] } } });

/**
 * `values` take the place of invented texts, and `needed` is in every object. Each of `edits` gives side 0 or 1 of an
 * edit, without what is required and may stay as it is.
 */
export const AWS_SAMPLES = {
  aws_lb_listener: LISTENER,
  aws_alb_listener: LISTENER,
  aws_lb_listener_rule: LISTENER_RULE,
  aws_alb_listener_rule: LISTENER_RULE,
  aws_wafv2_rule_group: firewall({}),
  aws_wafv2_web_acl: firewall({
    managed_rule_group_statement: full({ rule_action_override: FULL }),
    rule_group_reference_statement: FULL,
  }),
  aws_cloudwatch_metric_alarm: {
    edits: [
      () => ({ ...ALARM, metric_query: FULL }),
      () => ({ ...ALARM, metric_query: full({ expression: null, metric: FULL }) }),
      (n) => ({ ...ALARM, metric_query: ["a", "b"].slice(n).map((id) => ({ id, expression: "1" })) }),
    ],
  },
  aws_cloudfront_distribution: {
    edits: [
      () => ({
        restrictions: { geo_restriction: FULL },
        default_cache_behavior: BEHAVIOR,
        ordered_cache_behavior: BEHAVIOR,
      }),
      (n) => ({ origin: ["a", "b"].slice(n).map((origin_id) => ({ origin_id })) }),
    ],
  },
  aws_dynamodb_table: {
    edits: [
      (n) => ({ hash_key: ["id", "user"][n], attribute: attribute(["id", "user"][n]) }),
      (n) => ({ hash_key: "id", attribute: attribute("id", ["S", "N"][n]) }),
      (n) => (n ? indexed("at") : { hash_key: "id", attribute: attribute("id") }),
      (n) =>
        indexed(["at", "by"][n], {
          name: ["one", "two"][n],
          projection_type: ["ALL", "INCLUDE"][n],
          non_key_attributes: n ? ["total"] : null,
          read_capacity: n + 1,
          write_capacity: n + 1,
        }),
    ],
  },
  aws_ecr_lifecycle_policy: { values: { policy: [10, 20].map((count) => JSON.stringify({ rules: [expiry(count)] })) } },
  aws_kinesis_firehose_delivery_stream: {
    values: { destination: ["extended_s3"] },
    needed: ["extended_s3_configuration"],
    edits: [
      (n) => {
        const destination = ["extended_s3", "http_endpoint"][n];
        return { destination, [`${destination}_configuration`]: {} };
      },
      () => ({
        destination: "extended_s3",
        extended_s3_configuration: {
          cloudwatch_logging_options: FULL,
          processing_configuration: full({ processors: full({ parameters: FULL }) }),
        },
      }),
    ],
  },
  // The provider has AWS check any other definition, which moto cannot do.
  aws_sfn_state_machine: { values: { definition: [""] }, edits: [(n) => ({ definition: n ? UNKNOWN : "" })] },
};
