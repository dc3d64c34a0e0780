export const WORKERS = 1000;
/** In each of the rounds. */
export const APPLICATIONS = 10_000;
export const ROUNDS = 3;
export const QUEUES = 10;

/** Masters may fill the cluster, and every queue has room for its applications however they are spread. */
export const QUEUE_FILE = [
  "masters: 100%",
  "queues:",
  ...Array.from(
    { length: QUEUES },
    (_, index) => `  q${index}: { capacity: ${100 / QUEUES}%, max-applications: ${APPLICATIONS} }`,
  ),
].join("\n");

export interface PhaseEnd {
  readonly phase: string;
  /** How long each request of its submissions took. */
  readonly submitMs: readonly number[];
}
