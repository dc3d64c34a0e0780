import { compress, WRITTEN_SUFFIXES, type WrittenCodec } from "../formats/codecs/compression.js";
import type { Batches } from "../formats/input/input-format.js";
import type { OutputFormat, Tally } from "../formats/output/output-format.js";
import type { Commit, Committer } from "../stores/committer.js";
import type { Batch } from "../vectors/vector.js";
import { byFolder, type InFolder } from "./partitioning.js";
import { writeFailed } from "./write-failed.js";

export interface WrittenFile extends Readonly<Tally> {
  readonly folder: string;
  readonly records: number;
  /** What the committer needs to publish it. */
  readonly staged: unknown;
}

/** What it takes to stage the files of one output. It travels to executors. */
export interface Staging {
  readonly committer: Committer;
  readonly commit: Commit;
  readonly codec: WrittenCodec | undefined;
}

async function* withoutFolders(batches: Batches<InFolder>): Batches {
  for await (const batch of batches) yield batch.map(([, record]) => record);
}

/** Stages a partition's files, one at a time. `isRouted` says that records are paired with their folders, and in their order. */
export async function* writeParts(
  batches: AsyncIterable<Batch>,
  { index, attempt }: { readonly index: number; readonly attempt: number },
  format: OutputFormat,
  { committer, commit, codec }: Staging,
  isRouted: boolean,
): Batches<WrittenFile> {
  let sequence = 0;
  const write = async (folder: string, content: AsyncIterable<Batch>): Promise<WrittenFile> => {
    let records = 0;
    const tally = { guarded: 0 };
    let failure: { readonly error: unknown } | undefined;
    async function* counted(): AsyncIterable<Batch> {
      for await (const batch of content) {
        records += batch.length;
        yield batch;
      }
    }
    async function* chunks(): AsyncGenerator<Uint8Array> {
      try {
        const encoded = format.encode(counted(), format.settings, tally);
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
      throw failure ? failure.error : writeFailed(commit.path, cause);
    }
  };
  const pairs = batches as Batches<InFolder>;
  if (!isRouted || commit.isFile) yield [await write("", isRouted ? withoutFolders(pairs) : batches)];
  else for await (const [folder, content] of byFolder(pairs)) yield [await write(folder, content)];
}
