import { execFileSync } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test, vi } from "vitest";
import { project } from "../apps/cluster/test/job-process.js";
import { context, failure, folder, until } from "../packages/datasets/test/workspace.js";
import { read, write } from "../packages/storage/dist/index.js";
import { examplesIn } from "../test/repository.js";
import { sharedPostgres, tcpRelay } from "./postgres-workspace.js";

const server = await sharedPostgres();
const { url, password, sql, column } = server;
const ask = (at, query = "SELECT 1 AS one") => read("postgres", at, { query }).toArray();

test("no output of a job has the password, and a script that closes nothing still ends", async () => {
  await sql("CREATE TABLE plain AS SELECT 1 AS id");
  const bare = url.replace(`:${password}`, "");
  const script = `import { inspect } from "node:util"; import { connect } from "heddle"; import { read } from "heddle/storage";
    const show = (value) => console.log(inspect(value, { depth: 12, showHidden: true }), JSON.stringify(value));
    const [ctx, urls] = [await connect({ executors: 1 }), JSON.parse(process.env.URLS)];
    for (const url of urls) {
      for (const step of [
        () => read("postgres", url, { table: "plain" }),
        () => ctx.postgres(url, { table: "plain" }).explain(),
        () => ctx.postgres(url, { table: "plain" }).mapAsync(async (row) => row).memoize({ directory: "memo" }).collect(),
        () => ctx.postgres(url, { query: "SELECT 1 / (id - 1) FROM plain" }).collect(),
        () => ctx.parallelize([{ id: "text" }]).saveToPostgres(url, { table: "plain", mode: "append" }),
        () => ctx.postgres({ table: "plain" }, url),
        () => ctx.postgres(url, { table: "plain" }),
      ]) await Promise.resolve().then(step).then(show, show);
    }`;
  const wrong = [
    url.replace("heddle", "nobody"),
    url.replace("@", "/x@"),
    url.replace("@", "%@"),
    url.replace("postgres:", "pg:"),
    { password },
  ];
  const URLS = JSON.stringify([url, `${bare}?password=${password}`, bare, ...wrong]);
  const { root, run } = project({ "job.ts": script }, { URLS, PGPASSWORD: password });
  for (const report of ["report.json", "report.html"]) {
    const { code, stdout, stderr } = await run("job.ts", "--report", report);
    expect([code, stdout.split('[{"id":1}]').length - 1], stderr).toEqual([0, 3]);
    for (const expected of ["division by zero", "UNWRITABLE_VALUE", "LOGIN_REFUSED", "is malformed"])
      expect(stdout).toContain(expected);
    const files = readdirSync(root, { recursive: true, withFileTypes: true }).filter((entry) => entry.isFile());
    const texts = [
      stdout,
      stderr,
      ...files.map(({ parentPath, name }) => readFileSync(join(parentPath, name), "latin1")),
    ];
    expect(texts.filter((text) => text.includes(password))).toEqual([]);
    expect(files.map(({ name }) => name)).toContain(report);
  }
});

test("sslmode means what it does to psql", async () => {
  const isEncrypted = async (parameters) =>
    (await ask(`${url}?${parameters}`, "SELECT ssl FROM pg_stat_ssl WHERE pid = pg_backend_pid()"))[0].ssl;
  expect(await isEncrypted("")).toBe(false);
  expect(await failure(isEncrypted("sslmode=require"))).toMatchObject({
    message: expect.stringContaining("does not support SSL"),
  });
  const certify = (name) => {
    const [cert, key] = ["cert", "key"].map((file) => join(folder(), file));
    const flags = "req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN=test".split(" ");
    execFileSync(
      server.program("openssl"),
      [...flags, "-addext", `subjectAltName=${name}`, "-out", cert, "-keyout", key],
      { stdio: "ignore" },
    );
    return { cert, key };
  };
  const [own, other] = [certify("DNS:elsewhere.test"), certify("IP:127.0.0.1")];
  server.give("data/server.crt", readFileSync(own.cert));
  server.give("data/server.key", readFileSync(own.key));
  await sql("ALTER SYSTEM SET ssl = on");
  await sql("SELECT pg_reload_conf()");
  await until(async () => (await column("SHOW ssl"))[0] === "on");
  for (const parameters of ["", "sslmode=require", `sslmode=verify-ca&sslrootcert=${own.cert}`])
    expect(await isEncrypted(parameters)).toBe(true);
  expect([await isEncrypted("sslmode=disable"), await isEncrypted("channel_binding=require")]).toEqual([false, true]);
  expect((await failure(isEncrypted("sslmode=disable&channel_binding=require"))).message).toContain("channel binding");
  for (const parameters of [
    "sslmode=verify-full",
    `sslmode=verify-full&sslrootcert=${own.cert}`,
    `sslmode=require&sslrootcert=${other.cert}`,
  ])
    expect(await failure(isEncrypted(parameters))).toMatchObject({
      message: expect.stringMatching(/certificate|altnames/),
    });
  const many = await ask(url, "SELECT generate_series(1, 100000) AS n");
  await write("postgres", url, many, { table: "encrypted" });
  expect(await column("SELECT sum(n) FROM encrypted")).toEqual([5_000_050_000]);
});

test.each(["user\0", "EXPLAIN"])(
  "a server that falls silent at %j is given up, unlike one that is only slow",
  async (word) => {
    const silent = await tcpRelay(server, (sent) => (sent.includes(word) ? "freeze" : undefined));
    const [error, slow] = await Promise.all([
      failure(ask(`${silent}?connect_timeout=1&sslmode=disable`)),
      word === "EXPLAIN" ? ask(`${url}?connect_timeout=1`, "SELECT 1 AS one FROM pg_sleep(2.6)") : [{ one: 1 }],
    ]);
    expect([error, slow]).toMatchObject([
      { code: "DATABASE_FAILED", message: expect.stringContaining("not answered for 1 s") },
      [{ one: 1 }],
    ]);
  },
);

test("a job waits for a server that has no connection to spare", async () => {
  const own = await server.user("patient", 2);
  const names = await Promise.all(["a", "b", "c"].map((name) => ask(own, `SELECT '${name}' AS name`)));
  expect(names.flat()).toEqual([{ name: "a" }, { name: "b" }, { name: "c" }]);
});

test("a job keeps within its user's CONNECTION LIMIT, where its tasks would wait for each other", async () => {
  const own = `${await server.user("rationed", 4)}?connect_timeout=1`;
  await sql(`GRANT ALL ON SCHEMA public TO rationed;
    CREATE TABLE long AS SELECT repeat('x', 999) AS text FROM generate_series(1, 6000); GRANT SELECT ON long TO rationed`);
  const ctx = await context({ cluster: "inline", executors: 6 });
  const warnings = vi.spyOn(process.stderr, "write").mockReturnValue(true);
  onTestFinished(() => warnings.mockRestore());
  const saved = ctx.postgres(own, { table: "long", partitions: 6 }).saveToPostgres(own, { table: "copied" });
  expect(await saved).toEqual({ rows: 6000 });
  expect(String(warnings.mock.calls)).not.toContain("Retrying");
});

test.each(examplesIn("docs/postgres.md"))("example $number of $page prints what it says", async ({ code, printed }) => {
  const result = await project({ "example.ts": code }, { DATABASE_URL: url }).run("example.ts", "--executors", "1");
  expect(result).toMatchObject({ code: 0 });
  for (const line of printed) expect(result.stdout).toContain(line);
});
