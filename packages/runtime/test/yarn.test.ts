// The launcher meets a real YARN in interop/. Here its decisions meet orders of events that one cannot be made to give.
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import fc from "fast-check";
import { expect, test } from "vitest";
import { Allocator } from "../dist/launchers/yarn/allocator.js";
import { explain } from "../dist/launchers/yarn/statuses.js";

const NO_NEWS = { isRestarted: false, granted: [], completed: [], wantedBack: [] };

/** An allocator, and a scheduler that does only what the test tells it to. */
function stage({ refuses = [] } = {}) {
  const [asks, held, started, events] = [new Map(), new Set(), new Map(), []];
  const state = { now: 0, avoided: [], containers: 0 };
  const tell = (kind) => (id) => events.push(`${kind} ${id}`);
  const allocator = new Allocator({
    master: {
      ask: (number, ask) => asks.set(number, ask),
      withdraw: (number) => asks.delete(number),
      release: (id) => held.delete(id),
      avoid: (hosts) => (state.avoided = [...hosts]),
    },
    events: { ended: tell("ended"), failed: tell("failed"), draining: tell("draining"), reprieved: tell("reprieved") },
    ask: {},
    graceMs: 15_000,
    async start({ id }, container) {
      if (refuses.includes(container.host)) throw new Error("refused");
      expect(started.has(id)).toBe(false);
      started.set(id, container.id);
    },
    now: () => state.now,
  });
  allocator.hosts = new Map(["a", "b"].map((host) => [host, { rack: "/r", room: 2 }]));
  const hear = (news = {}) => allocator.hear({ ...NO_NEWS, ...news });
  return {
    ...{ allocator, asks, held, started, events, state, hear },
    add: (ids, { gang = false, preferredHosts = [] } = {}) =>
      allocator.add(
        ids.map((id) => ({ id, preferredHosts })),
        gang,
      ),
    grant(host = "a", ask = [...asks.keys()][0]) {
      const id = `c${++state.containers}`;
      asks.delete(ask);
      held.add(id);
      hear({ granted: [{ id, host, ask }] });
    },
    pass(ms) {
      state.now += ms;
      hear();
    },
  };
}

test("executors are spread over the preferred hosts that YARN has, as far as those hold them, and later go anywhere", () => {
  const { allocator, add, asks, pass } = stage();
  add(["1", "2", "3", "4", "5"], { preferredHosts: ["elsewhere", "b", "a"] });
  const places = () => Array.from(asks.values(), ({ near }) => near && `${near.host}${near.isStrict ? "!" : ""}`);
  expect([places(), allocator.expectedHosts]).toEqual([
    ["b!", "a!", "b!", "a!", undefined],
    ["b", "a", "b", "a"],
  ]);
  pass(2500);
  expect([places(), allocator.expectedHosts]).toEqual([["b", "a", "b", "a", undefined], []]);
});

test("a gang gives back the part that it has held for long, holds the next for longer, and starts when it is whole", () => {
  const { add, grant, pass, held, started } = stage();
  add(["1", "2"], { gang: true });
  grant();
  pass(15_000);
  expect(held.size).toBe(0);
  grant();
  pass(29_000);
  expect([held.size, started.size]).toEqual([1, 0]);
  grant();
  expect(started.size).toBe(2);
});

test("a node that starts nothing is passed over for a minute, and an executor is given up after three", async () => {
  const { add, grant, pass, state, events, started } = stage({ refuses: ["a"] });
  add(["1", "2"]);
  for (const host of ["a", "b", "a", "a"]) await Promise.resolve(grant(host));
  pass(0);
  expect([state.avoided, [...started.keys()], events]).toEqual([["a"], ["2"], ["ended 1"]]);
  pass(60_000);
  expect(state.avoided).toEqual([]);
});

test("an executor drains while YARN warns of it, and is reprieved once that has stopped", () => {
  const { add, grant, hear, pass, events } = stage();
  add(["1"]);
  grant();
  for (const _ of [1, 2]) {
    hear({ wantedBack: ["c1"] });
    pass(10_000);
  }
  expect(events).toEqual(["draining 1"]);
  pass(10_000);
  expect(events).toEqual(["draining 1", "reprieved 1"]);
});

