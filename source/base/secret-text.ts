// What a secret looks like where nothing marks it as one.

const SECRET_WORD =
  /(^|_)(pass|pwd|pw|(api|access|secret|private|licen[cs]e|auth)_?key)(_|$)|passw(or)?d|passphrase|secret|token|credential/;
/** These name where a secret is kept, or something about it. */
const ABOUT_A_SECRET =
  /_(file|path|dir|arn|id|name|url|uri|ttl|seconds|length|days|param(eter)?|version|type|region|endpoint|auth\w*)$|^(lock_passwd|chpasswd|nopasswd|proxy_pass|pwd|oldpwd)$|authentication|permitempty/;

export function snakeCase(name: string): string {
  return name
    .replace(/([a-z])([A-Z])/g, "$1_$2")
    .replaceAll("-", "_")
    .toLowerCase();
}

/** True for `db_password`, and false for `password_length`. */
export function namesSecretValue(name: string): boolean {
  const words = snakeCase(name);
  return SECRET_WORD.test(words) && !ABOUT_A_SECRET.test(words);
}

const LONGEST_LINE = 2000;
const SETTING = /(?<![\w{/-])([\w-]+)["']?(?:[ \t]*=[ \t]*|:[ \t]+)(["']?)([^\s"';]+)/g;
const NOT_A_LITERAL = /^([$`<({[|>/~%@]|(true|false|yes|no|null|none|on|off|required|optional|\d{1,3})$)/i;
const SECRET_SHAPES: readonly RegExp[] = [
  /\b(AKIA|ASIA)[A-Z0-9]{16}\b/,
  /\b(gh[pousr]_[A-Za-z0-9]{30}|github_pat_\w{30}|glpat-[\w-]{20}|xox[abprs]-[\w-]{10})/,
  /:\/\/[^\s/:@]+:[^\s/@$]+@/,
  /;\s*pwd=[^\s;"'$]/i,
  /\s--?(password|token)[ \t]+["']?[^\s"'$(-]/i,
  /(?<![\w/])mysql\w*\s(?:[^;&|]*\s)?-p["']?[^\s"'$]/,
  /\becho\s+["']?[\w$.{}-]+:[^\s"'$][^|]*\|\s*(sudo\s+)?chpasswd/,
  /\becho\s+["']?[^\s"'$][^|]*\|\s*(sudo\s+)?passwd\b/,
  /\bIDENTIFIED\s+BY\s+["'][^"'$]|\bWITH\s+(ENCRYPTED\s+)?PASSWORD\s+["'][^"'$]/i,
  /\bConvertTo-SecureString\s+(-String\s+|-AsPlainText\s+)?["'][^"'$]/i,
  /\bnet\s+user\s+\S+\s+["']?[^\s"'$/*]/i,
  /\bAuthorization:\s*(Bearer|Basic)\s+[\w+/.=-]{8}/i,
];

export function holdsSecret(text: string): boolean {
  const line = text.slice(0, LONGEST_LINE);
  for (const [, name = "", , value = ""] of line.matchAll(SETTING))
    if (namesSecretValue(name) && !NOT_A_LITERAL.test(value) && !/^[A-Z][a-z]+-[A-Z][A-Za-z]+$/.test(value))
      return true;
  return SECRET_SHAPES.some((shape) => shape.test(line));
}
