import { ByteReader, type ByteWriter } from "./bytes.js";

/** Writes what `fill` writes behind its length, so that many such frames can follow each other in a file. */
export function writeFrame(out: ByteWriter, fill: () => void): void {
  const start = out.header(0, 0);
  fill();
  out.patch(start, out.size - start, 0);
}

/** For a frame whose content is at hand, and follows. */
export const startFrame = (out: ByteWriter, length: number): number => out.header(8 + length, 0);

/** A frame's length, or that of its header while `bytes` are too few to tell. */
function lengthOfFrame(bytes: Uint8Array): number {
  if (bytes.length < 8) return 8;
  const length = new DataView(bytes.buffer, bytes.byteOffset).getInt32(0, true);
  if (length <= 8) throw new RangeError("A block of records is damaged.");
  return length;
}

/** Cuts a stream of bytes, chunked anyhow, into frames. Only a frame that spans chunks is copied. */
export async function* readFrames(chunks: AsyncIterable<Uint8Array>): AsyncGenerator<ByteReader> {
  let parts: Uint8Array[] = [];
  let missing = 0;
  for await (const chunk of chunks) {
    for (let rest = chunk; rest.length > 0; ) {
      if (missing === 0) missing = lengthOfFrame(rest);
      const part = rest.subarray(0, missing);
      parts.push(part);
      rest = rest.subarray(part.length);
      missing -= part.length;
      if (missing > 0) break;
      const bytes = parts.length === 1 ? part : Buffer.concat(parts);
      missing = lengthOfFrame(bytes) - bytes.length;
      parts = missing > 0 ? [bytes] : [];
      if (missing === 0) yield new ByteReader(bytes.subarray(8));
    }
  }
  if (missing > 0) throw new RangeError("A block of records is cut short.");
}
