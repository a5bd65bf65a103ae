// Finds out what replaces an object by having its provider plan many edits of invented objects. Nothing is applied.
import { first, isProbed, proposed, Samples, within } from "./samples.mjs";
import { UNKNOWN } from "./wire.mjs";

/** Objects to edit. Some types refuse all attributes at once, and some replace only beside a certain other value. */
const BASES = [
  { n: 0, isFull: false, addsAndRemoves: true },
  { n: 0, isFull: true, addsAndRemoves: true },
  { n: 1, isFull: false },
  { n: 1, isFull: true },
  { n: 2, isFull: true },
];

/** A plan takes time in proportion to the whole schema, so the largest types have only their outer blocks probed. */
function blocksToProbe(tree) {
  const blocks = [["", tree]];
  for (const [blockPath, children] of blocks) {
    for (const [name, node] of Object.entries(children))
      if (node.children && node.isSettable && name !== "timeouts")
        blocks.push([within(blockPath, name), node.children]);
  }
  return blocks.slice(0, blocks.length > 400 ? 1 : 25);
}

function valueAt(object, path) {
  const step = (value, name) => (value === UNKNOWN ? value : first(value)?.[name]);
  return path.split(".").reduce(step, object);
}

/** The older SDK does not tell an empty value from none. */
function comparable(value) {
  const isEmpty = (one) => !one || one.length === 0;
  const text = JSON.stringify(value, (_, one) => (one === UNKNOWN ? "unknown" : isEmpty(one) ? undefined : one));
  return text === "{}" ? undefined : text;
}

/** The arguments that differ in each pair of `sides`, which are lists of blocks. A block differs if its number does. */
function* editedIn(tree, blockPath, sides) {
  for (const [name, node] of Object.entries(tree)) {
    const path = within(blockPath, name);
    const inner = sides.map((pair) => pair.map((bodies) => bodies.flatMap((body) => body[name] ?? [])));
    const seen = (values) => (node.children ? values.length : comparable(values.map(comparable).filter(Boolean)));
    if (inner.every(([before, after]) => seen(before) !== seen(after))) yield { path, node };
    if (node.children && inner.flat().every((bodies) => bodies.length > 0)) yield* editedIn(node.children, path, inner);
  }
}

class Probe {
  /** For each argument's node, whether its edits replaced the object: true, false or both. */
  outcomes = new Map();
  created = new Map();
  crashes = 0;

  constructor(plugin, type, tree, given) {
    Object.assign(this, { plugin, type, tree, samples: new Samples(given), edits: given.edits ?? [] });
  }

  async plan(prior, proposal, configuration) {
    if (this.crashes >= 4) return { error: { text: "It crashes too often." } };
    const answer = await this.plugin.plan(this.type, prior, proposal, configuration);
    if (answer.hasCrashed) this.crashes++;
    return answer;
  }

  async create(configuration) {
    const key = JSON.stringify(configuration);
    if (!this.created.has(key)) this.created.set(key, await this.plan(null, configuration, configuration));
    return this.created.get(key);
  }

  async edit(before, after) {
    const { error, planned, isOlderSdk } = await this.create(before);
    if (error) return { error };
    const prior = this.samples.applied(this.tree, "", planned, before, isOlderSdk);
    const answer = await this.plan(prior, proposed(this.tree, prior, after, before), after);
    // Only a plan complains of an invented value for something that the provider sets.
    if (answer.error?.path && this.samples.learn(answer.error)) return this.edit(before, after);
    const differs = (path) => comparable(valueAt(prior, path)) !== comparable(valueAt(answer.planned, path));
    // The engine too ignores a path that the provider names and does not change.
    return { ...answer, prior, differs, replacing: answer.replacing?.filter(differs) };
  }

  configuration(base, values = {}) {
    return this.samples.body(this.tree, "", { ...base, values });
  }

  note(node, replaces) {
    this.outcomes.set(node, (this.outcomes.get(node) ?? new Set()).add(replaces));
  }

  onlyUpdates(node) {
    return this.outcomes.get(node)?.has(true) === false;
  }

  /** Changes `args` from one sample to another, all at once, and in halves until it is clear which of them replace. */
  async change(base, args, from, to) {
    if (args.length === 0) return;
    const [before, after] = [from, to].map((n) => {
      const values = args.map(({ name, path, node }) => [name, this.samples.argument(path, node, { ...base, n })]);
      return this.configuration(base, Object.fromEntries(values));
    });
    const { error, prior, differs, replacing = [] } = await this.edit(before, after);
    if (!error && replacing.length === 0) {
      for (const one of args) {
        if (differs(one.path)) this.note(one.node, false);
        else if (to === null && one.node.isBlock && comparable(valueAt(prior, one.path))) one.node.isComputed = true;
      }
      return;
    }
    const named = args.filter(({ path }) => replacing.some((one) => `${one}.`.startsWith(`${path}.`)));
    if (named.length > 0) {
      for (const { node } of named) this.note(node, true);
      return this.change(
        base,
        args.filter((one) => !named.includes(one)),
        from,
        to,
      );
    }
    if (args.length > 1) {
      await this.change(base, args.slice(0, args.length >> 1), from, to);
      return this.change(base, args.slice(args.length >> 1), from, to);
    }
    // Another path is named, such as the set around this one. That counts unless the object is replaced without any edit.
    if (!error && (await this.edit(before, before)).replacing?.length === 0) this.note(args[0].node, true);
  }

