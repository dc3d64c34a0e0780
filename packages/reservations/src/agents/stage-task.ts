import type { Resource } from "@heddle/resources";
import type { Availability } from "../policies/availability.js";
import type { Skyline } from "../skyline.js";

/** One stage to place within `[from, to)`. */
export interface StageTask {
  readonly gang: Resource;
  readonly gangs: number;
  /** Rounded up to a step. */
  readonly duration: number;
  readonly from: number;
  readonly to: number;
  readonly early: boolean;
  readonly availability: Availability;
  /** The request's stages that are placed already. */
  readonly placed: Skyline;
}

export function freeFor({ availability, placed }: StageTask, from: number, to: number): Skyline {
  const taken = placed.slice(from, to);
  availability.ledger.spend(taken.times.length);
  return availability.free(from, to).minus(taken);
}

export function gangsIn({ availability, gang }: StageTask, free: Resource): number {
  const { calculator, capacity } = availability.ledger.settings;
  return Math.floor(calculator.ratio(capacity, free, gang));
}
