// The snapshots that this process keeps open. A transaction at READ COMMITTED can export any number of them, so one
// connection serves all the datasets of a database. It locks no table, and so holds up nobody's TRUNCATE or ALTER.
import { Connection } from "../client/connection.js";
import type { Errand } from "../client/failure.js";

/** A transaction holds back VACUUM to its oldest snapshot. After this long a second takes over, so that it can end. */
const HANDOVER_MS = 60_000;
const MOST_HOLDERS = 2;

export interface Snapshot {
  readonly id: string;
  /** Which transactions it sees. After a restart, the server may give the same id to another snapshot. */
  readonly horizon: string;
}

export interface Lease {
  readonly snapshot: Snapshot;
  /** How many connections its user may have. */
  readonly allowance: number;
  release(): Promise<void>;
}

interface Holder {
  readonly connection: Connection;
  readonly since: number;
  leases: number;
}

export class Snapshots {
  static readonly #known = new Map<string, Snapshots>();
  #holders: Holder[] = [];
  #queue: Promise<unknown> = Promise.resolve();

  static of({ server }: Errand): Snapshots {
    const snapshots = Snapshots.#known.get(server.name) ?? new Snapshots();
    Snapshots.#known.set(server.name, snapshots);
    return snapshots;
  }

  /** Datasets are listed one at a time, so that a union of many takes no more connections than one. */
  inTurn<T>(work: () => Promise<T>): Promise<T> {
    const done = this.#queue.then(work);
    this.#queue = done.catch(() => {});
    return done;
  }

  /** Call it in turn. */
  async take(errand: Errand): Promise<Lease> {
    this.#holders = this.#holders.filter(({ connection }) => connection.isOpen);
    const latest = this.#holders.at(-1);
    const serves = latest && (this.#holders.length >= MOST_HOLDERS || performance.now() - latest.since < HANDOVER_MS);
    // The connection may have been lost unnoticed.
    const lease = serves && (await this.#export(latest).catch(() => undefined));
    if (lease) return lease;
    const connection = await Connection.open(errand);
    connection.ignoreSignal();
    const holder = { connection, since: performance.now(), leases: 0 };
    this.#holders.push(holder);
    return this.#export(holder, "BEGIN ISOLATION LEVEL READ COMMITTED READ ONLY");
  }

  async #export(holder: Holder, opening?: string): Promise<Lease> {
    const { connection } = holder;
    holder.leases++;
    const release = async () => {
      if (--holder.leases === 0) await connection.close();
    };
    try {
      if (opening) await connection.run(opening);
      const snapshot = await connection.one<Snapshot>(
        "SELECT pg_export_snapshot() AS id, pg_current_snapshot() AS horizon",
      );
      return { snapshot, allowance: connection.allowance, release };
    } catch (error) {
      await connection.close();
      throw error;
    }
  }
}
