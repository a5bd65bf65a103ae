import { remembering } from "../../../source/sdk/text.ts";

/** `other` is carried as it is: a Python script, a Windows batch file, a MIME archive, a cloud-init boothook. */
export type ScriptKind = "sh" | "cloud-config" | "powershell" | "other";

interface ScriptType {
  readonly kind: ScriptKind;
  readonly interpreter: string;
}

const SHELL = /^(ba|da|a|k|mk|z)?sh$/;
const CLOUD_INIT_FORMAT =
  /^(#cloud-boothook|#cloud-config-\w+|#include|#part-handler|## ?template: ?jinja|Content-Type:|MIME-Version:)/i;
const CLOUD_CONFIG_KEY =
  /^[ \t]*(packages|package_update|package_upgrade|runcmd|bootcmd|write_files|users|ssh_authorized_keys|hostname|timezone):(\s|$)/;
const POWERSHELL_LINE =
  /^[ \t]*(#requires +-|<#|param *\(|using +(namespace|module) |\[CmdletBinding|\$[\w:]+ *= *\S|(Add|ConvertTo|Copy|Disable|Enable|Expand|Get|Import|Install|Invoke|New|Out|Remove|Rename|Restart|Set|Start|Stop|Write)-[A-Z][a-z]+[A-Za-z]*(\s|$))/im;
const EXTENSIONS: Readonly<Record<string, string>> = {
  python: "py",
  perl: "pl",
  ruby: "rb",
  node: "js",
  pwsh: "ps1",
  cmd: "cmd",
};

/** A `#!` line that only comments, blank lines and assignments stand before. */
export function findShebang(script: string): { readonly line: string; readonly start: number } | undefined {
  let start = 0;
  for (const line of script.split("\n", 200)) {
    const text = line.trim();
    if (/^#! *\//.test(text) || (start === 0 && text.startsWith("#!"))) return { line, start };
    if (!/^(#|$|(export +)?\w+=)/.test(text)) return undefined;
    start += line.length + 1;
  }
  return undefined;
}

function programOf(shebang: string): string {
  const words = shebang.trim().slice(2).trim().split(/\s+/);
  const names = words.filter((word) => !/^-|=/.test(word)).map((word) => word.slice(word.lastIndexOf("/") + 1));
  return (names[0] === "env" ? names[1] : names[0]) ?? "";
}

const typeOfScript = remembering(1, (script: string): ScriptType => {
  const text = script.trimStart();
  if (/^<powershell>/i.test(text)) return { kind: "powershell", interpreter: "powershell" };
  if (/^(<script>|@echo +off)/i.test(text)) return { kind: "other", interpreter: "cmd" };
  if (CLOUD_INIT_FORMAT.test(text)) return { kind: "other", interpreter: "cloud-init" };
  if (/^(---\s+)?#[ \t]*cloud-config\s/i.test(`${text.slice(0, 80)}\n`))
    return { kind: "cloud-config", interpreter: "cloud-init" };
  const shebang = findShebang(script);
  if (shebang) {
    const interpreter = programOf(shebang.line);
    return { kind: SHELL.test(interpreter) ? "sh" : "other", interpreter };
  }
  const [comments = ""] = /^(?:\s|#.*$|---$)*/m.exec(text.slice(0, 5000)) ?? [];
  if (/^#cloud-config\s/m.test(comments) || CLOUD_CONFIG_KEY.test(text.slice(comments.length, comments.length + 80)))
    return { kind: "cloud-config", interpreter: "cloud-init" };
  // What follows a shell's here-document may be in any language.
  const [own = ""] = text.split(/<<-? ?['"]?\w/, 1);
  if (POWERSHELL_LINE.test(own) || /\$\{?env:\w/i.test(own)) return { kind: "powershell", interpreter: "powershell" };
  return { kind: "sh", interpreter: "bash" };
});

export function scriptKind(script: string): ScriptKind {
  return typeOfScript(script).kind;
}

/** What runs it: "bash", "python3", "powershell", "cmd", or "cloud-init" for that program's own formats. */
export function scriptInterpreter(script: string): string {
  return typeOfScript(script).interpreter;
}

/** Without the dot. */
export function scriptExtension(script: string): string {
  const { kind, interpreter } = typeOfScript(script);
  if (kind !== "other") return { sh: "sh", "cloud-config": "yaml", powershell: "ps1" }[kind];
  const program = interpreter.replace(/[\d.]+$/, "");
  return (Object.hasOwn(EXTENSIONS, program) && EXTENSIONS[program]) || "txt";
}
