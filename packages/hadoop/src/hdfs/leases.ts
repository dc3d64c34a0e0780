import { Worker } from "node:worker_threads";
import { HDFS_LEASE_ENTRY, type Renewal } from "../hdfs-lease.js";
import type { Namenode } from "./namenode.js";

/** Half the time after which another writer may take a file. */
const RENEWAL_MS = 30_000;
/** A thread otherwise reserves hundreds of megabytes of addresses, which YARN counts against a container. */
const LIMITS = { codeRangeSizeMb: 16 };

/**
 * Renews a client's lease while it has a file open. A namenode closes the files of a client that is silent for twenty
 * minutes, and a job may compute for that long between two packets, so a thread of its own does it.
 */
export class Leases {
  readonly #openFiles = new Int32Array(new SharedArrayBuffer(4));
  #thread: Worker | undefined;

  constructor(private readonly namenode: Namenode) {}

  /** Returns a function to call when the file is closed. */
  hold(): () => void {
    this.#thread ??= this.#start();
    Atomics.add(this.#openFiles, 0, 1);
    return () => void Atomics.sub(this.#openFiles, 0, 1);
  }

  close(): void {
    this.#thread?.terminate();
  }

  #start(): Worker {
    const { configuration, authority, user, clientName } = this.namenode;
    const hardLimitMs = 1000 * configuration.number("dfs.namenode.lease-hard-limit-sec", 1200);
    const workerData: Renewal = {
      properties: configuration.properties,
      authority,
      user,
      clientName,
      intervalMs: Math.min(RENEWAL_MS, hardLimitMs / 4),
      openFiles: this.#openFiles,
    };
    // Without the process's flags and NODE_OPTIONS, so that its loaders and preloads do not run a second time.
    const thread = new Worker(HDFS_LEASE_ENTRY, { workerData, execArgv: [], env: {}, resourceLimits: LIMITS });
    thread.on("error", () => (this.#thread = undefined)).unref();
    return thread;
  }
}
