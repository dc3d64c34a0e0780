import { readdirSync, readFileSync } from "node:fs";
import { parseConfig } from "@heddle/capacity-config";
import { MockCluster, runScript } from "@heddle/mock-scheduler";
import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { casesOf } from "../../../test/effort.js";

const folder = new URL("./scenarios/", import.meta.url);

// A file holds several scripts, each under a line "## Title".
describe.each(readdirSync(folder))("%s", (file) => {
  const text = readFileSync(new URL(file, folder), "utf8");
  const scripts = [...text.matchAll(/^## (.*)\n(?:(?!## ).*\n)*/gm)].map(({ 0: script, 1: title, index }) => [
    title,
    // Blank lines keep the numbers in a failure true to the file.
    text.slice(0, index).replace(/.+/g, "") + script,
  ]);
  it.each(scripts)("%s", (_, script) => expect(runScript(script)).resolves.toBeInstanceOf(MockCluster));
});

describe("a script", () => {
  const start = "node a memory=2Gi,vcores=2\nsubmit job containers=3\n";

  it.each([
    ["expect job running=3", "EXPECTATION_FAILED", "job has running=2, not 3. Waiting for"],
    ["expect job\n  no such words", "EXPECTATION_FAILED", '"no such words" is not in'],
    ["config refused\n  queues: [default]", "EXPECTATION_FAILED", "was accepted"],
    ["config\n  queues: [other]", "REFRESH_REFUSED", "root.default still has applications"],
    ["expect job", "INVALID_SCRIPT", "Say what to expect"],
    ["expect job runing=2", "INVALID_SCRIPT", "Use running, waiting"],
    ["expect other running=1", "UNKNOWN_JOB", '"other"'],
    ["lose b", "UNKNOWN_NODE", '"b"'],
    ["advance 5", "INVALID_SCRIPT", "needs a unit"],
    ["advance 5m 30s", "INVALID_SCRIPT", '"30s" is not known'],
    ["request job gang=false", "INVALID_SCRIPT", "gang alone"],
    ["node b memory=4g", "INVALID_SCRIPT", "not a clear amount"],
    ["submit job", "INVALID_SCENARIO", "already"],
    ["start job", "INVALID_SCRIPT", "is not one of"],
  ])("fails at the line of %j", (line, code, words) =>
    expect(runScript(start + line)).rejects.toMatchObject({
      code,
      message: expect.stringContaining(words),
      position: { line: 3 },
    }),
  );

  it("reads a byte-order mark and Windows line ends", async () => {
    const cluster = await runScript(`\uFEFF${start}advance 2s`.replaceAll("\n", "\r\n"));
    expect([cluster.now, cluster.job("job").running]).toEqual([2000, 2]);
  });
});

describe("for any cluster", () => {
  const int = (min, max) => fc.integer({ min, max });
  const slots = (count) => ({ "memory-mb": 1024 * count, vcores: count });

  it("a starved guarantee is restored", async () => {
    const setting = fc.record({
      nodes: int(2, 6),
      perNode: fc.constantFrom(2, 4, 8),
      percent: int(25, 75),
      calculator: fc.constantFrom("default", "dominant"),
      borrowers: int(1, 3),
      borrowed: int(1, 2),
      wanted: int(1, 2),
      gang: fc.boolean(),
    });
    const property = fc.asyncProperty(setting, async (given) => {
      const { nodes, perNode, percent, calculator, borrowers, borrowed, wanted, gang } = given;
      const queues = `{ owner: ${percent}, other: ${100 - percent} }`;
      const cluster = new MockCluster(await parseConfig(`calculator: ${calculator}\nqueues: ${queues}`));
      for (let n = 0; n < nodes; n++) cluster.addNode(`n${n}`, slots(perNode));
      const total = nodes * perNode;
      for (let n = 0; n < borrowers; n++) {
        cluster.submit(`borrower${n}`, { queue: "other", containers: total, size: slots(borrowed) });
      }
      // The borrower keeps up to a tenth more than its guarantee, and both sides' containers are whole.
      const owed = Math.floor((total - (1.1 * total * (100 - percent)) / 100 - (borrowed - 1)) / wanted);
      fc.pre(owed > 0);
      const owner = cluster.submit("owner", { queue: "owner", containers: owed, size: slots(wanted), gang });
      expect(owner.running).toBe(0);
      cluster.advance(30 * 60_000);
      expect(owner.running, owner.why?.message).toBe(owed);
    });
    await fc.assert(property, { seed: 4, numRuns: casesOf(150) });
  });

  it("every job of finite containers ends, whatever their sizes", async () => {
    const config = await parseConfig("queues: { a: { capacity: 30, max: 70 }, b: { capacity: 70, ordering: fair } }");
    const job = fc.record({
      queue: fc.constantFrom("a", "b"),
      containers: int(1, 6),
      size: int(1, 4).map(slots),
      durationMs: int(1, 600).map((seconds) => 1000 * seconds),
      gang: fc.boolean(),
      after: int(0, 60_000),
    });
    const property = fc.property(fc.array(job, { minLength: 3, maxLength: 15 }), (jobs) => {
      const cluster = new MockCluster(config);
      for (const [n, size] of [4, 4, 6, 2].entries()) cluster.addNode(`n${n}`, slots(size));
      const submitted = jobs.map(({ after, ...options }, n) => {
        cluster.advance(after);
        return cluster.submit(`job${n}`, options);
      });
      cluster.advance(24 * 3_600_000);
      for (const [n, { refusal, completed, why }] of submitted.entries()) {
        expect(completed, why?.message).toBe(refusal ? 0 : jobs[n].containers);
      }
    });
    fc.assert(property, { seed: 4, numRuns: casesOf(40) });
  });
});
