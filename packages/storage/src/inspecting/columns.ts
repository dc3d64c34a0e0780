// The columns of a table that has been found, with their types.
import { folded } from "../schema/names.js";
import type { Spelling } from "../schema/text-reader.js";
import { parseType, writtenType } from "../schema/types.js";
import { typeIn } from "../schema/typing.js";
import { folderColumns } from "../stores/partition-folders.js";
import { StandardFileSystems } from "../stores/standard.js";
import { type Inferred, infer, marksIn } from "./inference.js";
import { type Census, mergeSightings, noSightings, type Sightings, seeRow } from "./sightings.js";
import { type FoundFiles, fileAt } from "./tables.js";

/** Goes through the records of a table of text, wherever there is room for that. */
export type TakeCensus = (zero: Census) => Promise<Census>;

/** Programs name folders, so what the user says of the files' marks and orders does not apply to them. */
function folderColumnsOf({ files }: FoundFiles, { nulls }: Spelling): Map<string, Inferred> {
  const census = { spelling: { nulls, decimalMark: "." as const }, records: noSightings() };
  for (const { path } of files) {
    const values = [...folderColumns(path)].map(([name, value]) => [name, value ?? ""]);
    // Each value is read on its own, as if it were a file.
    seeRow(census, [path, Object.fromEntries(values)]);
  }
  const typeOf = (seen: Sightings): Inferred => {
    const inferred = infer(seen, { isJson: false, spelling: census.spelling, usualMark: "." });
    return inferred.setting ? { type: "string" } : inferred;
  };
  return new Map(Array.from(census.records.fields, ([name, seen]) => [name, typeOf(seen)]));
}

async function parquetColumns(
  table: FoundFiles,
  folders: ReadonlyMap<string, Inferred>,
): Promise<Map<string, Inferred>> {
  const { typingOfFiles } = await import("../formats/parquet/typing.js");
  const store = new StandardFileSystems();
  const { typing, untyped } = await typingOfFiles(
    table.files.map((file) => fileAt(store, file)),
    {},
  );
  const anything = parseType("json");
  return new Map(
    Array.from("fields" in typing ? typing.fields : [], ([name, field]) => {
      const type = field.kind === "constant" ? "string" : writtenType(typeIn(field, anything) ?? anything);
      return [name, (untyped.has(name) && folders.get(name)) || { type }];
    }),
  );
}

/** A schema takes a header in any letter case, so files that differ only in that have the same columns. */
function csvSightings({ files }: FoundFiles, { fields }: Sightings): Map<string, Sightings> {
  const headers = new Map(files.map(({ columns }) => [JSON.stringify(columns), columns]));
  const [names, columns] = [new Map<string, string>(), new Map<string, Sightings>()];
  for (const header of headers.values()) {
    for (const name of header) {
      const twin = names.get(folded(name)) ?? name;
      const known = header.includes(twin) ? name : twin;
      names.set(folded(name), twin);
      columns.set(known, mergeSightings(columns.get(known) ?? noSightings(), fields.get(name) ?? noSightings()));
    }
  }
  return columns;
}

/** Empty for a table whose records are not objects. */
export async function columnsOf(
  table: FoundFiles,
  spelling: Spelling,
  take: TakeCensus,
): Promise<Map<string, Inferred>> {
  const folders = folderColumnsOf(table, spelling);
  if (table.format === "parquet") return parquetColumns(table, folders);
  const { records } = await take({ spelling, records: noSightings() });
  const isJson = table.format === "jsonLines";
  if (isJson && [...records.sorts.keys()].some((sort) => sort !== "object")) return new Map();
  const seen = isJson ? records.fields : csvSightings(table, records);
  // Semicolons are what spreadsheets use where the comma is taken.
  const [mark = table.files.some(({ separator }) => separator === ";") ? undefined : ".", rival] = marksIn(
    seen.values(),
  );
  const circumstances = { isJson, spelling, usualMark: rival ? undefined : mark };
  const own = Array.from(seen, ([name, each]) => [name, infer(each, circumstances)] as const);
  const taken = new Set([...seen.keys()].map((name) => (isJson ? name : folded(name))));
  return new Map([...own, ...[...folders].filter(([name]) => !taken.has(isJson ? name : folded(name)))]);
}
