import { hasCode, oneLine, retry } from "@heddle/base";
import type { EngineFormat, EngineJob } from "../../../formats/output/protocol.js";
import type { Quota } from "../../../formats/quota.js";
import type { PostgresSaveResult } from "../api.js";
import { narrowed } from "../client/allowance.js";
import { Connection } from "../client/connection.js";
import { type Errand, refusal, stateOf } from "../client/failure.js";
import type { Server } from "../client/server.js";
import { layoutOf } from "./layout.js";
import { isReferredTo } from "./merge.js";
import { exists, publish, type Staged } from "./publish.js";
import { type Loaded, Staging } from "./staging.js";
import { type Destination, findTarget, homeOf } from "./target.js";
import { PostgresWriter } from "./writer.js";

const PUBLISH_ATTEMPTS = 3;
/** How many of its timeouts a server has to come back, before it is given up as unable to say what became of a COMMIT. */
const SETTLING_TIMEOUTS = 6;
/** What the server says of a transaction whose number a crash has wiped out. */
const IN_THE_FUTURE = "22023";

const mayPass = (error: unknown) => hasCode(error, "DATABASE_FAILED");

/** One save, as the process that commits it sees it. */
export class PostgresOutput implements EngineFormat<Loaded, PostgresSaveResult> {
  readonly #errand: Errand;
  #connection: Connection | undefined;
  /** Set while there may be something to remove. */
  #staged: Staged | undefined;

  constructor(
    readonly name: string,
    server: Server,
    private readonly destination: Destination,
    public taskQuota: Quota,
  ) {
    const { schema, name: table } = destination.table;
    this.#errand = {
      server,
      purpose: oneLine(`save to the table ${schema ? `${schema}.` : ""}${table}`),
      isSave: true,
    };
  }

  async begin(job: EngineJob): Promise<PostgresWriter> {
    const { table, mode } = this.destination;
    let connection = await this.#connected(job.signal);
    // Half is left for a read. Tasks that each held one connection and waited for another would wait for ever.
    this.taskQuota = narrowed(this.taskQuota, connection.allowance / 2);
    await Staging.sweep(connection);
    const target = await findTarget(connection, table);
    if (target && mode === "error") throw exists(this.#errand);
    if (target && mode === "overwrite") await isReferredTo(connection, target);
    const schema = target?.table.schema ?? (await homeOf(connection, table));
    const staging = target ? await Staging.wherever(connection, schema, job.id) : Staging.named(schema, job.id);
    const layout = await layoutOf(this.#errand, job, this.destination, target);
    connection = await this.#connected(job.signal);
    this.#staged = { destination: { ...this.destination, table: { ...table, schema } }, staging, layout };
    await staging.create(connection, layout);
    return new PostgresWriter(this.#errand, staging.table, layout);
  }

  /** A deadlock or a lost connection undoes the transaction, which is then tried again. */
  async commit(loaded: readonly Loaded[], { signal }: EngineJob): Promise<PostgresSaveResult> {
    const staged = this.#staged as Staged;
    const attempt = async (count: number) => {
      if (count > 1) await this.#disconnect();
      const connection = await this.#connected(signal);
      await publish(connection, staged, loaded);
      const { id } = await connection.one<{ id: string }>("SELECT pg_current_xact_id() AS id");
      signal?.throwIfAborted();
      connection.ignoreSignal();
      await connection.run("COMMIT").catch(async (error) => {
        if (!mayPass(error) || !(await this.#hasCommitted(id, connection.pid, staged.staging))) throw error;
      });
    };
    await retry(attempt, { firstMs: 200, attempts: PUBLISH_ATTEMPTS, when: mayPass, signal });
    return { rows: loaded.reduce((sum, { rows }) => sum + rows, 0) };
  }

  /** Its transaction may be open still, or stuck in a statement. */
  abort(): Promise<void> {
    return this.#disconnect();
  }

  /** It sweeps again, since the session of a job that was killed just before this one began may have lasted a moment. */
  async cleanUp(): Promise<void> {
    try {
      if (!this.#staged) return;
      const connection = await this.#connected(undefined);
      await this.#staged.staging.drop(connection);
      this.#staged = undefined;
      await Staging.sweep(connection);
    } finally {
      await this.#disconnect();
    }
  }

  /** Asks the server what became of a COMMIT whose answer was lost. */
  async #hasCommitted(transaction: string, pid: number, staging: Staging): Promise<boolean> {
    const ask = async () => {
      await this.#disconnect();
      const connection = await this.#connected(undefined);
      // The session may not have heard the COMMIT, or that its client is gone. Ending it settles the matter either way.
      await connection.all(
        "SELECT pg_terminate_backend(pid, 1000) FROM pg_stat_activity WHERE pid = $1 AND backend_xid = $2::xid8::xid",
        [pid, transaction],
      );
      const { status } = await connection
        .one<{ status: string }>("SELECT pg_xact_status($1) AS status", [transaction])
        .catch((error) => {
          if (stateOf(error) !== IN_THE_FUTURE) throw error;
          return { status: "aborted" };
        });
      if (status === "in progress") throw new Error("Its transaction is still in progress.");
      // After a crash, another transaction may have been given the same number.
      return status === "committed" && !(await staging.exists(connection));
    };
    const withinMs = SETTLING_TIMEOUTS * this.#errand.server.patienceMs;
    return retry(ask, { firstMs: 100, longestMs: 2000, withinMs }).catch((cause) => {
      const advice = `Once it is back, SELECT pg_xact_status('${transaction}') tells whether all the rows were saved, or none.`;
      throw refusal("UNFINISHED_OUTPUT", this.#errand, `the server was lost during COMMIT. ${advice}`, cause);
    });
  }

  async #connected(signal: AbortSignal | undefined): Promise<Connection> {
    if (this.#connection?.isOpen) return this.#connection;
    await this.#disconnect();
    this.#connection = await Connection.open({ ...this.#errand, signal });
    await this.#staged?.staging.claim(this.#connection);
    return this.#connection;
  }

  async #disconnect(): Promise<void> {
    const connection = this.#connection;
    this.#connection = undefined;
    await connection?.close();
  }
}
