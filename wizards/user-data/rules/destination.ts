import {
  allArguments,
  bareName,
  blocksOf,
  contains,
  type Declaration,
  type Expression,
  expressionOf,
  type Module,
  plainText,
  referencesIn,
  type TreeNode,
} from "../../../source/sdk/syntax.ts";

/** Who gets a text: something that runs it, a program for which `$$` is an escape, or we cannot tell. */
export type Destination = "run" | "escapes" | "unknown";

/** Where an expression is written. */
export interface TextSite {
  readonly declaration: Declaration;
  readonly argument: string;
  readonly node: TreeNode;
  /** From the outside in. */
  readonly ancestors: readonly TreeNode[];
}

const BOOT_ARGUMENT_NAME = /^(user[-_]?data(_base64)?|custom_data|(metadata_)?(startup|shutdown)[-_]script)$/;
const CONTAINER_TYPE = /^(kubernetes|kubectl|helm|google_cloud_run)_/;
const ESCAPING_FILE = /makefile|compose|cloudbuild|\.(mk|service)\b/i;
const KEEPS_TEXT = /^(base64encode|base64gzip|sensitive|nonsensitive|tostring|chomp|trimspace|textencodebase64)$/;
const MOST_HOPS = 6;

export function agreedDestination(all: readonly Destination[]): Destination {
  return all.every((one) => one === all[0]) ? (all[0] ?? "unknown") : "unknown";
}

/** Whether the text goes on as it is, and not as a part of another text. */
function passesWhole({ ancestors }: TextSite): boolean {
  return ancestors.every((outer) => {
    if (outer.kind === "call") return KEEPS_TEXT.test(outer.name);
    if (outer.kind === "template") return outer.parts.length === 1;
    return outer.kind !== "attribute" || outer.name === "rendered" || ancestors.at(-1) === outer;
  });
}

function keysAround({ node, ancestors }: TextSite): string[] {
  return ancestors.flatMap((outer) =>
    outer.kind === "object"
      ? outer.entries.flatMap(({ key, value }) => (contains(value, node) ? (keyName(key) ?? []) : []))
      : [],
  );
}

function keyName(key: Expression): string | undefined {
  return plainText(key) ?? bareName(key);
}

function whereUsed(address: string, module: Module, hops: number): Destination {
  const sites = module.blocks
    .filter((declaration) => declaration.address !== address)
    .flatMap((declaration) =>
      allArguments(declaration.block)
        .filter((argument) => declaration.file.slice(argument).includes(address))
        .flatMap(({ name, value }) =>
          referencesIn(value).flatMap((use) =>
            use.address === address ? { ...use, declaration, argument: name } : [],
          ),
        ),
    );
  return agreedDestination(sites.map((site) => destinationOf(site, module, hops + 1)));
}

function receiverOf(site: TextSite, module: Module, hops: number): Destination {
  const { declaration, argument, node } = site;
  const { address, kind, type, block, file } = declaration;
  const names = [argument, ...keysAround(site)];
  const provisioner = blocksOf(block, "provisioner").find((one) => contains(one, node));
  if (provisioner) {
    const interpreter = expressionOf(provisioner, "interpreter");
    const isShell = !interpreter || /[/"](ba|da|z)?sh"/.test(file.slice(interpreter));
    return isShell && /^(inline|command)$/.test(argument) && !/winrm/.test(file.slice(block)) ? "run" : "unknown";
  }
  if (type.startsWith("google_cloudbuild")) return "escapes";
  if (CONTAINER_TYPE.test(type))
    return names.some((name) => /^(command|args|env|value)$/.test(name)) ? "escapes" : "unknown";
  const written = expressionOf(block, "filename") ?? expressionOf(block, "file");
  if (written && ESCAPING_FILE.test(file.slice(written))) return "escapes";
  if (kind === "locals") return whereUsed(`local.${argument}`, module, hops);
  if (kind === "variable" || type === "template_file") return whereUsed(address, module, hops);
  const child = module.children.get(address);
  if (child) return whereUsed(`var.${argument}`, child, hops);
  if (type.endsWith("cloudinit_config") && argument === "content") return "run";
  return BOOT_ARGUMENT_NAME.test(names.at(-1) ?? "") ? "run" : "unknown";
}

/** Follows a text through locals, variables and local modules to every place that takes it. */
export function destinationOf(site: TextSite, module: Module, hops: number = 0): Destination {
  const receiver = hops > MOST_HOPS ? "unknown" : receiverOf(site, module, hops);
  return receiver === "run" && !passesWhole(site) ? "unknown" : receiver;
}
