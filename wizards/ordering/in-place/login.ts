// How the gate logs in to an instance that exists, from the code as far as it tells.

import { dependenciesOf, type GraphNode } from "../../../source/sdk/rules.ts";
import type { BlockNode, Declaration, Module } from "../../../source/sdk/syntax.ts";
import { addressesIn, allArguments, blocksOf, expressionOf, referencesIn } from "../../../source/sdk/syntax.ts";
import type { Reference } from "../../../source/sdk/wizard.ts";
import { Hcl, hcl, isReference, type Questions, warning, when } from "../../../source/sdk/wizard.ts";
import { referenced } from "../../shared/configuration.ts";
import { repeaterOf } from "../../shared/repeater.ts";
import { truthAt } from "../../shared/settings.ts";
import { scopeOf } from "../rules/nodes.ts";
import { SYSTEMS } from "../systems.ts";

const USUAL_USER = SYSTEMS["amazon-linux"].user;

/** The resource that an argument refers to, if it is of that type. */
function referredTo(
  from: Declaration | undefined,
  name: string,
  type: string,
  module: Module,
): Declaration | undefined {
  const [address = ""] = addressesIn(expressionOf(from?.block, name));
  const found = module.declared.get(address);
  return found?.type === type ? found : undefined;
}

function connectionsIn({ block }: Declaration): BlockNode[] {
  return [block, ...blocksOf(block, "provisioner")].flatMap((one) => blocksOf(one, "connection"));
}

/** A `connection` block of the team's that leads to the machine, with `self` as `machine`. */
export function knownConnection(
  { declaration }: GraphNode,
  others: readonly GraphNode[],
  machine: string,
): Hcl | undefined {
  const leadsThere = (connection: BlockNode): boolean =>
    !repeaterOf(declaration.block) &&
    addressesIn(expressionOf(connection, "host")).includes(declaration.address) &&
    !allArguments(connection).some(({ value }) => addressesIn(value).some((one) => /^(self|each|count)\./.test(one)));
  const [found] = [declaration, ...others.map((other) => other.declaration)].flatMap((owner) =>
    connectionsIn(owner).flatMap((connection) =>
      owner === declaration || leadsThere(connection) ? { owner, connection } : [],
    ),
  );
  if (!found) return undefined;
  const { file } = found.owner;
  const edits = allArguments(found.connection)
    .flatMap(({ value }) => referencesIn(value))
    .filter(({ address }) => address.startsWith("self."))
    .map(({ node }) => file.replace({ start: node.start, end: node.start + "self".length }, machine));
  return new Hcl(file.edited(found.connection, edits).replaceAll("\r\n", "\n"));
}

/** An Elastic IP takes the place of the instance's own public address. */
export function elasticIpOf({ declaration, instance: { module } }: GraphNode): Declaration | undefined {
  return module.repeatable.find(
    (one) =>
      /^aws_eip(_association)?$/.test(one.type) &&
      one.kind === "resource" &&
      ["instance", "instance_id"].some((name) => referredTo(one, name, "aws_instance", module) === declaration),
  );
}

function hasPublicAddress(machine: GraphNode): boolean {
  const { declaration, instance } = machine;
  const truthIn = (owner: Declaration | undefined, name: string): boolean | undefined =>
    owner && truthAt({ declaration: owner, scope: instance.scope(owner.file) }, name);
  const subnet = referredTo(declaration, "subnet_id", "aws_subnet", instance.module);
  // A subnet of the default VPC gives a public address, and so may one that is not in this code.
  const bySubnet = subnet ? (truthIn(subnet, "map_public_ip_on_launch") ?? false) : true;
  return !!elasticIpOf(machine) || (truthIn(declaration, "associate_public_ip_address") ?? bySubnet);
}

function likelyUser(machine: GraphNode, script: string): string | undefined {
  const { block, file } = machine.declaration;
  const [image, scope] = [expressionOf(block, "ami"), scopeOf(machine)];
  const names = image && scope ? dependenciesOf(image, scope).names : [];
  const code = names.flatMap(({ instance, address }) => {
    const declared = instance.module.declared.get(address);
    return declared ? declared.file.slice(declared.block) : [];
  });
  const text = [image ? file.slice(image) : "", ...code].join("\n");
  if (/debian/i.test(text)) return "admin";
  const isUbuntu =
    /ubuntu|099720109477/i.test(text) || /\bubuntu\b/.test(script) || SYSTEMS.ubuntu.packageManager.test(script);
  if (isUbuntu) return SYSTEMS.ubuntu.user;
  const isAmazon = /al2023|amzn|amazon.linux/i.test(text) || /\bec2-user\b/.test(script);
  return isAmazon ? SYSTEMS["amazon-linux"].user : undefined;
}

