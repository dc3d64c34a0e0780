import { addResources, fitsIn, NO_RESOURCE, subtractResources } from "@heddle/resources";
import { applicationId, Scheduler } from "@heddle/scheduler";
import fc from "fast-check";
import { expect, it } from "vitest";

const small = (max) => fc.integer({ min: 1, max });
const size = (max) => fc.record({ "memory-mb": small(max).map((n) => n * 512), vcores: small(max) });
const host = fc.constantFrom("a", "b", "c");
const nodeId = small(4).map((n) => `node:${n}`);
const application = small(3).map((n) => applicationId(1, n));
const requestId = small(12).map(String);
const request = fc.record({
  id: requestId,
  role: fc.constant("executor"),
  resource: size(4),
  preferredHosts: fc.array(host, { maxLength: 2 }),
});
const event = (weight, type, fields) => ({ weight, arbitrary: fc.record({ type: fc.constant(type), ...fields }) });
const steps = fc.array(
  fc.oneof(
    event(3, "node-added", { nodeId, host, capacity: size(8) }),
    event(1, "node-removed", { nodeId }),
    event(3, "application-submitted", {
      applicationId: application,
      queue: fc.constantFrom("default", "default", "x"),
    }),
    event(1, "application-finished", {
      applicationId: application,
      outcome: fc.record({ status: fc.constantFrom("SUCCEEDED", "FAILED", "KILLED") }),
    }),
    event(6, "containers-requested", { applicationId: application, requests: fc.array(request, { maxLength: 4 }) }),
    event(2, "request-released", { applicationId: application, requestId }),
    event(4, "container-exited", { pick: fc.nat() }),
  ),
  { maxLength: 80, size: "max" },
);
const sum = (containers) => containers.reduce((total, { resource }) => addResources(total, resource), NO_RESOURCE);

/** Plays the steps, keeping its own account of what runs from the commands alone. */
function play(script, check = (_scheduler, _running, _killed) => {}) {
  const scheduler = new Scheduler();
  const running = new Map();
  const killed = new Set();
  const log = script.map((step, now) => {
    const containerId = step.type === "container-exited" ? [...running.keys()][step.pick % running.size] : undefined;
    running.delete(containerId);
    killed.delete(containerId);
    const commands = scheduler.handle({ ...step, containerId }, now);
    for (const { type, container, application } of commands) {
      if (type === "launch") {
        expect(running.has(container.id)).toBe(false);
        running.set(container.id, container);
      } else if (type === "kill") {
        expect(running.has(container.id) && !killed.has(container.id)).toBe(true);
        killed.add(container.id);
      } else if (type === "report-lost") {
        expect(running.delete(container.id)).toBe(true);
        killed.delete(container.id);
      } else if (type === "retire") {
        expect([...running.values()].filter((held) => held.applicationId === application.id)).toEqual([]);
      }
    }
    check(scheduler, [...running.values()], killed);
    return commands;
  });
  return { scheduler, running, log };
}

const always = (property) => fc.assert(fc.property(steps, property), { seed: 20240607, numRuns: 150 });

it("never overfills a node, and its accounts match its commands", () => {
  always((script) => {
    play(script, (scheduler, running) => {
      expect(running.every((container) => scheduler.nodes.has(container.nodeId))).toBe(true);
      for (const node of scheduler.nodes.values()) {
        const used = sum(running.filter((container) => container.nodeId === node.id));
        expect(fitsIn(used, node.capacity)).toBe(true);
        expect({ ...node.available }).toEqual(subtractResources(node.capacity, used));
      }
      for (const { id, allocated } of scheduler.applications.values()) {
        expect(allocated).toEqual(sum(running.filter((container) => container.applicationId === id)));
      }
    });
  });
});

it("leaves nothing waiting that fits, and no wait without a reason", () => {
  always((script) => {
    play(script, (scheduler) => {
      for (const { pending, waitingReason } of scheduler.applications.values()) {
        expect(waitingReason !== undefined).toBe(pending.size > 0);
        for (const { resource } of pending.values()) {
          expect([...scheduler.nodes.values()].some((node) => fitsIn(resource, node.available))).toBe(false);
        }
      }
    });
  });
});

it("kills all that an ended application holds, and grants it nothing more", () => {
  always((script) => {
    play(script, (scheduler, running, killed) => {
      const ended = running.filter((container) => scheduler.applications.get(container.applicationId).outcome);
      expect(ended.every((container) => killed.has(container.id))).toBe(true);
    });
  });
});

it("returns to empty once every application has ended", () => {
  always((script) => {
    const { scheduler, running } = play(script);
    for (const id of [...scheduler.applications.keys()]) {
      scheduler.handle({ type: "application-finished", applicationId: id, outcome: { status: "KILLED" } }, 100);
    }
    for (const containerId of running.keys()) scheduler.handle({ type: "container-exited", containerId }, 101);
    expect(scheduler.applications.size).toBe(0);
    for (const node of scheduler.nodes.values()) expect({ ...node.available }).toEqual({ ...node.capacity });
  });
});

it("gives the same commands for the same events", () => {
  always((script) => {
    expect(play(script).log).toEqual(play(script).log);
  });
});
