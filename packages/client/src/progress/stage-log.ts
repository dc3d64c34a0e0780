import type { Trace, TracedTasks } from "./trace.js";

/** Past the first, a stage that resembles an earlier one counts as a repeat of it. Past the second, any stage does. */
const STAGES = { distinct: 100, most: 400 };
const RESEMBLANCE = 0.7;
const MOST_ARRIVALS = 16;
/** Tasks that become ready within this long of each other came together. */
const TOGETHER_MS = 100;
/** So many tasks are kept one by one, since in a short job their order decides when an executor comes free. */
const TASKS_IN_ORDER = 256;
/** Of later ones, those within a tenth of each other's time, or a few milliseconds, are alike. */
const lengthClass = (ms: number) => Math.round(Math.log(ms + 30) / Math.log(1.1));
/** A great many short tasks are told as fewer, longer ones, which replay in less time and fill as many executors. */
const COARSE = { tasks: 1000, ms: 100, most: 100_000 };

export type TaskKind = Pick<TracedTasks, "gang" | "shuffle" | "once">;

interface Alike {
  readonly count: number;
  readonly totalMs: number;
  readonly firstAt: number;
}

/** Tasks that became ready together, `delayMs` after the stage had begun and `after` of its tasks had ended. */
interface Arrival {
  readonly kind: TaskKind;
  readonly at: number;
  readonly after: number;
  readonly delayMs: number;
  readonly classes: Map<number, Alike>;
}

class Stage {
  readonly arrivals: Arrival[] = [];
  tasks = 0;
  totalMs = 0;
  /** The stages that count as its repeats. Their time is spread over all the rounds. */
  readonly repeats = { count: 0, totalMs: 0, delayMs: 0 };

  get delayMs(): number {
    return this.arrivals[0]?.delayMs ?? 0;
  }

  distanceTo(other: Stage): number {
    const apart = (a: number, b: number) => Math.abs(Math.log((a + 1) / (b + 1)));
    const isOtherKind = this.arrivals[0]?.kind.gang !== other.arrivals[0]?.kind.gang;
    return apart(this.tasks, other.tasks) + apart(this.totalMs + 30, other.totalMs + 30) + 100 * Number(isOtherKind);
  }
}

/** Tasks that can run side by side, as one stage of a dataset job or the members of a group. */
export interface TaskSet {
  /** Cleared by its owner while none of them can run. A stage ends when no set is open. */
  isOpen: boolean;
  /** When each task that is running began, by its executor. */
  readonly running: Map<string, number>;
  /** Counts tasks that have just ended. A count of 0 is for one that is no new work, but was no pause either. */
  add(beganAt: number, count: number): void;
}

function count({ classes }: Arrival, beganAt: number, now: number, tasks: number, isApart = false): void {
  const key = isApart ? -classes.size : lengthClass(now - beganAt);
  const { count = 0, totalMs = 0, firstAt = beganAt } = classes.get(key) ?? {};
  classes.set(key, {
    count: count + tasks,
    totalMs: totalMs + tasks * (now - beganAt),
    firstAt: Math.min(firstAt, beganAt),
  });
}

/** What tasks a script has had, in which order and after which pauses, in bounded memory. */
export class StageLog {
  readonly #earlier: Stage[] = [];
  #stage = new Stage();
  readonly #sets = new Map<TaskSet, Arrival>();
  #lastEndAt: number;
  #counted = 0;

  constructor(
    private readonly origin: number,
    private readonly clock = () => performance.now(),
  ) {
    this.#lastEndAt = origin;
  }

