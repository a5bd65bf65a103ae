import fc from "fast-check";
import { expect, test } from "vitest";
import { parse } from "yaml";
import { filledText } from "../../wizards/user-data/values/encode.ts";
import { checkValues, usageOf } from "../../wizards/user-data/values/index.ts";
import { valuesOf } from "../../wizards/user-data/values/variables.ts";
import { awkwardScript } from "../support/awkward-scripts.ts";

const sh = (body) => `#!/bin/bash\n${body}\n`;
const config = (body) => `#cloud-config\n${body}\n`;
const ps = (body) => `#Requires -Version 5\n${body}\n`;

test.each([
  [sh('A=1; echo "$A ${B} $C $1 $? $HOME $RANDOM"'), ["B", "C"]],
  [sh('read -r -p Name -a list A B; echo "$A $B ${list[0]} $Name"'), ["Name"]],
  [sh('f() { local a b=1; echo "$a$b$c"; }; for d in x; do echo $d; done'), ["c"]],
  [sh("export A=1; declare -r B=2; printf -v C x; getopts ab D; mapfile -t E; echo $A$B$C$D$E"), []],
  [sh("for ((i = 0; i < MAX; i++)); do :; done; ((n += 1)); echo $n"), ["MAX"]],
  [sh('A="${A:-x}"; echo $A'), ["A"]],
  [sh('count=$((count + 1)); list="$list a"; echo $count $list'), []],
  [sh('A=1 env; echo "$A"'), ["A"]],
  [sh("echo '$A' \\$B # $C\ncat <<'E'\n$D\nE\ncat <<E\n$F\nE\necho $(echo `echo $G`)"), ["F", "G"]],
  [sh(". /etc/os-release; echo $VERSION_ID $A"), ["A"]],
  [sh("echo $A; source /etc/app.env; echo $B"), ["A"]],
  [ps("$a = 1; foreach ($b in $C) { \"$A $b ${D} $_ $true\" } # $e\n'$f'"), ["C", "D"]],
  [ps('"$env:TEMP ${env:ProgramFiles(x86)} $env:STAGE `$x"'), ["STAGE"]],
  [ps('param($A, $B = 1)\nfunction f($c) { "$A $B $c" }'), ["A"]],
  [config("hostname: ${A}\npasswd: $6$rounds\nruncmd:\n  - d=1\n  - echo ${d} $B"), ["A", "B"]],
  [config("write_files:\n  - path: /a.sh\n    content: x=1; echo ${x} ${Y}"), ["Y"]],
  ["#!/usr/bin/python3\nprint('${A}')", []],
])("%j proposes %j", (script, names) => {
  expect(usageOf(script).unset).toEqual(names);
});

test.each([
  ["echo ${A:-x}", true],
  ['A="${A:-x}"; echo $A', true],
  [": ${A:=x}; echo $A", true],
  ["echo ${A:-x} $A", false],
  ["echo ${A:?}", false],
  // An empty value would beat this fallback, so no default is safe.
  ["echo ${A-x}", false],
])("in %s, whether A may be left out is %s", (body, optional) => {
  expect(valuesOf(sh(body), ["A"])[0].required).toBe(!optional);
});

test.each([
  [sh("A=1\necho $A"), "A", "warning", "Line 2 sets `A`"],
  [sh("echo '$A'"), "A", "warning", "on line 2 is in a place where the shell does not expand it"],
  [sh("echo $A\ncat <<'E'\n${A}\nE"), "A", "warning", "on line 4 is in a place where the shell does not expand it"],
  [sh("ls"), "A", "warning", "never reads `$A`"],
  [sh("echo $UID"), "UID", "error", "The shell sets `UID` itself"],
  [sh("echo $PATH"), "PATH", "warning", "part of the script's environment"],
  [sh("echo $DB_PASSWORD"), "DB_PASSWORD", "warning", "plain text in the state"],
  [sh("echo $A e\u0301"), "A", "error", "only to text"],
  [ps("$a = 1"), "A", "warning", "Line 2 sets `$A`"],
  [ps("'$A'"), "A", "warning", "PowerShell does not expand it"],
  [ps("$Host"), "Host", "error", "PowerShell sets `$Host` itself"],
  [ps("param($A)\nprocess { $A }"), "A", "error", "`process`"],
  [config("a: [${A}"), "A", "error", "Fix the YAML on line"],
  [config("a: b # ${A}"), "A", "warning", "No value in the cloud-config uses"],
  [config("a: ${A:-x}"), "A", "warning", "not filled in within the text at line 2"],
  [config("runcmd:\n  - [python3, -c, \"print('${A}')\"]"), "A", "warning", "code in another language"],
  [config("runcmd:\n  - ls\n  - |\n    ls\n    A=1; echo $A"), "A", "warning", "Line 6 sets `A`"],
  ["#!/usr/bin/python3\npass", "A", "error", "only into sh, cloud-config and PowerShell"],
])("%j with %s from Terraform gets a %s", (script, name, severity, words) => {
  expect(checkValues([name], script)).toEqual([{ severity, message: expect.stringContaining(words) }]);
});

test("names never share a variable, or take one of ours or Terraform's", () => {
  const names = ["name", "NAME", "name_2", "count", "_", "__", "siteName"];
  const variables = valuesOf(sh("ls"), names).map(({ variable }) => variable);
  expect(new Set(variables).size).toBe(names.length);
  for (const variable of variables) expect(variable).toMatch(/^script(_[a-z0-9]+)*$/);
});

test("a shell script's own text is unchanged around its assignments", () => {
  fc.assert(
    fc.property(awkwardScript, (awkward) => {
      const script = `#!/bin/sh\n${awkward}`;
      expect(filledText(usageOf(script).pieces(["A"]), "v")).toBe(`#!/bin/sh\nA='v'\n${awkward}`);
    }),
    { seed: 3, numRuns: 300 },
  );
});

test.each([
  ["a plain scalar", "a: x ${A} # note\nb: 1", { a: "x v", b: 1 }],
  ["a key", '"${A}": 1', { v: 1 }],
  ["an anchor", "a: &x ${A}\nb: *x", { a: "v", b: "v" }],
  ["a tagged scalar", "a: !!str ${A}\nb: 1", { a: "v", b: 1 }],
  ["a block with CRLF", "a: |-\r\n  ${A}\r\n  z\r\n\r\nb: 1", { a: "v\nz", b: 1 }],
  ["a block before a comment", "a:\n  - >\n    ${A}\n  # note\n  - b", { a: ["v\n", "b"] }],
  ["a longer name", "a: $AB ${A}B", { a: "$AB vB" }],
  ["a command that goes on", "runcmd:\n  - a &&\n  - b $A", { runcmd: ["A='v'\na &&", "b $A"] }],
  ["a list among commands", "runcmd:\n  - ls\n  - [a]\n  - b $A", { runcmd: ["ls", ["a"], "A='v'\nb $A"] }],
  [
    "sudo and a shell",
    "runcmd:\n  - [sudo, bash, -lc, echo $A]",
    { runcmd: [["sudo", "bash", "-lc", "A='v'\necho $A"]] },
  ],
])("cloud-config keeps its meaning around %s", (_, body, expected) => {
  expect(parse(filledText(usageOf(config(body)).pieces(["A"]), "v"))).toEqual(expected);
});
