import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { inspect, isDeepStrictEqual } from "node:util";
import { agg, connect } from "@heddle/datasets";
import { diceOf } from "./dice.js";
import { PRELUDE } from "./functions.js";
import { writeInputs } from "./inputs.js";
import { pipelineOf } from "./pipelines.js";

export const PIPELINES = 100;

const require = createRequire(import.meta.url);

/** All that a user can see of a run. Printing keeps the order of keys, and tells -0 from 0 and one NaN from none. */
async function outcomeOf({ ctx, inputs }, root, pipeline, isFresh, last = (data) => data) {
  // Listing takes longer than most pipelines do, but only a new input shows which of its bad records are met.
  const open = (format) => {
    if (isFresh || !inputs.has(format)) {
      const badRecords = /csv|json/.test(format) && { badRecords: { max: 1000 } };
      inputs.set(
        format,
        format === "ballast"
          ? ctx.jsonLines(join(root, "ballast.jsonl"))
          : ctx[format](join(root, format), { recursive: true, ...badRecords }),
      );
    }
    return inputs.get(format);
  };
  const seen = String(pipeline).includes("seen.add") ? ctx.accumulator() : undefined;
  try {
    const [dataset, act] = pipeline(open, seen, last, agg);
    const result = inspect(await act(), {
      depth: null,
      maxArrayLength: null,
      maxStringLength: null,
      breakLength: Infinity,
    });
    return { result, added: seen?.value, badRecords: isFresh && dataset.badRecordCount };
  } catch (error) {
    const [line] = /pipelines\.cjs:\d+:\d+/.exec(error.cause?.stack ?? "") ?? [];
    const message = error.message.replace(/ of [^\n]*$/, "");
    return { code: error.code, error: message, line, isPruned: error.isPruned };
  }
}

/** Where the whole of a record cannot be had again, an optimised job shows only the fields that it uses. */
const withoutRecord = ({ error }) => ({
  error: error?.replace(/\n {2}on the record .*/, "").replace(/(\n {2}from .*?, \w+ \d+): .*/, "$1"),
  isPruned: undefined,
});

const asCompiled = async (compiled, written) => [await compiled(), await written()];

/** Runs random pipelines over a new set of awkward files, compiled and as written. `contend` gives the two outcomes to compare. */
export async function playRound(seed, contend = asCompiled) {
  const [root, dice] = [mkdtempSync(join(tmpdir(), "heddle-test-")), diceOf(seed)];
  const contexts = await Promise.all(
    [true, false].map((optimize) => connect({ cluster: "inline", executors: 1, optimize })),
  );
  const [compiled, written] = contexts.map((ctx) => ({ ctx, inputs: new Map() }));
  const [path, differences] = [join(root, "pipelines.cjs"), []];
  let succeeded = 0;
  try {
    await writeInputs(root, dice);
    const sources = dice.times(PIPELINES, () => pipelineOf(dice));
    writeFileSync(path, `"use strict";${PRELUDE}module.exports = [\n${sources.join(",\n")}];`);
    for (const [at, pipeline] of require(path).entries()) {
      const [ours, judge] = await contend(
        (last) => outcomeOf(compiled, root, pipeline, at % 5 === 0, last),
        (last) => outcomeOf(written, root, pipeline, at % 5 === 0, last),
        { dice, directory: join(root, `kept-${at}`) },
      );
      if (judge.result) succeeded++;
      if (ours.isPruned) for (const each of [ours, judge]) Object.assign(each, withoutRecord(each));
      if (!isDeepStrictEqual(ours, judge))
        differences.push({ seed, pipeline: sources[at], compiled: ours, written: judge });
    }
    return { succeeded, differences };
  } finally {
    await Promise.all(contexts.map((ctx) => ctx.close()));
    delete require.cache[path];
    rmSync(root, { recursive: true });
  }
}
