import { fixed, groupOf, type Hcl, hcl, hclFile, isReference, when } from "../../source/sdk/wizard.ts";
import { takesExceptions } from "./inputs.ts";
import { everyUser, knownNames } from "./membership.ts";
import mocks from "./mocks.tftest.hcl?raw";
import type { Answers } from "./questions.ts";

// Joined with a hyphen, "eu" + "west-ops" and "eu-west" + "ops" would be one key.
const SERVERS = ["eu", "eu-west", "us"] as const;
const USERS = ["ops", "west-ops"] as const;
const SAMPLE_KEY = "ssh-ed25519 AAAAC3NzaC1lZDI1NTE5AAAAIAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAA";

/** Names of the test's own keep it quick however long the real lists are. */
export function testFile(answers: Answers): string {
  const onAws = answers.target === "aws-transfer";
  const writtenOut = answers.approach === "block-per-user";
  const users: readonly string[] = writtenOut ? everyUser(answers) : USERS;
  const usersOn = (server: string): readonly string[] =>
    writtenOut
      ? (groupOf(answers.users_by_server, server) ?? knownNames(answers.users).filter((user) => users.includes(user)))
      : USERS;

  // With no usual users, a block for each user makes nothing on a server of the test's own.
  const needsReal = writtenOut && knownNames(answers.users).length === 0;
  const tested = needsReal
    ? knownNames(answers.servers)
        .filter((server) => usersOn(server).length > 0)
        .slice(0, 3)
    : SERVERS;

  const run = (name: string, servers: readonly string[], message: string): Hcl => hcl`
    run ${name} {
      command = plan

      variables {
        servers = ${servers}
      }

      assert {
        condition = toset(output.logins) == toset(${servers.flatMap((server) => usersOn(server).map((user) => `${server}/${user}`))})
        error_message = ${message}
      }
    }
  `;

  const variables = hcl`
    variables {
      ${when(!writtenOut && !isReference(answers.users), hcl`users = ${USERS}`)}
      ${when(takesExceptions(answers), hcl`users_by_server = {}`)}
      ${when(onAws, hcl`public_keys = ${Object.fromEntries(users.map((user) => [user, SAMPLE_KEY]))}`)}
    }
  `;

  return hclFile(
    when(onAws, fixed(mocks)),
    when(onAws || !writtenOut, variables),
    run("every_pair_has_a_key_of_its_own", tested, "Each user must exist once on each of their servers."),
    run(
      "removing_a_middle_server_renames_nothing",
      tested.filter((_, index) => index !== 1),
      "The other servers' users must keep their keys.",
    ),
  );
}
