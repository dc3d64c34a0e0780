import { existsSync, lstatSync, readdirSync, readFileSync, statSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { afterEach, expect, test, vi } from "vitest";
import { Pacer } from "../dist/cli/run/page/pacer.js";
import { project, until } from "./job-process.js";

afterEach(() => vi.useRealTimers());

const runIn = (file) => JSON.parse(/id="run">(.*?)<\/script>/.exec(readFileSync(file, "utf8"))[1]);

const SPINS = `import { writeFileSync } from "node:fs";
  import { connect } from "heddle";
  await (await connect({ cluster: "inline" })).range(0, 4, { partitions: 4 }).count();
  writeFileSync("spinning", "");
  for (;;) Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 1000);`;

test("a script that never pauses is served to the link's holder alone, and leaves its report when it is killed", async () => {
  const { start, root } = project({ "job.ts": SPINS });
  const { child, output, ended } = start(["run", "job.ts", "--ui", "--report", "out/job.html"]);
  await until(() => existsSync(join(root, "spinning")));
  const [, origin, secret] = await until(() => /(http:\/\/127\.0\.0\.1:\d+)\/#secret=(\S+)\n/.exec(output.stderr));
  expect(await (await fetch(origin)).text()).not.toContain("job.ts");
  for (const headers of [{}, { authorization: "Bearer wrong" }])
    expect((await fetch(`${origin}/run`, { headers })).status).toBe(401);

  const { body } = await fetch(`${origin}/run`, { headers: { authorization: `Bearer ${secret}` } });
  let text = "";
  for await (const chunk of body.pipeThrough(new TextDecoderStream())) {
    text += chunk;
    if (text.includes("\n")) break;
  }
  const run = { version: 1, job: "job.ts", work: { stages: [{ state: "done" }], totals: { finishedTasks: 4 } } };
  expect(JSON.parse(text.split("\n")[0]).run).toMatchObject(run);

  child.kill("SIGINT");
  expect(await ended).toMatchObject({ signal: "SIGINT", stdout: "" });
  expect(runIn(join(root, "out/job.html"))).toMatchObject(run);
  expect(runIn(join(root, "out/job.html"))).not.toHaveProperty("exitCode");
  expect(readdirSync(join(root, "out"))).toEqual(["job.html"]);
});

test("a report says why a script could not start, and a bad path or --detach stops it first", async () => {
  const { run, root } = project({ "broken.ts": "const = 1;", "prints.ts": "console.log(1); process.exitCode = 3;" });
  const file = join(root, "kept.html");
  writeFileSync(file, "", { mode: 0o600 });
  symlinkSync(file, join(root, "link.HTML"));
  for (const [job, exitCode, error] of [
    ["broken.ts", 1, /./],
    ["missing.ts", 1, /missing\.ts is not a file/],
    ["prints.ts", 3, /^$/],
  ]) {
    expect((await run(job, "--report", "link.HTML")).code).toBe(exitCode);
    expect(runIn(file)).toMatchObject({ job, exitCode, error: expect.stringMatching(error) });
  }
  expect([statSync(file).mode & 0o777, lstatSync(join(root, "link.HTML")).isSymbolicLink()]).toEqual([0o600, true]);
  expect(await run("prints.ts", "--report", "broken.ts/a.html")).toMatchObject({
    code: 1,
    stdout: "",
    stderr: expect.stringContaining("[REPORT_WRITE_FAILED]"),
  });
  for (const flags of [["--ui"], ["--report", "a.html"]]) {
    const refusal = { code: 2, stderr: expect.stringContaining("heddle dashboard") };
    expect(await run("prints.ts", "--detach", ...flags)).toMatchObject(refusal);
  }
});

test("however many actions a script runs, updates take a small share of its time, and the last is not missed", () => {
  vi.useFakeTimers({ toFake: ["performance"] });
  const update = vi.fn(() => vi.advanceTimersByTime(5));
  const pacer = new Pacer(update);
  pacer.note("turn");
  expect(update).toHaveBeenCalledTimes(1);
  for (let action = 0; action < 60_000; action++) {
    vi.advanceTimersByTime(1);
    pacer.note("turn");
  }
  expect(5 * update.mock.calls.length).toBeLessThan(0.025 * 60_000);
  pacer.note("step");
  update.mockClear();
  pacer.tick(false);
  pacer.tick(false);
  expect(update).toHaveBeenCalledTimes(1);
});
