import * as library from "compress-utils/bz2/decompress";
import type { Decoding, StoredBytes } from "./decoder.js";
import { frame } from "./frames.js";

/** A block of about this many bytes can stand for 45 MB. Larger steps are no faster. */
const STEP = 32;

export const { preload } = library;

export function* decode(input: StoredBytes): Decoding {
  do yield* frame(input, library, STEP);
  while (yield* input.has(1));
}
