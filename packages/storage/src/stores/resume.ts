import { backoff, HeddleError } from "@heddle/base";

/** How many connections in a row may break without giving a byte. */
const MOST_FRUITLESS = 3;

export const fileChanged = (path: string, cause?: unknown) =>
  new HeddleError(
    "FILE_CHANGED",
    `${path} was replaced or removed after it was listed. Run the job again once nothing is changing it.`,
    { cause },
  );

/**
 * A remote file's bytes from `start` on. Where the connection breaks, as it does under a slow reader, `open` is asked for
 * the rest. It must refuse a file that has changed.
 */
export async function* resuming(
  start: number,
  end: number | undefined,
  open: (position: number) => Promise<AsyncIterable<Uint8Array> | Iterable<Uint8Array>>,
): AsyncGenerator<Uint8Array> {
  for (let position = start, fruitless = 0; end === undefined || position < end; ) {
    const body = await open(position);
    try {
      for await (const chunk of body) {
        position += chunk.length;
        fruitless = 0;
        yield chunk;
      }
      return;
    } catch (error) {
      if (++fruitless > MOST_FRUITLESS) throw error;
      if (fruitless > 1) await backoff(fruitless - 1, { firstMs: 100, longestMs: 200 });
    }
  }
}
