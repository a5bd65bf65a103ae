import { createHash } from "node:crypto";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { resolve } from "../../source/questions/resolve.ts";
import { wizard } from "../../wizards/user-data/wizard.ts";
import { awkwardScript } from "../support/awkward-scripts.ts";
import { attempt, generate } from "../support/generate.ts";

const run = (answers) => attempt("user-data", answers);
const SH = '#!/bin/sh\ngroupadd "${GROUP}"\n';
const CONFIG = "#cloud-config\nhostname: ${GROUP}\n";
const PS = 'Write-Host "${GROUP}"\n';
const VALUES = { terraform_values: ["GROUP"] };
const LONG = `#!/bin/sh\n${"echo the same line again\n".repeat(1000)}`;
const NOISE = `#!/bin/sh\n${Array.from({ length: 700 }, (_, n) => `# ${createHash("sha256").update(`${n}`).digest("base64")}\n`).join("")}`;
const TARGETS = ["aws-instance", "aws-launch-template", "azure-vm", "google-instance", "generic"];

test.each(TARGETS)("the default script works on %s with every approach, and no warning", async (target) => {
  for (const { id } of wizard.approaches)
    expect(await run({ target, approach: id })).toMatchObject({ errors: [], warnings: [] });
});

test("with no answer about values, the script is sent as it is and the flag is named", async () => {
  const { files, warnings } = await run({ script: SH });
  expect(files["user-data.sh"]).toBe(SH);
  expect(warnings).toEqual([expect.stringContaining("`--set terraform_values=GROUP`")]);
  expect(wizard.questions[1].proposal({ script: SH }, {})).toEqual(["GROUP"]);
});

test("without a terminal, what would stop the script is repaired and reported", async () => {
  const { files, notes } = await run({ script: "\ufeff  #!/bin/sh\r\n  ls\r\n" });
  expect(files["user-data.sh"]).toBe("#!/bin/sh\nls\n");
  expect(notes.filter((note) => note.includes("Repaired:"))).toHaveLength(3);
});

test.each([
  [
    'echo "${var.user} $TF_USER ${aws_db_instance.a.address} ${var.user} ${b.c}"',
    'echo "${TF_USER_} $TF_USER ${TF_AWS_DB_INSTANCE_A_ADDRESS} ${TF_USER_} ${b.c}"',
  ],
  ["curl -w %%{http_code} $${HOME} $$${HOME} $$", "curl -w %{http_code} ${HOME} $$${HOME} $$"],
])("what was meant for Terraform in %s has a repair, which is never made unasked", async (line, mended) => {
  const script = `#!/bin/sh\n${line}\n`;
  const { repair } = wizard.questions[0].check(script, {}, {}).find((problem) => problem.repair);
  expect(repair.value).toBe(`#!/bin/sh\n${mended}\n`);
  expect((await run({ script })).files["user-data.sh"]).toBe(script);
});

test.each([
  ["file", { script: SH }],
  ["header", { script: SH, ...VALUES }],
  ["header", { script: PS, ...VALUES }],
  ["templatefile", { script: `param($GROUP)\n${PS}`, ...VALUES }],
  ["templatefile", { script: CONFIG, ...VALUES }],
  ["base64", { script: `${SH}# e\u0301` }],
  ["cloud-init", { script: LONG }],
  ["file", { script: LONG, target: "azure-vm" }],
])("%s is recommended, and works (%#)", async (approach, answers) => {
  expect(await run(answers)).toMatchObject({ answers: { approach }, errors: [] });
});

