import { parseConfig } from "@heddle/capacity-config";
import { simulateWorkload } from "@heddle/mock-scheduler";
import { expect, test } from "vitest";
import { toWorkload } from "../dist/cli/simulate/recording.js";

const START = 1_900_000_000_123;

test("recorded slots are booked again, off the whole second and in what an earlier job left, and their room is ready", async () => {
  const job = (queue, at, seconds, more) => ({
    queue,
    startedTime: START + at,
    finishedTime: START + at + 1000 * seconds,
    stages: [{ count: 2, duration: seconds }],
    ...more,
  });
  const reserved = (reservationId, at) => {
    const [start, end] = [START + at - 111, START + at + 599_889];
    return job("a", at, 100, { slot: { reservationId, count: 2, resources: "vcores=1", start, end, deadline: end } });
  };
  const workload = toWorkload({
    nodes: [{ resources: { "memory-mb": 4096, vcores: 4 } }],
    applications: [job("b", 0, 5000), job("b", 0, 5000), reserved("first", 200_925), reserved("second", 400_070)],
    notes: [],
  });
  const { jobs, problems } = simulateWorkload(workload, await parseConfig("queues: { a: 50%, b: 50% }"));
  expect(problems).toEqual([]);
  expect(jobs.slice(2)).toMatchObject([
    { wait: 0, turnaround: 100, deadline: 800.814 },
    { wait: 0, turnaround: 100 },
  ]);
});
