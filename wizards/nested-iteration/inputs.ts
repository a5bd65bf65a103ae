import {
  blocks,
  type Context,
  groupOf,
  Hcl,
  type HclValue,
  hcl,
  identifier,
  isReference,
  tallList,
  when,
} from "../../source/sdk/wizard.ts";
import { awsRegionVariable } from "../shared/aws.ts";
import { nameVariable, referenced, variable } from "../shared/configuration.ts";
import { listFileOf } from "./list-file.ts";
import { everyUser } from "./membership.ts";
import { LONGEST_SERVER } from "./names.ts";
import type { Answers } from "./questions.ts";

/** The variables, and the expressions by which the approaches reach the two lists. */
export interface Inputs {
  readonly onAws: boolean;
  readonly declarations: readonly (Hcl | undefined)[];
  readonly locals: Hcl | undefined;
  readonly servers: Hcl;
  readonly users: Hcl;
  readonly usersOf: (server: Hcl) => Hcl;
  /** For terraform.tfvars.example, when some user has no key yet. */
  readonly keysToFillIn: HclValue;
}

type NameValidation = readonly [test: (item: Hcl) => Hcl, message: string];

const NO_SLASH: NameValidation = [
  (item) => hcl`can(regex("^[^/]+$", ${item}))`,
  "A name cannot be empty or hold a /, which separates the halves of a key.",
];
const BUCKET_PART: NameValidation = [
  (item) => hcl`can(regex("^[a-z0-9]([a-z0-9-]{0,${LONGEST_SERVER - 2}}[a-z0-9])?$", ${item}))`,
  `A server's name goes into its bucket's: use up to ${LONGEST_SERVER} lower-case letters, digits and inner hyphens.`,
];
const TRANSFER_USER: NameValidation = [
  (item) => hcl`can(regex("^\\w[\\w@.-]{2,99}$", ${item})) && ${item} != "root"`,
  "A user's name has 3 to 100 letters, digits and _ @ . - (not starting with @ . or -), and is not root.",
];

export function moduleEngine(onAws: boolean): readonly [string, string] {
  return onAws ? ["1.2", "preconditions"] : ["1.4", "terraform_data"];
}

/** Only the approaches that look users up by server take exceptions as a variable. */
export function takesExceptions({ approach }: Answers): boolean {
  return approach === "flatten" || approach === "module";
}

function nameSet(
  answers: Answers,
  name: "servers" | "users",
  description: string,
  [test, message]: NameValidation,
): [Hcl | undefined, Hcl] {
  const answer = answers[name];
  if (isReference(answer)) return [undefined, hcl`toset(${referenced(answer)})`];
  if (answers.style === "minimal")
    return [hcl`${identifier(name)} = toset(${tallList(answer)})`, hcl`local.${identifier(name)}`];
  const value = name === "servers" ? hcl`var.servers` : hcl`var.users`;
  const validations = [[hcl`alltrue([for name in ${value} : ${test(hcl`name`)}])`, message]] as const;
  return [variable(name, { description, type: hcl`set(string)`, default: tallList(answer), validations }), value];
}

function publicKeys(answers: Answers): { readonly declaration: Hcl; readonly toFillIn: HclValue } {
  const keys = everyUser(answers).map((user) => [user, groupOf(answers.public_keys, user)?.[0]] as const);
  const complete = !isReference(answers.users) && keys.every(([, key]) => key);
  const filled = Object.fromEntries(
    keys.map(([user, key]) => [user, key ?? "paste the line from this user's .pub file"]),
  );
  return {
    toFillIn: complete ? undefined : filled,
    declaration: variable("public_keys", {
      description: "SSH public key of each user, by name. A name means the same person on every server.",
      type: hcl`map(string)`,
      default: complete ? filled : undefined,
      validations: [
        [
          hcl`alltrue([for key in var.public_keys : can(regex("^(ssh-ed25519|ssh-rsa|ecdsa-sha2-nistp[0-9]+) AAAA", key))])`,
          "Each value is the line from a .pub file, never a private key.",
        ],
      ],
    }),
  };
}

export function inputsOf(answers: Answers, context: Context): Inputs {
  const onAws = answers.target === "aws-transfer";
  const isMinimal = answers.style === "minimal";
  const userRule = onAws ? TRANSFER_USER : NO_SLASH;
  const file = listFileOf(answers, context);
  const fromFile =
    file && hcl`${file.isByServer ? hcl`listed_users_by_server` : hcl`listed_users`} = ${new Hcl(file.code)}`;
  const [serverNames, ownServers] = nameSet(
    answers,
    "servers",
    "Names of the servers. Each is a key, so renaming one replaces it.",
    onAws ? BUCKET_PART : NO_SLASH,
  );
  const [userNames, ownUsers] = nameSet(answers, "users", "Names of the users that a server has.", userRule);
  const users = file ? hcl`toset(local.listed_users)` : ownUsers;
  const hasExceptions =
    takesExceptions(answers) && !file?.isByServer && (!isMinimal || Object.keys(answers.users_by_server).length > 0);
  const exceptions = isMinimal
    ? hcl`users_by_server = ${answers.users_by_server}`
    : variable("users_by_server", {
        description: "Servers that have these users instead of the usual ones.",
        type: hcl`map(set(string))`,
        default: answers.users_by_server,
        validations: [
          [hcl`alltrue([for name in flatten(values(var.users_by_server)) : ${userRule[0](hcl`name`)}])`, userRule[1]],
        ],
      });
  const lists = [serverNames, when(answers.approach !== "block-per-user", userNames), when(hasExceptions, exceptions)];
  const locals = [...(isMinimal ? lists : []), fromFile].filter(Boolean);
  const keys = onAws ? publicKeys(answers) : undefined;
  return {
    onAws,
    servers: file?.isByServer ? hcl`toset(keys(local.listed_users_by_server))` : ownServers,
    users,
    usersOf: (server) => {
      if (file?.isByServer) return hcl`toset(local.listed_users_by_server[${server}])`;
      return hasExceptions
        ? hcl`lookup(${isMinimal ? hcl`local` : hcl`var`}.users_by_server, ${server}, ${users})`
        : users;
    },
    keysToFillIn: keys?.toFillIn,
    locals: when(
      locals.length > 0,
      hcl`
        locals {
          ${blocks(locals)}
        }
      `,
    ),
    declarations: [
      ...(isMinimal ? [] : lists),
      keys?.declaration,
      when(onAws, nameVariable(answers.name)),
      when(onAws, awsRegionVariable(answers.region)),
    ],
  };
}
