import { planPreemption } from "@heddle/scheduler/preemption";
import { describe, expect, it } from "vitest";
import { cluster, memory, SETTINGS, times } from "./cluster.js";

const taken = (snapshot) => planPreemption(snapshot).victims.map(({ containerId }) => containerId);
const asking = (guaranteed, pending) => ({ guaranteed, apps: [{ id: "w", containers: [], pending }] });
const holding = (guaranteed, containers, options = {}) => ({ guaranteed, apps: [{ id: "a", containers }], ...options });

describe("between queues", () => {
  it("takes the newest containers, and says who holds what and who waits", () => {
    const { victims } = planPreemption(cluster({ n1: 10 }, { a: holding(5, times(10, 1)), b: asking(5, 2) }));
    expect(victims.map(({ containerId }) => containerId)).toEqual(["a10", "a9"]);
    expect(victims[0]).toMatchObject({
      queue: "root.a",
      reason: { kind: "between-queues", used: memory(10), forQueues: ["root.b"], choice: "running" },
      explanation: expect.stringMatching(
        /^root.a holds 10Mi, is guaranteed 5Mi and has a share of 8Mi while root.b waits;/,
      ),
    });
  });

  it("takes 2 of an excess of 40 with YARN's defaults", () => {
    const defaults = { totalPerRound: 0.1, naturalTerminationFactor: 0.2, maxIgnoredOverCapacity: 0.1 };
    const b = { guaranteed: 50, apps: [{ id: "b", containers: times(10, 1), pending: 40 }] };
    expect(taken(cluster({ n1: 100 }, { a: holding(50, times(90, 1)), b }, defaults))).toHaveLength(2);
  });

  it("holds the budget in 32 bits, so that 0.7 of 100 is 69", () => {
    const takenOf = (size) =>
      taken(cluster({ n1: 100 }, { a: holding(1, [size]), b: asking(99, 99) }, { totalPerRound: 0.7 }));
    expect([takenOf(69), takenOf(70)]).toEqual([["a1"], []]);
  });

  it("knows a master by its role, takes it last, and spares it within the queue's allowance", () => {
    const takenOf = (a) => taken(cluster({ n1: 12 }, { a, b: asking(9, 9) }));
    expect(takenOf(holding(3, [4, { size: 4, master: true }, 4]))).toEqual(["a3", "a1", "a2"]);
    // The large container is beyond the budget, which leaves only the master to take.
    const beside = (masterFraction) => holding(3, [{ size: 3, master: true }, 9], { masterFraction });
    const within = (a) => taken(cluster({ n1: 12 }, { a, b: asking(9, 9) }, { totalPerRound: 0.5 }));
    expect([within(beside(0.5)), within(beside(1))]).toEqual([["a1"], []]);
  });

  it("cancels a reservation before it takes running work", () => {
    const a = holding(5, [5, 3, { size: 2, state: "reserved" }]);
    const { victims, unreserve } = planPreemption(cluster({ n1: 10 }, { a, b: asking(5, 2) }));
    expect(victims).toMatchObject([{ containerId: "a3", reason: { choice: "reservation" } }]);
    expect(unreserve).toEqual(["a3"]);
  });

  it("counts containers that are already being killed as gone", () => {
    const a = holding(5, [...times(8, 1), ...times(2, { size: 1, state: "killable" })]);
    expect(taken(cluster({ n1: 10 }, { a, b: asking(5, 3) }))).toEqual(["a8"]);
  });

  it("leaves a queue with no guarantee only what the others really do not want", () => {
    const queues = { a: holding(0, times(10, 1)), b: asking(5, 5), c: asking(5, 4) };
    expect(taken(cluster({ n1: 10 }, queues))).toHaveLength(9);
  });

  it("says so when a queue is merely past its maximum", () => {
    const { victims } = planPreemption(cluster({ n1: 10 }, { a: holding(2, times(5, 1), { maximum: 4 }) }));
    expect(victims).toMatchObject([{ reason: { forQueues: [] }, explanation: expect.stringContaining("maximums") }]);
  });

  it("ends when a tiny queue of high priority is offered a unit at a time", () => {
    const big = 2 ** 30;
    const queues = { a: holding(1, [big], { priority: 1 }), b: holding(big / 2, [big / 2 + 1]) };
    expect(taken(cluster({ n1: 2 * big }, queues))).toEqual([]);
  });

  it("reads no node or application while nobody is starved", () => {
    const snapshot = cluster({ n1: 10 }, { a: holding(5, times(10, 1)), b: asking(5, 0) });
    const unread = {
      get() {
        throw new Error("read");
      },
    };
    Object.defineProperty(snapshot, "nodes", unread);
    for (const leaf of snapshot.root.children)
      Object.defineProperties(leaf, { applications: unread, userLimits: unread });
    expect(taken(snapshot)).toEqual([]);
  });
});

