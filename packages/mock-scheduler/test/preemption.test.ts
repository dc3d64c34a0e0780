import { application, containers, simulatePreemption } from "@heddle/mock-scheduler";
import { expect, it } from "vitest";

const POLICY = "yarn.resourcemanager.monitor.capacity.preemption.";
const CAPACITY = "yarn.scheduler.capacity.";
const BORROWED = {
  labels: "=100,true",
  nodes: "n1=",
  queues: "root(=[100 100 100 40]);-a(=[50 100 90 0]);--etl(=[50 100 90 0]);-b(=[50 100 10 40])",
  apps: "etl (1,1,n1,,90,false);b (1,1,n1,,10,false)",
};
const under = (settings) => simulatePreemption({ ...BORROWED, settings });

it("takes the whole excess unless the settings say otherwise", () => {
  expect(under({}).preempted).toEqual({ 1: 40, 2: 0 });
  const gentle = { [`${POLICY}total_preemption_per_round`]: 0.1, [`${POLICY}natural_termination_factor`]: "0.2" };
  expect(under(gentle).preempted).toEqual({ 1: 2, 2: 0 });
});

it("marks nothing while observing, but still names the victims", () => {
  const { preempted, victims } = under({ [`${POLICY}observe_only`]: true });
  expect([preempted, victims.length]).toEqual([{ 1: 0, 2: 0 }, 40]);
});

it("passes a parent's disable_preemption down, as YARN does", () => {
  const parent = { [`${CAPACITY}root.a.disable_preemption`]: true };
  expect(under(parent).victims).toEqual([]);
  expect(under({ ...parent, [`${CAPACITY}root.a.etl.disable_preemption`]: false }).victims).toHaveLength(40);
});

it("notes a setting that has no effect, and refuses a bad value", () => {
  expect(under({ [`${CAPACITY}root.x.disable_preemption`]: true }).notes).toEqual([expect.stringContaining("root.x")]);
  expect(under({ [`${POLICY}observe_only`]: "yes" }).notes).toEqual([expect.stringContaining("observe_only")]);
  for (const name of [`${POLICY}total_preemption_per_round`, `${CAPACITY}root.b.ordering-policy`]) {
    expect(() => under({ [name]: "half" })).toThrow(
      expect.objectContaining({ code: "INVALID_SETTING", message: expect.stringContaining(name) }),
    );
  }
});

it("widens to a gang", () => {
  const apps = [application("etl", containers(90, { host: "n1", resource: 1, gang: "ring" }))];
  expect(simulatePreemption({ ...BORROWED, apps }).preempted).toEqual({ 1: 90 });
});
