import { read } from "../../dist/index.js";
import { inputFormat, recordsOf } from "../../dist/internal.js";
import { MemoryFiles } from "../memory-files.js";

export const day = (text) => new Date(`${text}T00:00:00Z`);

/** The records of files in memory. */
export const recordsIn = (format, files, options) =>
  read(format, Object.keys(files), { ...options, fileSystem: new MemoryFiles(files) }).toArray();

export const csv = (text, options) => recordsIn("csv", { "in.csv": text }, options);

export const quoted = (cell) => `"${cell.replaceAll('"', '""')}"`;

/** The values of these cells, as one column of a file that has another. */
export async function column(type, cells, { separator = ",", ...options } = {}) {
  const text = ["id", ...cells.keys()].map((id, at) => id + separator + (at ? quoted(cells[at - 1]) : "x")).join("\n");
  return (await csv(text, { schema: { x: type }, ...options })).map(({ x }) => x);
}

/** The records, the saved bad records and the first error, from `read`, or from `scan` if there is one. */
export async function outcomeOf(name, files, options, scan?) {
  const [records, findings] = [[], []];
  const tolerance = { max: Infinity, saves: true, ledger: { add: (found) => findings.push(...found) } };
  const fileSystem = typeof files === "string" ? undefined : new MemoryFiles(files);
  const format = inputFormat(name, fileSystem ? Object.keys(files) : files, { ...options, fileSystem }, { tolerance });
  try {
    for (const split of await format.splits({ parallelism: 2 }))
      for await (const batch of scan ? format.scan(split, scan) : format.read(split)) records.push(...recordsOf(batch));
  } catch ({ code, message }) {
    return { error: { code, message } };
  }
  return { records, bad: findings.flatMap(({ lines }) => lines).map((line) => JSON.parse(line)) };
}
