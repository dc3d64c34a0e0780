import { type Definition, type Interval, type Plan, ReservationError } from "@heddle/reservations";

export const units = (memory: number, vcores = memory) => ({ "memory-mb": memory * 1024, vcores });

/** One gang of `size` containers of one unit. Times are in seconds. */
export const gang = (size: number, seconds: number) => ({
  capability: units(1),
  containers: size,
  concurrency: size,
  duration: seconds * 1000,
});

export function request(id: string, from: number, to: number, stages: Definition["stages"], more = {}, user = "etl") {
  const definition = { arrival: from * 1000, deadline: to * 1000, stages, interpreter: "R_ALL" as const, ...more };
  return { id, user, definition };
}

/** Each interval as its start and end in seconds, and its vcores. */
export const brief = (intervals: readonly Interval[]) =>
  intervals.map(({ start, end, resource }) => [start / 1000, end / 1000, resource.vcores]);

export function errorOf(action: () => unknown): ReservationError {
  try {
    action();
  } catch (error) {
    if (error instanceof ReservationError) return error;
    throw error;
  }
  throw new Error("Nothing was thrown");
}

export function accepts(plan: Plan, asked: Parameters<Plan["propose"]>[0]) {
  try {
    return plan.propose(asked, 0);
  } catch (error) {
    if (error instanceof ReservationError && error.refusal) return undefined;
    throw error;
  }
}
