import { parseConfig } from "@heddle/capacity-config";
import { MockCluster } from "@heddle/mock-scheduler";
import fc from "fast-check";
import { expect, it } from "vitest";
import { casesOf } from "../../../test/effort.js";

const SECOND = 1000;
const queue = fc.constantFrom("etl", "adhoc");
const between = (min, max) => fc.integer({ min, max });
const borrower = fc.record({
  queue,
  containers: between(1, 12),
  size: fc.constantFrom("memory=1Gi", "memory=2Gi,vcores=2", "memory=3Gi,vcores=3"),
  gang: fc.boolean(),
  durationMs: between(5, 400).map((seconds) => seconds * SECOND),
});
const booking = fc.record({
  queue,
  containers: between(1, 6),
  gang: fc.boolean(),
  at: between(20, 120),
  length: between(1, 60),
});

it("every accepted reservation gets its containers, and keeps them to the end of its slot", async () => {
  const configs = await Promise.all(
    ["50%", "{ capacity: 50%, max: 75% }"].map((etl) => parseConfig(`queues: { etl: ${etl}, adhoc: 50% }`)),
  );
  const lists = [fc.array(borrower, { maxLength: 5 }), fc.array(booking, { minLength: 1, maxLength: 6 })];
  const property = fc.property(between(0, 1), ...lists, (variant, borrowers, bookings) => {
    const cluster = new MockCluster(configs[variant]);
    for (const name of ["a", "b", "c"]) cluster.addNode(name, "memory=4Gi,vcores=4");
    for (const [index, options] of borrowers.entries()) cluster.submit(`borrower ${index}`, options);
    const slots = bookings.flatMap(({ queue, containers, gang, at, length }, index) => {
      const [name, durationMs, arrival] = [`booking ${index}`, length * SECOND, at * SECOND];
      try {
        const [slot] = cluster.reserve(name, {
          queue,
          containers,
          gang: true,
          durationMs,
          arrival,
          deadline: 200 * SECOND,
        }).intervals;
        return [{ ...slot, containers, job: cluster.submit(name, { reservation: name, containers, gang }) }];
      } catch (error) {
        if (error.code !== "RESERVATION_REFUSED") throw error;
        return [];
      }
    });
    // Between two plans, what was warned can stop being borrowed, and its replacement is due a warning too.
    const slack = new Set(bookings.map(({ queue }) => queue)).size > 1 ? 15 * SECOND : 0;
    for (; cluster.now < 200 * SECOND; cluster.advance(SECOND)) {
      for (const { start, end, containers, job } of slots) {
        if (cluster.now < start) expect(job.running).toBe(0);
        else if (cluster.now >= start + slack && cluster.now < end)
          expect([job.running, job.preempted, job.warned]).toEqual([containers, 0, 0]);
      }
    }
  });
  fc.assert(property, { seed: 1, numRuns: casesOf(80) });
}, 60_000);
