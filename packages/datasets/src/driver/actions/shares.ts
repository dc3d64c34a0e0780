/** The executors that have a partition in their cache. */
export type Holders = (partition: number) => readonly string[];

const byFirst = (a: readonly number[], b: readonly number[]) => (a[0] ?? Number.MAX_VALUE) - (b[0] ?? Number.MAX_VALUE);

/**
 * Each member's partitions. One that is cached stays where it is, unless that would leave a member with none. The
 * others even the shares out, in consecutive runs, so with nothing cached the result depends on the two counts alone.
 */
export function shareOut(partitions: number, size: number, executors: readonly string[], holders: Holders): number[][] {
  const all = [...Array(partitions).keys()];
  const held = (id: string) => all.filter((partition) => holders(partition).includes(id)).length;
  const fullest = executors.map((id) => ({ id, count: held(id) })).sort((a, b) => b.count - a.count);
  const members = fullest.slice(0, size).map(({ id }) => ({ id, share: [] as number[], due: 0 }));
  const load = ({ share, due }: (typeof members)[number]) => share.length + due;
  const lightest = (some: typeof members) => some.reduce((best, member) => (load(member) < load(best) ? member : best));

  const loose: number[] = [];
  for (const partition of all) {
    const homes = members.filter(({ id }) => holders(partition).includes(id));
    (homes.length > 0 ? lightest(homes).share : loose).push(partition);
  }
  for (const _ of loose) lightest(members).due++;
  for (const member of members) member.share = [...member.share, ...loose.splice(0, member.due)].sort((a, b) => a - b);
  for (const member of members.filter(({ share }) => share.length === 0)) {
    const { share } = members.reduce((most, other) => (other.share.length > most.share.length ? other : most));
    member.share = share.splice(Math.ceil(share.length / 2));
  }
  return members.map(({ share }) => share).sort(byFirst);
}

/** An executor for each share: where most of it is cached, if that executor is not wanted more by another. */
export function seat<E extends { readonly id: string }>(
  shares: readonly (readonly number[])[],
  executors: readonly E[],
  holders: Holders,
): E[] {
  const bids = shares.flatMap((share, rank) =>
    executors.map((executor) => ({
      rank,
      executor,
      cached: share.filter((partition) => holders(partition).includes(executor.id)).length,
    })),
  );
  const seated: E[] = [];
  for (const { rank, executor } of bids.sort((a, b) => b.cached - a.cached)) {
    if (!seated[rank] && !seated.includes(executor)) seated[rank] = executor;
  }
  return seated;
}
