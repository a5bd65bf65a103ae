import { expect, test } from "vitest";
import { readTree, tempFolder } from "../support/folders.ts";
import { changeInPlace } from "../support/in-place.ts";

const machine = (more = "", script = "#!/bin/sh\\ndnf install -y nginx") =>
  `resource "aws_instance" "app" {\n  key_name  = "ops"\n  user_data = "${script}"\n${more}}\n`;
const waiter = (name, body = "depends_on = [aws_instance.app]") =>
  `\nresource "terraform_data" "${name}" {\n  ${body}\n}\n`;

async function gated(files, answers = {}, from = "aws_instance.app") {
  const folder = tempFolder(typeof files === "string" ? { "main.tf": files } : files);
  const result = await changeInPlace("ordering", folder, from, { answers });
  return { ...result, code: readTree(folder)["main.tf"], said: result.text.replace(/\s+/g, " ") };
}

test("the gate takes the instance's place in depends_on, from either end", async () => {
  const [one, other] = [
    await gated(machine() + waiter("next")),
    await gated(machine() + waiter("next"), {}, "terraform_data.next"),
  ];
  expect(one.code).toBe(other.code);
  expect(one.code).toContain(machine());
  expect(one.code).toContain(waiter("next", "depends_on = [terraform_data.app_booted]"));
  expect(one.plan).toEqual([{ action: "create", address: "terraform_data.app_booted" }]);
  expect(one.said).toContain("logs in to `aws_instance.app` over SSH, even if it is running already");
});

test("only the chosen blocks wait", async () => {
  const { code } = await gated(machine() + waiter("a") + waiter("b"), { waiting: ["terraform_data.b"] });
  expect(code).toContain(waiter("a"));
  expect(code).not.toContain(waiter("b"));
});

test.each([
  ["an Elastic IP", '\nresource "aws_eip" "app" {\n  instance = aws_instance.app.id\n}\n', {}, "aws_eip.app.public_ip"],
  ["a private address", "", { access: "private" }, "aws_instance.app.private_ip"],
])("the gate logs in at %s", async (_, more, answers, host) => {
  const { code } = await gated(machine() + more + waiter("next"), answers);
  expect(code).toContain(`host = ${host}\n`);
  expect(code).toContain(more);
});

test.each([
  ["dnf install -y nginx", "ec2-user"],
  ["apt-get install -y nginx", "ubuntu"],
  ["usermod -aG docker ubuntu", "ubuntu"],
])("a script that runs %s suggests the user %s", async (command, user) => {
  const { code } = await gated(machine("", `#!/bin/sh\\n${command}`) + waiter("next"));
  expect(code).toContain(`user = "${user}"`);
});

test("a module that is pinned below 1.4 gets a null_resource", async () => {
  const pin = 'terraform {\n  required_version = "~> 1.3.0"\n}\n\n';
  const { plan } = await gated(pin + machine() + waiter("next"));
  expect(plan).toEqual([{ action: "create", address: "null_resource.app_booted" }]);
});

test.each([
  ["it has a switch", machine("  lifecycle {\n    enabled = true\n  }\n") + waiter("next"), "has `enabled`"],
  ["nothing waits", machine(), "Nothing in this module comes after"],
  ["the script is for Windows", machine("", "<powershell>dir</powershell>") + waiter("next"), "for Windows"],
  [
    "only a data source waits",
    `${machine()}\ndata "aws_vpc" "late" {\n  depends_on = [aws_instance.app]\n}\n`,
    "a data source would be read only during the apply",
  ],
  [
    "a module that cannot be read waits",
    `${machine()}\nmodule "far" {\n  source = "acme/far/aws"\n  depends_on = [aws_instance.app]\n}\n`,
    "cannot wait for a gate safely",
  ],
])("it declines where %s", async (_, code, reason) => {
  const folder = tempFolder({ "main.tf": code });
  await expect(changeInPlace("ordering", folder, "aws_instance.app")).rejects.toThrow(reason);
  expect(readTree(folder)).toEqual({ "main.tf": code });
});

test("a copied connection's each.value keeps its meaning in the gate", async () => {
  const own = `  for_each = { a = { login = "ops" } }\n  provisioner "file" {\n    connection {\n      host = self.public_ip\n      user = each.value.login\n    }\n  }\n`;
  const { code } = await gated(machine(own) + waiter("next"));
  const gate = code.slice(code.indexOf('"app_booted"'));
  expect(gate).toMatch(/for_each = \{ a = \{ login = "ops" \} \}[\s\S]*user = each\.value\.login/);
});
