/** Enough requests in flight to hide a remote store's latency. */
const AT_ONCE = 16;

/** Maps several items at a time, in order. A failure is thrown only when no call is running, so it can be undone. */
export async function mapAtOnce<T, U>(items: readonly T[], fn: (item: T, index: number) => Promise<U>): Promise<U[]> {
  const results: U[] = [];
  const failures: unknown[] = [];
  const entries = items.entries();
  const work = async () => {
    for (const [index, item] of entries) {
      if (failures.length > 0) return;
      results[index] = await fn(item, index);
    }
  };
  await Promise.all(
    Array.from({ length: Math.min(AT_ONCE, items.length) }, () => work().catch((error) => failures.push(error))),
  );
  if (failures.length > 0) throw failures[0];
  return results;
}
