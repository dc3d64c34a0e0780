import { HeddleError, retry } from "@heddle/base";
import type * as pb from "../../gen/hdfs.js";
import { isRemote, unsupported } from "../error.js";
import type { Datanodes } from "./datanodes.js";
import type { Namenode } from "./namenode.js";
import { measure, Unmeasured } from "./open-block.js";
import { readPatience } from "./settings.js";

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

  /** An open block cannot be measured while it is being truncated, or just after its servers have started. */
  fetch(path: string, start: number, id: string): Promise<Layout> {
    const when = (error: unknown) => error instanceof Unmeasured;
    return retry(() => this.#fetch(path, start, id), { ...readPatience(this.namenode.configuration), when });
  }

  async #fetch(path: string, start: number, id: string): Promise<Layout> {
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
      const numBytes = await measure(this.namenode, this.datanodes, path, open);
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
}

const keyOf = (path: string, start: number) => `${Math.floor(start / WINDOW_BYTES)} ${path}`;
