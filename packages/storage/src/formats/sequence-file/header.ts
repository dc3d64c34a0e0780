import { HeddleError, quote } from "@heddle/base";
import type { LibraryCodec } from "../codecs/compression.js";
import type { ByteWindow } from "../input/byte-window.js";
import { DataInput, WRITABLES, type WritableReader } from "./data-input.js";

export interface Header {
  /** Of keys and of values, without their package. */
  readonly classes: readonly string[];
  readonly readKey: WritableReader;
  readonly readValue: WritableReader;
  readonly compression: "none" | "record" | "block";
  /** Undefined for zlib's formats, and where nothing is compressed. */
  readonly codec: LibraryCodec | undefined;
  /** The 20 bytes that stand between runs of records: -1, then the file's own marker. */
  readonly sync: Buffer;
  readonly length: number;
}

const CODECS = new Map(
  Object.entries<LibraryCodec | undefined>({
    DefaultCodec: undefined,
    DeflateCodec: undefined,
    GzipCodec: undefined,
    BZip2Codec: "bzip2",
    Lz4Codec: "lz4",
    SnappyCodec: "snappy",
    ZStandardCodec: "zstd",
  }).map(([name, codec]) => [`org.apache.hadoop.io.compress.${name}`, codec]),
);

export async function readHeader(window: ByteWindow): Promise<Header> {
  const { path, maxRecordSize } = window.file;
  if (!(await window.need(4)) || window.bytes.toString("latin1", 0, 3) !== "SEQ") {
    throw new HeddleError(
      "CORRUPT_FILE",
      `${path} is not a SequenceFile: it does not start with "SEQ". Check the path.`,
    );
  }
  for (;;) {
    try {
      return parseHeader(path, new DataInput(window.bytes, 3));
    } catch (cause) {
      if (!(cause instanceof RangeError)) throw cause;
      if (window.ended || window.bytes.length > maxRecordSize) {
        throw new HeddleError("CORRUPT_FILE", `${path} is cut short or damaged in its header. Copy it again.`, {
          cause,
        });
      }
      await window.fill();
    }
  }
}

function parseHeader(path: string, input: DataInput): Header {
  const refuse = (code: string, what: string, known: Iterable<string>): never => {
    const names = [...known].map((name) => name.split(".").at(-1)).join(", ");
    throw new HeddleError(code, `${path} uses ${what}, which cannot be read. Write it again with one of: ${names}.`);
  };
  const reader = (name: string) =>
    WRITABLES.get(name) ?? refuse("UNSUPPORTED_SEQUENCE_FILE", `the class ${quote(name)}`, WRITABLES.keys());

  const version = input.slice(1)[0];
  if (version !== 6) refuse("UNSUPPORTED_SEQUENCE_FILE", `SequenceFile version ${version}`, ["version 6"]);
  const names = [input.text(), input.text()] as const;
  const [readKey, readValue] = [reader(names[0]), reader(names[1])];
  const classes = names.map((name) => name.slice(name.lastIndexOf(".") + 1));
  const compressed = input.boolean();
  const blocks = input.boolean();
  const codec = compressed ? input.text() : "";
  if (compressed && !CODECS.has(codec)) refuse("UNSUPPORTED_CODEC", `the codec ${quote(codec)}`, CODECS.keys());
  for (let metadata = 2 * input.int(); metadata > 0; metadata--) input.skip(input.vint());
  const sync = Buffer.concat([Buffer.alloc(4, 0xff), input.slice(16)]);
  const compression = blocks ? "block" : compressed ? "record" : "none";
  return { classes, readKey, readValue, compression, codec: CODECS.get(codec), sync, length: input.at };
}
