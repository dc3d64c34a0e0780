import * as frames from "compress-utils/lz4/decompress";
import * as blocks from "compress-utils/lz4_raw/decompress";
import type { Decoding, StoredBytes } from "./decoder.js";
import { frame, isSkippable, magicNumber, skipFrame } from "./frames.js";
import { hadoopBlocks } from "./hadoop-blocks.js";

const MAGIC = 0x184d2204;
const LEGACY_MAGIC = 0x184c2102;
const LEGACY_BLOCK = 8 * 2 ** 20;
/** A byte can stand for 255. */
const STEP = 2 ** 16;

export async function preload(): Promise<void> {
  await Promise.all([frames.preload(), blocks.preload()]);
}

const startsFrame = (magic: number) => magic === MAGIC || magic === LEGACY_MAGIC || isSkippable(magic);

/** The lz4 tool and Hadoop use one suffix for two formats. Only the tool's has a magic number. */
export function* decode(input: StoredBytes): Decoding {
  if (!startsFrame(yield* magicNumber(input))) return yield* hadoopBlocks(input, blocks);
  do {
    const magic = yield* magicNumber(input);
    if (isSkippable(magic)) yield* skipFrame(input);
    else if (magic === LEGACY_MAGIC) yield* legacyFrame(input);
    else yield* frame(input, frames, STEP);
  } while (yield* input.has(1));
}

/** What `lz4 -l` writes: blocks, each after its stored length, up to the next frame. */
function* legacyFrame(input: StoredBytes): Decoding {
  input.advance(4);
  while ((yield* input.has(1)) && !startsFrame(yield* magicNumber(input))) {
    const length = (yield* input.take(4)).readUInt32LE();
    if (length > 2 * LEGACY_BLOCK) throw new RangeError("a block's length is wrong");
    yield blocks.decompressSync(yield* input.take(length), { expectedSize: LEGACY_BLOCK });
  }
}
