// Time by stack of calls, summed over executors, and that as a file for Chrome's DevTools.
import type { Profiler } from "node:inspector";

export type Frame = Profiler.ProfileNode["callFrame"];

const INTERVAL_MICROS = 1000;
const MAX_SAMPLES = 200_000;

export class CallTree {
  micros = 0;
  /** By line, from 1. */
  readonly lines = new Map<number, number>();
  readonly #children = new Map<string, CallTree>();

  constructor(readonly frame: Frame) {}

  child(frame: Frame): CallTree {
    const key = `${frame.functionName} ${frame.url} ${frame.lineNumber} ${frame.columnNumber}`;
    const child = this.#children.get(key) ?? new CallTree(frame);
    this.#children.set(key, child);
    return child;
  }

  add(micros: number, line?: number): void {
    this.micros += micros;
    if (line !== undefined) this.lines.set(line, (this.lines.get(line) ?? 0) + micros);
  }

  /** The executors ran side by side, so there is no one order in time: the samples of each stack follow each other. */
  toProfile(): Profiler.Profile {
    const ids = new Map<CallTree, number>();
    for (const waiting: CallTree[] = [this]; waiting.length > 0; ) {
      const tree = waiting.pop() as CallTree;
      ids.set(tree, ids.size + 1);
      waiting.push(...tree.#children.values());
    }
    const total = [...ids.keys()].reduce((sum, { micros }) => sum + micros, 0);
    const interval = Math.max(INTERVAL_MICROS, Math.ceil(total / MAX_SAMPLES));
    const samples: number[] = [];
    let elapsed = 0;
    const nodes = [...ids].map(([tree, id]) => {
      elapsed += tree.micros;
      const hitCount = Math.round(elapsed / interval) - samples.length;
      for (let left = hitCount; left > 0; left--) samples.push(id);
      const positionTicks = [...tree.lines]
        .map(([line, micros]) => ({ line, ticks: Math.round(micros / interval) }))
        .filter(({ ticks }) => ticks > 0);
      const children = [...tree.#children.values()].map((child) => ids.get(child) ?? 0);
      return { id, callFrame: tree.frame, hitCount, children, positionTicks };
    });
    // Some viewers take a start of 0 for a missing one.
    const [startTime, endTime] = [interval, interval * (samples.length + 2)];
    return { nodes, startTime, endTime, samples, timeDeltas: samples.map(() => interval) };
  }
}
