// A task's part of a save: one transaction that copies its records into the staging table.
import type { Batch } from "../../../vectors/vector.js";
import { connected } from "../client/connection.js";
import type { Errand } from "../client/failure.js";
import { RowEncoder } from "./encode.js";
import type { Layout } from "./layout.js";
import { asStagingLost, type Loaded } from "./staging.js";

/** The format's signature, no flags, and no extension. */
const HEADER = Buffer.from("PGCOPY\n\xff\r\n\0\0\0\0\0\0\0\0\0", "latin1");
const TRAILER = -1;
const CHUNK_BYTES = 2 ** 17;

/** A crash may undo such a commit, which the count of rows would show. */
const BEGIN = "BEGIN ISOLATION LEVEL READ COMMITTED; SET LOCAL synchronous_commit = off";

export async function load(
  errand: Errand,
  table: string,
  layout: Layout,
  batches: AsyncIterable<Batch>,
): Promise<Loaded> {
  const encoder = new RowEncoder(layout);
  const { out, absences } = encoder;
  const input = batches[Symbol.asyncIterator]();
  let hasEnded = false;
  async function fill(): Promise<void> {
    while (!hasEnded && out.end < CHUNK_BYTES) {
      const { done, value } = await input.next();
      if (done) hasEnded = true;
      else encoder.add(value);
    }
  }
  async function* chunks(): AsyncIterable<Uint8Array> {
    yield HEADER;
    for (; !hasEnded; await fill()) yield out.take();
    out.int16(TRAILER);
    yield out.take();
  }
  // An empty partition needs no connection, and a small one has all its rows before it takes one.
  await fill();
  if (encoder.rows === 0) return { rows: 0, absences };
  return connected(errand, async (connection) => {
    await connection.run(BEGIN);
    const { transaction } = await connection.one<{ transaction: string }>(
      "SELECT pg_current_xact_id()::xid AS transaction",
    );
    await connection.copy(`COPY ${table} FROM STDIN (FORMAT binary)`, chunks()).catch(asStagingLost(errand));
    await connection.run("COMMIT");
    return { transaction, rows: encoder.rows, absences };
  });
}
