import { ByteReader, type ByteWriter } from "./bytes.js";

/** Writes what `fill` writes behind its length, so that many such frames can follow each other in a file. */
export function writeFrame(out: ByteWriter, fill: () => void): void {
  const start = out.header(0, 0);
  fill();
  out.patch(start, out.size - start, 0);
}

/** Cuts a stream of bytes, chunked anyhow, into frames. Each reader stands at the start of its frame's content. */
export async function* readFrames(chunks: AsyncIterable<Uint8Array>): AsyncGenerator<ByteReader> {
  let parts: Uint8Array[] = [];
  let held = 0;
  let needed = 8;
  for await (const chunk of chunks) {
    parts.push(chunk);
    held += chunk.length;
    if (held < needed) continue;
    const bytes = Buffer.concat(parts);
    let at = 0;
    for (; ; at += needed) {
      needed = held - at < 8 ? 8 : bytes.readInt32LE(at);
      if (needed < 8) throw new RangeError("A block of records is damaged.");
      if (at + needed > held) break;
      yield new ByteReader(bytes.subarray(at + 8, at + needed));
    }
    parts = [bytes.subarray(at)];
    held -= at;
  }
  if (held > 0) throw new RangeError("A block of records is cut short.");
}
