// What a resource type is, in plain words. Only the commands that import this load its tables.

import files from "./known?yaml";

export interface ResourceType {
  /** Such as "DNS record". */
  readonly noun: string;
  /** One or two sentences. Undefined for a type that the tables lack, whose noun comes from its name. */
  readonly about: string | undefined;
  /** False for what only serves another resource, such as a rule, a policy or an attachment. */
  readonly isMain: boolean;
}

interface KnownType extends ResourceType {
  /** The argument that names the product, such as `engine`. */
  readonly productIn: string | undefined;
  readonly otherWords: string;
}

type Tables = Partial<Record<"main" | "supporting" | "modules", Readonly<Record<string, string>>>>;

const tables = Object.values(files) as Tables[];

/** Only these words of an argument's value reach a noun, so a noun is always safe to show. */
const PRODUCTS: readonly (readonly [RegExp, string])[] = [
  [/postgres|^pg$/i, "PostgreSQL"],
  [/mysql|^aurora$/i, "MySQL"],
  [/mariadb/i, "MariaDB"],
  [/sqlserver/i, "SQL Server"],
  [/oracle/i, "Oracle"],
  [/mongo/i, "MongoDB"],
  [/redis/i, "Redis"],
  [/valkey/i, "Valkey"],
  [/memcached/i, "Memcached"],
];
const CAPITALS =
  /^(acl|acm|api|cdn|db|dns|ec2|ecr|ecs|efs|eks|iam|ip|kms|lb|nat|rds|s3|ses|sns|sql|sqs|ssh|ssl|ssm|tls|url|vm|vpc|vpn|waf)$/;
const SERVES_ANOTHER =
  /_(access|accepter|acl|alias|assignment|association|attachment|attributes|binding|config|configuration|entry|exclusive|grant|link|mapping|member|membership|options|permission|policy|propagation|response|role|route|rule|settings?|subscription|tag|validation|version|(parameter|subnet|rule)_group)$|^(random|time|tls|local|null)_/;

let known: Map<string, KnownType> | undefined;

function knownTypes(): Map<string, KnownType> {
  const read = (table: Tables["main"], isMain: boolean): [string, KnownType][] =>
    Object.entries(table ?? {}).map(([type, entry]) => {
      const [written = "", about, otherWords = ""] = entry.split(" | ");
      const [, productIn, noun = ""] = /^(?:<(\w+)> )?(.*)/.exec(written) ?? [];
      return [type, { noun, about, isMain, productIn, otherWords }];
    });
  known ??= new Map(tables.flatMap(({ main, supporting }) => [...read(main, true), ...read(supporting, false)]));
  return known;
}

/** `aws_alb` is another name of `aws_lb`, and most Kubernetes types have a twin that ends in `_v1`. */
function usualName(type: string): string {
  return type.replace(/^aws_alb(?=_|$)/, "aws_lb").replace(/^(kubernetes_\w+)_v\d$/, "$1");
}

function fromName(type: string): ResourceType {
  const [provider = "", ...rest] = type.replace(/_v\d$/, "").split("_");
  const words = /^(aws|azurerm|google)$/.test(provider) && rest.length > 0 ? rest : [provider, ...rest];
  const noun = words.map((word) => (CAPITALS.test(word) ? word.toUpperCase() : word)).join(" ");
  return { noun, about: undefined, isMain: !SERVES_ANOTHER.test(type) };
}

/** `argument` gives the text of one of the resource's arguments, so that a database can be "PostgreSQL database". */
export function describeType(type: string, argument?: (name: string) => string | undefined): ResourceType {
  const entry = knownTypes().get(type) ?? knownTypes().get(usualName(type));
  if (!entry) return fromName(type);
  const { noun, about, isMain, productIn } = entry;
  const text = (productIn && argument?.(productIn)) || "";
  const product = text && PRODUCTS.find(([pattern]) => pattern.test(text))?.[1];
  return { noun: product ? `${product} ${noun}` : noun, about, isMain };
}

export const UNIT_ELSEWHERE: string = "unit whose code is not here";

export function pluralOf(noun: string): string {
  if (noun === UNIT_ELSEWHERE) return noun.replace("unit", "units");
  if (/[^aeiou]y$/.test(noun)) return `${noun.slice(0, -1)}ies`;
  if (/(ss|us|alias|x|ch|sh)$/.test(noun)) return `${noun}es`;
  return noun.endsWith("s") ? noun : `${noun}s`;
}

/**
 * The types that a word such as "database" or "buckets" means. Those that are one come before those that only serve one.
 * `among` are the types to choose from, which need not be in the tables.
 */
export function typesCalled(word: string, among: Iterable<string> = knownTypes().keys()): string[] {
  const wanted = ` ${word.trim().toLowerCase()} `;
  const isCalled = (type: string): boolean => {
    const { noun, otherWords } = { otherWords: "", ...(knownTypes().get(usualName(type)) ?? fromName(type)) };
    const names = [noun, pluralOf(noun), ...otherWords.split(" ").flatMap((one) => [one, one && pluralOf(one)])];
    return ` ${names.join(" ")} ${type.replaceAll("_", " ")} `.toLowerCase().includes(wanted);
  };
  const found = wanted.trim() ? [...new Set(among)].filter(isCalled) : [];
  return found.sort((left, right) => Number(describeType(right).isMain) - Number(describeType(left).isMain));
}

/** What a published module mainly creates, by a key such as "aws/vpc" or "aws/ecs//service". */
export function typeMadeByModule(key: string): string | undefined {
  return tables.find(({ modules }) => modules && Object.hasOwn(modules, key))?.modules?.[key];
}
