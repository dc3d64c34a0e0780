export const APPLICATIONS = 100_000;
export const DAY_MS = 86_400_000;
export const QUEUES = Array.from({ length: 20 }, (_, index) => `q${index}`);
export const QUEUE_FILE = `queues: [${[...QUEUES, "rare"]}]`;

/** The number of the one application that has a user, queue, state, name, type and tag of its own. It is very old. */
export const RARE = 7;

/** Half of them are the first user's, and the others are shared by 50. One in ten has failed. */
export function applicationAt(number: number) {
  if (number === RARE)
    return {
      user: "rare",
      queue: "root.rare",
      status: "KILLED",
      name: "rare.ts",
      type: "RARE",
      tags: ["rare"],
    } as const;
  return {
    user: `user-${number % 2 === 0 ? 0 : 1 + (Math.floor(number / 2) % 50)}`,
    queue: `root.q${Math.floor(number / 1000) % 2 === 0 ? number % 19 : 19}`,
    status: number % 10 === 4 ? "FAILED" : "SUCCEEDED",
    name: `report-${number % 499}.ts`,
    type: "HEDDLE",
    tags: [number % 3 === 0 ? "nightly" : "adhoc"],
  } as const;
}
