import { randomBytes } from "node:crypto";
import { requireOneOf } from "@heddle/base";
import { withWindow } from "../input/byte-window.js";
import type { Batches } from "../input/input-format.js";
import type { FileType } from "../output/file-type.js";
import type { SaveOptions } from "../output/options.js";
import { absorb, kindOf } from "../output/specimen.js";
import { unwritable } from "../output/unwritable.js";
import { DataOutput, WRITABLE_CLASSES, type WritableClass, writerOf } from "./data-output.js";
import { readHeader } from "./header.js";

export interface SequenceFileSaveOptions extends Omit<SaveOptions, "compression"> {
  /** By default, it is inferred from all the keys. */
  readonly keyClass?: WritableClass;
  readonly valueClass?: WritableClass;
  /** What is deflated: nothing, as by default; each value; or blocks of keys and of values. */
  readonly compressionType?: "none" | "record" | "block";
}

interface SequenceFileSettings {
  readonly keyClass: WritableClass;
  readonly valueClass: WritableClass;
  readonly compressionType: "none" | "record" | "block";
  /** The same in all the parts of a job, so that they can be joined. */
  readonly marker: Buffer;
}

interface Classes {
  readonly path: string;
  readonly classes: string;
}

// Hadoop's own figures.
const SYNC_INTERVAL = 102_400;
const BLOCK_BYTES = 1_000_000;

const INFERRED: Partial<Record<string, WritableClass>> = {
  string: "Text",
  double: "DoubleWritable",
  int64: "LongWritable",
  boolean: "BooleanWritable",
  bytes: "BytesWritable",
};

function requirePair(record: unknown): readonly unknown[] {
  if (Array.isArray(record) && record.length === 2) return record;
  throw unwritable("A record", record, "but a SequenceFile holds [key, value] pairs. Convert it with map().");
}

export function absorbPair([key, value]: readonly unknown[], record: unknown): unknown[] {
  const pair = requirePair(record);
  const advice = "Convert them with map(), or pass keyClass and valueClass.";
  return [absorb(key, pair[0], ["key"], advice), absorb(value, pair[1], ["value"], advice)];
}

function classOf(place: string, specimen: unknown): WritableClass {
  const name = specimen === null ? "NullWritable" : INFERRED[kindOf(specimen) ?? ""];
  if (name) return name;
  throw unwritable(place, specimen, "for which there is no Writable. Convert it to a string, a number or bytes.");
}

function headerOf({ keyClass, valueClass, compressionType, marker }: SequenceFileSettings): Buffer {
  const out = new DataOutput();
  out.bytes(Buffer.from("SEQ\x06"));
  for (const name of [keyClass, valueClass]) out.text(`org.apache.hadoop.io.${name}`);
  out.byte(Number(compressionType !== "none"));
  out.byte(Number(compressionType === "block"));
  if (compressionType !== "none") out.text("org.apache.hadoop.io.compress.DefaultCodec");
  out.int(0);
  out.bytes(marker);
  return out.take();
}

export function sequenceFileOutput(options: SequenceFileSaveOptions): FileType<readonly unknown[], Classes> {
  const { keyClass, valueClass, compressionType = "none" } = options;
  requireOneOf("keyClass", keyClass, WRITABLE_CLASSES);
  requireOneOf("valueClass", valueClass, WRITABLE_CLASSES);
  requireOneOf("compressionType", compressionType, ["none", "record", "block"]);
  return {
    survey: keyClass && valueClass ? undefined : { zero: [null, null], add: absorbPair, merge: absorbPair },
    encoder([key, value] = []) {
      const classes = {
        keyClass: keyClass ?? classOf("A key", key),
        valueClass: valueClass ?? classOf("A value", value),
      };
      const settings = { ...classes, compressionType, marker: randomBytes(16) };
      return { suffix: "", settings, encode: sequenceFileBytes, headerBytes: headerOf(settings).length };
    },
    shapeOf: (file) =>
      withWindow(file, 0, async (window) => {
        const { classes, length } = await readHeader(window);
        return (await window.need(length + 1)) ? { path: file.path, classes: classes.join(" and ") } : undefined;
      }),
    conflict({ keyClass, valueClass }: SequenceFileSettings, beside) {
      const ours = `${keyClass} and ${valueClass}`;
      const other = beside.find(({ classes }) => classes !== ours);
      return other && `${other.path} holds ${other.classes}, and the new files ${ours}. Pass keyClass and valueClass.`;
    },
  };
}

export async function* sequenceFileBytes(batches: Batches, settings: SequenceFileSettings): AsyncGenerator<Uint8Array> {
  const { deflateSync } = await import("node:zlib");
  const { compressionType, marker } = settings;
  const writeKey = writerOf(settings.keyClass, "A key");
  const writeValue = writerOf(settings.valueClass, "A value");
  const sections = [new DataOutput(), new DataOutput(), new DataOutput(), new DataOutput()] as const;
  const [keyLengths, keys, valueLengths, values] = sections;
  const out = new DataOutput();
  let count = 0;

  /** A sync, and the records since the last. */
  const run = (): Buffer => {
    const head = new DataOutput();
    head.int(-1);
    head.bytes(marker);
    if (compressionType === "block") {
      head.vint(count);
      for (const section of sections) {
        const packed = deflateSync(section.take());
        out.vint(packed.length);
        out.bytes(packed);
      }
    }
    count = 0;
    return Buffer.concat([head.take(), out.take()]);
  };

  yield headerOf(settings);
  for await (const batch of batches) {
    for (const record of batch) {
      const [key, value] = requirePair(record);
      const [keyStart, valueStart] = [keys.size, values.size];
      writeKey(keys, key);
      writeValue(values, value);
      count++;
      if (compressionType === "block") {
        keyLengths.vint(keys.size - keyStart);
        valueLengths.vint(values.size - valueStart);
      } else {
        const stored = compressionType === "record" ? deflateSync(values.take(), { chunkSize: 1024 }) : values.take();
        out.int(keys.size + stored.length);
        out.int(keys.size);
        out.bytes(keys.take());
        out.bytes(stored);
      }
      if (out.size >= SYNC_INTERVAL || keys.size + values.size + count >= BLOCK_BYTES) yield run();
    }
  }
  if (count > 0) yield run();
}
