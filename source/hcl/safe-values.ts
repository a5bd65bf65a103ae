// Which literal values may be repeated in text that is made to be posted. Only what is listed here is.

const words = (list: string): string => list.trim().split(/\s+/).join("|");

/** Arguments, and functions, whose values name a place, a size, a kind or a file. A name may have words before these. */
const PLAIN_NAME = new RegExp(
  `(?:^|_)(?:${words(`names? identifier bucket environment env regions? locations? zones? types? class size sku tier family
    engine versions? runtime architectures? protocol ports? count capacity days period timeout ttl cpu memory ami image
    cidrs? cidr_blocks? ranges prefix prefixes state status mode acl effect actions? source alias provider path filename
    file templatefile fileexists filebase64 fileset`)})$`,
);
const SECRET_NAME = new RegExp(
  words(String.raw`passw passphrase (?<![a-z])(?:pass|pwd?|pin|psk|sas|dsn|auth|salt|otp)(?![a-z]) secret token credential
    (?<=[a-z])[_-]keys?(?![\w-]) (?:api|access|private|account|license)[_-]?key connection[_-]?string authorization bearer webhook`),
  "i",
);
/** A password or a key in a URL, the end of a webhook's, and the keys that their issuers mark with a prefix. */
export const CREDENTIAL: RegExp =
  /(?<=:\/\/)(?:[^\s/"@:]*:[^\s"]+|[^\s/"@]{8,})(?=@)|(?<=[?&](?:\w*(?:token|secret|key|password)|sig|code)=)[\w%+/.=-]{8,}|(?<=\/\/hooks\.[\w.-]{1,40}\/|\/(?:webhook\w{0,2}|integration)\/)(?=[\w/@-]{0,200}\d)[\w/@-]{20,}|\b(?:A[KS]IA[A-Z\d]{16}|(?:gh[opsur]_|github_pat_|glpat-|xox[a-z]-|[sr]k_(?:live|test)_|hvs\.|AIza|eyJ)[\w.-]{10,})|-----BEGIN [A-Z ]*PRIVATE KEY-----[^"]*/g;

/** Safe under any name that does not suggest a secret. */
const PLAIN_ANYWHERE: readonly RegExp[] = [
  /^(?:-?\d{1,2}|[a-z*])$/,
  /^(?:dev|development|test|qa|staging|prod|production)$/,
  // IP addresses, an AWS region, an EC2 or RDS size, and a version constraint.
  /^(?:\d{1,3}(?:\.\d{1,3}){3}(?:\/\d{1,3})?|::\/0)$/,
  /^(?:us|eu|ap|ca|sa|me|af|il)(?:-[a-z]{3,9}){1,2}-\d[a-z]?$/,
  /^(?:db\.)?[a-z]\d[a-z]{0,3}\.(?:nano|micro|small|medium|\d{0,2}x?large)$/,
  /^(?:[<>=!~]{1,2} ?\d+(?:\.\d+)*,? ?)+$/,
];
/** A word, a number or a short code such as `t4g`. A generated secret is none of these. */
const PLAIN_PIECE =
  /^(?:[A-Z]?[a-z]{1,20}(?:[A-Z][a-z]{2,20}){0,4}\d{0,2}|[A-Z]{1,12}|\d{1,6}|\d{1,2}x[a-z]+|[A-Za-z\d]{1,4}|)$/;
const CLOUD_ID = /^[a-z]{1,8}-(?:[\da-f]{8}|[\da-f]{17})$/;

export function isSecretName(name: string): boolean {
  return SECRET_NAME.test(name.replace(/(?<=[a-z])(?=[A-Z])/g, "_"));
}

/** Whether some text gives a reason to think that a secret is in it. That it does not proves nothing. */
export function suggestsSecret(text: string): boolean {
  return isSecretName(text) || text.search(CREDENTIAL) !== -1;
}

/** Whether it reads as a name or a path that a person made up, such as `orders-db` or `./modules/app`. */
export function isPlainText(text: string): boolean {
  return text.length <= 80 && (CLOUD_ID.test(text) || text.split(/[-_./:*]/).every((piece) => PLAIN_PIECE.test(piece)));
}

/**
 * Whether the value of the argument or key `name` is known to hold no secret. A list or an object is safe when all in
 * it is. That a variable or an attribute is marked sensitive is for the caller to check.
 */
export function isSafeToPost(name: string, value: unknown): boolean {
  if (value === null || value === undefined || value === "" || typeof value === "boolean") return true;
  if (isSecretName(name)) return false;
  if (Array.isArray(value)) return value.every((item) => isSafeToPost(name, item));
  if (typeof value === "object")
    return Object.entries(value).every(([key, inner]) => isPlainText(key) && isSafeToPost(key, inner));
  const text = String(value);
  return (
    PLAIN_ANYWHERE.some((pattern) => pattern.test(text)) || (PLAIN_NAME.test(name.toLowerCase()) && isPlainText(text))
  );
}
