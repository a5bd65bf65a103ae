import { describe, expect, test } from "vitest";
import { readTree, tempFolder } from "../support/folders.ts";
import { attempt } from "../support/generate.ts";
import { changeInPlace } from "../support/in-place.ts";
import { newIn } from "../support/in-process.ts";

const instance = (script, more = "") =>
  `resource "aws_instance" "web" {\n  instance_type = "t3.micro"\n  user_data     = <<-EOT\n    #!/bin/sh\n    ${script}\n  EOT\n}\n${more}`;

async function moved(files, answers = {}, from = "aws_instance.web") {
  const folder = tempFolder(typeof files === "string" ? { "main.tf": files } : files);
  const { text } = await changeInPlace("user-data", folder, from, { answers });
  return { files: readTree(folder), said: text.replace(/\s+/g, " ") };
}

describe("in place", () => {
  test("a script with nothing to fill in becomes a plain file, with its escapes undone", async () => {
    const { files, said } = await moved(instance("echo $${HOME}"));
    expect(files).toEqual({
      "main.tf":
        'resource "aws_instance" "web" {\n  instance_type = "t3.micro"\n  user_data     = file("${path.module}/web-user-data.sh")\n}\n',
      "web-user-data.sh": "#!/bin/sh\necho ${HOME}\n",
    });
    expect(said).toContain("This change adds nothing to the next plan");
  });

  test("expressions stay Terraform's, under names that a reader would choose", async () => {
    const script = "echo ${var.env} ${random_password.admin[0].result} ${aws_s3_bucket.logs.id} ${var.env} $${X}";
    const { files } = await moved({ "main.tf": instance(script), "templates/other.tftpl": "" });
    expect(files["templates/web-user-data.sh.tftpl"]).toBe(
      "#!/bin/sh\necho ${env} ${admin_password} ${logs_bucket_id} ${env} $${X}\n",
    );
    expect(files["main.tf"]).toContain("    admin_password = random_password.admin[0].result\n");
  });

  test("it follows a local, and asks which of several scripts", async () => {
    const code = `locals {\n  boot = "#!/bin/sh\\necho a"\n}\nresource "google_compute_instance" "a" {\n  metadata = {\n    startup-script = local.boot\n    shutdown-script = "#!/bin/sh\\necho b"\n  }\n}\n`;
    expect((await moved(code, {}, "google_compute_instance.a")).files["boot.sh"]).toBe("#!/bin/sh\necho a");
    const { files } = await moved(code, { argument: "shutdown-script" }, "google_compute_instance.a");
    expect(files["a-shutdown-script.sh"]).toBe("#!/bin/sh\necho b");
  });

  test("a fault that changes no byte is kept, and named", async () => {
    const { files, said } = await moved(instance("echo ${1}"));
    expect(files["web-user-data.sh.tftpl"]).toContain("echo ${1}");
    expect(said).toContain("`${1}` reaches the machine as a number");
  });

  test("code that was invalid is promised no empty plan", async () => {
    const { files, said } = await moved(instance("echo ${PORT:-80}"));
    expect(files["web-user-data.sh"]).toContain("echo ${PORT:-80}");
    expect(said).not.toContain("no changes");
  });

  test.each([
    [
      "a name that may be Terraform's",
      instance("echo ${env}", 'variable "env" {}\n'),
      {},
      "terraform_values=env=EXPRESSION",
    ],
    ["mixed syntax", instance("echo ${var.port:-80}"), {}, "Terraform's syntax too"],
    ["an odd indent", instance("\u00a0echo"), {}, "unusual spaces"],
    ["a try in a loop", instance('%{ for k in [1] }${try(var.a.b[k], "")}%{ endfor }'), {}, "no longer catch"],
    ["a file that exists", instance("echo"), { file: "main.tf" }, "its own code"],
    ["a path outside", instance("echo"), { file: "../boot.sh" }, "within this module"],
    ["an unknown reference", instance("echo ${DB}"), { terraform_values: ["DB=var.gone"] }, "declares no `var.gone`"],
  ])("it declines %s", async (_, code, answers, reason) => {
    const folder = tempFolder({ "main.tf": code });
    await expect(changeInPlace("user-data", folder, "aws_instance.web", { answers })).rejects.toThrow(reason);
    expect(readTree(folder)).toEqual({ "main.tf": code });
  });
});

describe("values", () => {
  const warningsOf = async (script, terraform_values = []) =>
    (await attempt("user-data", { script, terraform_values, target: "generic" })).warnings.join("\n");

  test.each([
    "random_password.admin[0].result",
    'join(",", var.hosts)',
    'local.ports["a"]',
    "each.key",
    "var.on ? 1 : 0",
  ])("%s in a given script is pointed out", async (code) => {
    expect(await warningsOf(`#!/bin/sh\necho \${${code}}\n`)).toContain("means nothing to the machine");
  });

  test.each(["${my_file%.txt}", "${a_b/.x/y}", "${DB_HOST:-db.example.com}", "${my_list[0]}"])(
    "%s is the shell's",
    async (code) => {
      expect(await warningsOf(`#!/bin/sh\necho ${code}\n`)).not.toContain("means nothing");
    },
  );

  test.each([
    ["$CMD --now", true],
    ['sudo -u app "$CMD"', true],
    ['eval "x=$CMD"', true],
    ['bash -c "run $CMD"', true],
    ['echo "$CMD"', false],
    ['"$CMD/bin/start"', false],
    ['sudo tee "$CMD"', false],
  ])("in %s the value is a command: %s", async (line, isRun) => {
    expect((await warningsOf(`#!/bin/sh\n${line}\n`, ["CMD"])).includes("as a command")).toBe(isRun);
  });

  test.each([
    ["& $Tool /quiet", true],
    ["Invoke-Expression $Tool", true],
    ["Write-Host $Tool", false],
  ])("in PowerShell's %s the value is a command: %s", async (line, isRun) => {
    expect((await warningsOf(`<powershell>\n${line}\n</powershell>`, ["Tool"])).includes("as a command")).toBe(isRun);
  });

  test.each([
    "Param([string]$Site, [switch]$Force)\nWrite-Host $Site $Force",
    "$a = 1\nStart-Job { Write-Host $using:a $Using:env:TEMP ${using:a} }",
  ])("PowerShell itself sets the names in %s", async (code) => {
    expect(await warningsOf(`#ps1\n${code}\n`)).not.toContain("nothing sets");
  });

  test.each([
    ["A=var.a # x", "no Terraform expression"],
    ["A=", "no Terraform expression"],
    ["A=hello", "refers to nothing"],
    ["A=var.a,A", "listed twice"],
  ])("%s is refused", async (item, reason) => {
    const folder = tempFolder({ ".git/HEAD": "", "main.tf": 'variable "a" {}\n' });
    const { exitCode, said } = await newIn(folder, "user-data", [`terraform_values=${item}`]);
    expect([exitCode, said.replace(/\s+/g, " ")]).toEqual([2, expect.stringContaining(reason)]);
  });
});
