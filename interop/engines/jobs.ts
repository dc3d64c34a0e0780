// The examples, run by the `heddle` command on an engine and compared with what they give on this machine.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { type TestContext, test } from "vitest";
import { type Site, until } from "../../packages/runtime/test/launcher-contract.js";

export const ROOT = fileURLToPath(new URL("../..", import.meta.url));

export interface EngineSite extends Site {
  /** The flags of `heddle run` that mean what `options` does. */
  readonly flags: readonly string[];
  /** A folder that the driver and executors all see. */
  readonly shared: string;
  /** Takes an executor away with the engine's own command. */
  deleteExecutor(): Promise<void>;
}

export function heddle({ onTestFinished }: TestContext, args: readonly string[], env = {}) {
  const child = spawn(process.execPath, [join(ROOT, "dist/cli.js"), ...args], { env: { ...process.env, ...env } });
  onTestFinished(() => void child.kill("SIGKILL"));
  const output = { stdout: "", stderr: "" };
  for (const stream of ["stdout", "stderr"] as const) child[stream].on("data", (chunk) => (output[stream] += chunk));
  const ended = once(child, "close").then(([code]) => ({ code, ...output }));
  async function says(pattern: RegExp): Promise<void> {
    await until(() => pattern.test(output.stderr) || child.exitCode !== null);
    if (!pattern.test(output.stderr)) throw new Error(`It ended without saying ${pattern}: ${output.stderr}`);
  }
  return { child, ended, says };
}

/** A copy of an example that says "paused" at `place`, and waits there for the file that `resume` writes. */
function pausing(shared: string, example: string, place: string, edited: string) {
  const [job, flag] = [join(shared, example), join(shared, "resume")];
  const source = readFileSync(join(ROOT, "examples", example), "utf8");
  if (!source.includes(place)) throw new Error(`${example} no longer holds ${place}`);
  const pause = `import { existsSync } from "node:fs";
    function pause() {
      if (!existsSync(${JSON.stringify(flag)})) console.error("paused");
      while (!existsSync(${JSON.stringify(flag)})) Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 50);
      return true;
    }\n`;
  writeFileSync(job, pause + source.replace(place, edited));
  return { job, resume: () => writeFileSync(flag, "") };
}

const numbers = (count: number, seed: number) =>
  Array.from({ length: count }, () => {
    seed = (seed * 48_271) % 2_147_483_647;
    return seed;
  });

const EXAMPLES = [
  {
    example: "word-count.ts",
    // On the far side of the shuffle, so that the deleted executor takes map output with it.
    place: ".top(",
    edited: ".filter(pause).top(",
    input(folder: string) {
      for (const part of [1, 2, 3, 4]) {
        const words = numbers(20_000, part).map((n) => `w${Math.floor(Math.sqrt(n % 2500))}${n % 7 ? " " : "\n"}`);
        writeFileSync(join(folder, `${part}.txt`), words.join(""));
      }
      return [folder, "50"];
    },
  },
  {
    example: "k-means.ts",
    place: "const totals =",
    edited: "if (done === 15 && group.rank === 0) pause(); const totals =",
    input(folder: string) {
      // Whole numbers, whose sums do not depend on the order of adding.
      const rows = numbers(2000, 7).map((n) => `${(n % 3) * 100 + (n % 41)},${(n % 3) * 50 + (n % 37)}\n`);
      writeFileSync(join(folder, "points.csv"), `x,y\n${rows.join("")}`);
      return [join(folder, "points.csv"), "5", "30"];
    },
  },
];

export function engineJobs(openSite: (t: TestContext) => Promise<EngineSite>): void {
  test.concurrent.for(EXAMPLES)("$example gives the local result, also if an executor is deleted", async (given, t) => {
    const site = await openSite(t);
    mkdirSync(join(site.shared, "input"));
    const args = ["--executors=2", "--", ...given.input(join(site.shared, "input"))];
    const example = join(ROOT, "examples", given.example);
    const local = await heddle(t, ["run", example, ...args]).ended;
    t.expect(local).toMatchObject({ code: 0, stdout: t.expect.stringMatching(/.{50}/s) });

    const whole = await heddle(t, ["run", example, ...site.flags, ...args]).ended;
    t.expect([whole.code, whole.stdout, await site.leftovers()], whole.stderr).toEqual([0, local.stdout, []]);

    const { job, resume } = pausing(site.shared, given.example, given.place, given.edited);
    const running = heddle(t, ["run", job, ...site.flags, ...args]);
    await running.says(/paused/);
    await site.deleteExecutor();
    await running.says(/was (deleted|cancelled)/);
    resume();
    const broken = await running.ended;
    t.expect([broken.code, broken.stdout, await site.leftovers()], broken.stderr).toEqual([0, local.stdout, []]);
  });

  test.concurrent("runGroup() starts a gang of its own", async (t) => {
    const site = await openSite(t);
    const job = join(site.shared, "group.ts");
    const member = "async (group) => (await group.allReduce(new Float64Array([group.rank]), sum))[0]";
    writeFileSync(job, `import { runGroup, sum } from "heddle"; console.log(await runGroup({ size: 3 }, ${member}));`);
    const { stdout, stderr } = await heddle(t, ["run", job, ...site.flags]).ended;
    t.expect([stdout, await site.leftovers()], stderr).toEqual(["[ 3, 3, 3 ]\n", []]);
  });
}

/** `site` has room for one executor, which a script takes and then sleeps on. */
export async function sleeperGivesWay(t: TestContext, site: EngineSite, ...flags: string[]): Promise<void> {
  const [job, wake] = [join(site.shared, "sleeper.ts"), join(site.shared, "wake")];
  writeFileSync(
    job,
    `import { existsSync } from "node:fs";
    import { connect } from "heddle";
    const ctx = await connect();
    const sums = ctx.range(0, 100).map((n) => [n % 2, n]).reduceByKey((a, b) => a + b).sortByKey();
    console.log(String(await sums.collect()));
    console.error("asleep");
    while (process.argv[2] && !existsSync(process.argv[2])) await new Promise((done) => setTimeout(done, 50));
    console.log(String(await sums.collect()));`,
  );
  const run = (...args: string[]) => heddle(t, ["run", job, ...site.flags, ...flags, "--executors=1", "--", ...args]);
  const ending = { code: 0, stdout: "0,2450,1,2500\n".repeat(2) };
  const sleeper = run(wake);
  await sleeper.says(/asleep/);
  const other = run();
  // Sooner than the minute after which it would have gone anyway.
  await other.says(/asleep/);
  t.expect(await other.ended).toMatchObject(ending);
  writeFileSync(wake, "");
  t.expect(await sleeper.ended).toMatchObject(ending);
  t.expect(await site.leftovers()).toEqual([]);
}
