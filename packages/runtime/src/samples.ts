import { channel } from "node:diagnostics_channel";
import type { Profiler } from "node:inspector";

export interface SampledFrame extends Profiler.ProfileNode {
  /** The time in this frame itself. */
  readonly micros: number;
  /** For Heddle's own code: its package and module, such as `storage/formats/csv/rows`. */
  readonly module?: string;
}

/** A tree of calls, from its root, over some of an executor's time. */
export type Samples = readonly SampledFrame[];

export type ProfileEvent =
  | { readonly kind: "sampled"; readonly executor: string; readonly samples: Samples }
  /** A signal is about to end the process, which then has no exit event. */
  | { readonly kind: "interrupted" };

/** Executors are profiled if this has a subscriber when they are asked for. */
export const profiles = channel("heddle:profile");

export const announce = (event: ProfileEvent): void => profiles.publish(event);
