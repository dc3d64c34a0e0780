// A task's part of a read: it joins the snapshot, and streams one split.
import { oneLine } from "@heddle/base";
import pg from "pg";
import type { Columns } from "../../../vectors/vector.js";
import type { WireColumn } from "../client/column-type.js";
import { Connection } from "../client/connection.js";
import { type Errand, refusal, stateOf } from "../client/failure.js";
import { decoderOf } from "./decode.js";
import type { PostgresSplit } from "./listing.js";
import { columnIn, fromOf, IN_ORDER, lockedBy, probe, type Source } from "./source.js";

const BATCH_ROWS = 4096;
const CHANGED = "has been truncated, rewritten or replaced since its snapshot was taken";
const ENDED = "its snapshot has ended, as when the server restarts or the driver's connection is cut";

const lost = (errand: Errand, what: string, cause?: unknown) =>
  refusal("SNAPSHOT_LOST", errand, `${what}. Make the dataset anew, to read the rows as they are now.`, cause);

async function requireNoneRewritten(connection: Connection): Promise<void> {
  const rewritten = (await lockedBy(connection)).find(({ isRewritten }) => isRewritten);
  if (rewritten) throw lost(connection.errand, `the table ${oneLine(rewritten.name)} ${CHANGED}`);
}

/** Begins a transaction in the split's snapshot, and makes sure that the tables are still those that it was taken of. */
async function join(connection: Connection, source: Source, { snapshot, expected }: PostgresSplit): Promise<void> {
  const { errand } = connection;
  const asLost = (what: string, states: RegExp) => (error: unknown) => {
    throw states.test(stateOf(error) ?? "") ? lost(errand, what, error) : error;
  };
  await connection
    .run(
      `BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY; SET TRANSACTION SNAPSHOT ${pg.escapeLiteral(snapshot.id)}; ${IN_ORDER}`,
    )
    .catch(asLost(ENDED, /^(?:0A|22|42|55)/));
  // The seed makes a query's random() repeat itself.
  const { horizon } = await connection.one<{ horizon: string }>(
    "SELECT pg_current_snapshot() AS horizon, setseed(hashtext($1) / 2147483648.0)",
    [snapshot.id + snapshot.horizon],
  );
  if (horizon !== snapshot.horizon) throw lost(errand, ENDED);
  const what = `a table or a column of it ${CHANGED}`;
  const { columns, relations } = await probe(connection, source).catch(asLost(what, /^(?:42P01|42703|3F000)/));
  const found = [columns, relations.map(({ version }) => version)];
  if (String(found) !== String([expected.columns, expected.relations]) || relations.some((each) => each.isRewritten))
    throw lost(errand, what);
}

function fetched({ name, type: { spelt, isArray } }: WireColumn): string {
  const column = columnIn(name);
  if (!spelt) return column;
  // concat() gives the text that psql shows, where a cast may give another. IS NULL would hold for a row of nulls too.
  return isArray ? `${column}::text[]` : `CASE WHEN num_nulls(${column}) = 0 THEN concat(${column}) END`;
}

function statementOf(source: Source, split: PostgresSplit, columns: readonly WireColumn[]) {
  const { by, from, before, isFenced } = split;
  const values = [...source.values];
  const select = `SELECT ${columns.length > 0 ? columns.map(fetched) : "count(*)"} FROM`;
  if (isFenced) {
    const whole = `SELECT ${split.columns.map(({ name }) => columnIn(name))} FROM ${fromOf(source)}`;
    return { text: `WITH whole AS MATERIALIZED (${whole}) ${select} whole AS q`, values };
  }
  if (by === undefined) return { text: `${select} ${fromOf(source)}`, values };
  const [key, isByPage] = [columnIn(by), by === "ctid" && "table" in source.from];
  // Even a whole table gets a range of pages, or the server might read it in the order of an index.
  const start = from ?? (isByPage ? "(0,0)" : undefined);
  const limits = [
    ...(start === undefined ? [] : [`${key} >= $${values.push(start)}`]),
    ...(before === undefined ? [] : [`${key} < $${values.push(before)}`]),
  ];
  const where = `${limits.join(" AND ") || "true"}${start === undefined ? ` OR ${key} IS NULL` : ""}`;
  const order = isByPage || columns.length === 0 ? "" : `ORDER BY ${key}`;
  return { text: `${select} ${fromOf(source)} WHERE ${where} ${order}`, values };
}

/** The split's rows, with only these columns. */
export async function* rowsOf(
  errand: Errand,
  source: Source,
  split: PostgresSplit,
  columns: readonly WireColumn[],
): AsyncIterable<Columns> {
  const { text, values } = statementOf(source, split, columns);
  const decode = decoderOf(columns, source, errand);
  const connection = await Connection.open(errand);
  try {
    await join(connection, source, split);
    if (columns.length === 0) {
      const { count } = await connection.one<{ count: string }>(text, values);
      for (let left = Number(count); left > 0; left -= BATCH_ROWS)
        yield { length: Math.min(left, BATCH_ROWS), vector: { kind: "object", names: [], fields: [] } };
    } else {
      for await (const { bytes, starts } of connection.rows(text, values))
        for (let at = 0; at < starts.length; at += BATCH_ROWS)
          yield decode(bytes, starts.subarray(at, at + BATCH_ROWS));
    }
    // A function locks the tables that it reads only as it runs.
    if (!("table" in source.from && split.by === "ctid")) await requireNoneRewritten(connection);
  } finally {
    await connection.close();
  }
}
