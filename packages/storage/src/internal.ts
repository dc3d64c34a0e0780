// What it takes to read and write in many processes. Only @heddle/datasets uses it, and nothing here is promised.

import { RenameCommitter } from "./commit/by-rename.js";
import { PartMerger } from "./commit/merging.js";
import { PartWriter } from "./commit/part-file.js";
import { routeToFolders } from "./commit/partitioning.js";
import { addFields, csvBytes, joinFields } from "./formats/csv/writer.js";
import { PackedFormat } from "./formats/input/packed-format.js";
import { jsonLinesBytes } from "./formats/json-lines/writer.js";
import { joinFindings, surveyRow } from "./formats/parquet/findings.js";
import { rowSpecimens } from "./formats/parquet/specimens.js";
import { joinParquet, parquetBytes } from "./formats/parquet/writer.js";
import { absorbPair, sequenceFileBytes } from "./formats/sequence-file/writer.js";
import { FORMATS } from "./formats/table.js";
import { textBytes } from "./formats/text/writer.js";
import { deltaHistory, describeDelta, read, write } from "./index.js";
import { mergeCensuses, seeLine, seeRow } from "./inspecting/sightings.js";
import { HdfsFileSystem } from "./stores/hdfs/file-system.js";
import { LocalFileSystem } from "./stores/local/file-system.js";
import { UploadCommitter } from "./stores/s3/committer.js";
import { S3FileSystem } from "./stores/s3/file-system.js";
import { Shelf } from "./stores/shelf.js";
import { StandardFileSystems } from "./stores/standard.js";
import { WebHdfsFileSystem } from "./stores/webhdfs/file-system.js";
import { DELTA_TRAVELLING } from "./tables/delta/table.js";
import { POSTGRES_TRAVELLING } from "./tables/postgres/table.js";
import { Decimal } from "./values/decimal.js";
import { Timestamp } from "./values/timestamp.js";

export { resultOf } from "./commit/file-output.js";
export { routeToFolders } from "./commit/partitioning.js";
export { type Destination, fileTypeOf, type Saving, savingOf } from "./commit/saving.js";
export { TemporaryFolder } from "./commit/temporary-folder.js";
export { codecFor } from "./formats/codecs/compression.js";
export { FileFormat, FileRangeFormat } from "./formats/input/file-format.js";
export type { FileSplit } from "./formats/input/file-splits.js";
export { BadRecordLedger } from "./formats/input/ledger.js";
export type { Location, Locator } from "./formats/input/locate.js";
export { PackedFormat, packed } from "./formats/input/packed-format.js";
export { type Findings, MOST_HELD_BYTES, type Tolerance } from "./formats/input/rejects.js";
export type { Bounds, Forecast, Need, Scan, Scannable } from "./formats/input/scan.js";
export { toJson } from "./formats/json-lines/writer.js";
export type { ColumnSurvey, Encoder } from "./formats/output/file-type.js";
export * from "./formats/output/protocol.js";
export type { Quota, Rationed } from "./formats/quota.js";
export { type FileInput, type FormatName, inputFormat } from "./formats/table.js";
export { reasonOf } from "./messages.js";
export { fileOutput } from "./open-output.js";
export { Misfit } from "./schema/misfit.js";
export { momentOf } from "./schema/spelling/dates.js";
export { numeralsOf } from "./schema/spelling/numbers.js";
export { readTexts } from "./schema/text-reader.js";
export * from "./schema/types.js";
export type { Typed, Typing, Typings } from "./schema/typing.js";
export * as typings from "./schema/typing.js";
export { mapAtOnce } from "./stores/at-once.js";
export type { FileStatus } from "./stores/file-system.js";
export { Shelf } from "./stores/shelf.js";
export { locate } from "./stores/standard.js";
export { TABLES } from "./tables/table.js";
export {
  compareWithNearest,
  digitsOf,
  equalNumber,
  isDecimal,
  rescale,
  type Scaled,
  scaledOf,
} from "./values/decimal.js";
export { dateAt, nanosOf } from "./values/timestamp.js";
export { objectLiteral } from "./vectors/object-literal.js";
export { allRows, Decoder, recordsOf, valuesAt } from "./vectors/records.js";
export { sliceOf } from "./vectors/slice.js";
export * from "./vectors/vector.js";
export { Workbench } from "./vectors/workbench.js";

/** The functions and classes that must reach another process by name, since it has this package too. */
export const TRAVELLING: object = {
  ...Object.fromEntries(Object.entries(FORMATS).map(([name, { Input }]) => [name, Input])),
  ...{ textBytes, csvBytes, jsonLinesBytes, parquetBytes, sequenceFileBytes },
  ...{ addFields, joinFields, surveyRow, joinFindings, rowSpecimens, absorbPair },
  ...{ seeRow, seeLine, mergeCensuses },
  ...{ routeToFolders, joinParquet, PartWriter, PartMerger },
  ...{ LocalFileSystem, S3FileSystem, HdfsFileSystem, WebHdfsFileSystem, StandardFileSystems },
  ...{ RenameCommitter, UploadCommitter },
  ...DELTA_TRAVELLING,
  ...POSTGRES_TRAVELLING,
  ...{ PackedFormat, Shelf, Decimal, Timestamp, read, write, describeDelta, deltaHistory },
};
export { isStruct } from "./values/struct.js";
export { unpicked } from "./vectors/unpicked.js";
