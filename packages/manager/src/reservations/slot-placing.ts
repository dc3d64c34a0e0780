// Where the slot of one job goes. All its stages hold their room at the same time, which no agent sees to.
import { HeddleError } from "@heddle/base";
import { type Definition, type Reservation, ReservationError } from "@heddle/reservations";
import type { Caller } from "../events.js";
import type { State } from "../state/state.js";
import { propose } from "./placing.js";

const MOST_TRIES = 50;

/** Its stages are one gang each, of one duration. */
type Wanted = Pick<Definition, "arrival" | "deadline" | "name" | "stages">;

/** What the queue's plan would record. It has no id yet. */
export function proposeSlot(state: State, queue: string, caller: Caller, wanted: Wanted, which: "earliest" | "latest") {
  const { arrival, deadline, stages } = wanted;
  const stepMs = state.scheduler.config.reservations.stepMs;
  const length = Math.ceil((stages[0]?.duration ?? 0) / stepMs) * stepMs;

  /** Neither stage can be had nearer to the favoured end than where it lands, so the window narrows until they meet. */
  function place(from: number, to: number, favorEarlyAllocation: boolean): Reservation {
    for (let tries = 0; tries < MOST_TRIES; tries++) {
      const definition = { ...wanted, arrival: from, deadline: to, interpreter: "R_ALL" } as const;
      const agent = { name: "greedy", favorEarlyAllocation } as const;
      const placed = propose(state, queue, caller, { id: "proposed", user: caller.user, definition, agent });
      const [start, end] = [placed.intervals[0]?.start ?? from, placed.intervals.at(-1)?.end ?? to];
      if (end - start <= length)
        return { ...placed, definition: { ...placed.definition, arrival: Math.min(arrival, start), deadline } };
      if (favorEarlyAllocation) from = end - length;
      else to = start + length;
    }
    const message = "The request cannot be satisfied: the plan has no room for the driver beside the executors.";
    throw new HeddleError("RESERVATION_REFUSED", `${message} Ask for less, or for another time.`);
  }

  // Going backwards, the agent misses a gap that fits exactly. So the very end is tried first, and going forwards last.
  const lateTries = [
    () => place(Math.max(arrival, deadline - length), deadline, true),
    () => place(arrival, deadline, false),
  ];
  for (const attempt of which === "latest" ? lateTries : []) {
    try {
      return attempt();
    } catch (error) {
      if (!(error instanceof ReservationError && error.refusal)) throw error;
    }
  }
  return place(arrival, deadline, true);
}
