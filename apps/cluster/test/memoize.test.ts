import {
  cpSync,
  existsSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  renameSync,
  rmSync,
  utimesSync,
  writeFileSync,
} from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import fc from "fast-check";
import { expect, test } from "vitest";
import { casesOf } from "../../../test/effort.js";
import { project } from "./job-process.js";

/** `paid` logs a call. The one that `fatal` numbers kills the driver and its executor. */
const PAID = `import fs from "node:fs";
  export function paid(what) {
    fs.appendFileSync("calls", \`\${what}\\n\`);
    if (fs.existsSync("fatal") && fs.readFileSync("calls", "utf8").split("\\n").length > Number(fs.readFileSync("fatal"))) {
      process.kill(Number(fs.readFileSync("driver")), "SIGKILL");
      process.kill(process.pid, "SIGKILL");
    }
    return what;
  }
  export const sleep = (ms) => new Promise((resolve) => setTimeout(resolve, ms));
  export const spin = (ms) => Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, ms);
  fs.writeFileSync("driver", \`\${process.pid}\`);`;

function site(files) {
  const { root, run } = project({ "paid.ts": PAID, ...files });
  const path = (name) => join(root, name);
  return {
    path,
    write: (name, content) => writeFileSync(path(name), content),
    /** Kills the job at its `fatal`th call, if it makes that many. */
    async run(args = [], fatal) {
      if (fatal) writeFileSync(path("fatal"), `${fatal}`);
      const result = await run("job.ts", ...args);
      const calls = existsSync(path("calls")) ? readFileSync(path("calls"), "utf8").split("\n").slice(0, -1) : [];
      for (const name of ["calls", "fatal"]) rmSync(path(name), { force: true });
      return { ...result, calls };
    },
  };
}

test.each([
  ["mapAsync", "mapAsync((n) => sleep(20).then(() => paid(n))).memoize({ directory })"],
  ["a map that never yields", "map((n) => (spin(2.5), paid(n))).memoize({ directory })"],
  ["answers by key", "mapAsync((n) => sleep(20).then(() => paid(n)), { memoize: { directory } })"],
])("after kill -9 at call 1,215 of 1,500, under a second's calls are repeated: %s", async (_, steps) => {
  const { run } = site({
    "job.ts": `import { connect } from "heddle";
      import { paid, sleep, spin } from "./paid.ts";
      const [ctx, directory] = [await connect({ executors: 1 }), "kept"];
      console.log((await ctx.range(0, 1500, { partitions: 1 }).${steps}.collect()).join());`,
  });
  expect(await run([], 1215)).toMatchObject({ signal: "SIGKILL" });
  const { stdout, calls } = await run();
  expect(stdout.trim()).toBe([...Array(1500).keys()].join());
  // The function allows 400 calls in a second at most.
  expect(calls.length).toBeLessThan(285 + 400);
});

test("a run says what it reused and why not, and so does its report", async () => {
  const job = (rate) => `import { connect } from "heddle";
    const ctx = await connect({ executors: 1 });
    const rate = ${rate};
    console.log(await ctx.textFile("*.gz").map((line) => rate * Number(line)).memoize({ directory: "kept" }).collect());`;
  const { run, write, path } = site({ "job.ts": job(2), "04.gz": gzipSync("4"), "05.gz": gzipSync("5") });
  await run();
  write("05.gz", gzipSync("6"));
  expect(await run(["--report", "report.json"])).toMatchObject({
    stdout: "[ 8, 12 ]\n",
    stderr: "heddle: memoize(kept): 1 of 2 reused; 05.gz changed.\n",
  });
  expect(JSON.parse(readFileSync(path("report.json"), "utf8")).reuse).toEqual([
    { name: "memoize(kept)", parts: [{ reused: 1, total: 2 }], reasons: ["05.gz changed"] },
  ]);
  write("job.ts", job(3));
  expect(await run()).toMatchObject({
    stdout: "[ 12, 18 ]\n",
    stderr: "heddle: memoize(kept): 0 of 2 reused; the value `rate`, captured at job.ts:4, changed.\n",
  });
});

test("answers in the first format are reused, and a script that never closes removes old ones", async () => {
  const { root, run } = project({}, { TZ: "UTC", LC_ALL: "C" });
  cpSync(new URL("fixtures/answers-1", import.meta.url), root, { recursive: true });
  const old = join(root, "kept", `memo-${"0".repeat(32)}`);
  cpSync(join(root, "job.ts"), join(old, "0".repeat(32)));
  for (const name of readdirSync(join(root, "kept"), { recursive: true })) utimesSync(join(root, "kept", name), 0, 0);
  for (const _ of [1, 2]) {
    expect(await run("job.ts")).toMatchObject({
      stdout: ['"é"', 2, '["1970-01-01T00:00:00.000Z",null]'].map((id) => `${id} 1.50 2 0.5\n`).join(""),
      stderr: "heddle: mapAsync's memoize(kept): 3 of 3 reused.\n",
    });
  }
  expect([existsSync(join(root, "calls")), existsSync(old)]).toEqual([false, false]);
});

