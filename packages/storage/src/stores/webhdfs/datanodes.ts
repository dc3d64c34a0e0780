// A namenode takes ten minutes to notice that a datanode is dead, and sends clients to it meanwhile.
import { lookup } from "node:dns/promises";

/** For how long a datanode that has failed is avoided, where another will do. */
const SUSPICION = 600_000;
const MOST_ASKS = 24;

/** When each last failed, by origin. */
const failures = new Map<string, number>();

export const suspect = (datanode: URL): void => void failures.set(datanode.origin, performance.now());
export const acquit = (datanode: URL): void => void failures.delete(datanode.origin);

const isSuspect = ({ origin }: URL) => performance.now() - (failures.get(origin) ?? -SUSPICION) < SUSPICION;

/** The copies of a block: their hosts' names, and in the same order their addresses as `IP:PORT`. */
export interface Replicas {
  readonly hosts: readonly string[];
  readonly names: readonly string[];
}

/**
 * What the namenode calls a datanode. It goes by IP address and transfer port, while its redirections give a host's name
 * and HTTP port. Given an address alone, it leaves out one of the datanodes there, at random.
 */
async function namesOf({ hostname }: URL, replicas: Replicas | undefined): Promise<string[]> {
  const there = replicas?.names.filter((_, index) => replicas.hosts[index] === hostname) ?? [];
  if (there.length === 1) return there;
  const addresses = await lookup(hostname, { all: true, family: 4 }).catch(() => []);
  return addresses.length > 0 ? addresses.map(({ address }) => address) : [hostname];
}

/**
 * Asks the namenode again until it names a datanode that has not failed. If it has none, gives one that failed only for
 * earlier requests, or else nothing. `tried` has the origins that failed for this one.
 */
export async function findAnother(
  first: URL,
  tried: ReadonlySet<string>,
  askWithout: (datanodes: string) => Promise<URL>,
  findReplicas: () => Promise<Replicas | undefined>,
): Promise<URL | undefined> {
  if (!isSuspect(first) && !tried.has(first.origin)) return first;
  const replicas = await findReplicas().catch(() => undefined);
  const avoided = new Map([[first.origin, first]]);
  for (let asks = 0; asks < MOST_ASKS; asks++) {
    const urls = [...avoided.values()];
    // Every other time they are named as Hadoop's own client does, for servers that go by that.
    const names = await Promise.all(urls.map((url) => (asks % 2 === 0 ? namesOf(url, replicas) : url.host)));
    // It refuses when the exclusions leave it no datanode.
    const next = await askWithout(names.flat().join(",")).catch((error) => {
      if (Object(error.cause).exception === undefined) throw error;
    });
    if (!next) continue;
    if (!isSuspect(next) && !tried.has(next.origin)) return next;
    avoided.set(next.origin, next);
  }
  return [...avoided.values()].find(({ origin }) => !tried.has(origin));
}
