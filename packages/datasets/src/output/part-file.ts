import type { Batches, PartitionInfo } from "../executor/operator.js";
import { compress, WRITTEN_SUFFIXES, type WrittenCodec } from "../formats/compression.js";
import type { Committer } from "./commit/committer.js";
import { byFolder, type InFolder } from "./partitioning.js";
import { writeFailed } from "./write-failed.js";

const WRITE_BYTES = 2 ** 20;

/** What a format counts while it writes a file. */
export interface Tally {
  /** The values that were kept from being taken for formulas. */
  guarded: number;
}

/** How a partition becomes a file. It travels to executors. */
export interface OutputFormat<T> {
  readonly suffix: string;
  encode(batches: Batches<T>, tally: Tally): AsyncIterable<Uint8Array>;
}

export async function* linesOf(batches: Batches<string>): AsyncGenerator<Uint8Array> {
  let chunk = Buffer.alloc(0);
  let length = 0;
  for await (const batch of batches) {
    if (batch.length === 0) continue;
    const text = batch.join("\n");
    const needed = Buffer.byteLength(text) + 1;
    if (length + needed > chunk.length) {
      if (length > 0) yield chunk.subarray(0, length);
      chunk = Buffer.allocUnsafeSlow(Math.max(needed, WRITE_BYTES));
      length = 0;
    }
    // For ASCII the two encodings agree, and Latin-1 is a plain copy.
    length += chunk.write(text, length, needed === text.length + 1 ? "latin1" : "utf8");
    chunk[length++] = 0x0a;
  }
  if (length > 0) yield chunk.subarray(0, length);
}

export interface WrittenFile extends Readonly<Tally> {
  readonly folder: string;
  readonly records: number;
  /** What the committer needs to publish it. */
  readonly staged: unknown;
}

interface PartSettings {
  readonly codec: WrittenCodec | undefined;
  /** Whether each record is paired with its folder, and they come in order of folder. */
  readonly isRouted: boolean;
  readonly isFile: boolean;
}

async function* withoutFolders(batches: Batches<InFolder>): Batches {
  for await (const batch of batches) yield batch.map(([, record]) => record);
}

/** Stages a partition's files, one at a time. */
export async function* writeParts(
  batches: Batches,
  { index, attempt }: PartitionInfo,
  format: OutputFormat<unknown>,
  committer: Committer,
  { codec, isRouted, isFile }: PartSettings,
): Batches<WrittenFile> {
  let sequence = 0;
  const write = async (folder: string, content: Batches): Promise<WrittenFile> => {
    let records = 0;
    const tally = { guarded: 0 };
    let failure: { readonly error: unknown } | undefined;
    async function* counted(): Batches {
      for await (const batch of content) {
        records += batch.length;
        yield batch;
      }
    }
    async function* chunks(): AsyncGenerator<Uint8Array> {
      try {
        const encoded = format.encode(counted(), tally);
        yield* codec ? compress(codec, encoded) : encoded;
      } catch (error) {
        failure = { error };
        throw error;
      }
    }
    const name = {
      partition: index,
      attempt,
      sequence: sequence++,
      folder,
      suffix: format.suffix + (codec ? WRITTEN_SUFFIXES[codec] : ""),
    };
    try {
      const staged = await committer.stage(name, chunks());
      return { folder, records, ...tally, staged };
    } catch (cause) {
      // What went wrong in making the bytes is not the store's fault.
      throw failure ? failure.error : writeFailed(committer.destination.path, cause);
    }
  };
  const pairs = batches as Batches<InFolder>;
  if (!isRouted || isFile) yield [await write("", isRouted ? withoutFolders(pairs) : batches)];
  else for await (const [folder, content] of byFolder(pairs)) yield [await write(folder, content)];
}
