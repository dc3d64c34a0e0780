import { readFileSync } from "node:fs";
import { expect, it } from "vitest";
import { bothAnswers } from "./hadoop.js";

// Written by interop/hadoop-queues.test.ts.
const cases = readFileSync(new URL("fixtures/hadoop-3.4.2.jsonl", import.meta.url), "utf8")
  .trim()
  .split("\n")
  .map((line) => JSON.parse(line));

it.each(cases)("agrees with Hadoop on the configuration of seed $seed", (each) => {
  const { heddle, hadoop } = bothAnswers(each);
  expect(heddle).toEqual(hadoop);
});
