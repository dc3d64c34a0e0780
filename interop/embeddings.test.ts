import { existsSync, readFileSync, rmSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { connect } from "heddle";
import { expect, onTestFinished, test, vi } from "vitest";
import { isRunning, project } from "../apps/cluster/test/job-process.js";
import { tool } from "./tools.js";

const WORDS = [
  "my our the your this that one each no some",
  "order parcel invoice account refund ticket card phone printer train",
  "arrived failed vanished broke changed works stopped doubled returned waits",
  "today,late,again,twice,last week,at night,without warning,on Monday morning,in Zürich!,after 12 days",
].map((list) => list.split(list.includes(",") ? "," : " "));

/** All differ, and so do the lengths of neighbours. */
const TEXTS = Array.from({ length: 10_000 }, (_, n) =>
  [...String((n * 7919) % 10_000).padStart(4, "0")].map((digit, at) => WORDS[at][digit]).join(" "),
);

/** Loaded into every process, beneath the library: it notes each batch before the model sees it. */
const METER = `const { prototype } = require("onnxruntime-node").InferenceSession;
  const { run } = prototype;
  prototype.run = function (inputs, ...rest) {
    require("node:fs").appendFileSync(__dirname + "/batches", process.pid + " " + inputs.input_ids.dims[0] + "\\n");
    return run.call(this, inputs, ...rest);
  };`;

test("examples/embeddings.ts is killed at 80%, redoes under 2%, and gives the same vectors", {
  timeout: 400_000,
}, async () => {
  const env = {};
  const example = readFileSync(new URL("../examples/embeddings.ts", import.meta.url));
  const { root, start } = project({ "embeddings.ts": example, "texts.txt": TEXTS.join("\n"), "meter.cjs": METER }, env);
  Object.assign(env, { NODE_OPTIONS: `--require ${join(root, "meter.cjs")}` });
  symlinkSync(tool("transformers", "node_modules"), join(root, "node_modules"));
  const log = join(root, "batches");
  const batches = () => (existsSync(log) ? [...readFileSync(log, "utf8").matchAll(/(\d+) (\d+)\n/g)] : []);
  const embedded = () => batches().reduce((sum, [, , texts]) => sum + Number(texts), 0);
  const embed = (output) => start(["run", "embeddings.ts", "--executors", "2", "--", "texts.txt", output]);

  expect(await embed("whole").ended).toMatchObject({ code: 0, stdout: "10000 vectors are in whole\n" });
  expect(embedded()).toBe(10_000);
  rmSync(log);

  const { child, ended } = embed("resumed");
  await vi.waitUntil(() => embedded() >= 8000 || child.exitCode !== null, { timeout: 200_000, interval: 50 });
  const executors = [...new Set(batches().map(([, pid]) => Number(pid)))];
  // All at once, so that none has the chance to save anything.
  for (const pid of [child.pid, ...executors.filter(isRunning)]) process.kill(pid, "SIGKILL");
  expect(await ended).toMatchObject({ signal: "SIGKILL" });
  const beforeKill = embedded();
  expect(beforeKill).toBeLessThan(9000);

  expect(await embed("resumed").ended).toMatchObject({ code: 0, stdout: "10000 vectors are in resumed\n" });
  console.log(`Killed after ${beforeKill} texts, of which ${embedded() - 10_000} were embedded again.`);
  expect(embedded() - 10_000).toBeLessThan(200);

  const ctx = await connect({ cluster: "inline", executors: 1 });
  onTestFinished(() => ctx.close());
  const [whole, resumed] = await Promise.all(
    ["whole", "resumed"].map((name) => ctx.parquet(join(root, name)).collect()),
  );
  expect(resumed.map(({ text }) => text)).toEqual(TEXTS);
  const differing = whole.filter(
    ({ vector }, at) => vector.length !== 384 || vector.some((x, i) => x !== resumed[at].vector[i]),
  );
  expect([whole.length, differing.length]).toEqual([10_000, 0]);

  const closeness = (a, b) => {
    const [first, second] = [a, b].map((text) => resumed[TEXTS.indexOf(text)].vector);
    return first.reduce((sum, x, i) => sum + x * second[i], 0);
  };
  expect(closeness("my parcel arrived late", "our order arrived late")).toBeGreaterThan(
    closeness("my parcel arrived late", "the printer broke again") + 0.2,
  );
});
