// Folders such as `day=2024-05-01`, which stand for a column, as Hive, Spark and DuckDB write them.

const NULL = "__HIVE_DEFAULT_PARTITION__";
/** What Hive escapes, what Windows forbids, and what a list of paths gives a meaning to. */
const SPECIAL = /[\p{Cc}"#%'*/:=?\\{}[\]^<>|,]|[ .]$/gu;

const escapeAll = (text: string) => Buffer.from(text).toString("hex").toUpperCase().replace(/../g, "%$&");
export const unescapeRuns = (text: string) =>
  text.replace(/(%[\da-f]{2})+/gi, (run) => Buffer.from(run.replaceAll("%", ""), "hex").toString());

export const isPartitionFolder = (name: string): boolean => /^[^=]+=/.test(name);

export function partitionFolder(column: string, value: string | null): string {
  // Neither end may make the folder hidden, and text must not be taken for a null.
  const name = column.replace(SPECIAL, escapeAll).replace(/^\./, escapeAll);
  const text = value
    ?.replace(SPECIAL, escapeAll)
    .replace(/^(?=null$|__HIVE_DEFAULT_PARTITION__$).|\.(?=_COPYING_$)/gi, escapeAll);
  return `${name}=${text ?? NULL}`;
}

/** The columns that the folders in a file's path stand for. */
export function folderColumns(path: string): Map<string, string | null> {
  const columns = new Map<string, string | null>();
  if (!path.includes("=")) return columns;
  for (const folder of path.split("/").slice(0, -1)) {
    const [, name, value = ""] = /^([^=]+)=(.*)$/s.exec(folder) ?? [];
    if (name) columns.set(unescapeRuns(name), value === NULL ? null : unescapeRuns(value));
  }
  return columns;
}

/** Gives the objects among `records` those of the columns that they lack. */
export function addColumns(records: readonly unknown[], columns: Iterable<readonly [string, unknown]>): void {
  for (const [name, value] of columns) {
    for (const record of records) {
      if (typeof record !== "object" || record === null || Array.isArray(record) || Object.hasOwn(record, name))
        continue;
      if (name !== "__proto__") (record as Record<string, unknown>)[name] = value;
      else Object.defineProperty(record, name, { value, writable: true, enumerable: true, configurable: true });
    }
  }
}
