import type { Socket } from "node:net";
import type pg from "pg";
import { dial, watchServer } from "./dial.js";
import { type Errand, failure, refusal } from "./failure.js";
import { type RawRows, RowBuffer } from "./row-buffer.js";

const OLDEST_VERSION = 14;

/**
 * A session may be idle in its transaction for as long as a job takes, and must end soon after its process has died,
 * since it holds locks. Only the settings that the server has are made. It cannot check on its clients on Windows, nor
 * before version 15 on macOS, and there it refuses to be asked to.
 */
const SET_UP = `
  SELECT count(set_config(name, value, false)), pg_backend_pid() AS pid, current_setting('server_version_num')::int AS version,
    (SELECT least(nullif(rolconnlimit, -1), nullif(datconnlimit, -1)) FROM pg_roles, pg_database
      WHERE rolname = session_user AND NOT rolsuper AND datname = current_database()) AS allowance
  FROM (VALUES ('idle_in_transaction_session_timeout', '0'), ('idle_session_timeout', '0'), ('transaction_timeout', '0'),
    ('tcp_keepalives_idle', '30'), ('tcp_keepalives_interval', '5'), ('tcp_keepalives_count', '6'),
    ('client_connection_check_interval', CASE WHEN version() ~ 'linux|^PostgreSQL (?!14).*(darwin|bsd)' THEN '250' ELSE '0' END),
    ('DateStyle', 'ISO'), ('extra_float_digits', '3')) AS wanted (name, value)
  WHERE current_setting(name, true) IS NOT NULL`;

/** The driver's messages of COPY, which its types leave out. */
interface Copying {
  sendCopyFromChunk(chunk: Uint8Array): void;
  endCopyFrom(): void;
}

/** One session, which does one thing at a time. It keeps its process alive only while it waits for the server. */
export class Connection {
  /** Of the server's process. */
  pid = 0;
  /** How many connections its user may have to this database. */
  allowance = Infinity;
  #isOpen = true;
  readonly #abort = () => this.#socket.destroy();

  static async open(errand: Errand): Promise<Connection> {
    const client = await dial(errand).catch((cause) => {
      errand.signal?.throwIfAborted();
      throw failure(cause, errand);
    });
    const connection = new Connection(client, errand);
    try {
      errand.signal?.throwIfAborted();
      const { pid, version, allowance } = await connection.one<{
        pid: number;
        version: number;
        allowance: number | null;
      }>(SET_UP);
      if (version < OLDEST_VERSION * 10_000)
        throw refusal("QUERY_REFUSED", errand, `Heddle needs PostgreSQL ${OLDEST_VERSION} or later.`);
      connection.pid = pid;
      connection.allowance = allowance ?? Infinity;
      return connection;
    } catch (error) {
      await connection.close();
      throw error;
    }
  }

  private constructor(
    private readonly client: pg.Client,
    public errand: Errand,
  ) {
    client.once("error", () => (this.#isOpen = false));
    errand.signal?.addEventListener("abort", this.#abort);
  }

  /** As far as is known. */
  get isOpen(): boolean {
    return this.#isOpen && !this.#socket.destroyed;
  }

  get #socket(): Socket {
    return this.client.connection.stream as Socket;
  }

  /** From here on, the errand's signal does not break the connection. */
  ignoreSignal(): void {
    this.errand.signal?.removeEventListener("abort", this.#abort);
    this.errand = { ...this.errand, signal: undefined };
  }

  /** Several statements, which must all be Heddle's own. */
  async run(script: string): Promise<void> {
    await this.#await(this.client.query(script));
  }

  async all<Row>(text: string, values: readonly unknown[] = []): Promise<Row[]> {
    return (await this.#await(this.#send(text, values))).rows;
  }

  async one<Row>(text: string, values: readonly unknown[] = []): Promise<Row> {
    return (await this.all<Row>(text, values))[0] as Row;
  }

  async fieldsOf(text: string, values: readonly unknown[]): Promise<pg.FieldDef[]> {
    return (await this.#await(this.#send(text, values))).fields;
  }

  /**
   * A statement's rows in binary, at the pace of their consumer. The driver would decode each field as text, so they are
   * taken from the socket before it sees them. After stopping early, the connection can only be closed.
   */
  async *rows(text: string, values: readonly unknown[]): AsyncIterable<RawRows> {
    const socket = this.#socket;
    const parse = socket.listeners("data")[0] as (message: Buffer) => void;
    const buffer = new RowBuffer(parse);
    let wake = () => {};
    let hasEnded = false;
    const receive = (chunk: Buffer) => {
      buffer.add(chunk);
      if (!buffer.isFull) return;
      socket.pause();
      wake();
    };
    socket.on("data", receive).off("data", parse);
    const ended = this.#send(text, values, true).finally(() => {
      hasEnded = true;
      wake();
    });
    ended.catch(() => {});
    while (!hasEnded) {
      if (!buffer.isFull) await this.#await(new Promise<void>((resolve) => (wake = resolve)));
      if (hasEnded) break;
      const rows = buffer.take();
      socket.resume();
      yield rows;
    }
    socket.on("data", parse).off("data", receive).resume();
    await this.#await(ended);
    yield buffer.take();
  }

  /** Runs a `COPY FROM STDIN`. Each chunk is sent before the next is asked for. After a failure, close the connection. */
  async copy(text: string, chunks: AsyncIterable<Uint8Array>): Promise<void> {
    const wire = this.client.connection as pg.Connection & Copying;
    let failed: unknown;
    let wake = () => {};
    const answer = () => wake();
    const until = async (begin: () => void) => {
      const woken = new Promise<void>((resolve) => (wake = resolve));
      if (failed) wake();
      else begin();
      await this.#await(woken.then(() => failed && Promise.reject(failed)));
    };
    const statement = {
      submit: () => wire.query(text),
      handleCopyInResponse: answer,
      handleCommandComplete() {},
      handleReadyForQuery: answer,
      handleError(error: unknown) {
        failed ??= error;
        wake();
      },
    };
    await until(() => this.client.query(statement));
    for await (const chunk of chunks) {
      wire.sendCopyFromChunk(chunk);
      await until(() => this.#socket.write("", answer));
    }
    await until(() => wire.endCopyFrom());
  }

  /** Ends its transaction too. Unless a statement is under way, it waits until the server has let the session go. */
  async close(): Promise<void> {
    this.ignoreSignal();
    this.#isOpen = false;
    this.#socket.resume();
    await this.#await(this.client.end()).catch(() => {});
  }

  /** The extended protocol takes only one statement, whatever its text holds. */
  #send(text: string, values: readonly unknown[], binary = false): Promise<pg.QueryResult> {
    return this.client.query({ text, values: [...values], binary, queryMode: "extended" } as pg.QueryConfig);
  }

  async #await<T>(work: Promise<T>): Promise<T> {
    this.#socket.ref();
    const stop = watchServer(this.errand.server, (silence) => this.#socket.destroy(silence));
    try {
      return await work;
    } catch (cause) {
      this.errand.signal?.throwIfAborted();
      throw failure(cause, this.errand);
    } finally {
      stop();
      this.#socket.unref();
    }
  }
}

/** Does some work on a connection of its own. */
export async function connected<T>(errand: Errand, work: (connection: Connection) => Promise<T>): Promise<T> {
  const connection = await Connection.open(errand);
  return work(connection).finally(() => connection.close());
}
