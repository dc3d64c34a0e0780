import { Readable } from "node:stream";
import { compress, WRITTEN_SUFFIXES, type WrittenCodec } from "../formats/codecs/compression.js";
import type { Batches } from "../formats/input/input-format.js";
import type { Encoder, Tally } from "../formats/output/file-type.js";
import type { TaskAttempt } from "../formats/output/output-format.js";
import type { EngineWriter } from "../formats/output/protocol.js";
import type { Commit, Committer, PartName, Readably } from "../stores/committer.js";
import type { Batch } from "../vectors/vector.js";
import { byFolder, type InFolder } from "./partitioning.js";
import { writeFailed } from "./write-failed.js";

export interface StagedFile extends Readably<unknown> {
  readonly size: number;
  /** What the encoder has to say of it. */
  readonly summary?: string;
}

export interface WrittenFile extends Readonly<Tally>, StagedFile {
  readonly partition: number;
  readonly folder: string;
  readonly records: number;
  /** Before the file as a whole was compressed. */
  readonly plainSize: number;
}

/** What it takes to stage the files of one output. It travels to executors. */
export interface Staging {
  readonly committer: Committer;
  readonly commit: Commit;
  readonly encoder: Encoder;
  readonly codec: WrittenCodec | undefined;
}

/** Stages a file. One of at most `small` bytes can be read again, to be merged. */
export async function stageFile(
  { committer, commit, encoder, codec }: Staging,
  place: Omit<PartName, "suffix">,
  bytes: AsyncIterable<Uint8Array>,
  small = 0,
): Promise<StagedFile> {
  let [size, last]: [number, Uint8Array] = [0, new Uint8Array(0)];
  let failure: { readonly error: unknown } | undefined;
  async function* chunks(): AsyncGenerator<Uint8Array> {
    try {
      for await (last of bytes) {
        size += last.length;
        yield last;
      }
    } catch (error) {
      failure = { error };
      throw error;
    }
  }
  const name = { ...place, suffix: encoder.suffix + (codec ? WRITTEN_SUFFIXES[codec] : "") };
  try {
    const file =
      small > 0 && committer.stageReadably
        ? await committer.stageReadably(name, chunks(), small)
        : { staged: await committer.stage(name, chunks()) };
    return { ...file, size, summary: await encoder.summarize?.(last, encoder.settings) };
  } catch (cause) {
    // What went wrong in making the bytes is not the store's fault.
    throw failure ? failure.error : writeFailed(commit.path, cause);
  }
}

/** Stages a partition's files, one at a time. `isRouted` says that records are paired with their folders, and in their order. */
export class PartWriter implements EngineWriter<WrittenFile[]> {
  readonly takesColumns: boolean;

  constructor(
    private readonly staging: Staging,
    private readonly isRouted: boolean,
    private readonly small: number,
  ) {
    this.takesColumns = staging.encoder.takesColumns === true && !isRouted;
  }

  async check(records: readonly unknown[]): Promise<void> {
    const { encoder } = this.staging;
    const bare = this.isRouted ? (records as readonly InFolder[]).map(([, record]) => record) : records;
    for await (const _ of encoder.encode(Readable.from([bare]), encoder.settings, { guarded: 0 }));
  }

  async write(batches: AsyncIterable<Batch>, { partition, attempt }: TaskAttempt): Promise<WrittenFile[]> {
    const { staging, isRouted } = this;
    const { encoder, codec } = staging;
    const files: WrittenFile[] = [];
    const write = async (folder: string, content: AsyncIterable<Batch>) => {
      const tally = { guarded: 0, records: 0, plainSize: 0 };
      async function* counted<T extends { readonly length: number }>(items: AsyncIterable<T>, as: keyof typeof tally) {
        for await (const item of items) {
          tally[as] += item.length;
          yield item;
        }
      }
      const plain = counted(encoder.encode(counted(content, "records"), encoder.settings, tally), "plainSize");
      const bytes = codec ? compress(codec, plain) : plain;
      const staged = await stageFile(
        staging,
        { partition, attempt, sequence: files.length, folder },
        bytes,
        this.small,
      );
      files.push({ partition, folder, ...tally, ...staged });
    };
    if (!isRouted) await write("", batches);
    else for await (const [folder, content] of byFolder(batches as Batches<InFolder>)) await write(folder, content);
    return files;
  }
}
