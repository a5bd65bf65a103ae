// What invented values cannot show: the provider asks AWS about the real value, or wants several arguments to agree.

const BALANCER = { security_groups: "maybe", subnet_mapping: "maybe", "subnet_mapping.subnet_id": "maybe" };
const ENCRYPTION = { "encrypt_at_rest.enabled": "maybe", "node_to_node_encryption.enabled": "maybe" };

/** "always" is only for what a case in test/support/replacement-cases.ts shows. */
const BY_HAND = {
  aws_ecs_task_definition: { container_definitions: "always" },
  // From one processor architecture to another.
  aws_instance: { instance_type: "maybe" },
  // On a network load balancer.
  aws_lb: BALANCER,
  aws_alb: BALANCER,
  // By the version that the domain has.
  aws_opensearch_domain: { ...ENCRYPTION, engine_version: "maybe" },
  aws_elasticsearch_domain: { ...ENCRYPTION, elasticsearch_version: "maybe" },
};

export function markByHand(trees) {
  for (const [type, marks] of Object.entries(BY_HAND)) {
    for (const [path, replaces] of Object.entries(marks))
      path.split(".").reduce((node, name) => node.children[name], { children: trees[type] }).replaces = replaces;
  }
}
