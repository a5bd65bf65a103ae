// A list that stays in its CSV or YAML file, where Terraform reads it at every plan.

import { readFileSync } from "node:fs";
import { join } from "node:path";
import { quoted, yaml } from "../../source/sdk/text.ts";
import { type Context, hcl, quote, realFolder } from "../../source/sdk/wizard.ts";
import { modulePath } from "../shared/configuration.ts";

export const SERVER_HEADERS = ["server", "server name", "hostname", "host", "bucket"] as const;
export const USER_HEADERS = ["user", "username", "login", "user id", "account", "name", "email"] as const;

export interface ListFile {
  /** Code for the list of users, or for the map from each server to its users. */
  readonly code: string;
  readonly isByServer: boolean;
  /** As the file has them today. */
  readonly servers: readonly string[];
  readonly users: readonly string[];
}

const CELL = /(?:^|,)(?:"((?:[^"]|"")*)"|([^,"]*))(?=,|$)/gy;

/** As `csvdecode` reads a line, which is stricter than the wizard's own reading of a table. */
function cellsOf(line: string): string[] | undefined {
  const found = [...line.matchAll(CELL)];
  const isWhole = found.reduce((length, [text]) => length + text.length, 0) === line.length;
  return isWhole ? found.map(([, inQuotes, bare = ""]) => inQuotes?.replaceAll('""', '"') ?? bare) : undefined;
}

function fromCsv(text: string, read: string): ListFile | string {
  const lines = text.split(/\r?\n/).filter((line) => line !== "");
  const [header = [], ...rows] = lines.map((line) => cellsOf(line.startsWith(",") ? `""${line}` : line) ?? []);
  const columnOf = (names: readonly string[]): number =>
    names
      .map((name) => header.findIndex((cell) => cell.trim().toLowerCase().replace(/[_-]/g, " ") === name))
      .find((at) => at !== -1) ?? -1;
  const [server, user] = [columnOf(SERVER_HEADERS), columnOf(USER_HEADERS)];
  if (user === -1)
    return "Terraform needs commas between the columns, and a first line that names one `user` and perhaps one `server`.";
  if (new Set(header).size < header.length)
    return "Two columns have the same heading, which Terraform refuses. Rename one.";
  const odd = rows.findIndex((row) => row.length !== header.length);
  if (odd !== -1)
    return `Terraform cannot read the line ${quoted(lines[odd + 1] ?? "")}. Give every row as many cells as the first, on one line.`;
  const cell = (at: number): string => {
    const name = header[at] ?? "";
    return `trimspace(row${/^[A-Za-z_]\w*$/.test(name) ? `.${name}` : `[${quote(name)}]`})`;
  };
  const filled = rows.filter((row) => row[user]?.trim());
  const column = (at: number): string[] => [...new Set(filled.map((row) => row[at]?.trim() ?? ""))];
  const loop = `for row in csvdecode(${read}) :`;
  const isFilled = `if ${cell(user)} != ""`;
  return server === -1
    ? { code: `[${loop} ${cell(user)} ${isFilled}]`, isByServer: false, servers: [], users: column(user) }
    : {
        code: `{\n${loop}\n${cell(server)} => ${cell(user)}... ${isFilled}\n}`,
        isByServer: true,
        servers: column(server),
        users: column(user),
      };
}

function fromYaml(text: string, read: string): ListFile | string {
  // Terraform reads the older YAML, in which `no` and `010` are not text.
  const document = yaml().parseDocument(text, { version: "1.1" });
  const value: unknown = document.errors.length === 0 ? document.toJS({ mapAsMap: true }) : undefined;
  const lists = value instanceof Map ? [...value.values()] : [value];
  if (!lists.every(Array.isArray)) return "Give a list of users, or each server's name with a list of its users.";
  const [servers, users] = [value instanceof Map ? [...value.keys()] : [], lists.flat()];
  const odd = [...servers, ...users].find((name) => typeof name !== "string");
  if (odd !== undefined)
    return `Terraform would read one name as ${quoted(JSON.stringify(odd))}. Give only names, and put that one in quotes.`;
  return { code: `yamldecode(${read})`, isByServer: value instanceof Map, servers, users: [...new Set<string>(users)] };
}

/** A string says why Terraform could not use it. */
export function readListFile(path: string, { folder = "." }: Context): ListFile | string {
  const reader = /\.csv$/i.test(path) ? fromCsv : /\.(ya?ml|json)$/i.test(path) ? fromYaml : undefined;
  if (!reader || /^([/\\~]|\w:)/.test(path))
    return "Give the path of a `.csv`, `.yaml` or `.json` file, from the module's folder.";
  let text: string;
  try {
    text = new TextDecoder("utf-8", { fatal: true }).decode(readFileSync(join(realFolder(folder), path)));
  } catch (failure) {
    return failure instanceof TypeError
      ? "Terraform reads only UTF-8. Save the file in that encoding."
      : `${join(folder, path)} cannot be read. The path starts from the folder that the code goes to. Put the file there, or choose its folder with \`--out\` or in the review.`;
  }
  // Excel starts a file with a mark that Terraform would take for part of the first heading.
  const file = hcl`file(${modulePath(path)})`.source;
  const found = reader(text, reader === fromCsv ? `trimprefix(${file}, "\\ufeff")` : file);
  return typeof found !== "string" && found.users.length === 0 ? "It has no user. Give at least 1." : found;
}

export function listFileOf({ list_file }: { readonly list_file?: string }, context: Context): ListFile | undefined {
  const found = list_file ? readListFile(list_file, context) : undefined;
  return typeof found === "string" ? undefined : found;
}
