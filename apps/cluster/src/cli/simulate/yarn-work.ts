// YARN keeps only an application's totals. This estimates the containers that they came from.
import { type RecordedApplication, rounded } from "./recording.js";

/** A master's container is charged for a moment before its launch and after its application's end. */
const MASTER_SLACK_SECONDS = 2;
/** Masters are small, however large their tasks: the defaults of MapReduce, Spark and Tez all come to this or less. */
const USUAL_MASTER_MB = 2048;
/** YARN drops the fraction of each container's vcore-seconds, so a size that is worked out from them is too large. */
const TRUNCATION = { share: 0.1, seconds: 2 };
/** How many times as much an application is taken to want, if it was held at a limit. */
export const UNMET_DEMAND = 4;
const MOST_WAVES = 20;

export interface Totals {
  /** From its master's launch. */
  readonly runSeconds: number;
  readonly memorySeconds: number;
  readonly vcoreSeconds: number;
  /** The part that preemption threw away. */
  readonly lostMemorySeconds: number;
  readonly isManaged: boolean;
  readonly masterMb: number | undefined;
  /** What it is asking for at this moment. */
  readonly pendingMb: number;
  /** What one user may hold in its queue. One container may pass the first, and none the second. */
  readonly limits: { readonly userMb: number; readonly queueMb: number } | undefined;
}

export interface Estimate extends Pick<RecordedApplication, "master" | "stages" | "linger"> {
  /** It held all that its limits allow, and how much more it wanted is a guess. */
  readonly isCapped?: boolean;
}

/** The roundest amount of memory for each vcore that the totals allow. */
function sizeOf(memorySeconds: number, vcoreSeconds: number): number {
  const most = Math.max(1, Math.round(memorySeconds / Math.max(1, vcoreSeconds)));
  const least = Math.min((1 - TRUNCATION.share) * most, memorySeconds / (vcoreSeconds + TRUNCATION.seconds));
  let grain = 2 ** Math.floor(Math.log2(most));
  while (grain > 1 && most - (most % grain) < least) grain /= 2;
  return most - (most % grain);
}

const container = (memory: number) => ({ "memory-mb": memory, vcores: 1 });

/** A master for as long as it ran, and as many equal containers as it held on average, which add up to the rest. */
export function estimate(totals: Totals): Estimate {
  const { memorySeconds, vcoreSeconds, lostMemorySeconds, isManaged, pendingMb, limits } = totals;
  if (memorySeconds === 0) return { stages: [] };
  // A master has a vcore, so it did not run for longer than this, as when it waited to be started again.
  const run = Math.max(0.001, Math.min(totals.runSeconds, isManaged ? vcoreSeconds + 1 : Infinity));
  const mean = sizeOf(memorySeconds, vcoreSeconds);
  const [masterSeconds, slack] = isManaged ? [run, MASTER_SLACK_SECONDS] : [0, 0];
  const alone = { master: container(totals.masterMb ?? mean), stages: [], linger: rounded(run) };
  if (isManaged && vcoreSeconds <= masterSeconds + slack) return alone;

  const masterMb = isManaged ? (totals.masterMb ?? Math.min(mean, USUAL_MASTER_MB)) : 0;
  const rest = memorySeconds - masterMb * masterSeconds;
  if (rest <= masterMb * slack) return alone;
  const size = sizeOf(rest, vcoreSeconds - masterSeconds);
  const width = Math.ceil((rest - masterMb * slack) / size / run);
  const busy = Math.min(run, rest / size / width);
  const held = masterMb + width * size;
  const isCapped = pendingMb === 0 && limits !== undefined && (held > limits.userMb || held + size > limits.queueMb);
  // Whole waves of tasks take the same time under the same limits, and less under wider ones.
  const waves = isCapped ? UNMET_DEMAND : Math.min(MOST_WAVES, 1 + Math.ceil(pendingMb / (width * size)));
  // What preemption threw away is not work, and a replay may or may not lose it again.
  const duration = rounded((busy * Math.max(0, 1 - lostMemorySeconds / rest)) / waves);
  return {
    master: isManaged ? container(masterMb) : undefined,
    stages: [{ count: width * waves, resources: container(size), duration }],
    linger: rounded(run - busy),
    isCapped,
  };
}
