// The library that writes has its own version of the one that reads, and exports few of that one's types.
import type { ParquetWriter } from "hyparquet-writer";
import type { encodeNestedValues } from "hyparquet-writer/src/dremel.js";

export type RowGroup = ParquetWriter["row_groups"][number];
export type ColumnChunk = RowGroup["columns"][number];
export type Encoding = NonNullable<ColumnChunk["meta_data"]>["encodings"][number];
export type SchemaTree = Parameters<typeof encodeNestedValues>[0][number];
