import { isAscii, isUtf8, transcode } from "node:buffer";

/**
 * With any text beyond ASCII, `transcode` is up to twice as fast as `toString`. Decoding only such lines, and slicing
 * the others from a one-byte string, is as fast here, but code that then meets both kinds of string runs a third slower.
 */
export function decodeText(bytes: Buffer): string {
  if (isAscii(bytes)) return bytes.toString("latin1");
  return isUtf8(bytes) ? transcode(bytes, "utf8", "utf16le").toString("utf16le") : bytes.toString();
}

/** Decodes a block of whole records. */
export function decodeRecords(bytes: Buffer, delimiter: string): string[] {
  const text = decodeText(bytes);
  const records: string[] = [];
  let from = 0;
  for (let end = text.indexOf(delimiter); end >= 0; end = text.indexOf(delimiter, from)) {
    records.push(text.slice(from, end));
    from = end + delimiter.length;
  }
  if (from < text.length) records.push(text.slice(from));
  return records;
}

/** Decodes a block of whole lines. */
export function decodeLines(bytes: Buffer): string[] {
  if (!bytes.includes("\r")) return decodeRecords(bytes, "\n");
  const text = decodeText(bytes);
  const next = (character: string, from: number) => {
    const at = text.indexOf(character, from);
    return at < 0 ? text.length : at;
  };
  const lines: string[] = [];
  for (let from = 0, cr = -1, lf = -1; from < text.length; ) {
    if (cr < from) cr = next("\r", from);
    if (lf < from) lf = next("\n", from);
    const end = Math.min(cr, lf);
    lines.push(text.slice(from, end));
    from = (lf === cr + 1 ? lf : end) + 1;
  }
  return lines;
}
