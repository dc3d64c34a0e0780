// The driver's part of a read: it takes the snapshot, and settles the columns and the splits.
import { randomUUID } from "node:crypto";
import { quote } from "@heddle/base";
import { type WireColumn, wireTypes } from "../client/column-type.js";
import { connected } from "../client/connection.js";
import { type Errand, refusal } from "../client/failure.js";
import { type Cut, cut } from "./ranges.js";
import { type Lease, type Snapshot, Snapshots } from "./snapshots.js";
import { IN_ORDER, probe, type Source } from "./source.js";

export interface PostgresSplit extends Pick<Cut, "by" | "isFenced"> {
  /** No other listing has the same. */
  readonly listing: string;
  readonly snapshot: Snapshot;
  readonly columns: readonly WireColumn[];
  /** What a task's probe must find too. */
  readonly expected: { readonly columns: readonly string[]; readonly relations: readonly string[] };
  /** It has the rows from `from` on, and before `before`. */
  readonly from?: string;
  readonly before?: string;
}

/** `lease` gives the dataset's snapshot, for which it calls `take` the first time. */
export function list(
  errand: Errand,
  source: Source,
  tasks: number,
  lease: (take: () => Promise<Lease>) => Promise<Lease>,
): Promise<PostgresSplit[]> {
  const snapshots = Snapshots.of(errand);
  return snapshots.inTurn(() =>
    connected(errand, async (connection) => {
      await connection.run(`BEGIN ISOLATION LEVEL READ COMMITTED READ ONLY; ${IN_ORDER}`);
      const found = await probe(connection, source);
      const { fields, relations } = found;
      const twin = fields.find(({ name }, at) => fields.findIndex((other) => other.name === name) < at);
      if (twin)
        throw refusal("AMBIGUOUS_COLUMN", errand, `two columns are named ${quote(twin.name)}. Rename one with AS.`);
      const typeOf = await wireTypes(
        connection,
        fields.map(({ dataTypeID }) => dataTypeID),
      );
      const columns = fields.map((field) => ({
        name: field.name,
        type: typeOf(field.dataTypeID, field.dataTypeModifier),
      }));
      const { bounds, ...how } = await cut(connection, source, found, tasks);
      // Under the probe's locks, so that the snapshot is of the very tables that it saw.
      const { snapshot } = await lease(() => snapshots.take(errand));
      const expected = { columns: found.columns, relations: relations.map(({ version }) => version) };
      const common = { ...how, listing: randomUUID(), snapshot, columns, expected };
      return [undefined, ...bounds].map((from, at) => ({ ...common, from, before: bounds[at] }));
    }),
  );
}