const ENDINGS = [
  "",
  ".reduceByKey((a, b) => a.plus(b))",
  ".groupByKey().mapValues((all) => all.length * late)",
  ".sortByKey().zipWithIndex().map(([[key, score], at]) => [key, score, at + late])",
  '.join(ctx.textFile("names").keyBy((name) => paid(name)[0]), { broadcast: true })',
  ".mapPartitions((all, index) => [[index, all.length + late]])",
];

const scriptOf = ({
  rate,
  bonus,
  late,
  ending,
  style,
  after,
}) => `${"// A note.\n".repeat(style)}import { connect } from "heddle";
  import { paid, sleep } from "./paid.ts";
  const [ctx, rate, late] = [await connect(), ${rate}, ${late}];
  class Score {
    constructor(readonly points${style ? ": number" : ""}) {}
    plus(other) { return new Score(this.points + other.points); }
  }
  ${style % 2 ? `function weigh(word) {\n  /* Longer is better. */\n  return (word.length + ${bonus});\n}` : `function weigh(word){return word.length+${bonus}}`}
  const scores = ctx.textFile("logs/*")
    .flatMap((line) => line.split(${style % 2 ? "' '" : '" "'}))
    .mapAsync(async (word) => [word[0], new Score(rate * weigh(paid(await sleep(25).then(() => word))))], { concurrency: 2 })${ENDINGS[ending]};
  const kept = process.argv[2] ? scores : scores.memoize({ directory: "kept" });
  console.log(await kept.map((record) => [${after}, record]).collect().then(textOf));
  function textOf(all) { return JSON.stringify(all, (_, value) => (value instanceof Score ? \`\${value.points} points\` : value)); }`;

const words = fc.array(fc.stringMatching(/^[a-d][a-z]{0,4}$/), { minLength: 1, maxLength: 30, size: "max" });
const file = fc.constantFrom("a", "b", "c.gz", "d.gz");
const change = fc.oneof(
  fc.record({ edit: fc.constantFrom("rate", "bonus", "late"), to: fc.nat(2) }),
  fc.record({ edit: fc.constant("ending"), to: fc.nat(ENDINGS.length - 1) }),
  fc.record({ edit: fc.constantFrom("style", "after"), to: fc.nat(3) }),
  fc.record({ file, words }),
  fc.record({ file, renamed: file }),
  fc.record({ names: words }),
);
const step = fc.record({
  changes: fc.array(change, { maxLength: 2 }),
  fatal: fc.option(fc.integer({ min: 1, max: 60 }), { freq: 2 }),
  executors: fc.integer({ min: 1, max: 2 }),
});
const history = fc.tuple(fc.nat(ENDINGS.length - 1), words, words, fc.array(step, { minLength: 4, maxLength: 4 }));

test.each(fc.sample(fc.noBias(history), { seed: 19, numRuns: casesOf(8) }))(
  "any history of edits, file changes and kills ends as a run from nothing does: %#",
  { timeout: 120_000 },
  async (ending, first, second, steps) => {
    const { run, write, path } = site({ names: "ash\nbox" });
    const script = { rate: 1, bonus: 0, late: 0, ending, style: 0, after: 0 };
    const log = (name, all) =>
      write(`logs/${name}`, (name.endsWith(".gz") ? gzipSync : String)(all.join(" ").replace(/( \w+) /g, "$1\n")));
    mkdirSync(path("logs"));
    log("a", first);
    log("c.gz", second);
    for (const [at, { changes, fatal, executors }] of steps.entries()) {
      for (const { edit, to, file, words, renamed, names } of changes) {
        if (edit) script[edit] = to;
        else if (names) write("names", names.join("\n"));
        else if (words) log(file, words);
        else if (existsSync(path(`logs/${file}`)) && file.length === renamed.length)
          renameSync(path(`logs/${file}`), path(`logs/${renamed}`));
      }
      write("job.ts", scriptOf(script));
      const flags = ["--executors", `${executors}`];
      const killed = fatal ? await run(flags, fatal) : undefined;
      const result = killed?.code === 0 ? killed : await run(flags);
      const judge = await run(["--cluster", "inline", "--", "from nothing"]);
      expect([result.code, judge.code, result.stdout], result.stderr).toEqual([0, 0, judge.stdout]);
      if (at > 0 && changes.every(({ edit }) => edit === "style" || edit === "after"))
        expect([killed?.calls ?? [], result.calls]).toEqual([[], []]);
    }
  },
);
