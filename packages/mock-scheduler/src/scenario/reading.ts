import type { MockSchedulerError } from "../error.js";
import { describe, errorAt, type Spot } from "./source.js";

const NOTES_KEPT = 20;

/** What is gathered while one scenario is read: where each item was written, and what looked like a slip. */
export class Reading {
  readonly notes: string[] = [];
  readonly #spots = new Map<object, Spot>();

  constructor(readonly kinds: readonly string[]) {}

  locate<Item extends object>(item: Item, spot: Spot): Item {
    this.#spots.set(item, spot);
    return item;
  }

  spotOf(item: object): Spot | undefined {
    return this.#spots.get(item);
  }

  note(message: string, spot?: Spot): void {
    if (this.notes.length < NOTES_KEPT) this.notes.push(spot ? `${describe(spot)}: ${message}` : message);
  }

  error(item: object, code: MockSchedulerError["code"], message: string): MockSchedulerError {
    return errorAt(this.spotOf(item), code, message);
  }

  tooMany(things: string, most: number, spot?: Spot): never {
    throw errorAt(spot, "SCENARIO_TOO_LARGE", `There are more than ${most} ${things}. Make the scenario smaller.`);
  }
}
