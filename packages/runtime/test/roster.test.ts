import { afterEach, beforeEach, expect, test, vi } from "vitest";
import { Roster } from "../dist/driver/roster.js";
import { heartbeat, join } from "../dist/protocol.js";

beforeEach(() => void vi.useFakeTimers());
afterEach(() => void vi.useRealTimers());

const NO_IMAGE = { reason: "launch-failed", message: "no such image" };

/** One executor has joined, and every later one fails to start. */
function withOneJoined({ borrowed = false } = {}) {
  const askedAt = [];
  const start = Date.now();
  function wanted(id) {
    askedAt.push((Date.now() - start) / 1000);
    setTimeout(() => roster.drop(id, NO_IMAGE), 10);
  }
  const events = {
    wanted,
    vacated: () => wanted(roster.enrol()),
    joined() {},
    lost: vi.fn(),
    remedy: () => "",
    waiting: vi.fn(),
    failed: vi.fn(),
  };
  const roster = new Roster({ release() {} }, events);
  const handlers = new Map();
  const serve = (method, handler) => handlers.set(method, handler);
  const working = roster.enrol(!borrowed);
  roster.admit(working, { serve, keepAlive() {}, notify() {}, destroy() {}, closed: new Promise(() => {}) });
  handlers.get(join)({ host: "n1" });
  setInterval(() => handlers.get(heartbeat)({ wasFree: false }), 1000);
  wanted(roster.enrol());
  return { roster, working, askedAt, ...events };
}

test("while one executor works, another that cannot start is asked for less and less often, with one warning", () => {
  const { askedAt, waiting, failed } = withOneJoined();
  vi.advanceTimersByTime(240_000);
  expect(askedAt).toEqual([0, 1, 4, 11, 26, 57, 117, 177, 237]);
  expect(waiting).toHaveBeenCalledExactlyOnceWith(expect.stringContaining("no such image"));
  expect(failed).not.toHaveBeenCalled();
});

test("once the working executor is lost, failures to start are fatal again", () => {
  const { roster, working, failed } = withOneJoined();
  vi.advanceTimersByTime(120_000);
  roster.drop(working, { reason: "preempted", message: "it was deleted" });
  vi.advanceTimersByTime(1000);
  expect(failed).toHaveBeenCalledExactlyOnceWith(expect.objectContaining({ code: "EXECUTORS_FAILING" }));
});

test("an executor that a group has borrowed does not keep the pool alive", () => {
  const { failed } = withOneJoined({ borrowed: true });
  vi.advanceTimersByTime(1000);
  expect(failed).toHaveBeenCalledOnce();
});

test("an executor that has joined is not excused by the exit status of one that cannot reach the driver", () => {
  const { roster, working, lost } = withOneJoined();
  roster.drop(working, { reason: "driver-unreachable", message: "a task's last words" });
  expect(lost.mock.calls[0][1]).toEqual({ reason: "exited", message: "a task's last words" });
});
