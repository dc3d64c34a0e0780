import { DatasetError } from "../error.js";

export function canonicalEncoding(label: string): string {
  try {
    return new TextDecoder(label).encoding;
  } catch (cause) {
    const message = `encoding must be a label such as "utf-16le" or "windows-1252", not ${JSON.stringify(label)}.`;
    throw new DatasetError("INVALID_ARGUMENT", message, { cause });
  }
}

/** Re-encodes a file as UTF-8, which is all that the readers understand. */
export async function* toUtf8(
  path: string,
  encoding: string,
  chunks: AsyncIterable<Uint8Array>,
): AsyncGenerator<Uint8Array> {
  const decoder = new TextDecoder(encoding, { fatal: true, ignoreBOM: true });
  const decode = (chunk?: Uint8Array) => {
    try {
      return Buffer.from(decoder.decode(chunk, { stream: chunk !== undefined }));
    } catch (cause) {
      const message = `${path} is not valid ${encoding} text. Check the encoding option, and that the file is whole.`;
      throw new DatasetError("INVALID_ENCODING", message, { cause });
    }
  };
  let first = true;
  for await (const chunk of chunks) {
    if (first) checkByteOrderMark(path, encoding, chunk);
    first = false;
    yield decode(chunk);
  }
  yield decode();
}

const MARKS = { "utf-8": [0xef, 0xbb, 0xbf], "utf-16le": [0xff, 0xfe], "utf-16be": [0xfe, 0xff] };

/** Returns the length of the byte order mark that a file starts with, and refuses that of another encoding. */
export function checkByteOrderMark(path: string, encoding: string, head: Uint8Array): number {
  for (const [marked, mark] of Object.entries(MARKS)) {
    if (!mark.every((byte, at) => head[at] === byte)) continue;
    if (marked === encoding) return mark.length;
    throw new DatasetError(
      "INVALID_ENCODING",
      `${path} is marked as ${marked.toUpperCase()} text, not ${encoding.toUpperCase()}. Pass encoding: "${marked}".`,
    );
  }
  return 0;
}
