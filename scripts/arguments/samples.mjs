// Invented values, configurations and states for one resource type.
import { isDeepStrictEqual } from "node:util";
import { UNKNOWN } from "./wire.mjs";

const policy = (Action) =>
  JSON.stringify({ Statement: [{ Action, Effect: "Allow", Resource: "*" }], Version: "2012-10-17" });

/** Values for a string, by the end of its path or by the provider's complaint about another value. */
const KINDS = [
  { path: /^region$/, values: ["us-east-1", "eu-west-1"] },
  { path: /_duration$/, complaint: /duration/i, values: ["10m", "20m"] },
  {
    path: /arns?$/,
    complaint: /\bARN\b/,
    values: ["one", "two"].map((name) => `arn:aws:iam::123456789012:role/${name}`),
  },
  { path: /(^|_)policy$/, complaint: /JSON/i, values: [policy("s3:GetObject"), policy("s3:PutObject")] },
  { path: /ipv6_cidr(_blocks?)?$/, values: ["2001:db8:1::/56", "2001:db8:2::/56"] },
  { path: /cidr(_blocks?)?$/, complaint: /CIDR/, values: ["10.1.0.0/16", "10.2.0.0/16"] },
  { path: /rfc3339$/, complaint: /RFC ?3339/, values: ["2040-01-01T00:00:00Z", "2041-01-01T00:00:00Z"] },
  { path: /base64$/, complaint: /base64/, values: ["b25l", "dHdv"] },
  { path: /_pem$/, values: ["b25l", "dHdv"].map((text) => `-----BEGIN SAMPLE-----\n${text}\n-----END SAMPLE-----\n`) },
  { path: /permission$/, values: ["0644", "0600"] },
  { path: /version$/, values: ["6.2", "7.1"] },
];
const PLAIN = { string: ["one", "two"], number: [2, 3], bool: [true, false] };

/** The choices in a complaint such as `expected tier to be one of ["Standard" "Advanced"]`. */
function choicesIn(complaint) {
  const list = /(?:one of:?|Valid Values:) \[([^\]]+)\]/.exec(complaint)?.[1];
  const words = list?.includes('"') ? [...list.matchAll(/"([^"]*)"/g)].map(([, word]) => word) : list?.split(" ");
  return words?.filter(Boolean);
}

export const within = (blockPath, name) => (blockPath ? `${blockPath}.${name}` : name);
/** Only an edit that is written by hand has two of a block, and then in a set that changes. */
export const first = (blocks) => [blocks].flat()[0];
const emptyOf = (node) => (node.type || node.shape === "object" ? null : []);
const mapValues = (tree, change) =>
  Object.fromEntries(Object.entries(tree).map(([name, node]) => [name, change(node, name)]));

/** A block, or a whole provider's settings, with `values` and nothing else. */
export const only = (tree, values) => ({ ...mapValues(tree, emptyOf), ...values });

export const isProbed = (path, node) =>
  node.isSettable && !node.isWriteOnly && node.shape !== "any" && !/^(id|tags_all)$/.test(path);

/** In a written block, asks for all of its attributes. */
export const EVERY = Symbol("every attribute");

export class Samples {
  constructor({ values = {}, needed = [] }) {
    this.learnt = new Map(Object.entries(values));
    /** Optional arguments that are the first of several, one of which must be set. */
    this.needed = new Set(needed);
  }

