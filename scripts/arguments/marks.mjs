// What the older plugin SDK's marks on an argument mean. A mark is `{ forceNew, computed, fallback, children }`.
import { groupsIn, isString, textOf } from "./go.mjs";
import { nodesOf } from "./tree.mjs";

function replacesAsBlock(node, mark) {
  const inner = Object.values(node.children).filter(({ isSettable }) => isSettable);
  // A block that the provider fills in is there already, and writing it may change nothing.
  if (mark.forceNew || inner.some((one) => one.isRequired && one.replaces === "always"))
    return node.isComputed ? "maybe" : "always";
  if (inner.some(({ replaces }) => replaces === "always" || replaces === "maybe")) return "maybe";
  return inner.every(({ replaces }) => replaces) ? "never" : undefined;
}

export function applyMarks(tree, marks) {
  for (const [name, node] of Object.entries(tree)) {
    const mark = marks[name];
    if (!mark || !node.isSettable || node.isWriteOnly) continue;
    if (mark.fallback !== "" && typeof mark.fallback === node.shape.replace("bool", "boolean"))
      node.fallback = mark.fallback;
    if (!node.children) {
      node.replaces = mark.forceNew ? "always" : "never";
      continue;
    }
    node.isComputed = mark.computed ?? false;
    applyMarks(node.children, mark.children ?? {});
    node.replaces = replacesAsBlock(node, mark);
    // A changed item of a set is a new item, so all that is set in it changes.
    if (node.shape === "set" && [...nodesOf(node.children)].some(([, one]) => one.replaces === "always"))
      for (const [, one] of nodesOf(node.children)) if (one.replaces === "never") one.replaces = "maybe";
  }
}

/** The strings in `code` that may be the path of something that it replaces on a condition. */
function conditionalPaths({ tokens }) {
  const paths = [];
  for (const group of groupsIn(tokens)) {
    group.forEach((token, at) => {
      if (typeof token !== "string" || !/\.ForceNew(If\w*)?$/.test(token) || !Array.isArray(group[at + 1])) return;
      const [, path] = group[at + 1];
      paths.push(...(isString(path) ? [path] : tokens.flat(Infinity).filter(isString)));
    });
  }
  return paths.map((path) => textOf(path).replace(/\.(\d+|%[dv]|#)(?=\.|$)/g, ""));
}

/** Marks as "maybe" what the functions of a type's `CustomizeDiff` replace. */
export function applyConditions(tree, functions) {
  const paths = functions.flatMap(conditionalPaths);
  const isAround = (outer, inner) => `${inner}.`.startsWith(`${outer}.`);
  for (const [path, node] of nodesOf(tree)) {
    const isNamed = paths.some((one) => isAround(one, path) || isAround(path, one));
    if (isNamed && node.isSettable && node.replaces !== "always") node.replaces = "maybe";
  }
}
