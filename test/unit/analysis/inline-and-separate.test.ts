import { expect, test } from "vitest";
import { fix, table } from "../../support/analysis.ts";
import { block, call, ignoring, resource, variable } from "../../support/blocks.ts";

const INGRESS = block("ingress", "from_port = 22", "to_port = 22", 'protocol = "tcp"', 'cidr_blocks = ["10.0.0.0/8"]');
const group = (...lines) => resource("aws_security_group.g", 'name = "g"', ...lines);
const rule = (id = "aws_security_group.g.id") =>
  resource("aws_vpc_security_group_ingress_rule.r", `security_group_id = ${id}`);
const old = (type) =>
  resource("aws_security_group_rule.r", `type = "${type}"`, "security_group_id = aws_security_group.g.id");
const dynamic = (items) => block('dynamic "ingress"', `for_each = ${items}`, block("content", "from_port = 1"));
const NETWORK = resource("azurerm_virtual_network.n", 'name = "n"', block("subnet", 'name = "a"'));
const FOUND = "warning inline-with-separate";

table([
  ["a rule", group(INGRESS) + rule(), FOUND],
  ["the older rule", group(INGRESS) + old("ingress"), FOUND],
  ["an empty list", group("ingress = []") + rule(), FOUND],
  ["a dynamic block", group(dynamic("[1]")) + rule(), FOUND],
  [
    "into a module",
    {
      "main.tf": group(INGRESS) + call("m", "id = aws_security_group.g.id"),
      "m/main.tf": variable("id") + rule("var.id"),
    },
    FOUND,
  ],
  [
    "out of a module",
    {
      "main.tf": call("m") + rule("module.m.id"),
      "m/main.tf": group(INGRESS) + block('output "id"', "value = aws_security_group.g.id"),
    },
    FOUND,
  ],
  ["a subnet", NETWORK + resource("azurerm_subnet.s", "virtual_network_name = azurerm_virtual_network.n.name"), FOUND],
  ["a subnet by name", NETWORK + resource("azurerm_subnet.s", 'virtual_network_name = "n"'), FOUND],
  [
    "a node pool",
    resource("google_container_cluster.c", block("node_pool", 'name = "a"')) +
      resource("google_container_node_pool.p", "cluster = google_container_cluster.c.id"),
    FOUND,
  ],

  ["the other direction", group(INGRESS) + old("egress")],
  ["all separate", group() + rule()],
  ["ignored", group(INGRESS, ignoring("ingress")) + rule()],
  ["a dynamic block that makes none", group(dynamic("[]")) + rule()],
  [
    "only a source",
    group(INGRESS) +
      resource(
        "aws_vpc_security_group_ingress_rule.r",
        'security_group_id = "sg-1"',
        "referenced_security_group_id = aws_security_group.g.id",
      ),
  ],
  ["another network", NETWORK + resource("azurerm_subnet.s", 'virtual_network_name = "other"')],
]);

test("a route whose destination is not in the code is left, with the reason", async () => {
  const routes = resource("aws_route_table.t", block("route", "cidr_block = var.to", 'gateway_id = "igw-1"'));
  const { changes, left } = await fix(
    variable("to") + routes + resource("aws_route.r", "route_table_id = aws_route_table.t.id"),
  );
  expect(changes).toEqual([]);
  expect(left[0].finding.remedy).toContain("Not every destination is written in the code");
});

const ADDED = resource("aws_route.r", "route_table_id = aws_route_table.t.id");
const tableWith = (...lines) => resource("aws_route_table.t", block("route", 'cidr_block = "0.0.0.0/0"', ...lines));

test("a route with two targets is left, as one of them may be empty", async () => {
  const targets = ['gateway_id = var.on ? "igw-1" : ""', 'transit_gateway_id = var.on ? "" : "tgw-1"'];
  const { changes, left } = await fix(variable("on") + tableWith(...targets) + ADDED);
  expect([changes, left[0].reason]).toEqual([[], expect.stringContaining("just one target")]);
});

test("a table that `enabled` can switch off is left", async () => {
  const code = tableWith('gateway_id = "igw-1"').replace("{", `{\n${block("lifecycle", "enabled = true")}`);
  const { changes, left } = await fix(code + ADDED);
  expect([changes, left.length]).toEqual([[], 1]);
});
