import { mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll, expect, test, vi } from "vitest";
import { localLauncher } from "../../runtime/dist/launchers/local/launcher.js";

// Loaded as Node would, so that functions name these as plain variables.
const { commutative, groupSpec, jsonCodec, reduceSpec, runGroup, sum, typedArrayCodec } = await import(
  "@heddle/group-ops"
);

const root = mkdtempSync(join(tmpdir(), "heddle-groups-"));
const folder = () => mkdtempSync(join(root, "case-"));
afterAll(() => rmSync(root, { recursive: true, force: true }));
const write = writeFileSync;
const die = () => process.kill(process.pid, "SIGKILL");

function isAlive(pid) {
  try {
    return process.kill(pid, 0);
  } catch {
    return false;
  }
}

test.concurrent("a minute of synchronous work in one member is not a death", {
  tags: "slow",
  timeout: 120_000,
}, async () => {
  const results = await runGroup({ size: 2 }, (group) => {
    if (group.rank === 1) Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 60_000);
    return group.allReduce(1, sum);
  });
  expect(results).toEqual([2, 2]);
});

test.concurrent("a frozen member is given up by its heartbeats", { tags: "slow", timeout: 120_000 }, async () => {
  const running = runGroup({ size: 2 }, (group) =>
    group.rank ? process.kill(process.pid, "SIGSTOP") : group.barrier(),
  );
  await expect(running).rejects.toMatchObject({
    code: "MEMBER_LOST",
    members: [1],
    message: expect.stringContaining("heartbeat"),
  });
});

// Apart from the long tests above, these take turns.
let turn = Promise.resolve();
const inTurn = (name, body, tags = []) =>
  test.concurrent(name, { timeout: 180_000, tags }, () => {
    const run = turn.then(body);
    turn = run.catch(() => {});
    return run;
  });

const slowInTurn = (name, body) => inTurn(name, body, ["slow"]);

for (const cluster of ["local", "inline"]) {
  inTurn(`four members run on ${cluster}, with what their function captures, and leave nothing behind`, async () => {
    const scratch = folder();
    const operators = {
      vector: reduceSpec({ root: 1, codec: typedArrayCodec(Float64Array), reduce: sum }),
      count: reduceSpec({ root: 1, codec: jsonCodec(), reduce: commutative((a, b) => a + b) }),
    };
    const spec = groupSpec({ name: "g", operators });
    const results = await runGroup({ size: 4, cluster, scratch }, async (group) => {
      const input = new Float64Array(700_001).map((_, i) => i + group.rank);
      const total = await group.allReduce(input, sum);
      const { vector, count } = group.open(spec);
      await group.send(input, { to: (group.rank + 1) % 4 });
      return {
        pid: process.pid,
        right: total.every((x, i) => x === 4 * i + 6) && input[5] === 5 + group.rank,
        ranks: await group.allGather(group.rank),
        declared: [(await vector(input))?.[700_000], await count(1)],
        text: (await group.broadcast("é".repeat(2e6), { root: 3 })).length,
        received: (await group.receive({ from: (group.rank + 3) % 4 }))[0],
      };
    });
    const common = { right: true, ranks: [0, 1, 2, 3], text: 2e6 };
    expect(results).toMatchObject([3, 0, 1, 2].map((received) => ({ ...common, received })));
    expect(results[1].declared).toEqual([2_800_006, 4]);
    const others = new Set(results.map(({ pid }) => pid).filter((pid) => pid !== process.pid));
    expect([others.size, [...others].filter(isAlive), readdirSync(scratch)]).toEqual([
      cluster === "local" ? 4 : 0,
      [],
      [],
    ]);
  });
}

for (const when of ["before the first call", "in the middle of a large call"]) {
  slowInTurn(`a member killed ${when} is named on every survivor`, async () => {
    const notes = folder();
    const error = await runGroup({ size: 3 }, async (group) => {
      if (group.rank === 1 && when.startsWith("before")) die();
      if (group.rank === 1) setTimeout(die, 30);
      try {
        for (const array = new Float64Array(2e6); ; ) await group.allReduce(array, sum);
      } catch (thrown) {
        write(`${notes}/${group.rank}`, `${thrown.code} ${thrown.members}`);
        throw thrown;
      }
    }).catch((thrown) => thrown);
    expect(error).toMatchObject({
      code: "MEMBER_LOST",
      members: [1],
      message: expect.stringMatching(/member 1.*SIGKILL/),
    });
    expect(["0", "2"].map((rank) => readFileSync(join(notes, rank), "utf8"))).toEqual([
      "MEMBER_LOST 1",
      "MEMBER_LOST 1",
    ]);
  });
}

