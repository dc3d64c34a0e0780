import type { Writer } from "protobufjs/minimal.js";
import * as pb from "../../gen/hdfs.js";
import type { Address, Configuration } from "../configuration/configuration.js";
import { Fault, Link } from "./link.js";

export type Datanode = pb.DatanodeInfo.$Properties;

const TRANSFER_VERSION = 28;
export const OPERATIONS = { write: 80, read: 81, transfer: 86 } as const;
/** A namenode takes ten minutes to notice that a datanode is dead, and sends clients to it meanwhile. */
const LONGEST_SUSPICION_MS = 600_000;
const SHORTEST_SUSPICION_MS = 10_000;
/** A datanode waits four seconds for another request. */
const IDLE_MS = 3000;
const MOST_IDLE = 16;
/** Each datanode of a chain waits this much longer than the next, so that the one which reports a silence is next to it. */
const EXTENSION_MS = 5000;

/** What datanodes call each other. */
export const nameOf = ({ id }: Datanode): string => `${id.ipAddr}:${id.xferPort}`;

export const describeFaults = (faults: ReadonlyMap<Datanode, Error>): string =>
  Array.from(faults, ([datanode, { message }]) => `${nameOf(datanode)} (${message})`).join(", ");

/** Sends a request, and gives the answer unless it is a refusal. `pipeline` is those whom the request passes through. */
export async function ask(link: Link, operation: number, request: Writer, pipeline: readonly Datanode[] = []) {
  link.send(Uint8Array.of(0, TRANSFER_VERSION, operation), request.finish());
  try {
    const answer = await link.message(pb.BlockOpResponse);
    if (answer.status === pb.Status.SUCCESS) return answer;
    const culprit = pipeline.findIndex((datanode) => nameOf(datanode) === answer.firstBadLink);
    const reason = culprit > 0 ? "the datanode before it could not use it" : answer.message || pb.Status[answer.status];
    throw new Fault("refused", reason, Math.max(culprit, 0));
  } catch (fault) {
    link.close();
    throw fault;
  }
}

/** What a client knows of a cluster's datanodes: how to reach them, which have failed, and which links are idle. */
export class Datanodes {
  readonly timeoutMs: number;
  readonly #byHostName: boolean;
  readonly #suspects = new Map<string, { readonly datanode: Datanode; readonly until: number }>();
  readonly #idle = new Map<Link, { readonly name: string; readonly timer: NodeJS.Timeout }>();

  constructor(configuration: Configuration) {
    this.timeoutMs = configuration.timeLimit("dfs.client.socket-timeout", 60_000);
    this.#byHostName = configuration.flag("dfs.client.use.datanode.hostname", false);
  }

  addressOf({ id }: Datanode, port = id.xferPort): Address {
    return { host: this.#byHostName ? id.hostName : id.ipAddr, port };
  }

  /** How long the first of a chain of so many may be silent. */
  timeoutFor(length: number): number {
    return this.timeoutMs + EXTENSION_MS * length;
  }

  dial(datanode: Datanode, timeoutMs = this.timeoutMs): Link {
    return new Link(this.addressOf(datanode), timeoutMs);
  }

  /** Keeps a link whose read has ended for the next, which spares a reader of many small ranges a connection for each. */
  keep(datanode: Datanode, link: Link): void {
    const timer = setTimeout(() => this.#withdraw(link).close(), IDLE_MS).unref();
    this.#idle.set(link, { name: nameOf(datanode), timer });
    const [oldest = link] = this.#idle.keys();
    if (this.#idle.size > MOST_IDLE) this.#withdraw(oldest).close();
  }

  /** The datanode may have closed it meanwhile. */
  kept(datanode: Datanode): Link | undefined {
    const found = [...this.#idle].findLast(([, { name }]) => name === nameOf(datanode));
    return found && this.#withdraw(found[0]);
  }

  /**
   * `since` is when the wait for it began. One that fails at once is cheap to try again, and leaving it out for long
   * would cost a small cluster's new blocks their copies.
   */
  suspect(datanode: Datanode, since: number): void {
    const now = performance.now();
    const until = now + Math.min(Math.max(10 * (now - since), SHORTEST_SUSPICION_MS), LONGEST_SUSPICION_MS);
    this.#suspects.set(nameOf(datanode), { datanode, until });
  }

  acquit(datanode: Datanode): void {
    this.#suspects.delete(nameOf(datanode));
  }

  /** Those that have failed lately. */
  get suspects(): Datanode[] {
    return [...this.#suspects.values()].flatMap(({ datanode, until }) => (performance.now() < until ? datanode : []));
  }

  /** In the namenode's order, which is the nearest first, but with suspects last. */
  inOrder(replicas: readonly Datanode[]): Datanode[] {
    const suspects = new Set(this.suspects.map(nameOf));
    return replicas.toSorted((a, b) => +suspects.has(nameOf(a)) - +suspects.has(nameOf(b)));
  }

  close(): void {
    for (const link of this.#idle.keys()) this.#withdraw(link).close();
  }

  #withdraw(link: Link): Link {
    clearTimeout(this.#idle.get(link)?.timer);
    this.#idle.delete(link);
    return link;
  }
}
