import type { Quota } from "../../../formats/quota.js";

/** Keeps its tasks and the driver within so many connections. */
export const narrowed = ({ key, tasks }: Quota, connections: number): Quota => ({
  key,
  tasks: Math.max(1, Math.min(tasks, Math.floor(connections) - 1)),
});
