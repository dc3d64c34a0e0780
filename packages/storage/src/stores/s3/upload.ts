/** An object whose parts are all in the store, and that only needs completing. */
export interface Upload {
  readonly path: string;
  readonly id: string;
  readonly tags: readonly string[];
  /** Tells the object from others that its key has had. */
  readonly mark?: string;
}

const PARTS_IN_FLIGHT = 2;

/** An object may have 10,000 parts. They grow with every thousand, which allows 430 GiB. */
const partSize = (partsBefore: number) => 8 * 2 ** 20 * (1 + Math.floor(partsBefore / 1000));

/** Cuts bytes into parts, and sends each while the next is made. Gives their tags. */
export async function uploadParts(
  chunks: AsyncIterable<Uint8Array>,
  send: (number: number, part: Uint8Array) => Promise<string>,
): Promise<string[]> {
  const tags: Promise<string>[] = [];
  const add = (part: Uint8Array) => {
    const tag = send(tags.length + 1, part);
    // It is awaited later.
    tag.catch(() => {});
    tags.push(tag);
    return tags.at(-1 - PARTS_IN_FLIGHT);
  };
  let held: Uint8Array[] = [];
  let length = 0;
  try {
    for await (const chunk of chunks) {
      held.push(chunk);
      length += chunk.length;
      for (let size = partSize(tags.length); length > size; size = partSize(tags.length)) {
        const bytes = Buffer.concat(held);
        held = [bytes.subarray(size)];
        length -= size;
        await add(bytes.subarray(0, size));
      }
    }
    await add(Buffer.concat(held));
    return await Promise.all(tags);
  } finally {
    // A part that arrives after its upload was aborted may be kept, and charged for.
    await Promise.allSettled(tags);
  }
}
