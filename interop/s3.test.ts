import { createHash } from "node:crypto";
import { once } from "node:events";
import { existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { dirname, join } from "node:path";
import { gzipSync } from "node:zlib";
import { DuckDBInstance } from "@duckdb/node-api";
import { afterAll, expect, onTestFinished, test, vi } from "vitest";
import { startCluster } from "../apps/cluster/test/cluster-process.js";
import { project } from "../apps/cluster/test/job-process.js";
import { connect, S3FileSystem } from "../packages/datasets/dist/index.js";
import { jobContract } from "../packages/datasets/test/files/job-contract.js";
import { memoContract } from "../packages/datasets/test/memo/memo-contract.js";
import { folder, until, upTo } from "../packages/datasets/test/workspace.js";
import { write } from "../packages/storage/dist/index.js";
import { storeContract } from "../packages/storage/test/commit/store-contract.js";
import { failure } from "../packages/storage/test/memory-files.js";
import { writersContract } from "./delta/writers-contract.js";
import { startMinio } from "./minio.js";
import { relay } from "./relay.js";

const minio = await startMinio();
const { place, put, tree } = minio;
const ctx = await connect({ cluster: "local", executors: 2 });
afterAll(async () => {
  await ctx.close();
  await minio.stop();
});

/** A file system whose requests pass through a relay. */
async function meddled(meddle, options = {}) {
  const { url, requests } = await relay(minio.endpoint, meddle);
  return { fileSystem: new S3FileSystem({ endpoint: url, ...options }), requests };
}
const LINES = upTo(50_000).map((n) => `line ${n}`);

storeContract(minio);
jobContract(ctx, minio);
memoContract(ctx, minio);
writersContract(minio);

test("globs, a listing of several pages, folder marks, and a list that mixes stores", async () => {
  const [root, local] = [await place(), join(folder(), "local.txt")];
  writeFileSync(local, "local");
  const names = upTo(1050).map((n) => `${n}`.padStart(4, "0"));
  for (let at = 0; at < names.length; at += 50)
    await Promise.all(names.slice(at, at + 50).map((name) => put(`${root}/logs/${name}`, name)));
  for (const key of ["logs/", "logs/_hidden", "logs/old_$folder$", "logs-2/empty"]) await put(`${root}/${key}`, "");
  await put(`${root}/logs-2/a b+é%20&.txt`, "odd");
  expect(await ctx.textFile(`${root}/logs/`).collect()).toEqual(names);
  expect(
    await ctx.textFile(`${root}/lo*2/*,${local},${root.replace("s3", "s3a")}/logs/{0007,104[89]}`).collect(),
  ).toEqual(["odd", "local", "0007", "1048", "1049"]);
  const { fileSystem, requests } = await meddled();
  expect(await ctx.textFile(`${root}/logs/103?`, { fileSystem }).count()).toBe(10);
  expect(requests.filter(({ url }) => url.includes("delimiter"))).toMatchObject([
    { url: expect.stringContaining("prefix=logs%2F103") },
  ]);
});

test("a large file goes up in parts, and comes down in ranges: of Parquet, only a column's", async () => {
  const path = `${await place()}/big.parquet`;
  const { fileSystem, requests } = await meddled();
  const noise = (id) => new Uint8Array(createHash("shake256", { outputLength: 2000 }).update(`${id}`).digest());
  const rows = ctx.range(0, 10_000).map((id) => ({ id, noise: noise(id) }));
  await rows.saveAsParquet(path, { singleFile: true, fileSystem });
  expect(requests.filter(({ url }) => url.includes("partNumber"))).toHaveLength(3);
  expect(requests.filter(({ headers }) => headers["x-amz-copy-source"])).toEqual([]);
  expect(
    await ctx
      .parquet(path)
      .filter((row) => Buffer.compare(row.noise, noise(row.id)) === 0)
      .count(),
  ).toBe(10_000);

  requests.length = 0;
  expect(
    await ctx
      .parquet(path, { columns: ["id"], fileSystem })
      .map(({ id }) => id)
      .collect(),
  ).toEqual(upTo(10_000));
  const sizes = requests.flatMap(
    ({ headers }) =>
      headers.range
        ?.slice(6)
        .split("-")
        .reduce((a, b) => b - a) ?? [],
  );
  expect(sizes.reduce((a, b) => a + b)).toBeLessThan(500_000);
});

test("readers that stop early leave no connection in use", async () => {
  const path = `${await place()}/lines`;
  await put(path, LINES.join("\n"));
  expect(await ctx.textFile(path, { splitSize: 4000 }).collect()).toEqual(LINES);
});

test.each([{}, { stall: true }])("a read goes on from where its connection broke (%o)", async (how) => {
  const path = `${await place()}/lines.gz`;
  const bytes = gzipSync(LINES.join("\n"));
  await put(path, bytes);
  const { fileSystem, requests } = await meddled(() => ({ bytes: bytes.length >> 1, ...how }), { timeout: 1500 });
  expect(await ctx.textFile(path, { fileSystem }).collect()).toEqual(LINES);
  // Another attempt at the task would have started from 0.
  expect(requests.filter(({ headers }) => headers.range?.startsWith("bytes=0-"))).toHaveLength(1);
});

test("an object that is replaced during a read, or after it was listed, is noticed though its size is the same", async () => {
  const path = `${await place()}/lines`;
  await put(path, LINES.join("\n"));
  const listed = ctx.textFile(path);
  await listed.getNumPartitions();
  const { fileSystem } = await meddled(async ({ headers }) => {
    if (/^bytes=[1-9]/.test(headers.range)) await put(path, LINES.join("\n").toUpperCase());
    return { bytes: 100_000 };
  });
  for (const lines of [ctx.textFile(path, { fileSystem, splitSize: 2 ** 30 }), listed])
    await expect(lines.count()).rejects.toMatchObject(failure("FILE_CHANGED", /lines was replaced/));
});

test("a commit that fails half-way is undone", async () => {
  const root = await place();
  await ctx.range(0, 4).saveAsTextFile(`${root}/out`);
  const old = await tree(root);
  const { fileSystem } = await meddled(
    ({ method, url }) => method === "POST" && /part-00002.*uploadId/.test(url) && { status: 403 },
  );
  await expect(
    ctx.range(0, 9, { partitions: 4 }).saveAsTextFile(`${root}/out`, { mode: "overwrite", fileSize: 0, fileSystem }),
  ).rejects.toMatchObject(failure("ACCESS_DENIED", /out\/part-00002/));
  expect(await tree(root)).toEqual(old);
});

const isCompletion = ({ method, url }) => method === "POST" && url.includes("uploadId");
const isDeletion = ({ method, url }) => method === "POST" && url.includes("?delete");
const SPOILT = { status: 400, body: "<Error><Code>InvalidPart</Code></Error>" };
const OVERWRITE = { mode: "overwrite" };
const numbers = (first, partitions = 2) => ctx.range(first, first + partitions, { partitions }).coalesce(partitions);
const linesIn = (path) => ctx.textFile(path).collect();
/** What a program that knows nothing of Heddle reads. */
const visible = async (root) =>
  Object.entries(await tree(root)).flatMap(([key, bytes]) => (/\/_|unfinished/.test(key) ? [] : `${bytes}`.trim()));

test("a commit rides out more refusals of each request than the SDK would", async () => {
  const root = await place();
  await numbers(0).saveAsTextFile(`${root}/out`);
  const refusals = new Map();
  const { fileSystem } = await meddled((request) => {
    const kind = [isCompletion(request), isDeletion(request), request.url.includes("_SUCCESS")].indexOf(true);
    refusals.set(kind, (refusals.get(kind) ?? 0) + 1);
    return kind >= 0 && refusals.get(kind) <= 4 && { status: 503, body: "<Error><Code>SlowDown</Code></Error>" };
  });
  await numbers(5, 1).saveAsTextFile(`${root}/out`, { ...OVERWRITE, fileSystem });
  expect(await linesIn(`${root}/out`)).toEqual(["5"]);
});

test.each([
  ["InternalError", 5, undefined, ["5", "6"]],
  ["InternalError", Number.POSITIVE_INFINITY, "STORE_FAILED", ["0", "1"]],
  ["AccessDenied", Number.POSITIVE_INFINITY, "ACCESS_DENIED", ["0", "1"]],
])(
  "an old part that is refused deletion (%s, %d times) is never seen beside a new one",
  async (Code, times, code, lines) => {
    const root = await place();
    await numbers(0).saveAsTextFile(`${root}/out`);
    const [, spared, other] = Object.keys(await tree(root));
    let left = times;
    const meddle = async (request) => {
      const keys = isDeletion(request) ? Object.keys(await tree(root)) : [];
      if (keys.includes("out/_SUCCESS") || !keys.includes(spared) || left-- <= 0) return undefined;
      await minio.remove(`${root}/${other}`);
      expect(await visible(root)).toEqual(["0"]);
      await expect(linesIn(`${root}/out`)).rejects.toMatchObject({ code: "UNFINISHED_OUTPUT" });
      return {
        status: 200,
        body: `<DeleteResult><Error><Key>${spared}</Key><Code>${Code}</Code></Error></DeleteResult>`,
      };
    };
    const { fileSystem } = await meddled(meddle, code ? { retryFor: 500 } : {});
    const saving = numbers(5).saveAsTextFile(`${root}/out`, { ...OVERWRITE, fileSystem });
    expect(
      await saving.then(
        () => undefined,
        (error) => error.code,
      ),
    ).toBe(code);
    expect([await linesIn(`${root}/out`), Object.keys(await tree(root)).length]).toEqual([lines, 3]);
  },
);

test.each([{}, { singleFile: true }])("lost replies to a commit's requests do no harm (%o)", async (options) => {
  const root = await place();
  await numbers(0).saveAsTextFile(`${root}/out`, options);
  const seen = new Set();
  const { fileSystem } = await meddled((request) => {
    const isFirst = !seen.has(request.method + request.url) && seen.add(request.method + request.url);
    return { lose: isFirst && (isCompletion(request) || request.url.includes("_COMMITTING")) };
  });
  await numbers(5).saveAsTextFile(`${root}/out`, { ...OVERWRITE, ...options, fileSystem });
  expect(await linesIn(`${root}/out`)).toEqual(["5", "6"]);
});

test("an old output that has no copy is not deleted for uploads that were aborted", async () => {
  const root = await place();
  await numbers(0).saveAsTextFile(`${root}/out`);
  const { fileSystem } = await meddled(({ method, url, headers }) => {
    if (headers["x-amz-copy-source"]) return { status: 403 };
    return method === "GET" && /[?&]uploads/.test(url) && { status: 200, body: "<ListMultipartUploadsResult/>" };
  });
  await expect(numbers(5).saveAsTextFile(`${root}/out`, { ...OVERWRITE, fileSystem })).rejects.toMatchObject(
    failure("WRITE_FAILED", /aborted before the commit/),
  );
  expect(await linesIn(`${root}/out`)).toEqual(["0", "1"]);
});

test("the old file does not pass for an upload that is gone", async () => {
  const path = `${await place()}/out`;
  await numbers(0).saveAsTextFile(path, { singleFile: true });
  const gone = { status: 404, body: "<Error><Code>NoSuchUpload</Code></Error>" };
  const { fileSystem } = await meddled((request) => isCompletion(request) && gone);
  await expect(numbers(5).saveAsTextFile(path, { ...OVERWRITE, singleFile: true, fileSystem })).rejects.toMatchObject(
    failure("STORE_FAILED", /NoSuchUpload/),
  );
});

test.each(["can", "cannot"])(
  "cut off at any request of a commit, an output that %s be copied is never mixed or lost",
  async (how) => {
    const outcomes = new Set();
    for (let step = 1, hasFinished = false; !hasFinished; step++) {
      const root = await place();
      const out = `${root}/out`;
      await numbers(0).saveAsTextFile(out);
      let changes = 0;
      const { fileSystem } = await meddled(({ method, url, headers }) => {
        if (method !== "GET" && method !== "HEAD" && (changes > 0 || url.includes("_COMMITTING"))) changes++;
        return (changes > step || (how === "cannot" && headers["x-amz-copy-source"])) && { status: 403 };
      });
      hasFinished = await numbers(5)
        .saveAsTextFile(out, { ...OVERWRITE, fileSystem })
        .then(
          () => true,
          (error) => error.code !== "UNFINISHED_OUTPUT" && Promise.reject(error),
        );
      expect(["01", "", "5", "6", "56"]).toContain((await visible(root)).join(""));
      outcomes.add(await linesIn(out).then(String, (error) => error.code));
      await expect(numbers(9).saveAsTextFile(out)).rejects.toMatchObject({ code: "OUTPUT_EXISTS" });
      expect(await linesIn(out)).toEqual(["5", "6"]);
    }
    expect([...outcomes]).toEqual(["UNFINISHED_OUTPUT", "5,6"]);
  },
);

test("cut off at any request of its commit, an append is not read until the next one has finished it", async () => {
  for (let step = 1, hasFinished = false; !hasFinished; step++) {
    const out = `${await place()}/out`;
    await numbers(0).saveAsTextFile(out);
    let changes = 0;
    const { fileSystem } = await meddled(({ method, url }) => {
      if (method !== "GET" && method !== "HEAD" && (changes > 0 || url.includes("_COMMITTING"))) changes++;
      return changes > step && { status: 403 };
    });
    hasFinished = await numbers(5)
      .saveAsTextFile(out, { mode: "append", fileSystem })
      .then(Boolean, (error) => error.code !== "UNFINISHED_OUTPUT" && Promise.reject(error));
    expect(String(await linesIn(out))).toBe(hasFinished ? "0,1,5,6" : "0,1");
    // This process lives, so its turn must run out.
    const [now, started] = [performance.now.bind(performance), performance.now()];
    const clock = vi.spyOn(performance, "now").mockImplementation(() => started + 100 * (now() - started));
    await write("text", out, [9], { mode: "append" }).finally(() => clock.mockRestore());
    expect(String(await linesIn(out))).toBe("0,1,5,6,9");
  }
});

test("the next append aborts the uploads of one that was killed", async () => {
  const bucket = await place();
  const { start, root } = project({ "job.ts": JOB.replace("(out)", '(out, { mode: "append" })') });
  const { child, ended } = start(["run", "job.ts", "--", `${bucket}/out`, "stall"]);
  await until(() => existsSync(join(root, "stalled")));
  const append = () => numbers(5, 1).saveAsTextFile(`${bucket}/out`, { mode: "append" });
  await append();
  expect(Object.keys(await tree(bucket)).filter((key) => key.endsWith("(unfinished)"))).toHaveLength(2);
  child.kill("SIGKILL");
  await ended;
  await append();
  expect(Object.values(await tree(bucket)).map(String)).toEqual(["", "5\n", "5\n"]);
});

test.each([
  ["SIGINT", "sound", ["", "0\n", "1\n"]],
  ["SIGKILL", "sound", ["", "0\n", "1\n"]],
  ["SIGKILL", "spoilt", ["", "5\n", "6\n"]],
])("%s between the old parts and the new, with uploads %s, leaves one whole output", async (signal, uploads, left) => {
  const root = await place();
  await numbers(5).saveAsTextFile(`${root}/out`);
  let completions = 0;
  const { url } = await relay(minio.endpoint, async (request) => {
    if (!isCompletion(request)) return undefined;
    if (++completions > 2) return uploads === "spoilt" && request.url.includes("part-00001") && SPOILT;
    // Both parts' requests are held back, since MinIO may spoil an upload whose completion the signal cuts off.
    if (completions === 2) child.kill(signal);
    await until(() => child.killed);
    return { hangUp: true };
  });
  const job = JOB.replace("(out)", '(out, { mode: "overwrite" })');
  const { start } = project({ "job.ts": job }, { AWS_ENDPOINT_URL: url });
  const { child, ended } = start(["run", "job.ts", "--", `${root}/out`]);
  expect(await ended).toMatchObject({ signal });
  await expect.poll(async () => Object.values(await tree(root)).map(String), { timeout: 30_000 }).toEqual(left);
});

test("a commit that can be neither finished nor undone is refused until its journal is removed", async () => {
  const root = await place();
  const out = `${root}/out`;
  await numbers(0).saveAsTextFile(out);
  let spoilt: string;
  const { fileSystem } = await meddled((request) => {
    if (request.headers["x-amz-copy-source"]) return { status: 403 };
    if (isCompletion(request)) spoilt ??= request.url;
    return request.url === spoilt && SPOILT;
  });
  const save = () => numbers(5).saveAsTextFile(out, { ...OVERWRITE, fileSystem });
  for (const attempt of [save, save, () => linesIn(out)])
    await expect(attempt()).rejects.toMatchObject(failure("UNFINISHED_OUTPUT", /remove s3:.*_COMMITTING/));
  await minio.remove(`${out}/_COMMITTING`);
  await save();
  expect(Object.values(await tree(root)).map(String)).toEqual(["", "5\n", "6\n"]);
});

test("a store that wants Content-MD5 with a deletion is overwritten", async () => {
  const older = await startMinio("2024/bin/minio").finally(() => (process.env.AWS_ENDPOINT_URL = minio.endpoint));
  onTestFinished(older.stop);
  const [root, fileSystem] = [await older.place(), new S3FileSystem({ endpoint: older.endpoint })];
  for (const first of [0, 5]) await numbers(first).saveAsTextFile(`${root}/out`, { ...OVERWRITE, fileSystem });
  expect(Object.values(await older.tree(root)).map(String)).toEqual(["", "5\n", "6\n"]);
});

test("what is wrong with the path, the credentials or the store is named", async () => {
  const root = await place();
  const credentials = { accessKeyId: "test", secretAccessKey: "mistyped" };
  const silent = await meddled(() => new Promise(() => {}), { timeout: 200 });
  for (const [path, fileSystem, code, message] of [
    [`${root}/missing/*.gz`, undefined, "INPUT_NOT_FOUND", /missing/],
    ["s3://no-such-bucket/a", undefined, "INVALID_PATH", /127\.0\.0\.1:\d+ has no such bucket/],
    ["s3:///a", undefined, "INVALID_PATH", /s3:\/\/bucket\/key/],
    [`${root}/a`, new S3FileSystem({ credentials }), "ACCESS_DENIED", /SignatureDoesNotMatch/],
    [`${root}/a`, new S3FileSystem({ endpoint: minio.endpoint.slice(7) }), "INVALID_ARGUMENT", /must be a URL/],
    [`${root}/a`, silent.fileSystem, "STORE_FAILED", /did not answer/],
  ])
    await expect(ctx.textFile(path, { fileSystem }).count()).rejects.toMatchObject(failure(code, message));
});

const JOB = `import fs from "node:fs";
  import { connect } from "heddle";
  const [out, stall] = process.argv.slice(2);
  const wait = (n) => (stall && n === 1 ? new Promise(() => fs.writeFileSync("stalled", "")) : n);
  await (await connect({ executors: 1 })).range(0, 2, { partitions: 2 }).coalesce(2).map(wait).saveAsTextFile(out);`;

test("credentials come from a profile, and their absence is explained", async () => {
  const root = await place();
  const files = { "job.ts": JOB, keys: "[etl]\naws_access_key_id = test\naws_secret_access_key = testtest\n" };
  const env = {
    AWS_ACCESS_KEY_ID: undefined,
    AWS_SECRET_ACCESS_KEY: undefined,
    AWS_SHARED_CREDENTIALS_FILE: "keys",
    AWS_SDK_JS_NODE_VERSION_SUPPORT_WARNING_DISABLED: undefined,
  };
  const [without, withProfile] = await Promise.all(
    [env, { ...env, AWS_PROFILE: "etl" }].map((env) => project(files, env).run("job.ts", "--", `${root}/out`)),
  );
  expect(without).toMatchObject({ code: 1, stderr: expect.stringMatching(/no credentials.*AWS_PROFILE/) });
  expect(withProfile).toMatchObject({ code: 0, stderr: "" });
});

test("a cluster's executors use the driver's endpoint, rather than their worker's", async () => {
  const root = await place();
  const elsewhere = await relay(minio.endpoint, () => ({ status: 403 }));
  process.env.AWS_ENDPOINT_URL = elsewhere.url;
  const cluster = await startCluster({ workers: 1, flags: ["--pass-env", "AWS_*"] }).finally(
    () => (process.env.AWS_ENDPOINT_URL = minio.endpoint),
  );
  onTestFinished(cluster.stop);
  const { run } = project({ "job.ts": JOB }, { HEDDLE_STATE: cluster.env.HEDDLE_STATE });
  expect(await run("job.ts", "--cluster", cluster.url, "--", `${root}/out`)).toMatchObject({ code: 0 });
  expect([await ctx.textFile(`${root}/out`).collect(), elsewhere.requests]).toEqual([["0", "1"], []]);
});

test("Ctrl-C aborts a job's uploads, and the next job aborts those of one that was killed", async () => {
  const bucket = await place();
  const stop = async (signal) => {
    const { start, root } = project({ "job.ts": JOB });
    const { child, ended } = start(["run", "job.ts", "--", `${bucket}/out`, "stall"]);
    await until(() => existsSync(join(root, "stalled")));
    child.kill(signal);
    await ended;
    return Object.keys(await tree(bucket));
  };
  expect(await stop("SIGINT")).toEqual([]);
  expect((await stop("SIGKILL")).filter((key) => key.endsWith("(unfinished)"))).toHaveLength(2);
  await ctx.range(0, 1, { partitions: 1 }).saveAsTextFile(`${bucket}/out`);
  expect(Object.keys(await tree(bucket))).toEqual(["out/_SUCCESS", expect.stringMatching(/^out\/part-00000-\w+$/)]);
});

test("examples/nightly.ts runs on two nights, and DuckDB confirms its output", async () => {
  const data = await place();
  let calls = 0;
  const service = createServer(({ url }, response) => {
    if (++calls % 97 === 0) response.writeHead(503);
    response.end(Number(url.split("c%2F")[1]) % 3 === 0 ? "gold" : "plain");
  });
  await once(service.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => service.close());
  const duckdb = await (await DuckDBInstance.create(":memory:", { autoinstall_known_extensions: "false" })).connect();
  onTestFinished(() => duckdb.closeSync());
  const query = async (sql) => (await duckdb.runAndReadAll(sql)).getRowObjectsJS();
  const { run, root } = project({ "nightly.ts": readFileSync(new URL("../examples/nightly.ts", import.meta.url)) });

  for (const [night, south] of [
    [1, "Süd/West"],
    [2, "NULL"],
  ]) {
    const regions = ["North; coast", south, "", south];
    const shops = regions.map((region, shop) => `s${shop};"${region}";1,5\r\n`).join("");
    await put(`${data}/shops.csv`, `\ufeffOur shops;;\r\n;;\r\nShop;Region;Rate\r\n${shops}`);
    for (const part of [0, 1]) {
      const lines = upTo(400).map((n) => {
        const order = { id: `${night}-${part}-${n}`, shop: `s${n % 5}`, customer: `c/${n % 50}`, amount: n / 4 };
        return JSON.stringify(order).slice(0, n % 150 === 149 ? 20 : undefined);
      });
      await put(`${data}/orders/${night}-${part}.jsonl.gz`, gzipSync(lines.join("\n")));
    }
    const url = `http://127.0.0.1:${service.address().port}`;
    expect(await run("nightly.ts", "--report", "report.json", "--", data, url)).toMatchObject({ code: 0, stderr: "" });

    const copy = folder();
    const objects = await tree(data);
    for (const [key, bytes] of Object.entries(objects)) {
      mkdirSync(dirname(join(copy, key)), { recursive: true });
      writeFileSync(join(copy, key), bytes);
    }
    const columns = "{id: 'VARCHAR', shop: 'VARCHAR', customer: 'VARCHAR', amount: 'DOUBLE'}";
    const expected = await query(`
      SELECT id, o.shop, customer, amount, region, if(customer[3:]::INT % 3 = 0, 'gold', 'plain') AS tier
      FROM read_ndjson('${copy}/orders/*', columns = ${columns}, ignore_errors = true) AS o
      LEFT JOIN read_csv('${copy}/shops.csv', skip = 2, delim = ';', header = true, allow_quoted_nulls = false) AS s
      ON o.shop = s.shop WHERE amount IS NOT NULL ORDER BY id`);
    expect(expected).toHaveLength(796 * night);
    const ours = `SELECT id, shop, customer, amount, region AS "Region", tier FROM '${copy}/sales/*/*.parquet'`;
    expect(await query(`${ours} ORDER BY id`)).toEqual(expected);
    expect(Object.keys(objects).filter((key) => /^sales\/(?!region=.*\.parquet$)/.test(key))).toEqual([
      "sales/_SUCCESS",
    ]);
    expect(JSON.parse(readFileSync(join(root, "report.json"), "utf8")).totals.skippedRecords).toBe(4 * night);
  }
  expect(await ctx.jsonLines(`${data}/rejected`).count()).toBe(4 + 8);
});

test("heddle inspect finds a bucket's tables, and the types of their folders", async () => {
  const root = await place();
  await put(`${root}/orders.csv`, "id,price\n1,2.50\n");
  const sales = ctx.parallelize([{ n: 1, year: 2024 }]);
  for (const mode of ["error", "overwritePartitions"])
    await sales.saveAsParquet(`${root}/sales`, { partitionBy: "year", schema: { year: "int16" }, mode });
  const { tables } = JSON.parse((await project().start(["inspect", root, "--json"]).ended).stdout);
  expect(tables.map(({ path, columns }) => [path, columns.at(-1).type]).sort()).toEqual([
    [`${root}/orders.csv`, "decimal(15,2)"],
    [`${root}/sales`, "int16"],
  ]);
});

test.each([
  ["ignores", ({ headers }) => void delete headers["if-none-match"]],
  ["refuses", ({ headers }) => headers["if-none-match"] && { status: 501 }],
])("create overwrites nothing in a store that %s If-None-Match", async (how, meddle) => {
  const root = await place();
  await put(`${root}/log/0`, "first");
  const before = await tree(root);
  // A header that is dropped spoils the signature, so such a store is one that asks for none.
  if (how === "ignores") await minio.makePublic(root);
  const { fileSystem } = await meddled((request) => {
    if (how === "ignores") delete request.headers.authorization;
    return meddle(request);
  });
  for (const name of ["0", "1"])
    await expect(fileSystem.create(`${root}/log/${name}`, Buffer.from("second"))).rejects.toMatchObject(
      failure("UNSAFE_STORE", /If-None-Match/),
    );
  await expect(write("delta", `${root}/table`, [{ id: 1 }], { fileSystem })).rejects.toThrow(/If-None-Match/);
  expect(await tree(root)).toEqual(before);
});

test("a Delta commit whose reply was lost is made once", async () => {
  const path = `${await place()}/table`;
  let puts = 0;
  const { fileSystem } = await meddled(({ method, url }) => ({
    lose: method === "PUT" && /\d\.json/.test(url) && puts++ % 2 === 0,
  }));
  for (const version of [0, 1])
    expect(await write("delta", path, [{ version }], { mode: "append", fileSystem })).toMatchObject({
      version,
      rows: 1,
    });
  expect([puts, await ctx.delta(path).collect()]).toEqual([4, [{ version: 0 }, { version: 1 }]]);
});

test("create tries again after a conflict, and can lose to its own request whose reply was lost", async () => {
  const root = await place();
  const conflict = { status: 409, body: "<Error><Code>ConditionalRequestConflict</Code></Error>" };
  const troubles = { 0: [conflict, conflict], 1: [{ lose: true }] };
  const { fileSystem, requests } = await meddled(({ url }) => troubles[/log\/(\d)/.exec(url)?.[1]]?.shift());
  expect(await fileSystem.create(`${root}/log/0`, Buffer.from("a"))).toBe(true);
  expect(await fileSystem.create(`${root}/log/1`, Buffer.from("b"))).toBe(false);
  expect(await tree(root)).toEqual({ "log/0": Buffer.from("a"), "log/1": Buffer.from("b") });
  // The store was put to the test only once.
  expect(requests.filter(({ method, url }) => method === "PUT" && url.includes("draft"))).toHaveLength(2);
});
