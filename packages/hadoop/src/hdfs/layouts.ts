import { HeddleError } from "@heddle/base";
import type * as pb from "../../gen/hdfs.js";
import { isRemote, unsupported } from "../error.js";
import { RpcClient } from "../rpc/client.js";
import { type Datanode, type Datanodes, describeFaults } from "./datanodes.js";
import { methodOf, type Namenode } from "./namenode.js";

export type LocatedBlock = pb.LocatedBlock.$Properties;

/** Where the blocks of part of a file are. */
export interface Layout {
  readonly id: string;
  /** That of the whole file, with all that can be read of a block that is being written. */
  readonly length: number;
  readonly blocks: readonly LocatedBlock[];
}

/** The namenode is asked for the blocks of so much of a file at a time. */
const WINDOW_BYTES = 2 ** 30;
const MOST_KEPT = 64;

export const fileChanged = (path: string) =>
  new HeddleError("HADOOP_FILE_CHANGED", `${path} was replaced, cut short or removed while it was being read.`);

export const erasureCoded = (path: string) =>
  unsupported(
    `${path} is stored with erasure coding`,
    "Use webhdfs://, or a directory that is replicated, as `hdfs ec -setPolicy -replicate` makes one.",
  );

export const inEncryptionZone = (path: string) =>
  unsupported(`${path} is in an encryption zone`, "Use webhdfs://, or a directory outside the zone.");

/** The block that a writer has not finished. The namenode does not know how long it is. */
export const openBlockOf = (locations: pb.LocatedBlocks.$Properties | null | undefined): LocatedBlock | undefined =>
  (!locations?.isLastBlockComplete && locations?.lastBlock) || undefined;

const stampOf = ({ fileId, length, modificationTime }: pb.HdfsFileStatus.$Properties) =>
  `${fileId} ${length} ${modificationTime}`;

/** Finds files' blocks, and remembers those of the last few, which are often read a range at a time. */
export class Layouts {
  readonly #kept = new Map<string, { readonly stamp: string; readonly layout: Layout }>();

  constructor(
    private readonly namenode: Namenode,
    private readonly datanodes: Datanodes,
  ) {}

  /** For a read from `start` to `end`. Given an `id`, any other file is refused. */
  async find(path: string, start: number, end: number, id: string | undefined): Promise<Layout> {
    const kept = this.#kept.get(keyOf(path, start));
    if (id !== undefined && !(kept && end <= kept.layout.length)) return this.fetch(path, start, id);
    const status = await this.#statusOf(path, id);
    // Only the namenode's full answer shows that a file is being appended to.
    if (kept?.stamp === stampOf(status) && end <= kept.layout.length) return kept.layout;
    return this.fetch(path, start, String(status.fileId));
  }

  async fetch(path: string, start: number, id: string): Promise<Layout> {
    const window = { src: path, offset: start - (start % WINDOW_BYTES), length: WINDOW_BYTES };
    const { locations } = await this.namenode.call("getBlockLocations", window).catch(async (error) => {
      if (isRemote(error, "FileNotFoundException")) await this.#statusOf(path, id);
      throw error;
    });
    // The blocks come without their file's id. If it has the name before and after, they are its own.
    const status = await this.#statusOf(path, id);
    if (!locations) throw fileChanged(path);
    if (locations.ecPolicy) throw erasureCoded(path);
    if (locations.fileEncryptionInfo) throw inEncryptionZone(path);
    await this.namenode.defaults();

    const length = Number(locations.fileLength);
    const layout = { id, length, blocks: (locations.blocks ?? []).filter(({ offset }) => Number(offset) < length) };
    const open = openBlockOf(locations);
    if (open) {
      const numBytes = await this.#measure(path, open);
      return { id, length: length + numBytes, blocks: [...layout.blocks, { ...open, b: { ...open.b, numBytes } }] };
    }
    if (Number(status.length) === length) this.#kept.set(keyOf(path, start), { stamp: stampOf(status), layout });
    const [oldest = ""] = this.#kept.keys();
    if (this.#kept.size > MOST_KEPT) this.#kept.delete(oldest);
    return layout;
  }

  async #statusOf(path: string, id: string | undefined): Promise<pb.HdfsFileStatus.$Properties> {
    const { fs } = await this.namenode.call("getFileInfo", { src: path });
    if (id !== undefined && id !== String(fs?.fileId)) throw fileChanged(path);
    if (!fs) throw new HeddleError("HADOOP_REFUSED", `${path} does not exist.`);
    return fs;
  }

  /** Asks the datanodes how much of an open block its whole pipeline has. */
  async #measure(path: string, { b: block, blockToken, locs }: LocatedBlock): Promise<number> {
    const { configuration, user } = this.namenode;
    const faults = new Map<Datanode, Error>();
    for (const datanode of this.datanodes.inOrder(locs ?? [])) {
      const rpc = new RpcClient({
        title: "The datanode",
        protocol: "org.apache.hadoop.hdfs.protocol.ClientDatanodeProtocol",
        configuration,
        addresses: [this.datanodes.addressOf(datanode, datanode.id.ipcPort)],
        identity: blockToken.identifier.length > 0 ? { token: () => blockToken } : { user },
        patience: { firstMs: 0, attempts: 1 },
      });
      try {
        return Number((await rpc.call(methodOf("getReplicaVisibleLength"), { block })).length);
      } catch (error) {
        faults.set(datanode, error as Error);
      } finally {
        rpc.close();
      }
    }
    // Its writer has not reached any of them yet.
    if (
      Number(block.numBytes) === 0 &&
      [...faults.values()].every((fault) => isRemote(fault, "ReplicaNotFoundException"))
    )
      return 0;
    throw new HeddleError(
      "HADOOP_UNAVAILABLE",
      `${path} is open for writing, and no datanode says how long it is: ${describeFaults(faults) || "none has its last block"}. If its writer has died, close it with \`hdfs debug recoverLease\`.`,
    );
  }
}

const keyOf = (path: string, start: number) => `${Math.floor(start / WINDOW_BYTES)} ${path}`;
