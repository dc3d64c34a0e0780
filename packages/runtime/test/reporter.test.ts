import { expect, test } from "vitest";
import { Reporter } from "../dist/driver/reporter.js";

test("a script of many short actions is reported ten times a second, and its last state is never left out", () => {
  const reporter = new Reporter();
  const say = (use, now) => reporter.next(new Map([["a", { use }]]), { waitingTasks: 0, unasked: 0 }, now);
  const reports = Array.from({ length: 10_000 }, (_, now) => say(now % 2 ? "idle" : "busy", now)).filter(
    ({ changed }) => changed,
  );
  expect(reports.length).toBeGreaterThan(100);
  expect(reports.length).toBeLessThan(125);
  const dueAt = say("kept", 9999);
  expect([...say("kept", dueAt).changed]).toEqual([["a", { use: "kept" }]]);
  expect(say("kept", dueAt + 1)).toBe(Infinity);
});
