import type { InstancePath, Transition } from "../../source/sdk/wizard.ts";
import { everyUser } from "./membership.ts";
import { blockName } from "./names.ts";
import type { Answers } from "./questions.ts";
import { SHAPES, TARGETS } from "./shapes.ts";

/** What an instance stands for. `index` says which of a server's or a user's resources it is. */
interface Member {
  readonly server: string;
  readonly user?: string;
  readonly index: number;
}

function addressOfMember({ approach, target: id }: Answers, { server, user, index }: Member): string | undefined {
  const [shape, target] = [SHAPES[approach], TARGETS[id]];
  if (user !== undefined) return shape.userInstances(target, server, user)[index]?.source;
  return shape.serverInstance(target.serverAddresses[index] ?? "", server).source;
}

/** Reads the names out of an address, as they may come from a value file or a state and be in no answer. */
function memberReader(answers: Answers): (instance: InstancePath) => Member | undefined {
  const { approach } = answers;
  const target = TARGETS[answers.target];
  const perUser = approach === "block-per-user" ? everyUser(answers) : [];
  const userBlocks = new Map(
    perUser.flatMap((user) =>
      target.userAddresses(blockName(user)).map((block, index) => [block, { user, index }] as const),
    ),
  );
  return ({ block, keys: [first, second] }) => {
    const start = approach === "module" ? "module.server." : "";
    if (first === undefined || !block.startsWith(start)) return undefined;
    const resource = block.slice(start.length);
    if (target.serverAddresses.includes(resource))
      return { server: first, index: target.serverAddresses.indexOf(resource) };
    if (approach === "block-per-user") {
      const found = userBlocks.get(resource);
      return found && { server: first, ...found };
    }
    const [server = "", user, extra] = approach === "module" ? [first, second] : first.split("/");
    const index = target.userAddresses().indexOf(resource);
    return index >= 0 && user !== undefined && extra === undefined ? { server, user, index } : undefined;
  };
}

export function transition(before: Answers, after: Answers): Transition {
  if (before.target !== after.target || before.approach === after.approach) return {};
  const memberOf = memberReader(before);
  const relocate = (instance: InstancePath): string | undefined => {
    const member = memberOf(instance);
    const to = member && addressOfMember(after, member);
    return member && to !== addressOfMember(before, member) ? to : undefined;
  };
  return { relocate };
}