  /** Some tasks have become ready. */
  open(kind: TaskKind): TaskSet {
    for (const set of this.#sets.keys()) if (!set.isOpen) this.#sets.delete(set);
    if (this.#sets.size === 0 || this.#stage.arrivals.length >= MOST_ARRIVALS) this.#nextStage();
    const set: TaskSet = {
      isOpen: true,
      running: new Map(),
      add: (beganAt, tasks) => {
        this.#lastEndAt = this.clock();
        if (tasks === 0) return;
        count(
          this.#sets.get(set) ?? this.#enter(set, kind),
          beganAt,
          this.#lastEndAt,
          tasks,
          this.#counted++ < TASKS_IN_ORDER,
        );
        this.#stage.tasks += tasks;
        this.#stage.totalMs += tasks * (this.#lastEndAt - beganAt);
      },
    };
    this.#enter(set, kind);
    return set;
  }

  /** Whether a group's member is on an executor, whose time then counts for that alone. */
  isInGang(executor: string): boolean {
    for (const [{ running }, { kind }] of this.#sets) if (kind.gang && running.has(executor)) return true;
    return false;
  }

  /** Tasks that are running count as far as they have got. */
  describe(): Pick<Trace, "stages" | "worked"> {
    const now = this.clock();
    const copies = new Map(this.#stage.arrivals.map((each) => [each, { ...each, classes: new Map(each.classes) }]));
    let workedAt = this.#lastEndAt;
    for (const [{ running }, arrival] of this.#sets) {
      for (const beganAt of running.values()) count(copies.get(arrival) ?? arrival, beganAt, now, 1);
      if (running.size > 0) workedAt = now;
    }
    const stages = [...this.#earlier.map((each) => told(each)), told(this.#stage, [...copies.values()])];
    return { stages: stages.filter(({ groups }) => groups.length > 0), worked: (workedAt - this.origin) / 1000 };
  }

  #enter(set: TaskSet, kind: TaskKind): Arrival {
    const { arrivals, tasks: after } = this.#stage;
    const at = this.clock();
    const isTogether = (other: Arrival) =>
      !kind.gang && at - other.at < TOGETHER_MS && JSON.stringify(other.kind) === JSON.stringify(kind);
    const arrival = arrivals.find(isTogether) ?? { kind, at, after, delayMs: at - this.#lastEndAt, classes: new Map() };
    if (!arrivals.includes(arrival)) arrivals.push(arrival);
    this.#sets.set(set, arrival);
    return arrival;
  }

  #nextStage(): void {
    const ended = this.#stage;
    this.#stage = new Stage();
    if (ended.tasks > 0) this.#keep(ended);
    // What is left of the sets that are still open is there from the new stage's start.
    const at = this.clock();
    const carried = new Map<string, Arrival>();
    for (const [set, { kind }] of this.#sets) {
      const key = JSON.stringify(kind) + (kind.gang ? carried.size : "");
      const arrival = carried.get(key) ?? { kind, at, after: 0, delayMs: 0, classes: new Map() };
      carried.set(key, arrival);
      this.#sets.set(set, arrival);
    }
    this.#stage.arrivals.push(...carried.values());
  }

  #keep(ended: Stage): void {
    const earlier = this.#earlier;
    const candidates = earlier.length < STAGES.distinct ? [] : earlier;
    const distances = candidates.map((each) => each.distanceTo(ended));
    const least = Math.min(...distances);
    const like =
      least < RESEMBLANCE || earlier.length >= STAGES.most ? earlier[distances.lastIndexOf(least)] : undefined;
    if (!like) {
      earlier.push(ended);
      return;
    }
    like.repeats.count++;
    like.repeats.totalMs += ended.totalMs;
    like.repeats.delayMs += ended.delayMs;
  }
}

/** In the order in which they began, with neighbours joined that took nearly the same time. */
function inOrder(classes: Iterable<Alike>): Alike[] {
  const joined: Alike[] = [];
  const meanOf = ({ totalMs, count }: Alike) => totalMs / count;
  for (const each of [...classes].sort((a, b) => a.firstAt - b.firstAt)) {
    const last = joined.at(-1);
    if (!last || Math.abs(meanOf(each) - meanOf(last)) > 10 + 0.02 * meanOf(last)) joined.push(each);
    else joined[joined.length - 1] = { ...last, count: last.count + each.count, totalMs: last.totalMs + each.totalMs };
  }
  return joined;
}

function told({ repeats, totalMs: ownMs, delayMs: ownDelayMs, ...stage }: Stage, arrivals = stage.arrivals) {
  const repeat = 1 + repeats.count;
  const stretch = repeat > 1 && ownMs > 0 ? (ownMs + repeats.totalMs) / repeat / ownMs : 1;
  const groups: TracedTasks[] = [];
  const before = { recorded: 0, told: 0 };
  for (const [index, { kind, classes, delayMs, ...arrival }] of arrivals.entries()) {
    const first = arrivals[0]?.delayMs ?? 0;
    const delay =
      (delayMs + (index === 0 || arrival.after === 0 ? (first + repeats.delayMs) / repeat - first : 0)) / 1000;
    const after = Math.round(before.told * Math.min(1, arrival.after / (before.recorded || 1)));
    for (const { count: recorded, totalMs } of inOrder(classes.values())) {
      const count = kind.gang
        ? recorded
        : Math.min(recorded, COARSE.most, Math.max(COARSE.tasks, Math.round(totalMs / COARSE.ms)));
      groups.push({ count, duration: (stretch * totalMs) / count / 1000, delay, after, ...kind });
      before.recorded += recorded;
      before.told += count;
    }
  }
  return { repeat, groups };
}