describe("within a queue", () => {
  const intraQueue = (order) => ({
    intraQueue: { ...SETTINGS.intraQueue, enabled: true, maxAllowableLimit: 1, order },
  });
  const low = { id: "low", containers: times(10, 1) };

  it("serves a higher priority, unless the queue opts out", () => {
    const a = { guaranteed: 10, apps: [low, { id: "high", containers: [], pending: 2, priority: 1 }] };
    const { victims } = planPreemption(cluster({ n1: 10 }, { a }, intraQueue("priority_first")));
    const reason = { kind: "within-queue", cause: "priority", forApplication: "high" };
    expect(victims).toMatchObject([{ containerId: "low10", reason }, { containerId: "low9" }]);
    for (const option of [{ preemptable: false }, { intraQueuePreemptable: false }]) {
      expect(taken(cluster({ n1: 10 }, { a: { ...a, ...option } }, intraQueue("priority_first")))).toEqual([]);
    }
  });

  it("brings a user down to just above the limit", () => {
    const a = { guaranteed: 10, userLimit: 5, apps: [low, { id: "new", containers: [], pending: 9, user: "analyst" }] };
    const { victims } = planPreemption(cluster({ n1: 10 }, { a }, intraQueue("userlimit_first")));
    expect(victims).toMatchObject(times(4, { reason: { cause: "user-limit", forApplication: "new" } }));
    expect(victims[0].explanation).toContain("User etl is over the user limit of root.a");
  });
});

describe("for a reservation", () => {
  const on = (nodeId, count) => times(count, { size: 1, nodeId });
  const reserving = (options = {}) => ({
    guaranteed: 4,
    apps: [{ id: "r", containers: [{ size: 3, state: "reserved", ...options }] }],
  });

  it("clears the reserved node rather than the newest containers", () => {
    const queues = { a: holding(4, [...on("n1", 4), ...on("n2", 4)]), b: reserving() };
    const { victims } = planPreemption(cluster({ n1: 4, n2: 4 }, queues, { forReservedContainers: true }));
    const reason = { kind: "reserved-container", forContainer: "r1", forQueue: "root.b" };
    expect(victims.slice(0, 3)).toMatchObject(times(3, { nodeId: "n1", reason }));
  });

  describe("by queue priority", () => {
    const settings = { byQueuePriority: { ...SETTINGS.byQueuePriority, enabled: true, allowMoveReservation: true } };
    const at = (now, queues) => planPreemption({ ...cluster({ n1: 4, n2: 4, n3: 4 }, queues, settings), now });

    it("takes from an outranked queue within its guarantee, once the delay has passed", () => {
      const queues = { a: holding(8, on("n1", 4)), b: { ...reserving(), priority: 1 } };
      expect(at(59_999, queues).victims).toEqual([]);
      expect(at(60_000, queues).victims).toMatchObject(times(3, { reason: { kind: "queue-priority" } }));
    });

    it("takes nothing for an equal, or for a queue that has its guarantee", () => {
      const a = holding(8, on("n1", 4));
      expect(at(60_000, { a, b: reserving() }).victims).toEqual([]);
      const served = { ...reserving(), priority: 1 };
      served.apps.push({ id: "s", containers: on("n2", 4) });
      expect(at(60_000, { a, b: served }).victims).toEqual([]);
    });

    it("moves a reservation from a hopeless node, unless it is pinned", () => {
      const a = holding(8, [{ size: 4, master: true }, ...on("n2", 4)]);
      expect(at(60_000, { a, b: { ...reserving(), priority: 1 } })).toMatchObject({
        victims: [],
        moves: [{ containerId: "r1", toNodeId: "n2" }],
      });
      expect(at(60_000, { a, b: { ...reserving({ pinned: true }), priority: 1 } }).moves).toEqual([]);
    });
  });
});
