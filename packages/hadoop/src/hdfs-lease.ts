/** What the thread that renews a client's lease on HDFS is started with. */
export interface Renewal {
  readonly properties: Readonly<Record<string, string>>;
  readonly authority: string;
  readonly user: string;
  readonly clientName: string;
  readonly intervalMs: number;
  /** One count, in shared memory. */
  readonly openFiles: Int32Array;
}

export const HDFS_LEASE_ENTRY = new URL("./hdfs-lease.entry.js", import.meta.url);
