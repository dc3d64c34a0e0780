import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { verdicts } from "./hadoop.js";

// Written by interop/hadoop-reservations.test.ts.
const cases = readFileSync(new URL("fixtures/hadoop-3.4.2.jsonl", import.meta.url), "utf8")
  .trim()
  .split("\n")
  .map((line) => JSON.parse(line));

test.each(cases)("agrees with Hadoop on the requests of seed $seed", (each) => {
  expect(verdicts(each).filter((verdict) => verdict.startsWith("unexplained"))).toEqual([]);
});
