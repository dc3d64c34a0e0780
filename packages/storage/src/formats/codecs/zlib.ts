import { createGunzip, createInflate } from "node:zlib";

/** Decompresses a whole file. `progress.offset` is left at the number of stored bytes that were consumed. */
export async function* inflate(
  codec: "gzip" | "deflate",
  read: (start: number) => AsyncIterable<Uint8Array>,
  progress: { offset: number },
): AsyncGenerator<Uint8Array> {
  const stream = (codec === "gzip" ? createGunzip : createInflate)({ chunkSize: 256 * 1024 });
  const closed = new Promise((resolve) => stream.once("close", resolve));
  let stored = 0;
  const feeding = (async () => {
    for await (const chunk of read(0)) {
      stored += chunk.length;
      await Promise.race([new Promise((resolve) => stream.write(chunk, resolve)), closed]);
      if (stream.destroyed) return;
    }
    if (stored === 0) throw new RangeError("it ends");
    stream.end();
  })().catch((error) => stream.destroy(error));
  try {
    yield* stream;
  } finally {
    progress.offset = stream.bytesWritten;
    stream.destroy();
    await feeding;
  }
  // zlib stops without a word at whatever follows its stream. Only padding may.
  for await (const rest of read(stream.bytesWritten)) {
    if (rest.some((byte) => byte !== 0)) throw new RangeError("other data follows its end");
  }
}
