import { expect, test } from "vitest";
import { check, fix, table } from "../../support/analysis.ts";
import { block, call, data, ignoring, resource } from "../../support/blocks.ts";

const filter = (name, value) => block("filter", `name = "${name}"`, `values = ["${value}"]`);
const ami = (...more) => data("aws_ami.os", "most_recent = true", ...more);
const AMI = ami(filter("name", "debian-12-*"));
const ID = "data.aws_ami.os.id";
const machine = (image, ...more) => resource("aws_instance.app", `ami = ${image}`, ...more);
const parameter = (name) =>
  data("aws_ssm_parameter.os", `name = "${name}"`) + machine("nonsensitive(data.aws_ssm_parameter.os.value)");
const AL = "/aws/service/ami-amazon-linux-latest/al2023-ami-kernel-default-x86_64";
const google = (image, ...more) =>
  data("google_compute_image.os", 'family = "debian-12"') +
  resource("google_compute_instance.app", block("boot_disk", block("initialize_params", `image = ${image}`)), ...more);
const azure = (version) =>
  data("azurerm_shared_image_version.os", `name = "${version}"`) +
  resource("azurerm_linux_virtual_machine.app", "source_image_id = data.azurerm_shared_image_version.os.id");
const platform = (version, ...more) =>
  data("azurerm_platform_image.os", ...more) +
  resource("azurerm_windows_virtual_machine.app", block("source_image_reference", `version = ${version}`));
const optional = (given) => ({
  "main.tf": call("m", ...given),
  "m/main.tf": `variable "ami" {\n  default = null\n}\n${AMI}${machine(`coalesce(var.ami, ${ID})`)}`,
});
const PASSED = { "main.tf": AMI + call("m", `ami = ${ID}`), "m/main.tf": `variable "ami" {}\n${machine("var.ami")}` };
const IMAGES = `locals {\n  images = { new = ${ID}, old = "ami-1" }\n}\n`;
const FOUND = "advice newest-image";

