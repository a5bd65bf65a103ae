// Reads just enough of Go to find a provider's schemas: words, strings, brackets and top-level declarations.
import { readdirSync, readFileSync } from "node:fs";
import { basename, join } from "node:path";

const TOKEN = /\/\/.*|\/\*[\s\S]*?\*\/|"(?:[^"\\\n]|\\.)*"|`[^`]*`|'(?:[^'\\]|\\.)+'|-?\w[\w.]*|\S/g;

/** Tokens are strings. What is in brackets is an array, whose first item is the bracket. */
export function parse(text) {
  const open = [[]];
  for (const [token] of text.matchAll(TOKEN)) {
    if (/^\/[/*]/.test(token)) continue;
    if (/^[)\]}]$/.test(token)) open.at(-2).push(open.pop());
    else if (/^[([{]$/.test(token)) open.push([token]);
    else open.at(-1).push(token);
  }
  return open[0];
}

export const isString = (token) => typeof token === "string" && token.startsWith('"');
export const textOf = (token) => token.slice(1, -1);

/** The `key: value` items between a pair of braces. */
export function itemsOf(braces) {
  const parts = [[]];
  for (const token of braces.slice(1)) {
    if (token === ",") parts.push([]);
    else parts.at(-1).push(token);
  }
  return new Map(parts.filter((part) => part[1] === ":").map(([key, , ...value]) => [key, value]));
}

/** Every list of tokens at any depth. */
export function* groupsIn(tokens) {
  yield tokens;
  for (const token of tokens) if (Array.isArray(token)) yield* groupsIn(token);
}

/** gofmt starts each declaration at the start of a line. Raw strings are emptied, as their lines may start anywhere. */
function declarationsIn(text) {
  const code = text.replace(TOKEN, (token) => (/^(`|\/[/*])/.test(token) ? (token[0] === "`" ? "``" : "") : token));
  return code.split(/^(?=func |var |const |type )/m).flatMap((one) => {
    if (one.startsWith("var ("))
      return one
        .replace(/\)\s*$/, "")
        .split(/^\t(?=\w+ +=)/m)
        .slice(1)
        .map((part) => `var ${part}`);
    return [one];
  });
}

/** The functions, methods and variables of the packages in `folders`, as `package.Name` and `package.Type.Method`. */
export class GoSource {
  declarations = [];
  byName = new Map();

  constructor(folders) {
    for (const folder of folders) {
      for (const file of readdirSync(folder).filter((name) => /(?<!_test|_sweeper)\.go$/.test(name))) {
        for (const text of declarationsIn(readFileSync(join(folder, file), "utf8"))) {
          const [, receiver, name] = /^(?:func|var) (?:\((?:\w+ )?\*?(\w+)\) )?(\w+)/.exec(text) ?? [];
          if (!name) continue;
          const declaration = { pack: basename(folder), name: receiver ? `${receiver}.${name}` : name, text };
          this.declarations.push(declaration);
          this.byName.set(`${declaration.pack}.${declaration.name}`, declaration);
        }
      }
    }
  }

  /** The code that `name` stands for in the package `pack`, as `{ pack, tokens }`. */
  find(pack, name) {
    const found = this.byName.get(`${pack}.${name}`) ?? this.byName.get(name);
    if (found) found.tokens ??= parse(found.text);
    return found;
  }

  /** `code`, and the declarations that it uses at any remove. */
  reach(code) {
    const reached = new Set([code]);
    for (const { pack, tokens } of reached) {
      for (const name of tokens.flat(Infinity)) reached.add(this.find(pack, name) ?? code);
    }
    return [...reached];
  }
}
