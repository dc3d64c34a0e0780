import { HeddleError } from "@heddle/base";
import type { InputFormat } from "@heddle/storage";
import { sliceStart } from "../../plan/slices.js";

const BATCH_LENGTH = 4096;

/** The numbers from `start` up to `end`. A split is the positions of its first number and of the next split's. */
export class RangeFormat implements InputFormat<number, readonly [number, number]> {
  readonly name = "range";
  readonly length: number;

  constructor(
    readonly start: number,
    end: number,
    readonly step: number,
    readonly partitions: number,
  ) {
    this.length = Math.max(0, Math.ceil((end - start) / step));
    if (![start, end, step].every(Number.isFinite) || step === 0 || !Number.isSafeInteger(this.length)) {
      const message = `range(${start}, ${end}) with step ${step} has no end. Give finite numbers, and a step other than 0.`;
      throw new HeddleError("INVALID_ARGUMENT", message);
    }
  }

  splits(): (readonly [number, number])[] {
    const startOf = (index: number) => sliceStart(index, this.length, this.partitions);
    return Array.from({ length: this.partitions }, (_, index) => [startOf(index), startOf(index + 1)]);
  }

  *read([from, to]: readonly [number, number]): Generator<number[]> {
    for (let first = from; first < to; first += BATCH_LENGTH) {
      const batch: number[] = [];
      const end = Math.min(to, first + BATCH_LENGTH);
      for (let position = first; position < end; position++) batch.push(this.start + position * this.step);
      yield batch;
    }
  }
}