table([
  ["most_recent", AMI + machine(ID), `${FOUND} ami = ${ID}`],
  ["in old syntax", AMI + machine('"@{data.aws_ami.os.image_id}"'), FOUND],
  ["a public parameter", parameter(AL), FOUND],
  [
    "a parameter with a part that varies",
    parameter("/aws/service/eks/optimized-ami/@{var.v}/recommended/image_id"),
    FOUND,
  ],
  ["the first of many ids", data("aws_ami_ids.os") + machine("data.aws_ami_ids.os.ids[0]"), FOUND],
  ["through a map", AMI + IMAGES + machine('local.images["new"]'), FOUND],
  ["through each.value", AMI + IMAGES + machine("each.value", "for_each = local.images"), FOUND],
  ["through a counted look-up", ami("count = 1") + machine("one(data.aws_ami.os[*].id)"), FOUND],
  ["into a module", PASSED, `${FOUND} ami = var.ami`],
  [
    "out of a module",
    { "main.tf": call("m") + machine("module.m.id"), "m/main.tf": AMI + block('output "id"', `value = ${ID}`) },
    FOUND,
  ],
  ["as a fallback that is taken", optional([]), FOUND],
  ["with something else ignored", AMI + machine(ID, ignoring("tags")), FOUND],
  ["a Google family that is looked up", google("data.google_compute_image.os.self_link"), `${FOUND} image =`],
  ["an Azure gallery's latest", azure("latest"), `${FOUND} source_image_id`],
  ["an Azure platform image", platform("data.azurerm_platform_image.os.version"), `${FOUND} version`],
  [
    "a disk from the newest snapshot",
    data("aws_ebs_snapshot.s", "most_recent = true") +
      resource("aws_ebs_volume.data", "snapshot_id = data.aws_ebs_snapshot.s.id"),
    "warning newest-image snapshot_id",
  ],

  ["ignored", AMI + machine(ID, ignoring("ami"))],
  ["ignored in quotes", AMI + machine(ID, ignoring('"ami"'))],
  ["all ignored", AMI + machine(ID, block("lifecycle", "ignore_changes = all"))],
  ["a launch template", AMI + resource("aws_launch_template.app", `image_id = ${ID}`)],
  ["one image by name", ami(filter("name", "debian-12-amd64-v3")) + machine(ID)],
  ["one image by date", ami(filter("name", "debian-12-amd64-20240717-*")) + machine(ID)],
  ["one image by id", ami(filter("image-id", "ami-1")) + machine(ID)],
  ["the builds of one script", ami(filter("tag:Script", '@{filesha256("boot.sh")}')) + machine(ID)],
  ["the builds of one release", ami(filter("name", "shop-*"), filter("tag:Release", "@{var.release}")) + machine(ID)],
  ["the team's own parameter", parameter("/shop/latest-tested-ami")],
  ["one version of a parameter", parameter(`${AL}:12`)],
  ["the other entry of a map", AMI + IMAGES + machine("local.images.old")],
  ["an entry that merge replaces", AMI + IMAGES + machine('merge(local.images, { new = "ami-2" }).new')],
  ["a fallback that is not taken", optional(['ami = "ami-1"'])],
  ["a branch that is not taken", AMI + machine(`true ? "ami-1" : ${ID}`)],
  ["a machine that is switched off", AMI + machine(ID, "count = 0")],
  [
    "kept in terraform_data",
    AMI + resource("terraform_data.os", `input = ${ID}`, ignoring("input")) + machine("terraform_data.os.output"),
  ],
  ["a Google family as text", google('"debian-cloud/debian-12"')],
  [
    "a Google disk that is ignored",
    google("data.google_compute_image.os.id", ignoring("boot_disk[0].initialize_params")),
  ],
  ["an Azure gallery's version", azure("1.2.0")],
  ["Azure's own latest", platform('"latest"')],
  ["a pinned platform image", platform("data.azurerm_platform_image.os.version", 'version = "1.2.0"')],
]);

test.each([
  ["no lifecycle", [], "  ami = data.aws_ami.os.id\n\n  lifecycle {\n    ignore_changes = [ami]\n  }\n}"],
  ["a list", [ignoring("tags")], "ignore_changes = [ami, tags]"],
  ["an empty list", [ignoring("")], "ignore_changes = [ami]"],
  ["a tall list", [ignoring("\n  tags, # ours\n")], "[\n      ami,\n      tags, # ours\n    ]"],
  [
    "a lifecycle on one line",
    ["lifecycle { create_before_destroy = true }"],
    "lifecycle {\n    create_before_destroy = true\n    ignore_changes        = [ami]\n  }",
  ],
])("the repair of a machine with %s", async (_, more, expected) => {
  const code = data("aws_ami.os", "most_recent = true") + machine(ID, ...more);
  expect((await fix(code)).files["main.tf"]).toContain(expected);
  const crlf = (text) => text.replaceAll("\n", "\r\n");
  expect((await fix(crlf(code))).files["main.tf"]).toContain(crlf(expected));
});

test("the repair names a nested argument", async () => {
  const { files } = await fix(google("data.google_compute_image.os.id"));
  expect(files["main.tf"]).toContain("ignore_changes = [boot_disk[0].initialize_params[0].image]");
});

test.each([PASSED, optional([])])("an image that a caller can choose is not ignored for it", async (code) => {
  const [{ remedy }] = (await check(code)).findings;
  expect(remedy).toContain("-replace=module.m.aws_instance.app");
});

test("the command that upgrades a machine in a keyed module survives the shell", async () => {
  const { findings } = await check({ ...optional([]), "main.tf": call("m", 'for_each = toset(["a"])') });
  expect(findings[0].remedy).toContain(`-replace='module.m["a"].aws_instance.app'`);
});
