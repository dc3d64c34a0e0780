import { readFileSync } from "node:fs";
import { Socket } from "node:net";
import { decodeError, encodeError, prepare } from "@heddle/closures";
import fc from "fast-check";
import { afterAll, beforeAll, expect, test } from "vitest";
import { startExecutor } from "./fixtures/remote.mjs";

const roundTrip = (error) => decodeError(encodeError(error));
const executor = startExecutor();
beforeAll(prepare);
afterAll(executor.close);

test("name, message, code, cause and plain properties are kept", () => {
  const cause = new AggregateError([new RangeError("inner")], "several");
  const error = Object.assign(new TypeError("outer", { cause }), { code: "BAD_ROW", row: { id: 1n } });
  const copy = roundTrip(error);
  expect(copy).toBeInstanceOf(TypeError);
  expect(copy).toMatchObject({
    name: "TypeError",
    message: "outer",
    code: "BAD_ROW",
    row: { id: 1n },
    stack: error.stack,
  });
  expect(copy.cause.errors[0]).toBeInstanceOf(RangeError);
  expect(Object.keys(copy)).toEqual(["code", "row"]);
});

test("Node's errors keep their code", async () => {
  await expect(executor.call(() => readFileSync("/no/such/file"))).rejects.toMatchObject({
    code: "ENOENT",
    path: "/no/such/file",
  });
  await expect(executor.call(() => Buffer.alloc(-1))).rejects.toMatchObject({
    name: "RangeError",
    code: "ERR_OUT_OF_RANGE",
  });
  await expect(executor.call(() => atob("*"))).rejects.toMatchObject({ name: "InvalidCharacterError", code: 5 });
});

test("the user's own error class is kept", async () => {
  class RowError extends Error {
    row = 4;
  }
  const error = await executor.call(() => Promise.reject(new RowError("bad"))).catch((thrown) => thrown);
  expect([error instanceof RowError, error.message, error.row]).toEqual([true, "bad", 4]);
});

test("what cannot travel is described, and costs nothing else", () => {
  const error = Object.assign(new Error("lost"), { socket: new Socket(), retry() {}, attempts: 2 });
  Object.defineProperty(error, "trap", { get: () => JSON.parse("{") });
  error.cause = error;
  expect(roundTrip(error)).toMatchObject({
    message: "lost",
    attempts: 2,
    socket: expect.stringContaining("Socket"),
    retry: "[Function: retry]",
    cause: "(an earlier error)",
  });
});

test("a throw of something else becomes an Error", () => {
  expect(roundTrip("plain text")).toMatchObject({ name: "Error", message: "plain text" });
  expect(roundTrip({ message: "no stock", code: 7 })).toMatchObject({ message: "no stock", code: 7 });
  expect(roundTrip(undefined).message).toBe("undefined");
});

test("neither direction ever throws", () => {
  const { proxy, revoke } = Proxy.revocable({}, {});
  revoke();
  expect(roundTrip(proxy)).toBeInstanceOf(Error);
  fc.assert(
    fc.property(
      fc.anything({ withBigInt: true, withNullPrototype: true }),
      (thrown) => roundTrip(thrown) instanceof Error,
    ),
    { seed: 3 },
  );
  fc.assert(
    fc.property(fc.uint8Array(), (bytes) => decodeError(bytes) instanceof Error),
    { seed: 3 },
  );
});
