import { existsSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { connect } from "@heddle/datasets";
import { afterAll, expect, onTestFinished, vi } from "vitest";

/** A folder that is removed when the test ends. */
export function folder() {
  const path = mkdtempSync(join(tmpdir(), "heddle-test-"));
  onTestFinished(() => rmSync(path, { recursive: true, force: true, maxRetries: 5 }));
  return path;
}

/** A context of two executor processes that is closed when the test ends. */
export async function context(options = {}) {
  const ctx = await connect({ cluster: "local", executors: 2, ...options });
  onTestFinished(() => ctx.close());
  return ctx;
}

/** A context for all the tests of a file, which opens when the first of them asks for it. */
export function shared(options = {}) {
  let opened: ReturnType<typeof connect> | undefined;
  afterAll(async () => (await opened)?.close());
  return () => (opened ??= connect({ cluster: "local", executors: 2, ...options }));
}

/** Lets a test skip the driver's waits. Until it does, the time passes as it would. */
export function virtualTime(...toFake) {
  vi.useFakeTimers({ toFake, shouldAdvanceTime: true });
  onTestFinished(() => void vi.useRealTimers());
}

export const failure = (promise) => promise.then(expect.unreachable, (error) => error);
export const until = (condition) => vi.waitUntil(condition, { timeout: 45_000, interval: 5 });
export const filesUnder = (path) =>
  readdirSync(path, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map((entry) => entry.name);
export const contentsOf = (path) =>
  Object.fromEntries(readdirSync(path).map((name) => [name, readFileSync(join(path, name), "utf8")]));
export const upTo = (count) => [...Array(count).keys()];
export const ascending = (numbers) => numbers.toSorted((a, b) => a - b);
export const whenWritten = async (path) => until(() => existsSync(path) && readFileSync(path, "utf8"));

/** True for the first caller in any process. */
export function isFirst(marker) {
  try {
    writeFileSync(marker, `${process.pid}`, { flag: "wx" });
    return true;
  } catch {
    return false;
  }
}
