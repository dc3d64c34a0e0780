import { type Interval, scale } from "../skyline.js";
import { freeFor, gangsIn, type StageTask } from "./stage-task.js";

/** A piece of what is free. `near` and `far` are its distances from the end of the window that the agent starts at. */
interface Stretch {
  readonly near: number;
  readonly far: number;
  readonly room: number;
}

function spanOf({ early, from, to }: StageTask, near: number, far: number) {
  return early ? { start: from + near, end: from + far } : { start: to - far, end: to - near };
}

/** Reads the window in spans that double, so that the cost follows how far the agent gets and not the window's length. */
function stretchReader(task: StageTask): (index: number) => Stretch | undefined {
  const { early, from, to, duration } = task;
  const stretches: Stretch[] = [];
  let reached = 0;
  return (index) => {
    while (index >= stretches.length && reached < to - from) {
      const next = Math.min(Math.max(2 * reached, duration + 1), to - from);
      const { start, end } = spanOf(task, reached, next);
      const pieces = freeFor(task, start, end).pieces(start, end);
      for (const piece of early ? pieces : pieces.reverse()) {
        const near = early ? piece.start - from : to - piece.end;
        stretches.push({ near, far: near + piece.end - piece.start, room: gangsIn(task, piece.resource) });
      }
      reached = next;
    }
    return stretches[index];
  };
}

/** Packs gangs towards one end of the window. Gives the batches, or else the time at which there was least room. */
export function placeGreedily(task: StageTask): Interval[] | { readonly tightest: number } {
  const { duration, early, from, to } = task;
  const stretchAt = stretchReader(task);
  const batches: Interval[] = [];
  let tightest: Stretch = { near: 0, far: to - from, room: Infinity };
  let remaining = task.gangs;
  for (let position = 0, first = 0; remaining > 0 && position + duration <= to - from; ) {
    const end = position + duration;
    // Going backwards, YARN also counts a piece that merely touches the trial interval.
    const reach = early ? end : end + 1;
    while ((stretchAt(first)?.far ?? Infinity) <= position) first++;
    let fit = remaining;
    let pastBottleneck = end;
    for (let index = first; fit > 0; index++) {
      const stretch = stretchAt(index);
      if (!stretch || stretch.near >= reach) break;
      if (stretch.room < tightest.room) tightest = stretch;
      if (Math.min(stretch.room, remaining) > fit) continue;
      fit = Math.min(stretch.room, remaining);
      pastBottleneck = stretch.far;
    }
    if (fit > 0) {
      batches.push({ ...spanOf(task, position, end), resource: scale(task.gang, fit) });
      remaining -= fit;
    }
    // A full piece is passed in one go, which ends where trying each duration in turn would.
    position = fit > 0 ? Math.min(pastBottleneck, end) : pastBottleneck;
  }
  return remaining === 0 ? batches : { tightest: spanOf(task, tightest.near, tightest.far).start };
}
