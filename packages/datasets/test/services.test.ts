import { once } from "node:events";
import { createServer } from "node:http";
import { inspect } from "node:util";
import { expect, onTestFinished, test, vi } from "vitest";
import { elastic } from "./elastic-context.js";
import { tokenBucket } from "./service-models.js";
import { ascending, failure, shared, until, upTo } from "./workspace.js";

const local = shared();

/** A real server. `answer` gets the record, and gives a status and headers, or nothing for an echo. */
async function service(answer = () => {}) {
  const calls = [];
  const server = createServer((request, response) => {
    const url = new URL(request.url, "http://service");
    const call = { record: url.pathname.slice(1), at: performance.now(), pid: url.searchParams.get("pid") };
    const tries = calls.filter(({ record }) => record === call.record).length + 1;
    calls.push(call);
    const reply = answer(call.record, tries, response) ?? [200];
    call.status = reply[0];
    if (reply !== "held") response.writeHead(reply[0], reply[1]).end(reply[2] ?? call.record);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => void server.close().closeAllConnections());
  const url = `http://127.0.0.1:${server.address().port}`;
  async function get(record, { signal }) {
    const response = await fetch(`${url}/${record}?pid=${process.pid}&key=secret-in-query`, { signal });
    if (!response.ok) throw response;
    return response.text();
  }
  return { calls, get, url, triesOf: (n) => calls.filter(({ record }) => record === `${n}`).length };
}

/** Calls can be late but never early, so on any machine the nth comes after this. */
function expectRate(calls, started, perSecond) {
  const early = calls.filter(({ at }, before) => at - started < (1000 * before) / perSecond - 20);
  expect(early).toEqual([]);
}

const texts = (count) => upTo(count).map(String);

test("a rate holds over executors, actions at once and retries, and waiting is no part of the timeout", async () => {
  const { get, calls } = await service((record, tries) => (record % 5 === 0 && tries === 1 ? [500] : undefined));
  const answers = (await local()).range(0, 30, { partitions: 4 }).mapAsync(get, { rate: { perSecond: 60 } });
  const started = performance.now();
  expect(await Promise.all([answers.collect(), answers.count()])).toEqual([texts(30), 30]);
  expect([calls.length, new Set(calls.map(({ pid }) => pid)).size]).toEqual([66, 2]);
  expectRate(calls, started, 60);

  const options = { rate: { perSecond: 2.5 }, timeout: 100, retries: 0 };
  const before = Date.now();
  const times = await (await local()).range(0, 3).mapAsync(Date.now, options).collect();
  expect(ascending(times).map((at, turn) => at - before >= 400 * turn - 20)).toEqual([true, true, true]);
});

test("a rate holds as executors come, are recalled and are killed", async () => {
  const [{ ctx, grow, recall, running }, { get, calls }] = [await elastic({ room: 1, executors: 3 }), await service()];
  vi.spyOn(process.stderr, "write").mockReturnValue(true);
  onTestFinished(() => vi.restoreAllMocks());
  const pids = () => new Set(calls.map(({ pid }) => pid));
  const stop = new AbortController();
  const started = performance.now();
  const job = ctx.range(0, 10_000, { partitions: 1000 }).mapAsync(get, { rate: { perSecond: 40 } });
  const ended = failure(job.count({ signal: stop.signal }));
  await until(() => calls.length > 5);
  grow();
  await until(() => pids().size === 2);
  await recall([...running][0]);
  grow();
  await until(() => pids().size === 3);
  process.kill(Number([...pids()][2]), "SIGKILL");
  const { length } = calls;
  await until(() => calls.length > length + 15);
  stop.abort();
  expect((await ended).name).toBe("AbortError");
  expectRate(calls, started, 40);
});

test.each([true, false])("the defaults ride out a token bucket (Retry-After: %s)", async (saysWhen) => {
  const bucket = tokenBucket(25, 10, saysWhen);
  const { get, calls } = await service(() => {
    const refusal = bucket(performance.now(), 0);
    return refusal && [429, saysWhen ? { "retry-after": refusal.pauseMs / 1000 } : {}];
  });
  expect(await (await local()).range(0, 60, { partitions: 4 }).mapAsync(get).collect()).toEqual(texts(60));
  expect(calls.length).toBeLessThan(120);
});

test("one task's Retry-After pauses the other's calls too", async () => {
  let refusedAt: number;
  const { get, calls } = await service((record, tries, response) => {
    const bothCall = new Set(calls.map(({ pid }) => pid)).size === 2;
    if (!refusedAt && bothCall) {
      refusedAt = performance.now();
      return [503, { "retry-after": "1.5" }];
    }
    setTimeout(() => response.end(record), tries === 1 ? 50 : 0);
    return "held";
  });
  const stop = new AbortController();
  const job = (await local()).range(0, 10_000, { partitions: 2 }).mapAsync(get, { concurrency: 1 });
  const ended = failure(job.count({ signal: stop.signal }));
  await until(() => calls.at(-1)?.at > refusedAt + 1500 && new Set(calls.slice(-4).map(({ pid }) => pid)).size === 2);
  stop.abort();
  await ended;
  // The other task may make a few before it hears. Left alone, it would make 30.
  expect(calls.filter(({ at }) => at > refusedAt && at < refusedAt + 1500).length).toBeLessThan(10);
  const { record } = calls.find(({ status }) => status === 503);
  expect(calls.filter((call) => call.record === record && call.at < refusedAt + 1500)).toHaveLength(1);
});

test("a 400 is sent once, and its error has the status, the body and the line, but no secret", async () => {
  const { get, calls, url } = await service(() => [400, {}, `no such\nmodel for secret-in-query ${"x".repeat(9999)}`]);
  const one = (await local()).parallelize([7], { partitions: 1 });
  const error = await failure(one.mapAsync(get).collect());
  expect([error.code, error.cause.status, calls.length]).toEqual(["MAP_ASYNC_FAILED", 400, 1]);
  expect(error.message).toContain(`once on the record 7: HTTP 400 Bad Request from ${url}: no such model for … xxx`);
  expect(error.message).toMatch(/x{200,300}…\n {2}at the function given to mapAsync\(\) \(.*services\.test\.ts:\d+/);

  const fromClient = one.mapAsync(() => {
    const request = { headers: { authorization: "secret-in-header" } };
    const message = "GET https://me:secret-password@host/path?key=secret-in-query failed";
    throw Object.assign(new Error(message), { request, code: "E_BAD", response: { status: 403, data: { why: "no" } } });
  });
  const other = await failure(fromClient.collect());
  expect(other.message).toContain('GET https://host/path failed; caused by HTTP 403 Forbidden: {"why":"no"}');
  expect(other.cause).toMatchObject({ code: "E_BAD", status: 403 });
  expect(inspect([error, other], { depth: 9, showHidden: true })).not.toContain("secret");
});

test("a thrown response's connection is freed, even if its body never ends", async () => {
  let open = 0;
  const { get, calls } = await service((_, tries, response) => {
    open++;
    response.on("close", () => open--);
    response.writeHead(tries < 3 ? 500 : 404).write("half");
    return "held";
  });
  const error = await failure((await local()).range(0, 1).mapAsync(get).collect());
  expect(error.message).toMatch(/3 times on the record 0: HTTP 404 Not Found from \S+ half\n/);
  await until(() => open === 0);
  expect(calls).toHaveLength(3);
});

test("a hang, a 408 and a 500 are retried, and given retries bound refusals too", async () => {
  const { get, triesOf } = await service((record, tries) => {
    if (record === "429" || tries === 1) return record === "hang" ? "held" : [Number(record)];
  });
  const ctx = await local();
  const records = ["hang", "408", "500"];
  expect(await ctx.parallelize(records).mapAsync(get, { timeout: 500 }).collect()).toEqual(records);
  const error = await failure(ctx.parallelize([429]).mapAsync(get, { retries: 1 }).collect());
  expect([error.code, triesOf(429)]).toEqual(["MAP_ASYNC_FAILED", 2]);
});

test("a long pause is announced and can be cancelled, and one of a day fails the job at once", async () => {
  const { get, calls } = await service((record) => [429, { "retry-after": record }]);
  const [ctx, stop] = [await local(), new AbortController()];
  const stderr = vi.spyOn(process.stderr, "write").mockReturnValue(true);
  onTestFinished(() => vi.restoreAllMocks());
  const waiting = failure(ctx.parallelize([600]).mapAsync(get).collect({ signal: stop.signal }));
  await until(() => /mapAsync\(\) at \S+ waits 10m, as its service has asked/.test(stderr.mock.calls.join()));
  stop.abort();
  expect((await waiting).name).toBe("AbortError");
  const tolerant = ctx.parallelize([86_400]).mapAsync(get, { badRecords: { max: 9 } });
  expect((await failure(tolerant.collect())).message).toContain("a pause of 1d, and a job waits for at most 15m");
  expect([calls.length, tolerant.badRecordCount]).toEqual([2, 0]);
});

test("retryIf takes the default's place, may read the body, and fails the job if it throws", async () => {
  const { get, triesOf } = await service((record, tries) => {
    if (tries === 1) return [Number(record), {}, record === "409" ? "again" : "never"];
  });
  const ctx = await local();
  const retryIf = async (response) => (await response.text()) === "again";
  const answers = ctx.parallelize([409, 500, 429]).mapAsync(get, { retryIf, badRecords: { max: 2 } });
  expect([await answers.collect(), [409, 500, 429].map(triesOf)]).toEqual([["409"], [2, 1, 1]]);
  const broken = ctx.parallelize([502]).mapAsync(get, { retryIf: (error) => error.no.such, badRecords: { max: 2 } });
  expect((await failure(broken.collect())).message).toMatch(/retryIf of mapAsync\(\) failed: TypeError.*HTTP 502/s);
});

test("a batch fills across the input's batches, and counts as one call", async () => {
  const [ctx, { get, calls }] = [await local(), await service()];
  const threes = ctx.read({ splits: () => [0], read: () => upTo(11).map((n) => [3 * n, 3 * n + 1, 3 * n + 2]) });
  const split = async (records, options) => (await get(records.splice(0).join(), options)).split(",");
  const started = performance.now();
  expect(await threes.mapAsync(split, { batch: 10, rate: { perSecond: 20 } }).collect()).toEqual(texts(33));
  expect(ascending(calls.map(({ record }) => record.split(",").length))).toEqual([3, 10, 10, 10]);
  expectRate(calls, started, 20);
});

test("a batch's answers are counted, and options are checked", async () => {
  const some = (await local()).range(0, 3, { partitions: 1 });
  for (const [fn, given] of [
    [(records) => records.slice(1), "2 answers"],
    [() => "abc", "'abc'"],
  ]) {
    const error = await failure(some.mapAsync(fn, { batch: 5, badRecords: { max: 9 } }).collect());
    expect(error).toMatchObject({
      code: "BATCH_MISMATCH",
      message: expect.stringContaining(`${given} for a batch of 3`),
    });
  }
  const rates = [5, null, {}, { perMinute: 5 }, { perSecond: 0 }, { perSecond: "5" }, { perSecond: Number.NaN }];
  const others = [{ batch: 0 }, { batch: { size: 2 } }, { retryIf: true }, { badRecords: {} }, { badRecords: null }];
  for (const options of [...rates.map((rate) => ({ rate })), ...others])
    expect(() => some.mapAsync(String, options)).toThrow(expect.objectContaining({ code: "INVALID_ARGUMENT" }));
});
