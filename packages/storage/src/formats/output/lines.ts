const WRITE_BYTES = 2 ** 20;

/** Some lines, each with its line end. */
export interface Lines {
  readonly byteLength: number;
  writeTo(chunk: Buffer, at: number): void;
}

function joined(lines: readonly string[]): Lines {
  const text = lines.join("\n");
  const length = Buffer.byteLength(text);
  return {
    byteLength: length + 1,
    writeTo(chunk, at) {
      // For ASCII the two encodings agree, and Latin-1 is a plain copy.
      chunk.write(text, at, length === text.length ? "latin1" : "utf8");
      chunk[at + length] = 0x0a;
    },
  };
}

/** The bytes of a line for each record. */
export async function* linesOf<Batch extends { readonly length: number }>(
  batches: AsyncIterable<Batch>,
  spell: (batch: Batch) => readonly string[] | Lines,
): AsyncGenerator<Uint8Array> {
  let chunk = Buffer.alloc(0);
  let length = 0;
  for await (const batch of batches) {
    if (batch.length === 0) continue;
    const spelt = spell(batch);
    const lines = "writeTo" in spelt ? spelt : joined(spelt);
    if (length + lines.byteLength > chunk.length) {
      if (length > 0) yield chunk.subarray(0, length);
      chunk = Buffer.allocUnsafeSlow(Math.max(lines.byteLength, WRITE_BYTES));
      length = 0;
    }
    lines.writeTo(chunk, length);
    length += lines.byteLength;
  }
  if (length > 0) yield chunk.subarray(0, length);
}
