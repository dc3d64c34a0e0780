// Tables whose logs are written by hand, as other programs might write them.
import { mkdirSync, readdirSync, readFileSync, renameSync, rmSync, statSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { inspect } from "node:util";
import { expect } from "vitest";
import { read, write } from "../../../dist/index.js";
import { folder } from "../../workspace.js";

export const logFile = (table, version, ending = "json") =>
  join(table, "_delta_log", `${String(version).padStart(20, "0")}.${ending}`);

export const actionsIn = (table, version) =>
  readFileSync(logFile(table, version), "utf8")
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line));

export function commit(table, version, ...actions) {
  mkdirSync(join(table, "_delta_log"), { recursive: true });
  writeFileSync(logFile(table, version), actions.map((action) => `${JSON.stringify(action)}\n`).join(""));
}

/** A type is a word, or `[type, extras]` with such as `{ nullable: false }`. */
export const struct = (fields) => ({
  type: "struct",
  fields: Object.entries(fields).map(([name, written]) => {
    const [type, extras] = Array.isArray(written) ? written : [written];
    return { name, type, nullable: true, metadata: {}, ...extras };
  }),
});

export const mapped = (type, id, physicalName) => [
  type,
  { metadata: { "delta.columnMapping.id": id, "delta.columnMapping.physicalName": physicalName } },
];

export const metaData = (fields, partitionColumns = [], configuration = {}) => ({
  metaData: {
    id: "a-table",
    format: { provider: "parquet", options: {} },
    schemaString: JSON.stringify(struct(fields)),
    partitionColumns,
    configuration,
  },
});

export const protocol = (readerFeatures?, writerFeatures = readerFeatures) => ({
  protocol: writerFeatures
    ? { minReaderVersion: 3, minWriterVersion: 7, readerFeatures, writerFeatures }
    : { minReaderVersion: 1, minWriterVersion: 2 },
});

export function newTable(...actions) {
  const table = join(folder(), "table");
  commit(table, 0, ...actions);
  return table;
}

/** Writes a data file, and gives the action that adds it. */
export async function add(table, name, rows, { schema, ...rest } = {}) {
  const [draft, path] = [join(dirname(table), "draft.parquet"), join(table, name)];
  await write("parquet", draft, rows, { singleFile: true, schema });
  mkdirSync(dirname(path), { recursive: true });
  renameSync(draft, path);
  return addedAs(table, name, rest);
}

export function addedAs(table, name, rest = {}) {
  const { size } = statSync(join(table, name));
  return { add: { path: encodeURI(name), partitionValues: {}, size, modificationTime: 1, dataChange: true, ...rest } };
}

export const remove = ({ add: { path, deletionVector } }, rest = {}) => ({
  remove: { path, deletionVector, dataChange: true, deletionTimestamp: Date.now(), ...rest },
});

export const ids = (...values) => values.map((id) => ({ id: BigInt(id) }));
export const rowsOf = (table, options = {}) => read("delta", table, options).toArray();
export const idsOf = async (table, options = {}) =>
  (await rowsOf(table, options)).map(({ id }) => Number(id)).sort((a, b) => a - b);

/** To compare rows as multisets, by value. */
export const sorted = (rows) =>
  rows.map((row) => inspect(row, { depth: null, sorted: true, maxArrayLength: null, breakLength: Infinity })).sort();

export function dropCommitsBelow(table, version) {
  for (const name of readdirSync(join(table, "_delta_log")))
    if (/^\d+\.json$/.test(name) && Number.parseInt(name, 10) < version) rmSync(join(table, "_delta_log", name));
}

export const dataFilesIn = (table) =>
  readdirSync(table, { recursive: true }).filter((name) => /^(?!_delta_log).*\.parquet$/.test(name));

export const refuses = (promise, code, message) =>
  expect(promise).rejects.toMatchObject({ code, message: expect.stringMatching(message) });

const bytesOf = (Type, values) => Buffer.from(Type.from(values).buffer);

function containerOf(values, isRun) {
  const starts = values.flatMap((value, at) => (values[at - 1] === value - 1 ? [] : at));
  const runs = starts.flatMap((start, at) => [values[start], (starts[at + 1] ?? values.length) - start - 1]);
  if (isRun || values.length <= 4096) return bytesOf(Uint16Array, isRun ? [starts.length, ...runs] : values);
  const bits = Buffer.alloc(8192);
  for (const value of values) bits[value >> 3] |= 1 << (value % 8);
  return bits;
}

/** Rows in order, as a deletion vector's bytes. `isRun` chooses the containers that are written as runs. */
export function bitmapOf(rows, isRun) {
  const keys = [...new Set(rows.map((row) => row >> 16))];
  const values = keys.map((key) => rows.filter((row) => row >> 16 === key).map((row) => row & 0xffff));
  const containers = keys.map((key, at) => containerOf(values[at], isRun(key)));
  const flags = keys.reduce((bits, key, at) => bits | (Number(isRun(key)) << at), 0);
  const cookie = flags
    ? Buffer.concat([bytesOf(Uint16Array, [12347, keys.length - 1]), Buffer.of(flags)])
    : bytesOf(Uint32Array, [12346, keys.length]);
  const headers = bytesOf(
    Uint16Array,
    keys.flatMap((key, at) => [key, values[at].length - 1]),
  );
  const first = cookie.length + 2 * headers.length;
  const offsets = keys.map((_, at) => first + Buffer.concat(containers.slice(0, at)).length);
  const index = bytesOf(Uint32Array, flags && keys.length < 4 ? [] : offsets);
  return Buffer.concat([bytesOf(Uint32Array, [1681511377, 1, 0, 0]), cookie, headers, index, ...containers]);
}

export function toZ85(bytes) {
  const digits = "0123456789abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ.-:+=^!/*?&<>()[]{}@%$#";
  const padded = Buffer.concat([bytes, Buffer.alloc(3)]);
  const words = Array.from({ length: Math.ceil(bytes.length / 4) }, (_, at) => padded.readUInt32BE(4 * at));
  return words.flatMap((word) => [4, 3, 2, 1, 0].map((place) => digits[Math.floor(word / 85 ** place) % 85])).join("");
}
