import { HeddleError, hasCode, messageOf } from "@heddle/base";
import { loadDecoder } from "../codecs/compression.js";
import { decodeWhole, unsupported } from "../codecs/decoder.js";
import { tooLarge } from "../input/bad-record.js";
import { BATCH_SIZE, type ByteWindow } from "../input/byte-window.js";
import { DataInput, type WritableValue } from "./data-input.js";
import type { Header } from "./header.js";

export type Pair = [key: WritableValue, value: WritableValue];
type Inflate = (bytes: Buffer) => Buffer;

/** Reads from a window at a record or a sync, up to the first sync at or after `end`. */
export async function* readPairs(window: ByteWindow, end: number, header: Header): AsyncGenerator<Pair[]> {
  const { file } = window;
  const inflate = await inflaterFor(window, header);
  try {
    while (await window.need(1)) {
      await need(window, 4);
      const atSync = window.bytes.readInt32BE(0) === -1;
      if (atSync) {
        if (window.offset >= end) return;
        await need(window, header.sync.length);
        if (header.sync.compare(window.bytes, 0, header.sync.length) !== 0) throw new RangeError("a sync is wrong");
        window.advance(header.sync.length);
      }
      if (header.compression !== "block") {
        if (!atSync) yield await readRecords(window, header, inflate);
      } else if (!atSync) {
        throw new RangeError("a block has no sync");
      } else if ((await window.need(4)) ? window.bytes.readInt32BE(0) !== -1 : window.bytes.length > 0) {
        yield* readBlock(window, header, inflate);
      }
    }
  } catch (cause) {
    if (hasCode(cause, "UNSUPPORTED_CODEC")) throw unsupported(`${file.path} ${messageOf(cause)}`, { cause });
    if (cause instanceof HeddleError || !(cause instanceof Error)) throw cause;
    if (hasCode(cause, "ERR_BUFFER_TOO_LARGE")) throw oversized(window);
    const message = `${file.path} is cut short or damaged near byte ${window.offset}: ${cause.message}. Copy it again.`;
    throw new HeddleError("CORRUPT_FILE", message, { cause });
  }
}

async function inflaterFor(window: ByteWindow, { codec }: Header): Promise<Inflate> {
  const { maxRecordSize } = window.file;
  if (!codec) {
    const { unzipSync } = await import("node:zlib");
    return (bytes) => unzipSync(bytes, { maxOutputLength: maxRecordSize, chunkSize: 4096 });
  }
  const decoder = await loadDecoder(codec);
  return (bytes) => {
    const decoded = decodeWhole(decoder, bytes, maxRecordSize);
    if (!decoded) throw oversized(window);
    return decoded;
  };
}

async function need(window: ByteWindow, count: number): Promise<void> {
  if (!(await window.need(count))) throw new RangeError("the file ends inside a record");
}

async function needRecord(window: ByteWindow, prefix: number, length: number): Promise<void> {
  if (length < 0) throw new RangeError("a length is negative");
  if (length > window.file.maxRecordSize) throw oversized(window);
  await need(window, prefix + length);
}

function oversized({ file, offset }: ByteWindow): HeddleError {
  const { code, problem, advice } = tooLarge(file, "Check that the file is not damaged");
  return new HeddleError(code, `${file.path}, near byte ${offset}: ${problem}. ${advice}`);
}

/** Reads one record, and those after it that are already in view, up to a sync. */
async function readRecords(window: ByteWindow, header: Header, inflate: Inflate): Promise<Pair[]> {
  await needRecord(window, 8, window.bytes.readInt32BE(0));
  const input = new DataInput(window.bytes);
  const pairs: Pair[] = [];
  let done = 0;
  try {
    for (let size = 0; size < BATCH_SIZE && done + 8 <= input.end; done = input.at) {
      const length = input.int();
      if (length < 0 || length > window.file.maxRecordSize || done + 8 + length > input.end) break;
      const keyLength = input.int();
      const key = input.writable(header.readKey, keyLength);
      const values = header.compression === "record" ? new DataInput(inflate(input.slice(length - keyLength))) : input;
      const valueLength = values === input ? length - keyLength : values.end;
      pairs.push([key, values.writable(header.readValue, valueLength)]);
      size += 8 + keyLength + valueLength;
    }
  } finally {
    window.advance(done);
  }
  return pairs;
}

async function* readBlock(window: ByteWindow, header: Header, inflate: Inflate): AsyncGenerator<Pair[]> {
  const vint = async () => {
    await window.need(9);
    const input = new DataInput(window.bytes);
    const value = input.vint();
    window.advance(input.at);
    return value;
  };
  const section = async () => {
    const length = await vint();
    await needRecord(window, 0, length);
    const input = new DataInput(inflate(window.bytes.subarray(0, length)));
    window.advance(length);
    return input;
  };
  let left = await vint();
  const sections = [await section(), await section(), await section(), await section()] as const;
  const [keyLengths, keys, valueLengths, values] = sections;
  while (left > 0) {
    const pairs: Pair[] = [];
    for (let size = 0; left > 0 && size < BATCH_SIZE; left--) {
      const keyLength = keyLengths.vint();
      const valueLength = valueLengths.vint();
      pairs.push([keys.writable(header.readKey, keyLength), values.writable(header.readValue, valueLength)]);
      size += 8 + keyLength + valueLength;
    }
    yield pairs;
  }
  if (sections.some(({ at, end }) => at < end)) throw new RangeError("a block holds more than its count of records");
}
