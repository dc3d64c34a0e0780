import { syncBuiltinESMExports } from "node:module";
import timers from "node:timers/promises";
import { afterEach, beforeEach, expect, test, vi } from "vitest";
import { S3Bucket } from "../../dist/stores/s3/bucket.js";

// A pause takes no time, and moves the clock on.
beforeEach(() => {
  let now = 0;
  vi.spyOn(performance, "now").mockImplementation(() => now);
  vi.spyOn(timers, "setTimeout").mockImplementation(async (ms) => {
    now += ms;
  });
  syncBuiltinESMExports();
});
afterEach(() => {
  vi.restoreAllMocks();
  syncBuiltinESMExports();
});

/** A bucket whose client fails with `error` until the clock reads `until`, and gives each put's outcome. */
function troubled(error: object, until: number) {
  const putObject = vi.fn(async () => (performance.now() < until ? Promise.reject(error) : {}));
  const bucket = new S3Bucket("b", {}, { putObject });
  const put = () =>
    bucket.put("s3://b/key").then(
      () => "done",
      ({ code }) => code,
    );
  return { put, putObject };
}

const SLOW_DOWN = { $metadata: { httpStatusCode: 503 } };

test("two minutes of SlowDown are ridden out, with few requests", async () => {
  const { put, putObject } = troubled(SLOW_DOWN, 120_000);
  expect(await put()).toBe("done");
  expect(putObject.mock.calls.length).toBeLessThan(60);
});

test("a longer outage is an error, and the clearing up does not wait for it again", async () => {
  const { put, putObject } = troubled(SLOW_DOWN, Number.POSITIVE_INFINITY);
  expect(await put()).toBe("STORE_FAILED");
  putObject.mockClear();
  expect([await put(), putObject.mock.calls.length]).toEqual(["STORE_FAILED", 1]);
});

test.each([
  [{ $metadata: { httpStatusCode: 403 } }, "ACCESS_DENIED"],
  [{ code: "ECONNREFUSED" }, "STORE_FAILED"],
])("a refusal, or an address that has never answered, fails at once (%j)", async (error, code) => {
  expect(await troubled(error, 1).put()).toBe(code);
});
