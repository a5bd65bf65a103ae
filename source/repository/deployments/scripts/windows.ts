// PowerShell and .cmd scripts. Each line is turned into shell code, and only plain lines survive that.

import type { SourceFile } from "../../source-file.ts";
import { UNKNOWN } from "./holes.ts";
import { eitherWay, embedded, type Shell } from "./run.ts";
import { readShell } from "./shell.ts";

function fromPowerShell(line: string, folder: string): string {
  const plain = line
    .replace(/\$PSScriptRoot/gi, () => folder)
    .replace(/\$\(\$([\w:]+)\)/g, "${$1}")
    .replace(/^&\s*/, "")
    .replace(/^(Set|Push)-Location( -Path)?/i, "pushd")
    .replace(/^Pop-Location/i, "popd")
    // Its names are the same in any case. Those of the environment keep theirs.
    .replace(/\$(\{?)(?!env:)(\w+)/gi, (_, brace: string, name: string) => `$${brace}${name.toLowerCase()}`);
  const [, scope, name, adds, value = ""] = /^\$(env:)?(\w+)\s*(\+?)=\s*(.*)$/i.exec(plain) ?? [];
  const isPlain = !adds && /^("[^"]*"|'[^']*'|\$[\w:]+)$/.test(value);
  const code = name ? `${scope ? "export " : ""}${name}=${isPlain ? value : UNKNOWN}` : plain;
  return code.replace(/(\$\{?)env:/gi, "$1");
}

function fromBatch(line: string, folder: string): string {
  const plain = line
    .replace(/^@?(call )?/i, "")
    .replace(/%~dp0/gi, () => `${folder}/`)
    .replace(/%(\w+)%|%~?(\d)/g, "${$1$2}")
    .replace(/^cd \/d /i, "cd ");
  const [, option, name, value] = /^set (\/\w )?"?(\w+)=([^"]*)"?$/i.exec(plain) ?? [];
  return name ? `export ${name}="${option ? UNKNOWN : value}"` : plain;
}

export function readWindowsScript(shell: Shell, file: SourceFile, folder: string): void {
  const isPowerShell = /\.ps1$/i.test(file.path);
  for (const [, choices = "", name = ""] of file.text.matchAll(/ValidateSet\(([^)]*)\)[^$]{0,200}\$(\w+)/gi))
    shell.run.hint(shell.run.open(name.toLowerCase()), choices.match(/[\w-]+/g) ?? []);
  const text = file.text.replace(/<#[^#]*#>/g, (comment) => " ".repeat(comment.length));
  for (const { 0: written, index } of text.matchAll(/(?:.*[`^][ \t]*\r?\n)*.+/g)) {
    const line = written.replace(/[`^][ \t]*\r?\n/g, " ").replaceAll("\\", "/");
    // What stands after `if` or in a block may not run. A `[string]$Name = "x"` is a parameter's default.
    const inner = line.trim().replace(/^if\b.*?(\{|(?=\bset ))|\}$/gi, "");
    const code = (isPowerShell ? fromPowerShell : fromBatch)(inner.trim(), folder);
    if (/^(exit|return|[[({}])/i.test(code)) continue;
    const read = (): unknown => readShell(shell, embedded(file, written, code, index));
    if (inner === line || !/^(export )?\w+=/.test(code)) read();
    else eitherWay(shell, "", [read, () => {}]);
  }
}
