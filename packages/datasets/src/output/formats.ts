// The output formats. Their fields travel to executors, and they themselves by name.

import type { Batches } from "../executor/operator.js";
import { type CsvSettings, csvLines } from "./csv.js";
import { toJson } from "./json.js";
import type { ParquetSettings } from "./parquet/writer.js";
import { linesOf, type OutputFormat, type Tally } from "./part-file.js";
import { type SequenceFileSettings, sequenceFileBytes } from "./sequence-file.js";
import { textLines } from "./text.js";

export { CheckpointFormat, CheckpointOutput } from "./checkpoint-file.js";
export { RenameCommitter } from "./commit/by-rename.js";
export { UploadCommitter } from "./commit/by-upload.js";
export { addColumns, joinColumns } from "./csv.js";
export { absorbRow } from "./parquet/schema.js";
export { writeParts } from "./part-file.js";
export { havingField, routeToFolders } from "./partitioning.js";
export { absorbPair } from "./sequence-file.js";

export class TextOutput implements OutputFormat<unknown> {
  readonly suffix = "";

  encode(batches: Batches): AsyncIterable<Uint8Array> {
    return linesOf(textLines(batches));
  }
}

export class CsvOutput implements OutputFormat<unknown> {
  readonly suffix: string;

  constructor(private readonly settings: CsvSettings) {
    this.suffix = settings.separator === "\t" ? ".tsv" : ".csv";
  }

  encode(batches: Batches, tally: Tally): AsyncIterable<Uint8Array> {
    return linesOf(csvLines(batches, this.settings, tally));
  }
}

async function* jsonLines(batches: Batches): Batches<string> {
  for await (const batch of batches) yield batch.map(toJson);
}

export class JsonLinesOutput implements OutputFormat<unknown> {
  readonly suffix = ".jsonl";

  encode(batches: Batches): AsyncIterable<Uint8Array> {
    return linesOf(jsonLines(batches));
  }
}

export class ParquetOutput implements OutputFormat<unknown> {
  readonly suffix = ".parquet";

  constructor(private readonly settings: ParquetSettings) {}

  async *encode(batches: Batches): AsyncIterable<Uint8Array> {
    const { parquetBytes } = await import("./parquet/writer.js");
    yield* parquetBytes(batches, this.settings);
  }
}

export class SequenceFileOutput implements OutputFormat<unknown> {
  readonly suffix = "";

  constructor(private readonly settings: SequenceFileSettings) {}

  encode(batches: Batches): AsyncIterable<Uint8Array> {
    return sequenceFileBytes(batches, this.settings);
  }
}