inTurn("a member's error reaches the driver, even while another member spins", async () => {
  const error = await runGroup({ size: 3 }, async (group) => {
    await group.barrier();
    if (group.rank === 2) throw Object.assign(new TypeError("bad row"), { row: 7 });
    while (group.rank === 0) Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 1000);
    await group.barrier();
  }).catch((thrown) => thrown);
  expect(error).toMatchObject({ code: "MEMBER_FAILED", members: [2], cause: { name: "TypeError", row: 7 } });
});

inTurn("a gang is asked for whole, and a member that never starts is named", async () => {
  const local = localLauncher(folder());
  const asked = [];
  const launch = (requests, options) => {
    asked.push([requests.length, options]);
    local.launch(requests.slice(1));
  };
  const error = await runGroup({ size: 2, cluster: { ...local, launch }, joinTimeoutMs: 1500 }, () => 1).catch(
    (thrown) => thrown,
  );
  expect(error).toMatchObject({ code: "MEMBER_MISSING", members: expect.arrayContaining([1]) });
  expect(asked).toEqual([[2, { gang: true }]]);
});

inTurn("a member that exits before it has connected fails the group at once", async () => {
  const local = localLauncher(folder());
  const broken = (request) => ({ ...request, env: { ...request.env, NODE_OPTIONS: "--require=./absent.cjs" } });
  const launch = ([first, ...rest]) => local.launch([broken(first), ...rest]);
  const error = await runGroup({ size: 2, cluster: { ...local, launch } }, () => 1).catch((thrown) => thrown);
  expect(error).toMatchObject({ code: "MEMBER_LOST", message: expect.stringContaining("before the group formed") });
});

inTurn("restarts carry on from the checkpoint after a kill", async () => {
  const results = await runGroup({ size: 2, restarts: 1 }, async (group) => {
    const from = group.restored()?.step ?? 0;
    for (let step = from; step < 5; step++) {
      await group.checkpoint({ step, ballast: new Float64Array(1e5) });
      if (step === 3 && group.attempt === 0 && group.rank === 0) die();
    }
    return [group.attempt, from];
  });
  expect(results).toEqual([
    [1, 3],
    [1, 3],
  ]);
});

slowInTurn("preemption spends no restart, and the gang is asked for whole again", async () => {
  const [local, notes, asked] = [localLauncher(folder()), folder(), []];
  const listeners = [];
  const cluster = {
    ...local,
    start: (application, events) => listeners.push(events) && local.start(application, events),
    launch: (requests) => asked.push(requests) && local.launch(requests),
  };
  const running = runGroup({ size: 2, restarts: 1, cluster }, async (group) => {
    write(`${notes}/${group.rank}`, "");
    if (group.attempt === 0) await group.receive({ from: 1 - group.rank });
    if (group.attempt === 1) throw new Error("the one failure allowed");
    return group.attempt;
  });
  await vi.waitUntil(() => readdirSync(notes).length === 2, 50_000);
  for (const { id } of asked[0]) listeners[0].lost(id, { reason: "preempted", message: "it was preempted" });
  expect([await running, asked.map((gang) => gang.length)]).toEqual([
    [2, 2],
    [2, 2],
  ]);
});

slowInTurn("an elastic group carries on without a killed member", async () => {
  const results = await runGroup({ size: 3, elastic: true }, async (group) => {
    await group.elastic((all) => all.barrier());
    if (group.rank === 1) setTimeout(die, 20);
    for (const own = new Int32Array(1e6).fill(group.rank + 1); ; ) {
      const { value, contributors } = await group.elastic((survivors) => survivors.allReduce(own, sum));
      if (contributors.length < 3) return [[...new Set(value)], contributors];
    }
  });
  expect(results).toEqual([[[4], [0, 2]], undefined, [[4], [0, 2]]]);
});

inTurn("a signal ends the group", async () => {
  const notes = folder();
  const controller = new AbortController();
  const running = runGroup({ size: 2, signal: controller.signal }, (group) => {
    write(`${notes}/${group.rank}`, "");
    return group.receive({ from: 1 - group.rank });
  });
  await vi.waitUntil(() => readdirSync(notes).length === 2, 50_000);
  controller.abort(new Error("enough"));
  await expect(running).rejects.toThrow("enough");
});

slowInTurn("a loop of large allReduces needs less than twice the payload, beside the last result", async () => {
  const shares = await runGroup({ size: 3 }, async (group) => {
    const input = new Float64Array(2 ** 23).fill(1);
    let total = await group.allReduce(input, sum);
    const before = process.memoryUsage.rss();
    for (let call = 0; call < 6; call++) total = await group.allReduce(input, sum);
    return (process.resourceUsage().maxRSS * 1024 - before) / total.byteLength;
  });
  expect(Math.max(...shares)).toBeLessThan(2);
});

test.concurrent.for([{ size: 0 }, { size: 257 }, { size: "2" }, { size: 2, restarts: -1 }, undefined])(
  "%j is refused",
  async (options) => {
    await expect(runGroup(options, () => 1)).rejects.toMatchObject({ code: "INVALID_ARGUMENT" });
  },
);
