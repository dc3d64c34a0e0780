import { execFileSync } from "node:child_process";
import {
  columns,
  formatDuration,
  markup,
  oneLine,
  parseDuration,
  plainText,
  poll,
  retry,
  roughDuration,
  shellWord,
  watchdog,
} from "@heddle/base";
import fc from "fast-check";
import { describe, expect, test, vi } from "vitest";

const SEEDED = { seed: 1, numRuns: 300 };
const anyText = fc.string({ unit: "binary" });

describe("retry", () => {
  const failing = (times) => vi.fn((attempt) => (attempt > times ? "done" : Promise.reject(new Error(`${attempt}`))));

  test("calls until it succeeds, or throws the last failure", async () => {
    expect(await retry(failing(3), { firstMs: 1 })).toBe("done");
    await expect(retry(failing(3), { firstMs: 1, attempts: 3 })).rejects.toThrow("3");
    await expect(retry(failing(3), { firstMs: 1, withinMs: 0 })).rejects.toThrow("1");
    await expect(retry(failing(3), { firstMs: 1, when: ({ message }) => message !== "2" })).rejects.toThrow("2");
  });

  test("a signal ends a pause, and no call follows", async () => {
    const action = failing(1);
    await expect(retry(action, { firstMs: 2 ** 30, signal: AbortSignal.timeout(1) })).rejects.toThrow("1");
    expect(action).toHaveBeenCalledOnce();
  });

  test("poll says whether the answer came in time", async () => {
    let asked = 0;
    expect(await poll(() => ++asked === 3, { firstMs: 1 })).toBe(true);
    expect(await poll(() => false, { firstMs: 1, withinMs: 5 })).toBe(false);
  });
});

test("a watchdog barks once, and not for time that its own process slept through", ({ onTestFinished }) => {
  vi.useFakeTimers();
  onTestFinished(() => void vi.useRealTimers());
  const bark = vi.fn();
  const dog = watchdog(1000, bark);
  vi.advanceTimersByTime(1000);
  dog.feed();
  vi.setSystemTime(Date.now() + 3_600_000);
  vi.advanceTimersByTime(1000);
  expect(bark).not.toHaveBeenCalled();
  vi.advanceTimersByTime(5000);
  expect(bark).toHaveBeenCalledOnce();
});

describe("users' text stays text", () => {
  test("on a terminal", () => {
    const inert = /^[^\p{Cc}\p{Bidi_Control}\u2028\u2029]*$/u;
    fc.assert(
      fc.property(anyText, (text) => inert.test(oneLine(text))),
      SEEDED,
    );
    expect(plainText("a\tb\n\u001b[2J\u202e")).toBe("a\tb\n\\u001b[2J\\u202e");
  });

  test("in a shell", () => {
    const words = ["", "$(id)", "a'b", "*", "~", ...fc.sample(anyText, SEEDED)].filter((word) => !word.includes("\0"));
    const printed = execFileSync("/bin/sh", ["-c", `printf '%s\\0' ${words.map(shellWord).join(" ")}`]);
    expect(String(printed).split("\0").slice(0, -1)).toEqual(words);
  });

  test("in a page", () => {
    expect(markup(`<a href="x">'&`)).toBe("&lt;a href=&#34;x&#34;&gt;&#39;&amp;");
  });
});

test("a table lines up its cells, and one long cell does not widen the rest", () => {
  const rows = [
    ["name", "n"],
    ["a\nb", "10"],
    ["x".repeat(9), "3"],
  ];
  expect(columns(rows, { right: new Set([1]), rule: true, widest: 6 })).toEqual([
    "name     n",
    "------  --",
    "a\\nb    10",
    "xxxxxxxxx   3",
  ]);
});

test("a duration is read as it was written", () => {
  fc.assert(
    fc.property(fc.integer({ min: 1, max: 3e11 }), (ms) => parseDuration(formatDuration(ms)) === ms),
    SEEDED,
  );
});

test.each([
  [0, "0ms"],
  [999.6, "1s"],
  [1549, "1.5s"],
  [59_600, "1m"],
  [185_000, "3m5s"],
  [3_661_000, "1h1m"],
])("%d ms is roughly %s", (ms, words) => expect(roughDuration(ms)).toBe(words));