test("whatever happens, each executor that is wanted has one ask or one container, and a gang starts whole", () => {
  const kinds = ["add", "gang", "grant", "grant", "grant", "remove", "complete", "warn", "restart", "pass"];
  fc.assert(
    fc.property(fc.array(fc.tuple(fc.constantFrom(...kinds), fc.nat()), { size: "max", maxLength: 60 }), (steps) => {
      const { allocator, add, grant, hear, pass, asks, held, started, events } = stage();
      const [wanted, gangs] = [new Set(), []];
      for (const [at, [kind, dice]] of steps.entries()) {
        const pick = (items) => [...items][dice % [...items].length];
        const ids = ["x", "y", "z"].slice(0, 1 + (dice % 3)).map((letter) => at + letter);
        if (kind === "add" || kind === "gang") {
          add(ids, { gang: kind === "gang", preferredHosts: dice % 2 ? ["a"] : [] });
          for (const id of ids) wanted.add(id);
          if (kind === "gang") gangs.push(ids);
        }
        if (kind === "grant" && asks.size > 0) grant("a", pick(asks.keys()));
        if (kind === "remove" && wanted.size > 0) {
          allocator.remove(pick(wanted));
          wanted.delete(pick(wanted));
        }
        if (kind === "complete" && held.size > 0) {
          const id = pick(held);
          held.delete(id);
          hear({ completed: [{ id, status: -102, diagnostics: "" }] });
        }
        if (kind === "warn") hear({ wantedBack: [pick(held)] });
        if (kind === "restart") hear({ isRestarted: true });
        if (kind === "pass") pass(dice % 20_000);
        for (const event of events.splice(0))
          if (event.startsWith("ended")) expect(wanted.delete(event.slice(6))).toBe(true);
        expect(asks.size + held.size).toBe(wanted.size);
        for (const gang of gangs)
          expect(new Set(gang.filter((id) => wanted.has(id)).map((id) => started.has(id))).size).toBeLessThan(2);
      }
    }),
    { seed: 22, numRuns: 200 },
  );
});

test.each([
  [-100, "Container released on a *lost* node", "node-lost", /YARN lost c1 on a: Container released/],
  [-102, "Container preempted by scheduler", "preempted", /took c1 on a back/],
  [
    -104,
    "[2020-01-01 00:00:00.000]Container is running beyond the 'PHYSICAL' memory limit.",
    "out-of-memory",
    /executorMemory/,
  ],
  [
    -1000,
    "[2020-01-01 00:00:00.000]File does not exist: x\n\tat y",
    "launch-failed",
    /does not exist: x. .*--yarn-staging/,
  ],
  [
    126,
    "Last 4096 bytes of prelaunch.err :\nLast 4096 bytes of stderr :\n./node: cannot execute binary file\n",
    "exited",
    /execute binary file\n.*--yarn-node/,
  ],
])("a container's status %i is explained", (status, diagnostics, reason, message) => {
  expect(explain({ id: "c1", status, diagnostics }, "a")).toEqual({ reason, message: expect.stringMatching(message) });
});

test.runIf(process.platform === "linux")(
  "WebAssembly's memories take few addresses, and keep their bytes as they grow",
  () => {
    const script = `import { readFileSync } from "node:fs";
    import { reserveSparingly } from "${new URL("../dist/executor/address-space.js", import.meta.url)}";
    const gibibytes = () => /VmSize:\\s*(\\d+)/.exec(readFileSync("/proc/self/status", "utf8"))[1] / 2 ** 20;
    reserveSparingly();
    const before = gibibytes();
    // (module (memory (export "m") 200) (func (export "f") (param i32) (result i32) (i32.load8_u (local.get 0))))
    const bytes = Buffer.from("0061736d0100000001060160017f017f0302010005040100c801070902016d0200016600000a0901070020002d00000b", "hex");
    const { module, instance } = await WebAssembly.instantiate(bytes);
    const kept = [await WebAssembly.instantiate(module), new WebAssembly.Instance(module), new WebAssembly.Memory({ initial: 1 })];
    const { m, f } = instance.exports;
    new Uint8Array(m.buffer)[5] = 7;
    m.grow(1000);
    new Uint8Array(m.buffer)[70e6] = 9;
    let beyond;
    try { f(80e6); } catch (error) { beyond = error.name; }
    console.log(JSON.stringify([gibibytes() - before < 1, f(5), f(70e6), beyond, kept[0] instanceof WebAssembly.Instance]));`;
    const output = execFileSync(process.execPath, ["--disable-wasm-trap-handler", "--input-type=module", "-e", script]);
    expect(JSON.parse(String(output))).toEqual([true, 7, 9, "RuntimeError", true]);
  },
);

test("an executor's second thread, which reserves addresses freely, imports nothing that loads WebAssembly in Node 22", () => {
  const code = readFileSync(new URL("../../../dist/attendant.entry.js", import.meta.url), "utf8");
  expect(code).not.toContain('from "node:http"');
});
