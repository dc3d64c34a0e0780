import { gatherSpec, jsonCodec, max, reduceSpec, runGroupInMemory, sum } from "@heddle/group-ops";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { casesOf } from "../../../test/effort.js";

const forEver = () => new Promise(() => {});

/** What each member's `call` rejected with, and how the group as a whole ended. */
async function errorsOf(options, call) {
  const errors = [];
  const ended = await runGroupInMemory(options, async (group) => {
    try {
      await call(group);
    } catch (error) {
      errors[group.rank] = error;
      throw error;
    }
  }).catch((error) => error);
  return { errors, ended };
}

describe.each([2, 5, 8])("among %i members", (size) => {
  const usual = (group) => group.allReduce(new Float64Array(1), sum);
  test.each([
    ["length", (group) => group.allReduce(new Float64Array(12), sum), "allReduce(Float64Array[12], sum)"],
    ["algorithm", (group) => group.allReduce(new Float64Array(90_000), sum), "allReduce(Float64Array[90000], sum)"],
    ["type", (group) => group.allReduce(new Float32Array(1), sum), "allReduce(Float32Array[1], sum)"],
    ["reducer", (group) => group.allReduce(new Float64Array(1), max), "allReduce(Float64Array[1], max)"],
    ["operator", (group) => group.barrier(), "barrier()"],
    ["root and codec", (group) => group.broadcast(1, { root: 1, codec: jsonCodec() }), "broadcast(root 1, codec json)"],
  ])("calls that disagree in %s fail everywhere, and the next call works", async (_, odd, text) => {
    const results = await runGroupInMemory({ size }, async (group) => {
      const error = await (group.rank === 1 ? odd : usual)(group).catch((thrown) => thrown);
      return [error.code, error.message, await group.allReduce(1, sum)];
    });
    expect(results).toEqual(
      Array(size).fill(["CALLS_DISAGREE", expect.stringContaining(`member 1 called ${text}`), size]),
    );
    expect(results[0][1]).toContain("called allReduce(Float64Array[1], sum)");
  });

  test.each([
    ["a barrier", (group) => group.barrier()],
    ["a large allReduce", (group) => group.allReduce(new Float64Array(200_000), sum)],
    ["a broadcast from another", (group) => group.broadcast(1)],
    ["a receive from a third", (group) => group.receive({ from: 0 })],
  ])("a member that throws fails %s on every survivor, by name", async (_, call) => {
    const { errors, ended } = await errorsOf({ size }, (group) =>
      group.rank === 1 ? Promise.reject(new RangeError("no")) : call(group),
    );
    const named = {
      code: "MEMBER_FAILED",
      members: [1],
      message: expect.stringContaining("member 1 threw RangeError: no"),
    };
    expect([ended, ...errors.toSpliced(1, 1)]).toMatchObject(Array(size).fill(named));
    expect(ended.cause).toBeInstanceOf(RangeError);
  });

  test("a member that returns early is named", async () => {
    const { errors } = await errorsOf({ size }, async (group) => {
      await group.barrier();
      if (group.rank !== size - 1) await group.barrier();
    });
    expect(errors).toMatchObject(Array(size - 1).fill({ code: "MEMBER_LEFT", members: [size - 1] }));
  });
});

test("an argument that is bad on one member fails the call on all", async () => {
  const results = await runGroupInMemory({ size: 3 }, async (group) => {
    const array = new Float64Array(2);
    const calls = [
      group.allReduce(group.rank === 2 ? "1" : 1, sum),
      group.scatter([1, 2]),
      group.allGather(group.rank === 1 ? () => {} : 1),
      group.broadcast(1, { root: 3 }),
      group.allReduce(array, sum, { into: array }),
    ];
    return (await Promise.allSettled(calls)).map(({ reason }) => `${reason.code} ${reason.members}`);
  });
  expect(results).toEqual(Array(3).fill([2, 0, 1, 0, 0].map((rank) => `INVALID_ARGUMENT ${rank}`)));
});

test("the user's reducer takes unlike lengths and null, but not unlike types", async () => {
  const join = (a, b) => (a ?? "") + (b ?? "");
  const results = await runGroupInMemory({ size: 3 }, async (group) => [
    await group.allReduce(["a", null, "bc"][group.rank], join),
    await group.allReduce(null, join),
    await group.scan(["a", null, 1][group.rank], join).catch((error) => error.message),
  ]);
  expect(results).toEqual(
    Array(3).fill(["abc", "", expect.stringContaining("member 2 called scan(a function) on number")]),
  );
});

test("a send that is never read gives up", async () => {
  const options = { size: 2, timeoutMs: 50, delay: (from) => (from === 0 ? 1000 : 0) };
  const { errors } = await errorsOf(options, (group) =>
    group.rank ? new Promise((resolve) => setTimeout(resolve, 500)) : group.send(new Int8Array(1e5), { to: 1 }),
  );
  expect(errors[0]).toMatchObject({ code: "MEMBER_MISSING", members: [1] });
});

test("lengths are compared when the root contributes nothing", async () => {
  const spec = reduceSpec({ root: 0, reduce: sum, includeRoot: false });
  const { errors } = await errorsOf({ size: 3 }, (group) => group.open(spec)(new Int8Array(group.rank)));
  expect(errors).toMatchObject(
    Array(3).fill({ code: "CALLS_DISAGREE", message: expect.stringContaining("Int8Array[2]") }),
  );
});