test.each([
  [{ script: SH, ...VALUES, approach: "file" }, /no Terraform value.*Choose `heredoc`, `header`, `templatefile` or/],
  [{ script: CONFIG, ...VALUES, approach: "header" }, /no variables.*Choose `heredoc`/],
  [{ script: `${SH}\udce9`, approach: "heredoc" }, /not UTF-8.*Choose `base64`/],
  [{ script: PS, approach: "cloud-init" }, /Windows images.*Choose `file`/],
  [{ script: PS, approach: "base64", target: "google-instance" }, /only as text.*Choose `file`/],
  [{ script: LONG, approach: "base64" }, /25,010 bytes, and EC2 allows 16,384\. Choose `cloud-init`\./],
  [{ script: NOISE }, /EC2 allows 16,384\. Shorten it/],
  [{ script: `${PS}'</powershell>'` }, /EC2 would cut it off/],
  [{ script: `<powershell>\n${PS}` }, /never closed/],
  [{ script: "<script>dir</script>", target: "azure-vm" }, /not batch files/],
  [{ script: PS, terraform_values: ["a", "A"] }, /PowerShell ignores case/],
  [{ terraform_values: ["A-1"] }, /not a variable's name/],
  [{ subnet_id: "vpc-0a1b2c3d" }, /not the id of a subnet/],
  [{ target: "azure-vm", azure_subnet_id: "apps" }, /not a subnet's id/],
  [
    { target: "google-instance", google_subnetwork: "projects/p/regions/us-east1/subnetworks/a", zone: "us-west1-a" },
    /is in `us-east1`/,
  ],
])("a refusal says why, and what to do (%#)", async (answers, words) => {
  expect((await run(answers)).errors[0]).toMatch(words);
});

describe("Windows", () => {
  test("EC2's tags are added once, and taken off for other clouds", async () => {
    const tagged = `<powershell>\n${PS}</powershell>\n<persist>true</persist>\n`;
    expect((await run({ script: PS })).files["main.tf"]).toContain("<powershell>");
    expect((await run({ script: PS, approach: "base64" })).files["user-data.ps1"]).toMatch(/^<powershell>\nWrite/);
    const onEc2 = await generate("user-data", { script: tagged });
    expect([onEc2["user-data.ps1"], onEc2["main.tf"].includes("<powershell>")]).toEqual([tagged, false]);
    expect((await run({ script: tagged, target: "azure-vm" })).files["user-data.ps1"]).toBe(PS);
  });

  test("the tags count towards the limit", async () => {
    const script = PS.padEnd(16_384, "#");
    expect((await run({ script })).errors[0]).toContain("16,411 bytes");
  });

  test("a mandatory parameter gets a warning", async () => {
    const { warnings } = await run({ script: "param(\n[Parameter(Mandatory)]$A = 1)" });
    expect(warnings).toEqual([expect.stringContaining("line 2 is mandatory")]);
  });
});

test("the image follows the script's package manager, or the person is told", async () => {
  expect((await run({ script: "#!/bin/sh\napt-get install -y git\n" })).files["main.tf"]).toContain("ubuntu-noble");
  const { warnings } = await run({ script: "#!/bin/sh\nyum install -y git\n", target: "azure-vm" });
  expect(warnings).toEqual([expect.stringContaining("`yum`, which Ubuntu does not have")]);
});

test.each([
  ["aws-instance", "subnet_id", "aws_vpc"],
  ["aws-launch-template", "subnet_id", "aws_vpc"],
  ["azure-vm", "azure_subnet_id", "azurerm_virtual_network"],
  ["google-instance", "google_subnetwork", "google_compute_network"],
])("%s takes a reference in place of its own network", async (target, key, network) => {
  const text = async (answers) => Object.values(await generate("user-data", { target, ...answers })).join("");
  expect(await text({})).toContain(`resource "${network}"`);
  const attached = await text({ [key]: { ref: "module.network.subnet" } });
  expect(attached).toContain("= module.network.subnet\n");
  expect(attached).not.toContain(`resource "${network}"`);
});

test("any script gives files or an error, never a crash", () => {
  const answers = fc.record({
    script: fc
      .tuple(
        fc.constantFrom("", "#cloud-config\nruncmd:\n- ", "#cloud-config\na: ", "<powershell>", "param("),
        awkwardScript,
      )
      .map((parts) => parts.join("")),
    terraform_values: fc.subarray(["GROUP", "V"]),
    target: fc.constantFrom(...TARGETS),
    approach: fc.constantFrom(...wizard.approaches.map(({ id }) => id)),
  });
  fc.assert(
    fc.property(answers, (given) => {
      const resolution = resolve(wizard, given, {}, new Set(Object.keys(given)));
      if (resolution.valid)
        expect(wizard.generate(resolution.answers, {}).files["tests/user-data.tftest.hcl"]).toContain("assert {");
    }),
    { seed: 4, numRuns: 600 },
  );
});
