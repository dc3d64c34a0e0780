// What only a Delta table has to show: its protocol and its history.
import { columns, oneLine } from "@heddle/base";
import type { DeltaCommit, DeltaTable } from "@heddle/storage";

export interface DeltaFacts extends Pick<DeltaTable, "version" | "partitionBy" | "protocol" | "properties"> {
  /** The latest commits, newest first. */
  readonly history: readonly DeltaCommit[];
}

const HEADINGS = ["version", "time", "operation", "rows written", "files added", "files removed"];
const NUMBERS = new Set([0, 3, 4, 5]);

function cellsOf({ version, timestamp, operation = "", parameters, ...counts }: DeltaCommit): string[] {
  const mode = typeof parameters.mode === "string" ? ` (${parameters.mode})` : "";
  const { rowsAdded = "", filesAdded, filesRemoved } = counts;
  return [version, timestamp.toJSON(), operation + mode, rowsAdded, filesAdded, filesRemoved].map(String);
}

export function deltaText({ partitionBy, protocol, history }: DeltaFacts): string {
  const { reader, writer, features } = protocol;
  const facts = [
    ...(partitionBy.length > 0 ? [`Partitioned by ${partitionBy.join(", ")}.`] : []),
    `Protocol: reader ${reader}, writer ${writer}${features.length > 0 ? `, with ${features.join(", ")}` : ""}.`,
  ];
  const commits =
    history.length > 0 ? [columns([HEADINGS, ...history.map(cellsOf)], { rule: true, right: NUMBERS })] : [];
  return [facts.map(oneLine), ...commits].map((lines) => lines.join("\n")).join("\n\n");
}