function generatedKey({ declaration, instance: { module } }: GraphNode): string | Reference {
  const pair = referredTo(declaration, "key_name", "aws_key_pair", module);
  const key = referredTo(pair, "public_key", "tls_private_key", module);
  return key && !repeaterOf(key.block) ? { ref: `${key.address}.private_key_pem` } : "";
}

export type Login = {
  readonly access: "public" | "private" | "bastion";
  readonly bastion_host: string | Reference;
  readonly ssh_user: string;
  readonly ssh_key: string | Reference;
};

/** None is asked unless `isAsked`. */
export function withLogin<A>(
  earlier: Questions<A>,
  machine: GraphNode,
  script: string,
  isAsked: boolean,
): Questions<A & Login> {
  const shownUser = likelyUser(machine, script);
  return earlier
    .select("access", {
      title: "How does Terraform reach the instance?",
      label: "Reached by",
      why: "The gate logs in over SSH and asks cloud-init whether the boot script has finished. The computer that runs Terraform must be able to reach port 22.",
      options: [
        { value: "public", label: "At its public IP address" },
        { value: "private", label: "At its private IP address", note: "from a VPN, or inside the VPC" },
        { value: "bastion", label: "Through a bastion", note: "a machine that leads into the network" },
      ],
      default: hasPublicAddress(machine) ? "public" : "private",
      when: () => isAsked,
    })
    .textOrReference("bastion_host", {
      title: "What is the bastion's address?",
      label: "Bastion",
      why: "Terraform logs in to it first, with the same user and key, and reaches the instance from there.",
      refersTo: { noun: "bastion", types: { aws_instance: "public_ip", aws_eip: "public_ip" }, names: /bastion/ },
      default: "",
      when: ({ access }) => isAsked && access === "bastion",
    })
    .text("ssh_user", {
      title: "Which user does Terraform log in as?",
      label: "SSH user",
      why: "Each image has its own: `ec2-user` on Amazon Linux, `ubuntu` on Ubuntu and `admin` on Debian. The default is chosen from the image and the script.",
      default: shownUser ?? USUAL_USER,
      check: (user) =>
        shownUser === undefined && user === USUAL_USER
          ? [
              warning(
                `The code does not show which system the image has. \`${user}\` is right only for Amazon Linux and its like.`,
              ),
            ]
          : [],
      when: () => isAsked,
    })
    .textOrReference("ssh_key", {
      title: "Where is the private SSH key?",
      label: "SSH key",
      why: "An SSH agent holds the keys that you loaded with `ssh-add`, and keeps them out of the code and of saved plans.",
      hint: "The path of its file, such as `~/.ssh/id_ed25519`.",
      empty: "In my SSH agent",
      refersTo: { noun: "key", types: { tls_private_key: "private_key_pem" }, names: /private_key/ },
      default: generatedKey(machine),
      when: () => isAsked,
    });
}

function written(answer: string | Reference): Hcl {
  return isReference(answer) ? referenced(answer) : hcl`${answer}`;
}

/** `publicHolder` has the attribute `public_ip`, and `machine` has `private_ip`. */
export function connectionFor(
  { access, bastion_host, ssh_user, ssh_key }: Login,
  machine: string,
  publicHolder: string,
): Hcl {
  const key = isReference(ssh_key) ? referenced(ssh_key) : hcl`file(pathexpand(${ssh_key}))`;
  return hcl`
    ${when(ssh_key === "", hcl`# The key comes from your SSH agent.`)}
    connection {
      host = ${new Hcl(access === "public" ? `${publicHolder}.public_ip` : `${machine}.private_ip`)}
      user = ${ssh_user}
      ${when(ssh_key !== "", hcl`private_key = ${key}`)}
      ${when(access === "bastion", hcl`bastion_host = ${written(bastion_host)}`)}
    }
  `;
}
