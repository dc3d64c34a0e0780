import { HeddleError, poll, retry } from "@heddle/base";
import type * as pb from "../../gen/hdfs.js";
import { isRemote } from "../error.js";
import { ONCE } from "../rpc/client.js";
import { type Datanode, type Datanodes, describeFaults } from "./datanodes.js";
import { erasureCoded, inEncryptionZone, type LocatedBlock } from "./layouts.js";
import type { Leases } from "./leases.js";
import type { OpenFile } from "./members.js";
import type { Namenode } from "./namenode.js";
import { Pipeline } from "./pipeline.js";
import { masked, type Shape, shapeOf } from "./settings.js";

export interface WriteOptions {
  /** Has the datanodes flush each block to their disks. */
  readonly sync?: boolean;
  /** The permissions, whatever the umask. */
  readonly mode?: number;
}

interface Cluster {
  readonly namenode: Namenode;
  readonly datanodes: Datanodes;
  readonly leases: Leases;
}

const CREATE_ONLY = 1;
/** For a namenode that has yet to hear from the datanodes of a block that they have acknowledged. */
const UNTIL_REPORTED = { firstMs: 1, longestMs: 1000, withinMs: 60_000 };

/** The permissions of something new. A default ACL takes the place of the umask, so the namenode is told both. */
export const permissionsOf = ({ configuration }: Namenode, usual: number, mode: number | undefined) => ({
  masked: { perm: mode ?? masked(configuration, usual) },
  unmasked: { perm: mode ?? usual },
});

/** Writes a new file in a directory that exists. If that fails, the file is removed. */
export async function upload(
  cluster: Cluster,
  path: string,
  chunks: AsyncIterable<Uint8Array> | Iterable<Uint8Array>,
  options: WriteOptions,
): Promise<void> {
  const { namenode, leases } = cluster;
  const shape = shapeOf(namenode.configuration, await namenode.defaults());
  const spare: Buffer[] = [];
  const file = new NewFile(cluster, path, shape, options, (data) => spare.push(Buffer.from(data.buffer)));
  let release: (() => void) | undefined;
  try {
    let [packet, filled]: [Buffer, number] = [Buffer.allocUnsafeSlow(shape.packetSize), 0];
    for await (const chunk of chunks) {
      for (let at = 0; at < chunk.length; ) {
        const full = Math.min(shape.packetSize, file.room);
        const piece = chunk.subarray(at, at + full - filled);
        packet.set(piece, filled);
        at += piece.length;
        filled += piece.length;
        if (filled < full) continue;
        // A file of less than a packet is made once all of it is here, and so is open too briefly to need this.
        release ??= leases.hold();
        await file.add(packet.subarray(0, filled));
        [packet, filled] = [spare.pop() ?? Buffer.allocUnsafeSlow(shape.packetSize), 0];
      }
    }
    if (filled > 0) await file.add(packet.subarray(0, filled));
    await file.complete();
  } catch (error) {
    await file.discard().catch(() => {});
    throw error;
  } finally {
    release?.();
  }
}

/** A file that is made at its first packet, and given a block whenever it needs one. */
class NewFile {
  #fileId: pb.HdfsFileStatus["fileId"] | undefined;
  #pipeline: Pipeline | undefined;
  #lastBlock: pb.ExtendedBlock.$Properties | undefined;

  constructor(
    private readonly cluster: Cluster,
    private readonly src: string,
    private readonly shape: Shape,
    private readonly options: WriteOptions,
    private readonly release: (data: Buffer) => void,
  ) {}

  /** How many more bytes the current block takes. */
  get room(): number {
    return this.shape.blockSize - (this.#pipeline?.length ?? 0);
  }

  async add(data: Buffer): Promise<void> {
    this.#pipeline ??= await this.#addBlock();
    await this.#pipeline.send(data);
    if (this.room === 0) await this.#finishBlock();
  }

  async complete(): Promise<void> {
    const { namenode } = this.cluster;
    await this.#finishBlock();
    const request = { ...(await this.#identity()), last: this.#lastBlock };
    if (await poll(async () => (await namenode.call("complete", request)).result, UNTIL_REPORTED)) return;
    const message = `${this.src} cannot be closed: too few datanodes have told the namenode of its last block. Their logs may have the reason.`;
    throw new HeddleError("HADOOP_UNAVAILABLE", message);
  }

  async discard(): Promise<void> {
    const { namenode } = this.cluster;
    this.#pipeline?.close();
    if (this.#fileId === undefined) return;
    const { fs } = await namenode.call("getFileInfo", { src: this.src }, ONCE);
    // The name may be another writer's by now.
    if (`${fs?.fileId}` === `${this.#fileId}`) await namenode.call("delete", { src: this.src, recursive: false }, ONCE);
  }

  async #identity(): Promise<OpenFile> {
    const { namenode } = this.cluster;
    const name = { src: this.src, clientName: namenode.clientName };
    if (this.#fileId === undefined) {
      const { replication, blockSize } = this.shape;
      const how = { createFlag: CREATE_ONLY, createParent: false, replication, blockSize };
      const { fs } = await namenode
        .call("create", { ...name, ...how, ...permissionsOf(namenode, 0o666, this.options.mode) })
        .catch((error) => {
          throw isRemote(error, "UnknownCryptoProtocolVersionException") ? inEncryptionZone(this.src) : error;
        });
      this.#fileId = fs?.fileId ?? 0;
      if (fs?.ecPolicy) throw erasureCoded(this.src);
    }
    return { ...name, fileId: this.#fileId };
  }

  async #finishBlock(): Promise<void> {
    if (this.#pipeline) this.#lastBlock = await this.#pipeline.finish(this.options.sync === true);
    this.#pipeline = undefined;
  }

  async #addBlock(): Promise<Pipeline> {
    const { namenode, datanodes } = this.cluster;
    const identity = await this.#identity();
    const faults = new Map<Datanode, Error>();
    const retries = Math.max(0, namenode.configuration.number("dfs.client.block.write.retries", 3));
    for (let attempt = 0; attempt <= retries; attempt++) {
      const failed = [...faults.keys()];
      const block = await this.#allocate([...new Set([...datanodes.suspects, ...failed])], failed, []);
      const pipeline = new Pipeline(namenode, datanodes, this.shape, identity, block, this.release);
      if (await pipeline.open()) return pipeline;
      for (const [datanode, fault] of pipeline.faults) faults.set(datanode, fault);
      await namenode.call("abandonBlock", { ...identity, b: block.b, holder: identity.clientName });
    }
    const message = `No datanode takes a block of ${this.src}: ${describeFaults(faults)}. Check that this machine reaches the datanodes.`;
    throw new HeddleError("HADOOP_UNAVAILABLE", message);
  }

  /** If leaving out some datanodes leaves too few, it goes on to a shorter list, since they may be back. */
  async #allocate(excludeNodes: Datanode[], ...others: Datanode[][]): Promise<LocatedBlock> {
    const request = { ...(await this.#identity()), previous: this.#lastBlock, excludeNodes };
    const when = (error: unknown) => isRemote(error, "NotReplicatedYetException");
    try {
      return (await retry(() => this.cluster.namenode.call("addBlock", request), { ...UNTIL_REPORTED, when })).block;
    } catch (error) {
      const [fewer, ...rest] = others.filter(({ length }) => length < excludeNodes.length);
      // The namenode has no class of its own for that.
      if (fewer && isRemote(error, "IOException")) return this.#allocate(fewer, ...rest);
      throw error;
    }
  }
}
