import { tokenize } from "./lexer.ts";
import { isPlainText, isSafeToPost, isSecretName } from "./safe-values.ts";

export const HIDDEN = "(hidden)";

export interface HidingOptions {
  /** The argument whose value the line starts in, if the line does not name one. */
  readonly name?: string;
  /** Hides even the values that look safe. */
  readonly isSensitive?: boolean;
  /** Whether a bare word is the name of something in the configuration, and so is no value. */
  readonly isDeclared?: (word: string) => boolean;
}

export interface HiddenLine {
  readonly text: string;
  /** What was taken out, for finding it again in a message. */
  readonly literals: readonly string[];
}

interface Piece {
  readonly kind: "word" | "text" | "comment" | "layout";
  text: string;
  readonly inTemplate: boolean;
}

const PUNCTUATION = /^(?:[()[\]{},=?:'‘’“”]|[=!<>]=|=>)$/;
const OPERATOR = /^(?:[-+*/%<>!.$]|&&|\|\||\.{3}|<<-?[A-Z]+)$/;
const KEYWORD = /^(?:true|false|null|none|nil|for|in|if|string|number|bool|any|list|map|set|all)$/i;
const REFERENCE =
  /^[!-]?(?:(?:vars?|variables?|locals?|modules?|data|each|count|path|self|terraform|ephemeral|[a-z][a-z\d]*(?:_[a-z\d]+)+)\.[\w.*-]*|[a-z_]+\.(?:key|value)(?:\.[\w.-]+)?)(?:\+\d)?$/;
const BLOCK_HEAD =
  /^\s*(?:(?:resource|data|ephemeral|action|module|variable|output|provider|provisioner|backend|dynamic|check|run)(?:\s+"?[\w-]+"?){1,3}\s*(?:\{|$)|[a-z_][a-z\d_]*\s*\{)/;

/** Tokens that touch are one word, as in `var.a.b`, or in a password that has lost its quotes. */
function piecesOf(code: string): Piece[] {
  const pieces: Piece[] = [];
  for (const { kind, text, inTemplate } of tokenize(code)) {
    const isWord = kind === "name" || kind === "number" || (kind === "symbol" && !PUNCTUATION.test(text));
    const last = pieces.at(-1);
    if (isWord && last?.kind === "word") last.text += text;
    else
      pieces.push({
        kind: isWord ? "word" : kind === "text" || kind === "comment" ? kind : "layout",
        text,
        inTemplate,
      });
  }
  return pieces;
}

/**
 * A line of code without the values that are not known to be safe. The line need not be valid, and may be a line of a
 * script, so a word stays only where it is plainly a name, a reference or a function.
 */
export function hideLiterals(line: string, options: HidingOptions = {}): HiddenLine {
  const head = BLOCK_HEAD.exec(line)?.[0] ?? "";
  const code = line.slice(head.length);
  const loopNames: readonly string[] = code.match(/(?<=\bfor\s+(?:\w+\s*,\s*)?)\w+(?=\s*,|\s+in\b)/g) ?? [];
  const literals: string[] = [];
  let name = options.name ?? "";
  let isSensitive = options.isSensitive || isSecretName(/^\s*variable .*/.exec(head)?.[0] ?? "");
  let [text, at] = [head, 0];

  const judged = (value: string, owner: string): string => {
    if (value.trim() === "" || (!isSensitive && isSafeToPost(owner, value))) return value;
    literals.push(value);
    return HIDDEN;
  };

  const shown = ({ kind, text: own, inTemplate }: Piece, before: string, after: string): string => {
    if (kind === "layout") return own;
    if (kind === "comment") return own.replace(/(?<=^(?:#|\/[/*])\s*)\S.*/s, (words) => judged(words, "secret"));
    const [, open = "", value = "", close = ""] =
      kind === "text" ? (/^("?)(.*?)("?)$/s.exec(own) ?? []) : ["", "", own];
    // At the start of a line, a string before a colon may also be the first result of `? :`.
    const isKey = /(?:^|[{,])\s*$/.test(before) && /^\s*(?:=(?![=>])\s*\S|:)/.test(after);
    if (isKey && value !== "") {
      name = value;
      const isName =
        isPlainText(value) &&
        (/^\s*=/.test(after) || /[{,]\s*$/.test(before) || (kind === "word" && /^: /.test(after)));
      const key = isName ? own : open + judged(value, "") + close;
      isSensitive ||= isSecretName(value);
      return key;
    }
    if (kind === "text") {
      const isIndex = /[\w\]]\[$/.test(before) && after.startsWith("]") && isPlainText(value);
      const called = /\b((?:template)?file\w*)\((?:"\$\{path\.\w+\})?$/.exec(before)?.[1];
      return isIndex ? own : open + judged(value, called ?? name) + close;
    }
    const isCode =
      OPERATOR.test(own) ||
      KEYWORD.test(own) ||
      REFERENCE.test(own) ||
      loopNames.includes(own.replace(/\..*/, "")) ||
      (/[\])]$/.test(before) && /^(?:\.[a-z_*][\w-]*)+$/.test(own)) ||
      (after.startsWith("(") && /^!?[a-z]+\d*[a-z_]*\d*$/.test(own)) ||
      ((inTemplate || before.endsWith("${")) && /^[A-Za-z_][\w.-]*$/.test(own) && !before.endsWith(":")) ||
      options.isDeclared?.(own);
    return isCode ? own : judged(own, name);
  };

  for (const piece of piecesOf(code)) {
    const end = at + piece.text.length;
    text += shown(piece, code.slice(0, at), code.slice(end));
    at = end;
  }
  return {
    text: text.replace(/\(hidden\)(?:[ :=?]*\(hidden\))+/g, (run) => (/ [:?] /.test(run) ? run : HIDDEN)),
    literals,
  };
}