test("a reducer that throws half way fails the call everywhere, even if its member catches the error", async () => {
  const results = await runGroupInMemory({ size: 6 }, (group) =>
    group
      .allReduce("x".repeat(50_000), (a, b) => (group.rank === 1 ? JSON.parse("{") : a + b))
      .catch(({ code, members }) => [code, members]),
  );
  expect(results).toEqual(Array(6).fill(["MEMBER_FAILED", [1]]));
});

test.concurrent("a call that waits too long names those who did not come, not those who wait for them", async () => {
  const { errors, ended } = await errorsOf({ size: 8, timeoutMs: 100 }, (group) =>
    [3, 6].includes(group.rank) ? forEver() : group.barrier(),
  );
  expect([ended, ...errors.filter(Boolean)]).toMatchObject(Array(7).fill({ code: "MEMBER_MISSING", members: [3, 6] }));
});

test.concurrent("members that each wait to receive give up", async () => {
  const { ended } = await errorsOf({ size: 2, timeoutMs: 50 }, (group) => group.receive({ from: 1 - group.rank }));
  expect(ended.code).toBe("MEMBER_MISSING");
});

describe("restarts", () => {
  test("rerun the group from each member's last complete checkpoint", async () => {
    const results = await runGroupInMemory({ size: 3, restarts: 2 }, async (group) => {
      const log = group.restored() ?? [group.rank];
      while (log.length < 4) {
        log.push(`attempt ${group.attempt}`);
        if (group.rank === 2 && group.attempt === 0 && log.length === 3) throw new Error("once");
        await group.checkpoint(log);
      }
      return log;
    });
    expect(results).toEqual([0, 1, 2].map((rank) => [rank, "attempt 0", "attempt 1", "attempt 1"]));
  });

  test("run out, and are not spent on a disagreement", async () => {
    const attempts = async (call) => {
      let last = 0;
      const { ended } = await errorsOf({ size: 2, restarts: 2 }, (group) => {
        last = group.attempt;
        return call(group);
      });
      return [ended.code, last];
    };
    expect(await attempts(() => Promise.reject(new Error("always")))).toEqual(["MEMBER_FAILED", 2]);
    expect(await attempts((group) => (group.rank ? group.barrier() : group.gather(1)))).toEqual(["CALLS_DISAGREE", 0]);
  });
});

describe("an elastic group", () => {
  test("agrees on a result and on who contributed, whenever members drop out", async () => {
    const cases = fc.record({
      // For members 1 to 5: before which of the six calls each throws, if any.
      exits: fc.array(fc.nat(9), { minLength: 5, maxLength: 5 }),
      length: fc.constantFrom(1, 9000),
      pauses: fc.infiniteStream(fc.constantFrom(0, 0, 0, 0, 1)),
    });
    const property = fc.asyncProperty(cases, async ({ exits, length, pauses }) => {
      const options = { size: 6, elastic: true, delay: () => pauses.next().value };
      const results = await runGroupInMemory(options, async (group) => {
        const rounds = [];
        for (let round = 0; round < 3; round++) {
          const { value, contributors } = await group.elastic(async (survivors) => {
            if (exits[group.rank - 1] === 2 * round) throw new Error("gone");
            const total = await survivors.allReduce(new Int32Array(length).fill(1 << group.rank), sum);
            if (exits[group.rank - 1] === 2 * round + 1) throw new Error("gone");
            return [total.at(-1), await survivors.allGather(group.rank)];
          });
          rounds.push([...value, contributors]);
        }
        return rounds;
      });
      const expected = [0, 1, 2].map((round) => {
        const alive = [0, 1, 2, 3, 4, 5].filter((rank) => !(exits[rank - 1] < 2 * round + 2));
        return [alive.reduce((bits, rank) => bits + (1 << rank), 0), alive, alive];
      });
      expect(results).toEqual([expected, ...exits.map((exit) => (exit < 6 ? undefined : expected))]);
    });
    await fc.assert(property, { seed: 11, numRuns: casesOf(60) });
  });

  test("runs declared operators over the survivors, and fails calls made outside a round", async () => {
    const spec = gatherSpec({ root: 2, order: [3, 2, 1, 0] });
    const results = await runGroupInMemory({ size: 4, elastic: true }, async (group) => {
      if (group.rank === 1) throw new Error("gone");
      const plain = await group.barrier().catch((error) => error.members);
      return { plain, ...(await group.elastic((survivors) => survivors.open(spec)(group.rank))) };
    });
    expect(results[2]).toEqual({ plain: [1], value: [3, 2, 0], contributors: [0, 2, 3] });
  });

  test("still fails on a disagreement or without member 0, and is opt-in", async () => {
    const codeOf = async (elastic, call) => (await errorsOf({ size: 3, elastic }, call)).errors[2].code;
    const barrier = (group) => group.elastic((survivors) => survivors.barrier());
    expect(await codeOf(true, (group) => group.elastic((all) => (group.rank ? all.barrier() : all.gather(1))))).toBe(
      "CALLS_DISAGREE",
    );
    expect(await codeOf(true, (group) => (group.rank ? barrier(group) : Promise.reject(new Error("root"))))).toBe(
      "MEMBER_FAILED",
    );
    expect(await codeOf(false, barrier)).toBe("INVALID_ARGUMENT");
  });
});
