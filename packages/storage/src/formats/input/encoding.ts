import { HeddleError, invalid } from "@heddle/base";

export function canonicalEncoding(label: string): string {
  try {
    return new TextDecoder(label).encoding;
  } catch (cause) {
    const message = `encoding must be a label such as "utf-16le" or "windows-1252", not ${JSON.stringify(label)}.`;
    throw invalid(message, { cause });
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
      throw new HeddleError("INVALID_ENCODING", message, { cause });
    }
  };
  let first = true;
  for await (const chunk of chunks) {
    if (first) checkStart(path, encoding, chunk);
    first = false;
    yield decode(chunk);
  }
  yield decode();
}

const MARKS = { "utf-8": [0xef, 0xbb, 0xbf], "utf-16le": [0xff, 0xfe], "utf-16be": [0xfe, 0xff] };

/** How the files that are most often mistaken for text begin. */
const NOT_TEXT = [
  ["\x1f\x8b\x08", "gzip data. To have it decompressed, end its name with .gz; it must be compressed only once"],
  ["\x28\xb5\x2f\xfd", "zstd data. To have it decompressed, end its name with .zst"],
  ["\x04\x22\x4d\x18", "LZ4 data. To have it decompressed, end its name with .lz4"],
  ["BZh91AY&SY", "bzip2 data. To have it decompressed, end its name with .bz2"],
  ["\xfd7zXZ", "xz data. Unpack it"],
  ["PK\x03\x04", "a zip archive or a workbook. Unpack it, or save the sheet as CSV"],
  ["\xd0\xcf\x11\xe0", "an old Office file. Save the sheet as CSV"],
  ["PAR1\x15", "a Parquet file. Read it with parquet()"],
  ["SEQ\x06", "a SequenceFile. Read it with sequenceFile()"],
] as const;

const FIRST_BYTES = new Set([
  ...NOT_TEXT.map(([signature]) => signature.charCodeAt(0)),
  ...Object.values(MARKS).map(([byte]) => byte),
]);

/** How many of a file's bytes `checkStart` looks at. */
export const START_BYTES = 10;

/** Returns the length of the byte order mark that a file starts with. Refuses another encoding's, and what is not text. */
export function checkStart(path: string, encoding: string, head: Uint8Array): number {
  if (!FIRST_BYTES.has(head[0]!)) return 0;
  // bzip2's fourth byte is its level.
  const start = String.fromCharCode(...head.subarray(0, START_BYTES)).replace(/^BZh\d/, "BZh9");
  const [, what] = NOT_TEXT.find(([signature]) => start.startsWith(signature)) ?? [];
  if (what) throw new HeddleError("INVALID_ENCODING", `${path} is not text, but ${what}.`);
  for (const [marked, mark] of Object.entries(MARKS)) {
    if (!mark.every((byte, at) => head[at] === byte)) continue;
    if (marked === encoding) return mark.length;
    throw new HeddleError(
      "INVALID_ENCODING",
      `${path} is marked as ${marked.toUpperCase()} text, not ${encoding.toUpperCase()}. Pass encoding: "${marked}".`,
    );
  }
  return 0;
}

/** How many of a file's bytes `refuseUnmarkedUtf16` looks at. */
export const UTF16_BYTES = 64;

/**
 * UTF-16 without a byte order mark can be valid UTF-8. In alphabets up to Arabic, every second byte is then NUL or one of
 * the control characters before the tab, as in no real text.
 */
export function refuseUnmarkedUtf16(path: string, head: Uint8Array): void {
  const units = Math.min(head.length, UTF16_BYTES) >> 1;
  for (const [high, encoding] of ["utf-16be", "utf-16le"].entries()) {
    let count = 0;
    for (let at = 0; at < 2 * units; at += 2) if (head[at + high]! < 9 && head[at + 1 - high]! >= 9) count++;
    if (count < 2 || count <= units / 2) continue;
    const message = `${path} looks like UTF-16 text. Pass encoding: "${encoding}", or "utf-8" to read it as it is.`;
    throw new HeddleError("INVALID_ENCODING", message);
  }
}
