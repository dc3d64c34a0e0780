// The table that a job's tasks load. Every attempt is one transaction, so a row's `xmin` tells which attempt wrote it.
// The driver holds an advisory lock for as long as the job lives, by which other jobs tell the table from a leftover.
import { retry } from "@heddle/base";
import { reasonOf, warn } from "../../../messages.js";
import type { Connection } from "../client/connection.js";
import { type Errand, refusal, stateOf } from "../client/failure.js";
import { qualified } from "../client/sql.js";
import { definitionOf, type Layout } from "./layout.js";

/** The number is the version of these rules. */
const PREFIX = "_heddle_staging_1_";
const LOCK_TIMED_OUT = "55P03";
const NO_SUCH_TABLE = "42P01";
/** How long somebody who reads a staging table, as a backup does, may put off its removal. */
const DROP_WITHIN_MS = 5000;

/** What one attempt has written. */
export interface Loaded {
  /** Absent if it had no rows. */
  readonly transaction?: string;
  readonly rows: number;
  readonly absences: readonly number[];
}

/** It may lie in any schema, since a user who can insert into a table need not be able to create one beside it. */
const ROOM = `
  SELECT nspname AS schema FROM pg_namespace
  WHERE nspname !~ '^(pg_|information_schema$)' AND has_schema_privilege(oid, 'CREATE') AND has_schema_privilege(oid, 'USAGE')
  ORDER BY nspname = $1 DESC, nspname = current_schema() DESC, nspname LIMIT 1`;

const LEFTOVERS = `
  SELECT nspname AS schema, relname AS name FROM pg_class JOIN pg_namespace n ON n.oid = relnamespace
  WHERE relname ~ '^${PREFIX}[0-9a-f]{32}$' AND relkind = 'r' AND pg_has_role(relowner, 'USAGE') AND has_schema_privilege(n.oid, 'USAGE')`;

/** Only Heddle's sessions write to a staging table. By now any that does is an attempt that nobody wants. */
const EVICT = `
  SELECT pg_terminate_backend(pid) FROM pg_locks JOIN pg_stat_activity USING (pid)
  WHERE relation = to_regclass($1) AND datname = current_database() AND mode IN ('RowExclusiveLock', 'AccessExclusiveLock')
    AND granted AND usename = session_user AND pid <> pg_backend_pid()`;

const lost = (errand: Errand, problem: string, cause?: unknown) =>
  refusal(
    "STAGING_LOST",
    errand,
    `${problem}, as after a restart of the server. Nothing was published. Run the job again.`,
    cause,
  );

export const asStagingLost = (errand: Errand) => (error: unknown) => {
  const isOurs = stateOf(error) === NO_SUCH_TABLE && String(error).includes(PREFIX);
  throw isOurs ? lost(errand, "its staging table is gone", error) : error;
};

export class Staging {
  /** The SQL for its name. */
  readonly table: string;
  readonly #lock: string;

  static named(schema: string, job: string): Staging {
    return new Staging(schema, PREFIX + job);
  }

  /** One for a table that exists, which is in the schema `beside`. */
  static async wherever(connection: Connection, beside: string, job: string): Promise<Staging> {
    const [room] = await connection.all<{ schema: string }>(ROOM, [beside]);
    if (room) return Staging.named(room.schema, job);
    throw refusal(
      "QUERY_REFUSED",
      connection.errand,
      "its user may create no staging table. Grant it CREATE on a schema.",
    );
  }

  /** Drops those whose jobs are dead. Failing to is no reason to fail this job. */
  static async sweep(connection: Connection): Promise<void> {
    for (const { schema, name } of await connection.all<{ schema: string; name: string }>(LEFTOVERS)) {
      const staging = new Staging(schema, name);
      const { isDead } = await connection.one<{ isDead: boolean }>('SELECT pg_try_advisory_lock($1) AS "isDead"', [
        staging.#lock,
      ]);
      if (!isDead) continue;
      await staging.drop(connection).catch((error) => {
        if (!connection.isOpen) throw error;
        warn(`An earlier job's table ${staging.table} could not be dropped. ${reasonOf(error)}`);
      });
      await connection.all("SELECT pg_advisory_unlock($1)", [staging.#lock]);
    }
  }

  private constructor(
    readonly schema: string,
    name: string,
  ) {
    this.table = qualified({ schema, name });
    this.#lock = String(BigInt.asIntN(64, BigInt(`0x${name.slice(-16)}`)));
  }

  /** Marks it as in use until the connection ends. The lock is shared, since a lost connection's may linger. */
  async claim(connection: Connection): Promise<void> {
    await connection.all("SELECT pg_advisory_lock_shared($1)", [this.#lock]);
  }

  /** One that is only copied from needs no log. */
  async create(connection: Connection, layout: Layout): Promise<void> {
    await this.claim(connection);
    const kind = layout.isNew ? "TABLE" : "UNLOGGED TABLE";
    await connection.all(`CREATE ${kind} ${this.table} (${definitionOf(layout)}) WITH (autovacuum_enabled = off)`);
  }

  async exists(connection: Connection): Promise<boolean> {
    return (await connection.one<{ is: boolean }>('SELECT to_regclass($1) IS NOT NULL AS "is"', [this.table])).is;
  }

  /** Begins a transaction in which it has just the rows of the attempts that count, and nobody else can write to it. */
  async seal(connection: Connection, loaded: readonly Loaded[]): Promise<void> {
    await this.#seize(connection, Infinity).catch(asStagingLost(connection.errand));
    const transactions = loaded.flatMap(({ transaction }) => transaction ?? []);
    const expected = loaded.reduce((sum, { rows }) => sum + rows, 0);
    const { wanted, total } = await connection.one<{ wanted: number; total: number }>(
      `SELECT count(*) FILTER (WHERE xmin = ANY ($1))::float8 AS wanted, count(*)::float8 AS total FROM ${this.table}`,
      [transactions],
    );
    if (wanted !== expected) throw lost(connection.errand, `its staging table has ${wanted} of its ${expected} rows`);
    // Under a publication of all tables, one without a key may otherwise lose no rows.
    await connection.all(`ALTER TABLE ${this.table} REPLICA IDENTITY FULL`);
    if (total > wanted) await connection.all(`DELETE FROM ${this.table} WHERE NOT xmin = ANY ($1)`, [transactions]);
  }

  async drop(connection: Connection): Promise<void> {
    try {
      if (!(await this.exists(connection))) return;
      await this.#seize(connection, DROP_WITHIN_MS);
      await connection.run(`DROP TABLE ${this.table}; COMMIT`);
    } catch (error) {
      await connection.run("ROLLBACK");
      if (stateOf(error) !== NO_SUCH_TABLE) throw error;
    }
  }

  /** Begins a transaction that has the table to itself. An attempt that hangs in its COPY would keep that off for ever. */
  async #seize(connection: Connection, withinMs: number): Promise<void> {
    const attempt = async (count: number) => {
      if (count > 1) await connection.run("ROLLBACK");
      await connection.all(EVICT, [this.table]);
      await connection.run(`BEGIN ISOLATION LEVEL READ COMMITTED; SET LOCAL lock_timeout = 500;
        LOCK TABLE ${this.table}; SET LOCAL lock_timeout TO DEFAULT`);
    };
    await retry(attempt, { firstMs: 1, withinMs, when: (error) => stateOf(error) === LOCK_TIMED_OUT });
  }
}
