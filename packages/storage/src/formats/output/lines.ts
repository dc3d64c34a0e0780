import type { Batches } from "../input/input-format.js";

const WRITE_BYTES = 2 ** 20;

/** The bytes of a line for each record. */
export async function* linesOf<T>(
  batches: Batches<T>,
  spell: (batch: readonly T[]) => readonly string[],
): AsyncGenerator<Uint8Array> {
  let chunk = Buffer.alloc(0);
  let length = 0;
  for await (const batch of batches) {
    if (batch.length === 0) continue;
    const text = spell(batch).join("\n");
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
