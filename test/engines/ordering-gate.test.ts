import { existsSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { afterAll, beforeAll, expect, onTestFinished, test, vi } from "vitest";
import { condaPrefix } from "../../scripts/support/tools.mjs";
import { askHashicorpParser } from "../../source/hcl/hashicorp-parser.ts";
import { readTree, tempFolder, writeTree } from "../support/folders.ts";
import { generate } from "../support/generate.ts";
import { ec2In, withoutIcmpEntries } from "./support/ec2.ts";
import { engineIn, tool } from "./support/engine.ts";
import { startMoto } from "./support/moto.ts";
import { SUDO, startSshd } from "./support/sshd.ts";

/** Waits, as the real one does, until the test says how the boot ended. */
const CLOUD_INIT = `touch "$HERE/waiting"
until [ -s "$HERE/result" ] || [ ! -d "$HERE" ]; do sleep 0.2; done
read -r code <"$HERE/result"
if [ "$code" = 0 ]; then echo "status: done"; else echo "status: error"; exit 1; fi`;

const NO_ACL = { ids: [], subnets: [] };

let moto: Awaited<ReturnType<typeof startMoto>>;
beforeAll(async () => {
  moto = await startMoto();
});
afterAll(() => moto?.stop());

/** moto invents addresses that belong to strangers, so nothing is applied until the gate is known to aim at loopback. */
async function expectOnlyLoopback(folder, engine, port) {
  const files = readTree(folder);
  const text = Object.keys(files)
    .filter((path) => path.endsWith(".tf"))
    .map((path) => files[path])
    .join("\n");
  expect(text.match(/^\s*(connection|provisioner)\b/gm)).toHaveLength(2);
  const { resource, locals } = (await askHashicorpParser(text)).json;
  const [connection] = (resource.terraform_data ?? resource.null_resource).boot_finished[0].connection;
  const hops = [[connection.host, connection.port]];
  if (connection.bastion_host) hops.push([connection.bastion_host, connection.bastion_port]);
  // The engine works the address out from the same variables, with the instance left out so that no provider loads.
  const host = locals
    .find((block) => block.ssh_host)
    .ssh_host.replace(/(data\.)?aws_instance\.this\.\w+/, '"invented"');
  const cwd = tempFolder({
    "variables.tf": files["variables.tf"],
    "terraform.tfvars.json": files["terraform.tfvars.json"],
    "main.tf": `locals {\n  ssh_host = "${host}"\n}\n`,
  });
  const input = `"${hops.map((hop) => hop.join(":")).join(" ")}"\n`;
  const { stdout, all } = await tool(engine, ["console", "-no-color"], { cwd, input });
  expect(stdout.trim().split("\n").at(-1), all).toBe(`"${hops.map(() => `127.0.0.1:${port}`).join(" ")}"`);
}

async function gated(engine, files, region, variablesFor) {
  const sshd = await startSshd({ sudo: SUDO, "cloud-init": CLOUD_INIT });
  onTestFinished(sshd.stop);
  const variables = { ssh_host: "127.0.0.1", ssh_port: sshd.port, ssh_user: sshd.user, ...variablesFor(sshd) };
  const folder = tempFolder({ ...files, "terraform.tfvars.json": JSON.stringify(variables) });
  const stack = engineIn(engine, folder, { env: moto.env });
  await stack.init();
  await expectOnlyLoopback(folder, engine, sshd.port);
  const ec2 = ec2In(moto, region);

  /** Applies. While the gate waits, it notes the ACLs, and then ends the boot with `boot`'s exit status. */
  async function apply(boot) {
    for (const name of ["waiting", "result"]) rmSync(join(sshd.folder, name), { force: true });
    let ended: string | undefined;
    const applying = stack.attempt("apply", "-auto-approve");
    applying.then(({ all }) => {
      ended = all;
    });
    onTestFinished(() => void applying.kill());
    const waiting = () => existsSync(join(sshd.folder, "waiting"));
    await vi.waitUntil(() => ended !== undefined || waiting(), { timeout: 240_000, interval: 200 });
    expect(waiting(), `The gate never asked cloud-init:\n${ended}\n${sshd.log()}`).toBe(true);
    // Long enough for an ACL that waited only for the instance to appear.
    await new Promise((resolve) => setTimeout(resolve, 3000));
    const whileWaiting = await ec2.acls();
    writeTree(sshd.folder, { result: `${await boot()}\n` });
    const { exitCode, all } = await applying;
    return { exitCode, all, whileWaiting, afterwards: await ec2.acls() };
  }
  return { stack, sshd, ec2, apply };
}

async function failsAndRecovers(engine, region) {
  const files = await generate("ordering", { region, script: "#!/bin/sh\nset -e\nexit 3\n", outbound: ["udp/53"] });
  const { stack, sshd, ec2, apply } = await gated(engine, files, region, ({ publicKey, keyFile }) => ({
    ssh_public_key: publicKey,
    ssh_cidr: "127.0.0.1/32",
    ssh_private_key: readFileSync(keyFile, "utf8"),
  }));
  const runUserData = async () => {
    const [id, ...others] = await ec2.runningInstances();
    expect(others).toEqual([]);
    const input = await ec2.userData(id);
    expect(input).toBe(readFileSync(join(stack.folder, "boot.sh"), "utf8"));
    return (await tool("sh", [], { input })).exitCode;
  };

  const failed = await apply(runUserData);
  expect(failed).toMatchObject({ exitCode: 1, whileWaiting: NO_ACL, afterwards: NO_ACL });
  expect(failed.all).toContain("The boot failed.");

  writeTree(stack.folder, { "boot.sh": '#!/bin/sh\necho "${1:-mended} %{x} $$"\n' });
  const mended = await apply(runUserData);
  expect(mended.exitCode, mended.all).toBe(0);
  expect(mended.whileWaiting).toEqual(NO_ACL);
  expect(mended.afterwards).toEqual({ ids: [expect.any(String)], subnets: [expect.any(String)] });
  const state = readFileSync(join(stack.folder, "terraform.tfstate"), "utf8");
  expect(state).not.toContain(readFileSync(sshd.keyFile, "utf8").split("\n")[3]);
  const { ingress, egress } = JSON.parse(state).resources.find(({ type }) => type === "aws_network_acl").instances[0]
    .attributes;
  const ports = (entries) => entries.map((one) => `${one.protocol} ${one.from_port}-${one.to_port}`).sort();
  expect(ports(ingress)).toEqual(["icmp 0-0", "tcp 80-80", "udp 1024-65535"]);
  expect(ports(egress)).toEqual(["icmp 0-0", "tcp 1024-65535", "udp 53-53"]);
  return { stack, apply, runUserData, mended };
}

test("on tofu the ACL waits for the script, is not made when it fails, and is made once it is mended", async () => {
  await failsAndRecovers("tofu", "us-west-2");
});

test("on terraform it does the same, and is lifted while a replacement boots", async () => {
  const { stack, apply, runUserData, mended } = await failsAndRecovers("terraform", "us-east-1");
  writeTree(stack.folder, { "boot.sh": "#!/bin/sh\necho edited\n" });
  const replaced = await apply(runUserData);
  expect(replaced.exitCode, replaced.all).toBe(0);
  expect(replaced.whileWaiting).toEqual({ ids: mended.afterwards.ids, subnets: [] });
  expect(replaced.afterwards).toEqual(mended.afterwards);
  expect(replaced.all).toMatch(/association\.this: Destruction complete.*aws_instance\.this: Creating/s);
  // The instance, the gate and the association.
  expect(replaced.all).toMatch(/3 added, \d changed, 3 destroyed/);
});

const TEAM = `
resource "aws_vpc" "main" {
  cidr_block = "10.1.0.0/16"
}

resource "aws_subnet" "app" {
  vpc_id     = aws_vpc.main.id
  cidr_block = "10.1.0.0/24"
}

resource "aws_instance" "app" {
  ami           = "ami-12c6146b"
  instance_type = "t3.micro"
  subnet_id     = aws_subnet.app.id
  tags          = { Name = "before" }
}
`;

test("on Terraform 1.3 a null_resource gates the team's own instance through a bastion", async () => {
  const engine = join(condaPrefix("terraform-1.3", ["terraform=1.3.9"]), "bin", "terraform");
  const region = "eu-west-1";
  const files = await generate("ordering", {
    region,
    engine_version: "before-1.4",
    access: "bastion",
    instance: { ref: "aws_instance.app.id" },
    vpc_id: { ref: "aws_vpc.main.id" },
    subnet_id: { ref: "aws_subnet.app.id" },
  });
  const { stack, sshd, apply } = await gated(
    engine,
    { ...withoutIcmpEntries(files), "team.tf": TEAM },
    region,
    ({ port, user, keyFile }) => ({
      bastion_host: "127.0.0.1",
      bastion_port: port,
      bastion_user: user,
      ssh_private_key_file: keyFile,
    }),
  );

  expect(await apply(() => 1)).toMatchObject({ exitCode: 1, whileWaiting: NO_ACL, afterwards: NO_ACL });
  const retried = await apply(() => 0);
  expect(retried).toMatchObject({ exitCode: 0, whileWaiting: NO_ACL, afterwards: { subnets: [expect.any(String)] } });
  // Two logins an apply: the bastion, then the instance.
  expect(sshd.log().match(/Accepted publickey/g)).toHaveLength(4);

  writeTree(stack.folder, { "team.tf": TEAM.replace("before", "after") });
  expect(await stack.plan()).toEqual(["update aws_instance.app"]);
});
