/** `compute`, with the results for the `size` latest arguments kept. */
export function remembering<K, V>(size: number, compute: (key: K) => V): (key: K) => V {
  const results = new Map<K, V>();
  return (key) => {
    const result = results.has(key) ? (results.get(key) as V) : compute(key);
    results.delete(key);
    results.set(key, result);
    if (results.size > size) results.delete(results.keys().next().value as K);
    return result;
  };
}

/** `compute`, run once for each argument. It keeps every result, so it belongs to an object whose life ends. */
export function oncePer<K, V>(compute: (key: K) => V): (key: K) => V {
  const results = new Map<K, V>();
  return (key) => {
    let result = results.get(key);
    if (result === undefined && !results.has(key)) {
      result = compute(key);
      results.set(key, result);
    }
    return result as V;
  };
}

/** `compute`, run at the first call only. */
export function once<T>(compute: () => T): () => T {
  let kept: { readonly value: T } | undefined;
  return () => {
    kept ??= { value: compute() };
    return kept.value;
  };
}
