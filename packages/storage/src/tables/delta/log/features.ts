// Which of the protocol's features Heddle honours. Any other is refused by its name.
import { HeddleError, oneLine } from "@heddle/base";
import type { Metadata, Protocol } from "./actions.js";

export const NO_ZONE = "timestampNtz";
const READ = [
  NO_ZONE,
  "timestampWithoutTimezone",
  "vacuumProtocolCheck",
  "v2Checkpoint",
  "deletionVectors",
  "columnMapping",
];
/** Rules that are written in SQL, by what shows that a table has one. A table may list the feature, and have none. */
const RULES = {
  invariants: /^delta\.invariants$/,
  checkConstraints: /^delta\.constraints\./,
  generatedColumns: /^delta\.generationExpression$/,
  identityColumns: /^delta\.identity\./,
  allowColumnDefaults: /^CURRENT_DEFAULT$/,
  // It is no feature of the protocol, but Spark checks these lengths as it writes.
  "char and varchar": /^__CHAR_VARCHAR_TYPE_STRING$/,
};
const WRITTEN = [...READ, ...Object.keys(RULES), "appendOnly", "changeDataFeed", "domainMetadata", "inCommitTimestamp"];

export function unsupported(table: string, what: string, doing: "read" | "write to"): HeddleError {
  const message = `Heddle cannot ${doing} the Delta Lake table ${table}, since it ${oneLine(what)}.`;
  return new HeddleError("UNSUPPORTED_FEATURE", `${message} Use a program that supports that, such as Spark.`);
}

const listed = (names: readonly string[]) =>
  `needs the feature${names.length > 1 ? "s" : ""} ${names.map((name) => JSON.stringify(name)).join(", ")}`;

export function requireReadable(
  table: string,
  { minReaderVersion, readerFeatures }: Protocol,
  { format }: Metadata,
): void {
  if (minReaderVersion > 3) throw unsupported(table, `needs reader version ${minReaderVersion}`, "read");
  const unknown = readerFeatures?.filter((name) => !READ.includes(name)) ?? [];
  if (unknown.length > 0) throw unsupported(table, listed(unknown), "read");
  const provider = format?.provider ?? "parquet";
  if (provider !== "parquet") throw unsupported(table, `keeps its rows as ${JSON.stringify(provider)}`, "read");
}

/** `marks` are the names of the table's properties, and of the metadata of all its fields. */
export function requireWritable(
  table: string,
  { minWriterVersion, writerFeatures }: Protocol,
  marks: readonly string[],
): void {
  if (minWriterVersion > 7) throw unsupported(table, `needs writer version ${minWriterVersion}`, "write to");
  const unknown = writerFeatures?.filter((name) => !WRITTEN.includes(name)) ?? [];
  const used = Object.entries(RULES).flatMap(([name, mark]) => (marks.some((each) => mark.test(each)) ? name : []));
  if (unknown.length + used.length > 0) throw unsupported(table, listed([...unknown, ...used]), "write to");
}

export const mapsColumns = ({ minReaderVersion, readerFeatures, writerFeatures }: Protocol): boolean =>
  minReaderVersion === 2 || (minReaderVersion > 2 && [readerFeatures, writerFeatures].flat().includes("columnMapping"));

export const hasFeature = ({ writerFeatures }: Protocol, name: string): boolean =>
  writerFeatures?.includes(name) === true;
