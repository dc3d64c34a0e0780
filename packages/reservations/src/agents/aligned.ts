import { addResources, fitsIn, type Resource, subtractResources } from "@heddle/resources";
import TinyQueue from "tinyqueue";
import { type Interval, type Skyline, scale } from "../skyline.js";
import { freeFor, gangsIn, type StageTask } from "./stage-task.js";

/** Slots `first` to `last`, counted from the favoured end. They have the same cost and room, and hold `gangs` each. */
interface Run {
  readonly first: number;
  readonly last: number;
  readonly gangs: number;
  readonly cost: number;
  readonly room: number;
}

/**
 * Cuts the window into slots of one duration, and gives gangs in batches to the slot that is least loaded.
 * Slots within one piece are kept as a single run, so a long window costs no more than its change points.
 */
export function placeAligned(
  task: StageTask,
  planLoad: Skyline,
  smoothness: number,
): Interval[] | "no-room" | "overcommitted" {
  const { duration, early, from, to, gang } = task;
  const { calculator, capacity, stepMs } = task.availability.ledger.settings;
  const slots = Math.floor((to - from) / duration);
  const batch = Math.max(1, Math.floor(Math.max(1, Math.floor(task.gangs / slots)) / smoothness));
  const free = freeFor(task, from, to);
  const load = planLoad.slice(from, to).plus(task.placed);
  const startOf = (slot: number) => (early ? from + slot * duration : to - (slot + 1) * duration);
  const piecesIn = (skyline: Skyline, slot: number) => skyline.pieces(startOf(slot), startOf(slot) + duration);
  const costOf = (used: Resource) => calculator.ratio(capacity, used, capacity);

  const cheapest = new TinyQueue<Run>([], (a, b) => a.cost - b.cost || a.first - b.first);
  const offer = (first: number, last: number, gangs: number) => {
    const taken = scale(gang, gangs);
    let room = Infinity;
    for (const { resource } of piecesIn(free, first)) {
      room = Math.min(room, gangsIn(task, gangs > 0 ? subtractResources(resource, taken) : resource));
    }
    if (room <= 0) return;
    let cost = 0;
    for (const { start, end, resource } of piecesIn(load, first)) {
      cost += (costOf(gangs > 0 ? addResources(resource, taken) : resource) * (end - start)) / stepMs;
    }
    cheapest.push({ first, last, gangs, cost, room });
  };
  for (let first = 0; first < slots; ) {
    const edge = early ? startOf(first) : startOf(first) + duration - 1;
    const [a, b] = [free.pieceAt(edge), load.pieceAt(edge)];
    const unchangedFor = early ? Math.min(a.end, b.end) - from : to - Math.max(a.start, b.start);
    const last = Math.max(first, Math.min(Math.floor(unchangedFor / duration), slots) - 1);
    offer(first, last, 0);
    first = last + 1;
  }

  const gangsBySlot = new Map<number, number>();
  for (let remaining = task.gangs; remaining > 0; ) {
    const run = cheapest.pop();
    if (!run) return "no-room";
    const { first, last } = run;
    if (first < last) cheapest.push({ ...run, first: first + 1 });
    const added = Math.min(batch, remaining, run.room);
    const taken = scale(gang, run.gangs + added);
    if (!piecesIn(free, first).every(({ resource }) => fitsIn(taken, resource))) return "overcommitted";
    remaining -= added;
    gangsBySlot.set(first, run.gangs + added);
    offer(first, first, run.gangs + added);
  }
  return [...gangsBySlot].map(([slot, gangs]) => ({
    start: startOf(slot),
    end: startOf(slot) + duration,
    resource: scale(gang, gangs),
  }));
}
