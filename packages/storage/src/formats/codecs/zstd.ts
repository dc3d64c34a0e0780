import * as library from "compress-utils/zstd/decompress";
import { type Decoding, type StoredBytes, unsupported } from "./decoder.js";
import { frame, isSkippable, magicNumber, skipFrame } from "./frames.js";

const MAGIC = 0xfd2fb528;
/** Four bytes can stand for 128 KiB. */
const STEP = 512;
/** The most that libzstd keeps of what it has decoded, unless told otherwise. `zstd --long` uses just this much. */
const LARGEST_WINDOW_LOG = 27;
const LARGEST_WINDOW = (LARGEST_WINDOW_LOG - 10) << 3;
const SINGLE_SEGMENT = 0x20;

export const { preload } = library;

export function* decode(input: StoredBytes): Decoding {
  do {
    if (isSkippable(yield* magicNumber(input))) yield* skipFrame(input);
    else yield* zstdFrame(input);
  } while (yield* input.has(1));
}

function* zstdFrame(input: StoredBytes): Decoding {
  const header = yield* input.peek(6);
  // A frame that was compressed from a pipe names the whole window allowed, however little it holds. It needs none
  // larger than its content, so it is decoded with ours for as long as it fits.
  const isWide = header.readUInt32LE() === MAGIC && !(header[4]! & SINGLE_SEGMENT) && header[5]! > LARGEST_WINDOW;
  if (isWide) input.bytes = Buffer.from(input.bytes).fill(LARGEST_WINDOW, 5, 6);
  try {
    yield* frame(input, library, STEP, isWide ? 2 ** LARGEST_WINDOW_LOG : undefined);
  } catch (cause) {
    if (!(cause instanceof library.CompressError && needsWiderWindow(cause))) throw cause;
    throw unsupported(
      "needs a window of over 128 MiB. Compress it again with no more than --long=27: zstd -dc --long=31 OLD | zstd -o NEW",
      { cause },
    );
  }
}

const OVER_MAX_OUTPUT = 9;
const needsWiderWindow = ({ code, message }: library.CompressError) =>
  code === OVER_MAX_OUTPUT || message.includes("requires too much memory");
