import { stat } from "node:fs/promises";
import { join } from "node:path";
import { startPostgres } from "../../interop/postgres.js";
import { ROOT, runCommand } from "../harness/command.js";
import { type Engine, heddle } from "../harness/engines.js";
import { firstLine } from "../harness/setup.js";
import type { Session, Suite } from "../harness/suite.js";
import { figure, ratioTable, table } from "../harness/tables.js";
import { type Comparison, compare, medianOf, report } from "../harness/trials.js";
import type { Workload } from "../harness/workloads.js";

type Postgres = Awaited<ReturnType<typeof startPostgres>>;

/** At scale 1. */
const ROWS = 5_000_000;
const TARGET = 2;
const COLUMNS = "id bigint, customer integer, price numeric(10,2), day date, paid timestamptz, status text, note text";
const ORDERS = `
  SELECT n, n * 7919 % 100000, n * 104729 % 10000000 / 100.0, '2020-01-01'::date + (n % 2000)::int,
    '2024-01-01T00:00Z'::timestamptz + n * interval '1.001 s', (ARRAY['open', 'paid', 'sent', NULL])[n % 4 + 1], md5(n::text)
  FROM generate_series(1, $1::bigint) n`;
/** So that a table which is appended to is not empty. */
const FIRST_ROWS = "INSERT INTO loaded (id) SELECT -generate_series(1, 1000)";

const LOADS = [
  { title: "Loading a new table", before: "" },
  { title: "Appending to a table", before: `CREATE TABLE loaded (${COLUMNS}); ${FIRST_ROWS}` },
  {
    title: "Appending, with a primary key",
    before: `CREATE TABLE loaded (${COLUMNS}, PRIMARY KEY (id)); ${FIRST_ROWS}`,
  },
];

const quoted = (path: string) => `'${path.replaceAll("'", "''")}'`;

function psqlCommand({ program, url, password }: Postgres, ...lines: string[]) {
  const flags = ["--no-psqlrc", "--quiet", "--no-align", "--tuples-only", "--set=ON_ERROR_STOP=1"];
  return [
    program("psql"),
    ...flags,
    url.replace(`:${password}`, ""),
    ...lines.flatMap((line) => ["-c", line]),
  ] as const;
}

async function psql(session: Session, server: Postgres): Promise<Engine> {
  return {
    name: "psql",
    version: await firstLine(session, [server.program("psql"), "--version"]),
    command(job, [input = "", output = ""]) {
      const work =
        job === "postgres-load"
          ? [`CREATE TABLE IF NOT EXISTS loaded (${COLUMNS})`, `\\copy loaded FROM ${quoted(input)} CSV HEADER`]
          : [`\\copy orders TO ${quoted(output)} CSV HEADER`];
      const seconds = "extract(epoch FROM clock_timestamp() - backend_start)";
      const result = `json_build_object('seconds', ${seconds}, 'result', ${quoted(output)})`;
      return psqlCommand(server, ...work, `SELECT ${result} FROM pg_stat_activity WHERE pid = pg_backend_pid()`);
    },
  };
}

async function measure(session: Session, server: Postgres) {
  const env = { DATABASE_URL: server.url, PGPASSWORD: server.password };
  const all = [await heddle(session), await psql(session, server)];
  const engines = all.filter(({ name }) => session.engines.includes(name)).map((engine) => ({ ...engine, env }));
  const copy = (line: string) => runCommand(psqlCommand(server, `\\copy ${line} CSV HEADER`), { ...session, env });
  const input = join(session.scratch, "orders.csv");
  await server.sql(`CREATE TABLE orders (${COLUMNS})`);
  await server.sql(`INSERT INTO orders ${ORDERS}`, [Math.round(ROWS * session.scale)]);
  await server.sql("VACUUM ANALYZE orders");
  await copy(`orders TO ${quoted(input)}`);

  const reset = (before: string) => server.sql(`DROP TABLE IF EXISTS loaded; ${before}; CHECKPOINT`);
  /** Sums up every value of the table `loaded`, and readies the next trial. */
  async function takeLoaded(before: string) {
    const [sums] = await server.sql("SELECT count(*), sum(hash_record_extended(loaded, 0)) FROM loaded");
    await reset(before);
    return sums;
  }
  /** Heddle's output is a folder of Parquet, which DuckDB turns into what psql's is. */
  async function loadOutput(path: string) {
    const isParquet = (await stat(path)).isDirectory();
    if (isParquet) {
      const { DuckDBInstance } = await import("@duckdb/node-api");
      const duckdb = await (await DuckDBInstance.create()).connect();
      await duckdb.run(`COPY (FROM read_parquet(${quoted(join(path, "*.parquet"))})) TO ${quoted(`${path}.csv`)}`);
    }
    await copy(`loaded FROM ${quoted(isParquet ? `${path}.csv` : path)}`);
  }
  const comparisons: Comparison[] = [];
  const run = async (workload: Workload, before: string) => {
    await reset(before);
    comparisons.push(await compare(session, { ...workload, input: async () => input }, engines));
  };
  for (const { title, before } of LOADS)
    await run({ job: "postgres-load", title, answer: () => takeLoaded(before) }, before);
  const scratch = `CREATE UNLOGGED TABLE loaded (${COLUMNS})`;
  const answer = (path: unknown) => loadOutput(String(path)).then(() => takeLoaded(scratch));
  await run({ job: "postgres-read", title: "Reading a table, into Parquet and into psql's CSV", answer }, scratch);
  return { comparisons, engines };
}

export const suite: Suite = {
  engines: ["heddle", "psql"],
  async run(session) {
    await runCommand([join(ROOT, "interop", "install.sh"), "postgres"], session);
    // With the server's own settings, and so with every commit on disk.
    const server = await startPostgres({});
    const { comparisons, engines } = await measure(session, server).finally(server.stop);
    const seconds = (each: Comparison) => ["heddle", "psql"].map((engine) => medianOf(each, engine, "jobSeconds"));
    const times = comparisons.map((each) => [each.workload.title, ...seconds(each).map((value) => figure(value))]);
    const ratios = comparisons.slice(0, LOADS.length).map((each) => {
      const [ours = Number.NaN, theirs = Number.NaN] = seconds(each);
      return {
        title: `${each.workload.title}: Heddle's time over psql's`,
        value: ours / theirs,
        target: { atMost: TARGET },
      };
    });
    return report(comparisons, engines, [table(["Job", "Heddle, s", "psql, s"], times), ratioTable(ratios)]);
  },
};
