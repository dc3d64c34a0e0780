// Which of a table's files a save replaces, and what it refuses to.
import { HeddleError } from "@heddle/base";
import type { SaveMode } from "../../../commit/saving.js";
import { partitionFolder } from "../../../stores/partition-folders.js";
import type { Add } from "../log/actions.js";
import { partitionValueOf, textOf } from "../log/partition-values.js";
import type { Layout, PartitionColumn } from "../log/schema.js";
import type { Snapshot } from "../log/snapshot.js";

/** Writers spell values in different ways, so partitions are compared as Heddle would spell them. */
function partitionOf(add: Add, columns: readonly PartitionColumn[]): string {
  const folderOf = (column: PartitionColumn) => {
    const value = partitionValueOf(add, column);
    return partitionFolder(column.name, value === null ? null : textOf(value, column.type));
  };
  return columns.map(folderOf).join("/");
}

/** By their keys. `adds` are the new files, which have `layout`. */
export function replacedIn(table: Snapshot, mode: SaveMode, adds: readonly Add[], layout: Layout): Map<string, Add> {
  if (mode === "append" || table.version < 0) return new Map();
  if (mode !== "overwritePartitions") return table.files;
  const written = new Set(adds.map((add) => partitionOf(add, layout.partitionBy)));
  return new Map([...table.files].filter(([, add]) => written.has(partitionOf(add, table.layout.partitionBy))));
}

/** As in the other saves, "overwrite" does not take away a partition for which it has nothing. */
export function requireNoneVanish(table: Snapshot, adds: readonly Add[], layout: Layout): void {
  const old = table.version < 0 ? [] : table.layout.partitionBy;
  if (old.length === 0) return;
  const same = old.flatMap(({ name }) => layout.partitionBy.find((column) => column.name === name) ?? []);
  const kept = new Set(adds.map((add) => partitionOf(add, same)));
  const held = new Set(Array.from(table.files.values(), (add) => partitionOf(add, old)));
  const lost = [...held].filter((partition) => !kept.has(partition)).sort();
  if (lost.length === 0) return;
  const more = lost.length > 3 ? ` and ${lost.length - 3} more` : "";
  throw new HeddleError(
    "OVERWRITE_REFUSED",
    `${table.log.table} is not replaced, since the new rows have nothing for ${lost.slice(0, 3).join(", ")}${more}, which would vanish. ` +
      'Pass mode: "overwritePartitions" to replace only the partitions that are written, or "overwriteAll" to remove the others.',
  );
}
