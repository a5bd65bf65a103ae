import { expect, test } from "vitest";
import { check, fix, table } from "../../support/analysis.ts";
import { block, call, data, ignoring, resource, variable } from "../../support/blocks.ts";

const GROUP = resource("aws_security_group.web", 'name = "web"');
const ID = "[aws_security_group.web.id]";
const NAME = "[aws_security_group.web.name]";
const SUBNET = 'subnet_id = "subnet-1"';
const machine = (groups, ...more) => resource("aws_instance.app", `security_groups = ${groups}`, ...more);
const CHILD = variable("groups", "default = null") + machine("var.groups");
const passed = (groups, more = "") => ({
  "main.tf": GROUP + call("m", `groups = ${groups}`) + more,
  "m/main.tf": CHILD,
});
const EVERY_APPLY = "warning groups-replace-instance security_groups";
const ON_CHANGE = "advice groups-replace-instance security_groups";

table([
  ["an id", GROUP + machine(ID), EVERY_APPLY],
  ["an id as text", machine('["sg-0a1b2c3d"]'), EVERY_APPLY],
  [
    "ids that are looked up",
    data("aws_security_groups.all") + machine("data.aws_security_groups.all.ids"),
    EVERY_APPLY,
  ],
  ["an id from a caller", passed(ID), EVERY_APPLY],
  ["anything with a subnet", variable("groups") + machine("var.groups", SUBNET), EVERY_APPLY],
  ["a spot request", GROUP + resource("aws_spot_instance_request.app", `security_groups = ${ID}`), EVERY_APPLY],
  ["a name with a subnet", GROUP + machine(NAME, SUBNET), EVERY_APPLY],
  ["a name in the default VPC", GROUP + machine(NAME), ON_CHANGE],
  ["anything with no subnet", variable("groups") + machine("var.groups"), ON_CHANGE],

  ["the right argument", GROUP + resource("aws_instance.app", `vpc_security_group_ids = ${ID}`)],
  ...["aws_network_interface", "aws_lb", "aws_elb", "aws_launch_configuration", "aws_efs_mount_target"].map((type) => [
    type,
    GROUP + resource(`${type}.app`, `security_groups = ${ID}`, SUBNET),
  ]),
  [
    "a template's interface",
    GROUP + resource("aws_launch_template.app", block("network_interfaces", `security_groups = ${ID}`)),
  ],
  ["a name on a spot request", GROUP + resource("aws_spot_instance_request.app", `security_groups = ${NAME}`)],
  ["ignored", GROUP + machine(ID, ignoring("security_groups"))],
  ["an empty list", machine("[]", SUBNET)],
  ["null from a caller", passed("null")],
  ["switched off", GROUP + machine(ID, "count = 0")],
]);

test.each([
  [GROUP + machine(`${ID} # Ours.`), `vpc_security_group_ids = ${ID} # Ours.`],
  [GROUP + machine(NAME), `vpc_security_group_ids = ${ID}`],
  [GROUP + machine('[aws_security_group.web.name, "sg-1"]'), '[aws_security_group.web.id, "sg-1"]'],
  [passed(ID), "vpc_security_group_ids = var.groups"],
])("repair %#", async (code, expected) => {
  const { files } = await fix(code);
  expect(files["m/main.tf"] ?? files["main.tf"]).toContain(expected);
});

test.each([
  ["a name as text", GROUP + machine('[aws_security_group.web.id, "default"]'), "from its name"],
  ["what may be names", variable("groups") + machine("var.groups"), "from its name"],
  ["names from one caller", passed(ID, block('module "n"', 'source = "./m"', `groups = ${NAME}`)), "from its name"],
  ["a spot request", GROUP + resource("aws_spot_instance_request.app", `security_groups = ${ID}`), "may replace it"],
  ["both arguments", GROUP + machine(ID, 'vpc_security_group_ids = ["sg-1"]'), "in the one list"],
])("no repair of %s", async (_, code, reason) => {
  const [{ remedy }] = (await check(code)).findings;
  expect(remedy).toContain(reason);
});
