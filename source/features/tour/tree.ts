export interface Branch<T> {
  readonly item: T;
  /** The lines that lead to it, such as "│ └ ". */
  readonly lead: string;
}

/** From top to bottom. An item that stands in several places has its children only in the first. */
export function treeBranches<T>(roots: readonly T[], childrenOf: (item: T) => readonly T[]): Branch<T>[] {
  const opened = new Set<T>();
  const branches: Branch<T>[] = [];
  const waiting = roots.map((item) => ({ item, lead: "", below: "" })).reverse();
  for (let next = waiting.pop(); next; next = waiting.pop()) {
    const { item, lead, below } = next;
    branches.push({ item, lead });
    const children = opened.has(item) ? [] : childrenOf(item).toReversed();
    opened.add(item);
    for (const [at, child] of children.entries())
      waiting.push({ item: child, lead: below + (at === 0 ? "└ " : "├ "), below: below + (at === 0 ? "  " : "│ ") });
  }
  return branches;
}
