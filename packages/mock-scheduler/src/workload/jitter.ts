import { groupsOf, roundsOf, type Workload, type WorkloadJob } from "./model.js";
import { randomFrom } from "./random.js";

const STRETCH = 0.1;
/** A job's arrival moves by up to a tenth of its length, within these bounds. */
const SHIFT = { share: 0.1, leastSeconds: 1, mostSeconds: 300 };

/** How long it would take with all the room that it can use. */
function lengthOf({ stages, linger = 0 }: WorkloadJob): number {
  const longest = (most: number, { delay = 0, duration }: { delay?: number; duration: number }) =>
    Math.max(most, delay + duration);
  return stages.reduce((sum, stage) => sum + roundsOf(stage) * groupsOf(stage).reduce(longest, 0), linger);
}

/** Another day like this one: each job comes a little earlier or later, with its deadline, and takes up to 10% more or less. */
export function jitter(workload: Workload, seed: number): Workload {
  const random = randomFrom(seed);
  const around = (width: number) => (2 * random() - 1) * width;
  const jobs = workload.jobs.map((job): WorkloadJob => {
    const { submit = 0, deadline, linger = 0 } = job;
    const stretch = 1 + around(STRETCH);
    const width = Math.min(SHIFT.mostSeconds, Math.max(SHIFT.leastSeconds, SHIFT.share * lengthOf(job)));
    // A job in a reservation is started by the clock.
    const shift = job.reservation === undefined ? Math.max(-submit, around(width)) : 0;
    const stages = job.stages.map((stage) => ({
      repeat: roundsOf(stage),
      stage: groupsOf(stage).map((group) => ({ ...group, duration: group.duration * stretch })),
    }));
    const due = deadline === undefined ? undefined : deadline + shift;
    return { ...job, submit: submit + shift, deadline: due, stages, linger: linger * stretch };
  });
  return { ...workload, jobs };
}
