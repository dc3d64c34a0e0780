// The ways in which a search can change a configuration.
import type { CapacityConfig } from "@heddle/capacity-config";

/** A configuration's properties, with the changes that have been made so far. */
export class Draft {
  readonly changes = new Map<string, string>();

  constructor(private readonly config: CapacityConfig) {}

  get(property: string): string | undefined {
    return this.changes.get(property) ?? this.config.properties.get(property)?.value;
  }

  set(property: string, value: string): void {
    if (value === this.config.properties.get(property)?.value) this.changes.delete(property);
    else this.changes.set(property, value);
  }
}

/** One setting, moved in one direction, by steps that each go further. */
export interface Move {
  /** The full name, as a delay gives it. */
  readonly property: string;
  /** A plan has at most one move with each. Default: the property. */
  readonly knob?: string;
  /** `frees` lifts a limit from jobs, `restrains` puts one on them, and `rearranges` changes who goes first. */
  readonly effect: "frees" | "rearranges" | "restrains";
  readonly steps: number;
  apply(draft: Draft, step: number): void;
  /** Whether it could make any difference. */
  isLive?(draft: Draft): boolean;
}

/** The step at which each move is made. */
export type Plan = ReadonlyMap<Move, number>;

export const through = (
  property: string,
  effect: Move["effect"],
  values: readonly (string | number | boolean)[],
): Move => ({
  property,
  effect,
  steps: values.length,
  apply: (draft, step) => draft.set(property, String(values[step])),
});

/** Those of the round numbers `marks`, which ascend, that lie on each side of a setting's value, the nearest first. */
export const above = (value: number, marks: readonly number[]) => marks.filter((mark) => mark > value * (1 + 1e-6));
export const below = (value: number, marks: readonly number[]) =>
  marks.filter((mark) => mark < value * (1 - 1e-6)).reverse();

/** The order of `moves` decides, so that one plan always gives the same changes. */
export function draftOf(config: CapacityConfig, moves: readonly Move[], plan: Plan): Draft {
  const draft = new Draft(config);
  for (const move of moves) if (plan.has(move)) move.apply(draft, plan.get(move) ?? 0);
  return draft;
}
