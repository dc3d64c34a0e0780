import { createHash, randomBytes } from "node:crypto";
import { Readable } from "node:stream";
import { expect, vi } from "vitest";
import { HdfsFileSystem, type HdfsOptions } from "../../packages/storage/dist/index.js";
import { startHdfs } from "../hdfs.js";
import { type Meddle, tap } from "./tap.js";

export const BLOCK = 2 ** 20;

/** Two namenodes and three datanodes, with block tokens and a store of keys. */
export async function startCluster() {
  const hdfs = await startHdfs({
    scheme: "hdfs",
    namenodes: 2,
    hosts: ["127.0.0.2", "127.0.0.3", "127.0.0.4"],
    settings: {
      "dfs.block.access.token.enable": true,
      "fs.permissions.umask-mode": "000",
      "dfs.heartbeat.interval": 1,
      "dfs.namenode.lease-recheck-interval-ms": 100,
      // The namenode then mends nothing while a test looks at it.
      "dfs.namenode.redundancy.interval.seconds": 3600,
      "hadoop.security.key.provider.path": "jceks://file~/keys.jceks",
    },
  });
  const { ask } = hdfs;
  // A namenode answers its superuser differently, so Heddle is a plain user, to whom Hadoop's files are all open.
  await ask("share", "/");
  Object.assign(process.env, { HADOOP_USER_NAME: "etl" });

  let clients = 0;
  /** A store that shares no connection and no suspicion with another. */
  const store = (settings: HdfsOptions["settings"] = {}, user?: string) =>
    new HdfsFileSystem({
      user,
      settings: {
        client: ++clients,
        "dfs.client.retry.window.base": 1,
        "dfs.client.failover.sleep.base.millis": 20,
        ...settings,
      },
    });

  /** A fresh directory that anyone may write to. */
  async function place() {
    const root = await hdfs.place();
    await ask("share", root);
    return root;
  }
  const newPath = async () => `${await place()}/file`;

  /** Each block's sound copies, as the namenode knows them. */
  async function replicasOf(path: string) {
    const copiesIn = (block: string) =>
      Array.from(block.matchAll(/(\S+)=(\S*)/g), ([, name, file]) => ({ name, file }));
    return (await ask("replicas", path)).map(copiesIn);
  }

  return {
    ...hdfs,
    store,
    place,
    newPath,
    replicasOf,
    async randomFile(size: number, replicas: number) {
      const [path, bytes] = [await newPath(), randomBytes(size)];
      await store({ "dfs.replication": replicas }).write(path, Readable.from([bytes]));
      // A file is closed as soon as the namenode has heard of one copy of each block.
      await vi.waitUntil(async () => (await replicasOf(path)).every(({ length }) => length === replicas), 10_000);
      return { path, bytes };
    },
    /** Hadoop's own client must find these bytes there. */
    async expectStored(path: string, bytes: Uint8Array) {
      expect(await ask("digest", path)).toEqual([createHash("sha1").update(bytes).digest("hex")]);
    },
    /** A store that goes by the datanodes' host names, where a tap stands for each. */
    async tapped(meddle: Meddle, settings: HdfsOptions["settings"] = {}) {
      const places = (await ask("datanodes", "/")).map((name) => name.split(":"));
      const taps = await Promise.all(
        places.map(([host, port]) => tap(Number(port), meddle, { host, port: Number(port) })),
      );
      return {
        files: store({ "dfs.client.use.datanode.hostname": true, ...settings }),
        connections: () => taps.reduce((sum, each) => sum + each.connections(), 0),
        open: () => taps.reduce((sum, each) => sum + each.open.size, 0),
      };
    },
    /** The settings that put a tap before each namenode. */
    async namenodesTapped(meddle: Meddle) {
      const addresses = Object.entries(hdfs.site).filter(([name]) => name.includes("rpc-address"));
      const tapped = addresses.map(async ([name, address]) => {
        const { port } = await tap(Number(address.split(":")[1]), meddle);
        return [name, `127.0.0.1:${port}`];
      });
      return Object.fromEntries(await Promise.all(tapped));
    },
  };
}

export type Cluster = Awaited<ReturnType<typeof startCluster>>;
