// What it takes to find out what is at a path. Only the command uses it, and nothing here is promised.
export { columnsOf } from "./inspecting/columns.js";
export type { FoundDelta } from "./inspecting/delta-tables.js";
export type { Inferred } from "./inspecting/inference.js";
export { type Census, mergeCensuses, seeLine, seeRow } from "./inspecting/sightings.js";
export type { Dialect, TableFormat } from "./inspecting/sniffing.js";
export { type FoundFiles, type FoundTable, findTables, literal } from "./inspecting/tables.js";
export type { Spelling } from "./schema/text-reader.js";
