const CR = 0x0d;

/** Decodes a block of whole lines. */
export function decodeLines(bytes: Buffer): string[] {
  return decodeRecords(bytes, bytes.includes(CR) ? /\r\n?|\n/ : "\n");
}

export function decodeRecords(bytes: Buffer, delimiter: string | RegExp): string[] {
  const records = bytes.toString().split(delimiter);
  if (records.at(-1) === "") records.pop();
  return records;
}
