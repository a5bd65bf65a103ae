import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { check, fix, tree } from "../../support/analysis.ts";
import { projectRoot, readTree } from "../../support/folders.ts";

const heredoc = (text) => `<<-EOT\n    ${text.replaceAll("\n", "\n    ")}\n  EOT`;
const machine = (value) => `resource "aws_instance" "app" {\n  user_data = ${value}\n}\n`;
const bash = (lines) => heredoc(`#!/bin/bash\napp=web\n${lines}`);
const boot = (lines) => machine(bash(lines));
const cloudConfig = (text) => machine(heredoc(`#cloud-config\n${text}`));
const local = `locals {\n  script = ${bash("echo $$app")}\n}\n`;
const written = (name, value) => `resource "local_file" "f" {\n  filename = "${name}"\n  content  = ${value}\n}\n`;
const provisioner = (body) => `resource "terraform_data" "a" {\n  provisioner "local-exec" {\n    ${body}\n  }\n}\n`;
const LOADED = 'templatefile("@{path.module}/boot.sh", {})';
const SCRIPT = { "boot.sh": "#!/bin/bash\necho $$HOME\n" };
const doubled = async (code) => (await check(code)).findings.filter(({ rule }) => rule.id === "double-dollar");
const mended = (code) =>
  Object.fromEntries(Object.entries(tree(code)).map(([path, text]) => [path, text.replaceAll("$$", () => "$")]));

describe("$$", () => {
  test.each([
    ["a variable", boot('echo "$$app" /opt/$$app/bin $$HOME')],
    ["a command", boot('PASSWORD=$$(cat /x)\necho "at $$(date "+%F") $$app"')],
    ["an argument", boot('f() { echo "$$1" "$$@"; }\nf || exit $$?')],
    ["a variable that holds a password", boot('mysql --password="$$app"')],
    ["after a comment with an apostrophe", boot("# it's late\necho $$app")],
    ["after a makefile", boot("cat > Makefile <<'END'\nall:\n\techo it's\nEND\necho $$app")],
    ["a quoted command", provisioner('command = "a=1; echo \\"it\'s $$a\\""')],
    ["a local that boots a machine", local + machine("base64encode(local.script)")],
    ["a template", { ...SCRIPT, "main.tf": machine(LOADED) }],
    ["runcmd", cloudConfig("runcmd:\n  - echo it\n  - echo $$HOME")],
    [
      "a script in write_files",
      cloudConfig("write_files:\n  - path: /a\n    content: |\n      #!/bin/sh\n      echo $$HOME"),
    ],
    [
      "a local module's machine",
      {
        "main.tf": `module "m" {\n  source = "./m"\n  script = ${bash("echo $$app")}\n}\n`,
        "m/main.tf": `variable "script" {}\n${machine("var.script")}`,
      },
    ],
  ])("is repaired unasked in %s", async (_, code) => {
    expect((await fix(code)).files).toEqual(mended(code));
  });

  test.each([
    ["a lock file's name", boot("LOCK=/tmp/lock.$$USER")],
    ["a temporary folder", boot("mkdir /tmp/$$app")],
    ["a name that is never set", boot("echo $$other")],
    ["a password that starts with it", boot('PASSWORD="$$1!x"')],
    ["a line for a makefile", boot('echo "echo $$app" >> Makefile')],
    ["a script that the script writes", boot("cat > /a <<'END'\n#!/bin/sh\necho $$HOME\nEND")],
    ["a heredoc that the shell expands", boot("cat > /a <<END\nhome=$$HOME\nEND")],
    ["a local that nothing uses", local],
    ["a local with two readers", local + machine("local.script") + written("Makefile", "local.script")],
    ["a local within another text", local + machine('"cat <<E\\n@{local.script}\\nE"')],
    ["a template with two readers", { ...SCRIPT, "main.tf": machine(LOADED) + written("Makefile", LOADED) }],
    ["a remote module's script", `module "m" {\n  source = "a/b/c"\n  script = ${bash("echo $$app")}\n}\n`],
    ["another interpreter", provisioner('interpreter = ["make", "-f"]\n    command     = "echo $$HOME"')],
    ["a command in YAML's quotes", cloudConfig('runcmd:\n  - "echo $$HOME"')],
  ])("is asked about in %s", async (_, code) => {
    const { files, left } = await fix(code);
    expect(files).toEqual(tree(code));
    expect(left.map(({ unanswered }) => unanswered?.key)).toEqual(["name"]);
    // A file that is written from the script is replaced.
    expect((await fix(code, { name: "shell" }, { allowDestroy: true })).files).toEqual(mended(code));
  });

  test.each([
    ["single quotes", boot(`echo 'a "$$app"' "b"\necho '\n$$app\n'`)],
    ["a comment", boot("true # not $$app")],
    ["passwords and hashes", boot('echo "a:Pa$$1" "$$2y$$05$$abc" "$$6$$salt"')],
    ["a makefile with any name", boot("cat > /opt/build <<'END'\nall:\n\techo $$app\nEND")],
    ["a makefile in a heredoc without quotes", boot("cat > Makefile <<END\nA = $$app\nEND")],
    ["a file that is not a script", boot("cat > /etc/a.conf <<'END'\nhome=$$HOME\nEND")],
    ["a local for a makefile", local + written("Makefile", '"all:\\n\\t@{local.script}"')],
    ["Cloud Build", `resource "google_cloudbuild_trigger" "t" {\n  script = ${bash("echo $$app")}\n}\n`],
    ["Kubernetes", 'resource "kubernetes_pod" "p" {\n  command = ["sh", "-c", "echo $$(POD)"]\n}\n'],
    ["Perl", machine(heredoc("#!/usr/bin/perl\nprint $$HOME;"))],
    ["a password in cloud-config", cloudConfig("password: $$HOME\nusers:\n  - passwd: $$HOME")],
    [
      "Compose in cloud-config",
      cloudConfig("write_files:\n  - content: |\n      command: echo $$HOME\n    path: /a.yml"),
    ],
  ])("is no finding in %s", async (_, code) => {
    expect(await doubled(code)).toEqual([]);
  });

  test("stays in code of which every use is meant", async () => {
    const files = readTree(join(projectRoot, "test/fixtures/repairs/double-dollar"));
    const dollars = (tree) =>
      Object.values(tree)
        .join("")
        .match(/\$\$[^{]/g);
    expect(dollars((await fix(files)).files)).toEqual(dollars(files));
    const found = await doubled(files);
    expect(found.map(({ place }) => place.file.slice(place))).toEqual(["$$USER"]);
  });
});
