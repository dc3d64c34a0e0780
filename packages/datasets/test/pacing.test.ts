import fc from "fast-check";
import { expect, test } from "vitest";
import { Pacer, SLACK_MS } from "../src/driver/pacing/pacer.js";
import { httpFailureOf } from "../src/executor/calls/http-failure.js";
import { Retries } from "../src/executor/calls/retries.js";
import { fixedWindow, play, seeded, tokenBucket } from "./service-models.js";

const rates = fc.oneof(fc.integer({ min: 1, max: 3000 }), fc.double({ min: 0.05, max: 20, noNaN: true }));

test("no second holds more than the rate, and no call begins in a pause, whenever tasks ask and are refused", () => {
  const event = fc.record({
    afterMs: fc.oneof(fc.nat(30), fc.nat(3000)),
    wanted: fc.integer({ min: 1, max: 40 }),
    pauseMs: fc.option(fc.constantFrom(0, 0, 700), { freq: 2 }),
    isCalm: fc.integer({ min: 0, max: 9 }),
  });
  const property = fc.property(rates, fc.array(event, { size: "max", maxLength: 150 }), (perSecond, events) => {
    const [pacer, turns] = [new Pacer(perSecond), []];
    let [now, pausedUntil] = [0, 0];
    for (const { afterMs, wanted, pauseMs, isCalm } of events) {
      now += afterMs;
      const granted = pacer.grant(now, wanted);
      expect(granted).toBeLessThanOrEqual(now < pausedUntil ? 0 : wanted);
      turns.push(...Array(granted).fill(now));
      if (isCalm || pauseMs === null) continue;
      pacer.refused(now, pacer.round, pauseMs);
      pausedUntil = Math.max(pausedUntil, now + pauseMs);
    }
    for (const spanMs of [100, 1000, 10_000]) {
      const most = Math.ceil((perSecond * (spanMs < 1000 ? spanMs + SLACK_MS : spanMs)) / 1000);
      expect(turns.slice(most).every((at, before) => at - turns[before] > spanMs - 1e-6)).toBe(true);
    }
  });
  fc.assert(property, { seed: 19, numRuns: 200 });
});

test("one task alone gets 97% of the rate, though its turns are handed out late", () => {
  const property = fc.property(rates, fc.nat(), (perSecond, seed) => {
    const [pacer, random] = [new Pacer(perSecond), seeded(seed)];
    let [now, turns] = [0, 0];
    for (; turns < 10_000; now = Math.max(now, pacer.nextTurnAt) + 15 * random()) turns += pacer.grant(now, 64);
    expect(turns).toBeGreaterThan((0.97 * perSecond * now) / 1000);
  });
  fc.assert(property, { seed: 19, numRuns: 100 });
});

test("without a rate, a job finds most of a service's, and has few calls refused", () => {
  const service = fc.record({
    perSecond: fc.integer({ min: 5, max: 150 }),
    size: fc.integer({ min: 2, max: 100 }),
    saysWhen: fc.boolean(),
    seed: fc.nat(),
  });
  const property = fc.property(service, ({ perSecond, size, saysWhen, seed }) => {
    const { accepted, refused } = play(tokenBucket(perSecond, size, saysWhen), { seconds: 120, seed });
    expect(accepted.length).toBeGreaterThan(0.65 * 120 * perSecond);
    expect(refused).toBeLessThan(0.25 * accepted.length);
  });
  fc.assert(property, { seed: 19, numRuns: 40 });
});

test.each([true, false])("it follows other kinds of limit (the service names its pause: %s)", (saysWhen) => {
  const used = (limiter, seconds, from = 0) =>
    play(limiter, { seconds, latencyMs: 100 }).accepted.filter((at) => at >= 1000 * from).length / (seconds - from);
  expect(used(fixedWindow(600, 60_000, saysWhen), 600)).toBeGreaterThan(9);
  expect(used(tokenBucket(0.1, 1, saysWhen), 3000)).toBeGreaterThan(0.06);
  // 16 slots could make 160 calls a second.
  const refusal = saysWhen ? { pauseMs: 1000 } : {};
  expect(used((now) => (now > 1000 && now < 31_000 ? refusal : undefined), 60, 50)).toBeGreaterThan(150);
  const scarce = tokenBucket(10, 5, saysWhen);
  expect(used((now) => (now < 30_000 ? scarce(now, 0) : undefined), 70, 60)).toBeGreaterThan(150);
});

