import { expect, test } from "vitest";
import { check, fix, tree } from "../../support/analysis.ts";

const SH = "#!/bin/bash\n";
const loading = (script, name = "host") => ({
  "main.tf": `resource "aws_instance" "vm" {\n  user_data = templatefile("@{path.module}/boot.tftpl", { ${name} = "a", more = "b" })\n}\n`,
  "boot.tftpl": script,
});
const scriptAfter = async (files, answers) => (await fix(files, answers)).files["boot.tftpl"];

test.each([
  "echo $host\n",
  'hostnamectl set-hostname "$host"\n',
  'set -e\nURL="https://$host/@{more}"\n',
  "curl --host $host\n",
])("a name that only a shell reads, and that nothing sets, gets its braces with no question: %j", async (line) => {
  const files = loading(SH + line);
  expect(await scriptAfter(files)).toBe(tree(files)["boot.tftpl"].replace("$host", () => "${host}"));
});

test.each([
  ["in a quoted heredoc", `${SH}cat > app.conf <<'EOF'\nproxy_set_header Host $host;\nEOF\n`, "advice"],
  ["in a heredoc with a backslash", `${SH}tee app.conf <<-\\EOF\n\techo $host\n\tEOF\n`, "advice"],
  ["in a plain heredoc", `${SH}cat > app.conf <<EOF\necho $host\nEOF\n`, "warning"],
  ["in single quotes", `${SH}echo 'return 301 https://$host;'\n`, "advice"],
  ["in text that goes to a file", `${SH}echo "server_name $host;" >> app.conf\n`, "warning"],
  ["in text of several lines", `${SH}printf "\necho $host\n" > run.sh\n`, "warning"],
  ["on a continued line", `${SH}ssh other \\\n  echo $host\n`, "warning"],
  ["in an argument of sed", `${SH}sed -i "s/NAME/$host/" app.conf\n`, "warning"],
  ["after source", `${SH}source /etc/app.env\necho $host\n`, "warning"],
  ["after a dot", `${SH}[ -f app.env ] && . ./app.env\necho $host\n`, "warning"],
  ["after eval", `${SH}eval "$(app env)"\necho $host\n`, "warning"],
  ["after an export of a file", `${SH}export $(cat app.env)\necho $host\n`, "warning"],
  ["after code that Terraform fills in", `${SH}@{more}\necho $host\n`, "warning"],
  ["after arithmetic that sets it", `${SH}(( host++ ))\necho $host\n`, "warning"],
  ["in a part of a script", "echo $host\n", "warning"],
  ["in capitals", `${SH}echo $HOST\n`, "warning", "HOST"],
  [
    "in a file of cloud-config",
    "#cloud-config\nwrite_files:\n  - path: /etc/nginx/a.conf\n    content: |\n      return 301 https://$host;\n",
    "advice",
  ],
  ["in a command of cloud-config", "#cloud-config\nruncmd:\n  - echo $host\n", "warning"],
  ["in PowerShell", "<powershell>\necho $host\n</powershell>\n", "warning"],
  ["in Perl", "#!/usr/bin/perl\nmy ($host, $port) = @ARGV;\n", "warning"],
])("a name %s is changed only on the answer that it is Terraform's", async (_, script, severity, name = "host") => {
  const files = loading(script, name);
  const before = tree(files)["boot.tftpl"];
  expect((await check(files)).findings.map((one) => `${one.severity} ${one.rule.id}`)).toEqual([
    `${severity} unbraced-name`,
  ]);
  expect([await scriptAfter(files), await scriptAfter(files, { name: "shell" })]).toEqual([before, before]);
  expect(await scriptAfter(files, { name: "terraform" })).toBe(before.replace(`$${name}`, () => `\${${name}}`));
});

test("of two uses of one name, only the shell's is changed unasked", async () => {
  const nginx = "cat > app.conf <<'EOF'\nserver_name $host;\nEOF\n";
  expect(await scriptAfter(loading(`${SH}echo $host\n${nginx}`))).toBe(`${SH}echo \${host}\n${nginx}`);
});