  /** An edit of many arguments at once. If it replaces the object, it tells only of those that the provider names. */
  async tryWritten(written, from, to) {
    const [before, after] = [from, to].map((n) => this.samples.completed(this.tree, "", written(n), n));
    const { error, prior, planned, replacing } = await this.edit(before, after);
    if (error) return;
    const sides = [
      [[before], [after]],
      [[prior], [planned]],
    ];
    for (const { path, node } of editedIn(this.tree, "", sides))
      if (replacing.length === 0 || replacing.includes(path)) this.note(node, replacing.length > 0);
  }

  /** What is planned for an argument that is left out, unless that follows from the other arguments. */
  async findFallback(target, { name, path, node }) {
    if (node.isRequired || path === "region" || !/string|number|bool/.test(node.shape)) return;
    const plannedIn = async (base) =>
      (await this.create(this.configuration({ ...base, target }, { [name]: null }))).planned;
    for (const isFull of [false, true]) {
      const plans = [await plannedIn({ n: 0, isFull }), await plannedIn({ n: 1, isFull })].filter(Boolean);
      if (plans.length === 0) continue;
      const [value, ...others] = new Set(plans.map((planned) => valueAt(planned, path)));
      if (others.length === 0 && value !== UNKNOWN && value !== "") node.fallback = value ?? undefined;
      return;
    }
  }

  async block(target, children) {
    const args = Object.entries(children)
      .map(([name, node]) => ({ name, node, path: within(target, name) }))
      .filter(({ path, node }) => isProbed(path, node) && path !== "timeouts");
    for (const one of args) await this.findFallback(target, one);
    const attributes = args.filter(({ node }) => !node.children);
    // The state always has a value for what the provider chooses, so that is never added.
    const optional = args.filter(({ node }) => !node.isRequired && (node.children || !node.isComputed));
    for (const kind of BASES) {
      const base = { ...kind, target };
      const plain = this.configuration(base);
      if ((await this.edit(plain, plain)).replacing?.length !== 0) continue;
      await this.change(base, attributes, base.n, base.n + 1);
      await this.change(base, attributes, base.n + 1, base.n);
      if (base.addsAndRemoves) {
        await this.change(base, optional, base.n, null);
        await this.change(base, optional, null, base.n);
      }
      // Inner blocks are most of the work, and seldom depend on other values.
      if (target && [...attributes, ...optional].every(({ node }) => this.onlyUpdates(node))) return;
    }
  }

  /** The provider's complaints about invented values say which values it takes. */
  async learnValues(target, children) {
    const complain = async (isFull, values) => {
      const complaints = await this.plugin.validate(this.type, this.configuration({ n: 0, isFull, target }, values));
      for (const complaint of complaints) this.samples.learn(complaint);
      return complaints;
    };
    const conflicts = (await complain(true)).filter(({ text }) => /conflicts with|only one of/.test(text));
    // A conflict hides what else is wrong with a value.
    for (const [name, node] of Object.entries(children)) {
      const path = within(target, name);
      if (node.shape === "string" && conflicts.some((conflict) => conflict.path === path))
        await complain(false, { [name]: this.samples.value(path, node.type, 0) });
    }
    await complain(false);
  }

  async run() {
    const blocks = blocksToProbe(this.tree);
    for (const [target, children] of blocks) await this.learnValues(target, children);
    for (const [target, children] of blocks) await this.block(target, children);
    for (const written of this.edits) for (const from of [0, 1]) await this.tryWritten(written, from, 1 - from);
    // These only say how long the provider waits.
    const { timeouts } = this.tree;
    if (timeouts?.children) for (const node of [timeouts, ...Object.values(timeouts.children)]) this.note(node, false);
    for (const [node, seen] of this.outcomes) {
      // A block that the provider fills in is there already, and writing it may change nothing.
      const isCertain = seen.size === 1 && !(node.isBlock && node.isComputed);
      node.replaces = seen.has(true) ? (isCertain ? "always" : "maybe") : "never";
    }
  }
}

/** Writes `replaces` and `fallback` into the nodes of `tree`, where the provider's answers show them. */
export function probe(plugin, type, tree, given = {}) {
  return new Probe(plugin, type, tree, given).run();
}
