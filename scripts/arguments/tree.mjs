// A provider's schema as trees of arguments, and the compact form that source/repository/schemas/arguments.ts reads.

function shapeOf(type) {
  if (type === "dynamic") return "any";
  return typeof type === "string" ? type : type[0] === "tuple" ? "list" : type[0];
}

/** The attributes of an object, or of the objects in a list or a set. */
function fieldsOf(type) {
  const item = type[0] === "list" || type[0] === "set" ? type[1] : type;
  return item[0] === "object" ? item[1] : undefined;
}

function attributeNode({ type, required = false, optional = false, computed = false, write_only = false }) {
  const isSettable = required || optional;
  const node = { type, shape: shapeOf(type), isRequired: required, isSettable, isComputed: optional && computed };
  const fields = fieldsOf(type);
  if (!fields) return { ...node, isWriteOnly: write_only };
  const children = Object.entries(fields).map(([name, one]) => [
    name,
    attributeNode({ type: one, optional: isSettable }),
  ]);
  // The engine lets a list of objects be written as blocks, as the `ingress` of a security group usually is.
  const isEither = isSettable && node.shape !== "object";
  return { ...node, isBlock: isEither, isEither, children: Object.fromEntries(children) };
}

/** The arguments of one block of `terraform providers schema -json`, by name. */
export function treeOf({ attributes = {}, block_types = {} }) {
  const blocks = Object.entries(block_types).map(([name, { block, nesting_mode, min_items = 0 }]) => [
    name,
    {
      isBlock: true,
      shape: nesting_mode === "single" ? "object" : nesting_mode,
      isRequired: min_items > 0,
      isSettable: true,
      isComputed: false,
      children: treeOf(block),
    },
  ]);
  return Object.fromEntries([
    ...Object.entries(attributes).map(([name, one]) => [name, attributeNode(one)]),
    ...blocks,
  ]);
}

/** `{ settings: tree, resource: { type: tree }, data: { type: tree } }` for one provider's part of the schema. */
export function treesOf({ provider, resource_schemas = {}, data_source_schemas = {} }) {
  const each = (schemas) =>
    Object.fromEntries(Object.entries(schemas).map(([type, { block }]) => [type, treeOf(block)]));
  return { settings: treeOf(provider?.block ?? {}), resource: each(resource_schemas), data: each(data_source_schemas) };
}

/** Adds what only `older` has. What only one version requires is not required. */
export function addOlder(tree, older) {
  for (const [name, node] of Object.entries(tree)) node.isRequired &&= older[name]?.isRequired ?? false;
  for (const [name, node] of Object.entries(older)) {
    if (!tree[name]) tree[name] = { ...node, isRequired: false };
    else if (node.isSettable && !tree[name].isSettable) tree[name] = { ...node, isRequired: false };
    else if (node.children && tree[name].children) addOlder(tree[name].children, node.children);
  }
}

const SHAPES = { string: "", number: "n", bool: "b", list: "l", set: "s", map: "m", object: "o", any: "a" };
const REPLACES = { always: "!", maybe: "?", never: "~" };

/** Equal blocks are stored once, which is what lets wafv2's million paths fit. */
export function compact({ resource, data }, about) {
  const blocks = new Map();
  const numberOf = (row) => blocks.get(row) ?? blocks.set(row, blocks.size).get(row);
  const entryOf = ([name, node]) => {
    const letters = [
      SHAPES[node.shape],
      node.isEither ? "E" : node.isBlock && "B",
      node.isRequired && "R",
      !node.isSettable && "P",
      node.isComputed && "C",
      REPLACES[node.replaces],
    ];
    const fallback = node.fallback === undefined ? "" : JSON.stringify(node.fallback).replaceAll(" ", "\\u0020");
    const parts = [
      name,
      letters.filter(Boolean).join(""),
      node.children ? numberOf(rowOf(node.children)) : "",
      fallback,
    ];
    return parts.join(":").replace(/:+$/, "");
  };
  const rowOf = (tree) => Object.entries(tree).sort(byName).map(entryOf).join(" ");
  const rows = (trees) =>
    Object.fromEntries(
      Object.entries(trees)
        .sort(byName)
        .map(([type, tree]) => [type, rowOf(tree)]),
    );
  return { about, resource: rows(resource), data: rows(data), blocks: [...blocks.keys()] };
}

function byName([one], [other]) {
  return one < other ? -1 : 1;
}

/** Each argument at any depth, with its path. */
export function* nodesOf(tree, outer = "") {
  for (const [name, node] of Object.entries(tree)) {
    yield [outer + name, node];
    if (node.children) yield* nodesOf(node.children, `${outer}${name}.`);
  }
}
