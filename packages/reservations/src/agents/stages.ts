import { counted, formatDuration } from "@heddle/base";
import { formatResource } from "@heddle/resources";
import { type Definition, gangsOf, isOrdered, roundDown, roundUp, type Stage, stageFault } from "../definition.js";
import type { Refusal } from "../error.js";
import type { Availability, Ledger } from "../policies/availability.js";
import type { Agent } from "../settings.js";
import { flat, type Interval, Skyline, scale } from "../skyline.js";
import { placeAligned } from "./aligned.js";
import { placeGreedily } from "./greedy.js";
import type { StageTask } from "./stage-task.js";

/** A stage that is wrong in itself. */
export interface Fault {
  readonly fault: string;
}

/** Narrows an ordered stage's window to its part of the slack, by weight among the stages still to be placed. */
function shareOfSlack(task: StageTask, stage: Stage, unplaced: readonly Stage[], step: number): StageTask {
  const weightOf = ({ duration, capability, containers }: Stage) => duration * capability["memory-mb"] * containers;
  const share = weightOf(stage) / unplaced.reduceRight((total, other) => total + weightOf(other), 0);
  const { from, to, duration } = task;
  const slack = unplaced.reduce((left, other) => left - roundUp(other.duration, step), to - from);
  return task.early
    ? { ...task, to: Math.min(to, roundDown(Math.trunc(from + duration + slack * share), step)) }
    : { ...task, from: Math.max(from, roundUp(Math.trunc(to - duration - slack * share), step)) };
}

/** The load that slots are priced by. YARN reads it between whole steps, which settles ties in an off-step window. */
function pricedLoad({ arrival, deadline }: Definition, { total, settings, replaced }: Ledger): Skyline {
  const [first, last] = [roundUp(arrival, settings.stepMs), roundDown(deadline, settings.stepMs)];
  // It is cut clean at those steps only where YARN has something to add to it, or to take from it.
  const subtracts = replaced && (replaced.definition.period || (replaced.intervals[0]?.start ?? Infinity) <= last);
  if (total.recurs || subtracts) return total.between(first, last);
  const from = Math.max(arrival, total.once.pieceAt(first).start);
  return total.between(from, last).plus(flat(last, deadline, total.once.at(last)));
}

/** Where batches fail to form one chain that touches what is placed. As in YARN, a partial overlap breaks a chain. */
function gapIn(batches: readonly Interval[], placed: Skyline, early: boolean): number | undefined {
  const loose = new Set<number>();
  for (const { start, end } of batches) {
    for (const edge of [start, end]) if (!loose.delete(edge)) loose.add(edge);
  }
  const [start = 0, end = 0, ...others] = [...loose].sort((a, b) => a - b);
  if (others.length > 0) return end;
  if (placed.times.length === 0) return undefined;
  if (early) return placed.end < start ? placed.end : undefined;
  return end < placed.start ? end : undefined;
}

const ordinal = (place: number) =>
  place + ((Math.floor(place / 10) % 10 !== 1 && ["", "st", "nd", "rd"][place % 10]) || "th");

/** Most requests have one stage, and whoever made them has never heard of stages. */
const nameOf = (place: number, count: number) =>
  count === 1 ? "the request" : `the ${ordinal(place)} of the request's ${count} stages`;

const tooShort = ({ from, to, duration, early }: StageTask, name: string): Refusal => ({
  limit: "window",
  at: early ? to : from,
  reason: `the window runs out: ${name} takes ${formatDuration(duration)}, and has ${to > from ? `only ${formatDuration(roundDown(to - from, 1000) || to - from)}` : "no time"}`,
});

function noRoom({ availability, duration }: StageTask, stage: Stage, name: string, time: number): Refusal {
  const { limit, at, leaves } = availability.tightestAt(time);
  const { containers, concurrency, capability } = stage;
  const together = concurrency === 1 ? "" : `, ${concurrency === containers ? "all" : concurrency} at once,`;
  const wanted = `${counted(containers, "container")} of ${formatResource(capability)}${together} for ${formatDuration(duration)}`;
  return { limit, at, reason: `${leaves}, and ${name} finds no room to run ${wanted}` };
}

/** Places a request's stages one by one, with no backtracking. */
export function placeStages(
  definition: Definition,
  agent: Agent,
  availability: Availability,
): Skyline | Refusal | Fault {
  const { arrival, deadline, interpreter } = definition;
  const { settings } = availability.ledger;
  const early = agent.favorEarlyAllocation;
  const ordered = isOrdered(definition);
  const stages = early ? definition.stages : definition.stages.toReversed();
  const load = agent.name === "aligned" ? pricedLoad(definition, availability.ledger) : undefined;
  const placed = new Skyline();
  let refusal: Refusal | undefined;

  for (const [turn, stage] of stages.entries()) {
    const name = nameOf(early ? turn + 1 : stages.length - turn, stages.length);
    const fault = stageFault(stage, settings);
    if (fault) return { fault: `T${name.slice(1)} ${fault}.` };
    let task: StageTask = {
      gang: scale(stage.capability, stage.concurrency),
      gangs: gangsOf(stage),
      duration: roundUp(stage.duration, settings.stepMs),
      from: ordered && early ? Math.max(arrival, placed.end) : arrival,
      to: ordered && !early ? Math.min(deadline, placed.start) : deadline,
      early,
      availability,
      placed,
    };
    if (load && ordered) task = shareOfSlack(task, stage, stages.slice(turn), settings.stepMs);

    const fits = task.from + task.duration <= task.to;
    const batches = fits && (load ? placeAligned(task, load, agent.smoothnessFactor) : placeGreedily(task));
    if (!Array.isArray(batches)) {
      const time = typeof batches === "object" ? batches.tightest : task.from;
      const failure = fits ? noRoom(task, stage, name, time) : tooShort(task, name);
      if (interpreter !== "R_ANY" || batches === "overcommitted") return failure;
      refusal ??= failure;
      continue;
    }
    const gap = interpreter === "R_ORDER_NO_GAP" ? gapIn(batches, placed, early) : undefined;
    if (gap !== undefined) {
      return { limit: "no-gap", at: gap, reason: `${name} would leave a gap, which R_ORDER_NO_GAP forbids` };
    }
    placed.add(Skyline.of(batches));
    if (interpreter === "R_ANY") return placed;
  }
  return refusal ?? placed;
}