  /** Returns whether a complaint taught it new values. */
  learn({ path: outer, text }) {
    // A path ends at a set, and only the text names the attribute in it.
    const inner = /^Path: .*\)\]\.(\w+)$/m.exec(text)?.[1];
    const path = inner ? within(outer, inner) : outer;
    const first = /one of `([\w.]+)[^`]*` must be specified/.exec(text)?.[1];
    if (first) this.needed.add(first.replaceAll(".0", ""));
    const values = choicesIn(text) ?? KINDS.find(({ complaint }) => complaint?.test(text))?.values;
    const isNew = values?.length > 0 && !this.learnt.has(path);
    if (isNew) this.learnt.set(path, values);
    return isNew;
  }

  /** The `n`th value of a type. Neighbours differ, unless the provider allows only one. */
  value(path, type, n) {
    if (typeof type === "string") {
      const strings = this.learnt.get(path) ?? KINDS.find((kind) => kind.path.test(path))?.values;
      const values = (type === "string" && strings) || PLAIN[type];
      return values[n % values.length];
    }
    if (type[0] === "object") return mapValues(type[1], (field, name) => this.value(within(path, name), field, n));
    return type[0] === "map" ? { key: this.value(path, type[1], n) } : [this.value(path, type[1], n)];
  }

  /** An argument's `n`th value. A block has what it requires, and with `isFull` all its attributes. */
  argument(path, node, { n, isFull }) {
    if (n === null) return emptyOf(node);
    if (!node.children) return this.value(path, node.type, n);
    const body = this.body(node.children, path, { n, isFull });
    return node.shape === "object" ? body : [body];
  }

  /** `base.target` is a block that is there even if it is optional, and `base.values` are some of its arguments. */
  body(tree, blockPath, base) {
    return mapValues(tree, (node, name) => {
      const path = within(blockPath, name);
      if (blockPath === base.target && name in base.values) return base.values[name];
      if (node.children && `${base.target}.`.startsWith(`${path}.`)) {
        const body = this.body(node.children, path, base);
        return node.shape === "object" ? body : [body];
      }
      const isWanted =
        node.isRequired ||
        this.needed.has(path) ||
        (base.isFull && !node.children && isProbed(path, node) && path !== "region");
      return isWanted ? this.argument(path, node, base) : emptyOf(node);
    });
  }

  /** Side `n` of an edit that is `written` by hand, with invented values for the rest. */
  completed(tree, blockPath, written, n) {
    return mapValues(tree, (node, name) => {
      const [path, given] = [within(blockPath, name), written[name]];
      if (given === undefined) {
        if (written[EVERY] && !node.children && isProbed(path, node)) return this.value(path, node.type, n);
        return this.argument(path, node, { n: node.isRequired ? 0 : null });
      }
      if (!node.children) return given;
      const bodies = [given].flat().map((one) => this.completed(node.children, path, one, n));
      return node.shape === "object" ? bodies[0] : bodies;
    });
  }

  /** The state after applying `planned`. The older SDK stores empty values where the newer one stores real ones. */
  applied(tree, blockPath, planned, configured, isOlderSdk) {
    return mapValues(tree, (node, name) => {
      const path = within(blockPath, name);
      const value = planned[name];
      if (value === UNKNOWN) {
        if (configured?.[name]) return configured[name];
        if (/^(id|arn)$/.test(path)) return this.value(path, node.type, 0);
        if (isOlderSdk) return { string: "", number: 0, bool: false, map: {}, list: [], set: [] }[node.shape] ?? null;
        return isProbed(path, node) && !node.children ? this.value(path, node.type, 0) : emptyOf(node);
      }
      if (!node.children || value === null) return JSON.parse(JSON.stringify(value));
      const inner = (body) => body && this.applied(node.children, path, body, first(configured?.[name]), isOlderSdk);
      return Array.isArray(value) ? value.map(inner) : inner(value);
    });
  }
}

/** What the engine proposes to a provider: the configuration, with the state's values for what the provider chooses. */
export function proposed(tree, prior, configuration, earlier) {
  return mapValues(tree, (node, name) => {
    const value = configuration[name];
    if (value === null) return node.type && (node.isComputed || !node.isSettable) ? prior[name] : null;
    if (!node.children || node.type) return value;
    // A changed item of a set is a new item.
    if (node.shape === "set" && !isDeepStrictEqual(value, earlier?.[name])) return value;
    if (!first(value) || !first(prior[name])) return value;
    const body = proposed(node.children, first(prior[name]), first(value), first(earlier?.[name]));
    return node.shape === "object" ? body : [body];
  });
}