test("refusals that slowing down does not cure leave a job most of its speed", () => {
  const random = seeded(3);
  const { accepted } = play(() => (random() < 0.1 ? {} : undefined), { seconds: 120, latencyMs: 100 });
  expect(accepted.length / 120).toBeGreaterThan(80);
});

test("a refusal spends a retry once nothing has been answered for a minute, or if the retries were given", () => {
  function lifeOf(given, failure, lastAnswerAt = (_) => 0) {
    const retries = new Retries(given);
    for (let [calls, now] = [1, 0]; ; calls++) {
      const wait = retries.after(failure, now, lastAnswerAt(now));
      if (wait === undefined) return [calls, now / 1000];
      now += Math.max(wait, failure?.pauseMs ?? 0);
    }
  }
  expect(lifeOf(undefined, undefined)).toEqual([4, 0.7]);
  expect(lifeOf(undefined, { isRefusal: true })).toEqual([14, 95.5]);
  expect(lifeOf(undefined, { isRefusal: true }, (now) => Math.min(now, 600_000))).toEqual([74, 695.5]);
  expect(lifeOf(undefined, { isRefusal: true, pauseMs: 20_000 }, (now) => now)).toEqual([34, 660]);
  expect(lifeOf(2, { isRefusal: true })).toEqual([3, 1.5]);
  expect(lifeOf(0, { isRefusal: true })).toEqual([1, 0]);
});

const AFTER = { "retry-after": "2" };
const response = (status, headers = AFTER) => new Response(null, { status, headers });
const error = (fields) => Object.assign(new Error("failed"), fields);

test.each([
  ["a Response", (status) => response(status)],
  ["a cause", (status) => new Error("outer", { cause: new Error("inner", { cause: response(status) }) })],
  ["axios", (status) => error({ status, response: { status, headers: AFTER } })],
  ["got", (statusCode) => error({ response: { statusCode, headers: AFTER } })],
  ["ky", (status) => error({ response: response(status) })],
  ["OpenAI", (status) => error({ status, headers: new Headers(AFTER) })],
  ["AWS", (code) => error({ $metadata: { httpStatusCode: code }, $response: { statusCode: code, headers: AFTER } })],
  ["a plain object", (statusCode) => ({ statusCode, headers: { "Retry-After": ["2"] } })],
])("the status is found in %s", (_, thrown) => {
  const verdicts = [400, 404, 408, 429, 500, 503].map((status) => httpFailureOf(thrown(status)));
  expect(verdicts.map(({ status, mayPass, isRefusal, pauseMs }) => [status, mayPass, isRefusal, pauseMs])).toEqual([
    [400, false, false, 2000],
    [404, false, false, 2000],
    [408, true, false, 2000],
    [429, true, true, 2000],
    [500, true, false, 2000],
    [503, true, true, 2000],
  ]);
});

test("AWS refuses under 400, and other things have no status", () => {
  const throttled = error({ name: "ThrottlingException", $metadata: { httpStatusCode: 400 } });
  expect(httpFailureOf(throttled)).toMatchObject({ isRefusal: true, mayPass: true });
  const circular = error({ status: 1 });
  circular.cause = circular;
  for (const thrown of [circular, null, undefined, "429", error({ status: "failed" })])
    expect(httpFailureOf(thrown)).toBeUndefined();
});

test.each([
  [{ "retry-after": "0.5" }, 500],
  [{ "retry-after": "2", "retry-after-ms": "1200" }, 1200],
  [{ "retry-after": "Sun, 06 Nov 1994 08:49:37 GMT" }, 7000],
  [{ "retry-after": "Sunday, 06-Nov-94 08:49:37 GMT" }, 7000],
  [{ "retry-after": "Sun Nov  6 08:49:37 1994" }, 7000],
  [{ "retry-after": "Mon, 07 Nov 1994 10:00:03 GMT", date: "Mon, 07 Nov 1994 10:00:00 GMT" }, 3000],
  [{ "retry-after": "Sun, 06 Nov 1994 08:00:00 GMT" }, undefined],
  [{ "retry-after": "-1" }, undefined],
  [{ "retry-after": "soon" }, undefined],
  [{}, undefined],
])("the headers %j ask for a pause of %s ms", (headers, pauseMs) => {
  expect(httpFailureOf(response(429, headers), Date.parse("1994-11-06T08:49:30Z")).pauseMs).toBe(pauseMs);
});
