import TinyQueue from "tinyqueue";
import type { LimitDelay } from "./figures.js";
import type { JobRun } from "./job.js";

/** While a job lacks the same, the scheduler is asked why at most this often, and ever more rarely as that goes on. */
const ASKING = { everyMs: 1000, shareOfWait: 1 / 8 };

/** `waited` is without a container that the job needs, and `slowed` with fewer executors than it could use. */
export type Lack = "waited" | "slowed";

export type Blame = Pick<LimitDelay, "limit" | "property">;

interface Spell {
  readonly run: JobRun;
  readonly lack: Lack;
  readonly since: number;
  countedUntil: number;
  dueAt: number;
  cause?: Blame | undefined;
}

const lackOf = ({ hasEnded, requests, cappedAt }: JobRun): Lack | undefined =>
  hasEnded ? undefined : requests.isHeldUp ? "waited" : requests.waiting > 0 || cappedAt ? "slowed" : undefined;

/** Adds up how long each job goes without containers and, if it can ask, which limits are the cause. */
export class Waits {
  /** In milliseconds, for each job that has lacked anything. */
  readonly delays = new Map<JobRun, (Blame & Record<Lack, number>)[]>();
  readonly changed = new Set<JobRun>();
  readonly #spells = new Map<JobRun, Spell>();
  readonly #due = new TinyQueue<Spell>([], (a, b) => a.dueAt - b.dueAt);

  constructor(private readonly causeOf: ((run: JobRun) => Blame | undefined) | undefined) {}

  /** Nothing more will change between `now` and `next`, so what holds a job now holds it until then. */
  pass(now: number, next: number): void {
    for (const run of this.changed) {
      const [spell, lack] = [this.#spells.get(run), lackOf(run)];
      if (spell?.lack === lack) continue;
      if (spell) this.#count(spell, now);
      this.#spells.delete(run);
      if (!lack) continue;
      const fresh = { run, lack, since: now, countedUntil: now, dueAt: now };
      this.#spells.set(run, fresh);
      if (this.causeOf) this.#due.push(fresh);
    }
    this.changed.clear();
    for (let spell = this.#due.peek(); spell && spell.dueAt < next; spell = this.#due.peek()) {
      this.#due.pop();
      if (this.#spells.get(spell.run) !== spell) continue;
      this.#count(spell, now);
      spell.cause = this.causeOf?.(spell.run);
      spell.dueAt = Math.max(next, now + Math.max(ASKING.everyMs, ASKING.shareOfWait * (now - spell.since)));
      this.#due.push(spell);
    }
  }

  close(now: number): void {
    this.pass(now, now + 1);
    for (const spell of this.#spells.values()) this.#count(spell, Math.max(now, spell.countedUntil));
  }

  #count(spell: Spell, now: number): void {
    const { run, lack, countedUntil, cause: { limit = "cluster-full", property = null } = {} } = spell;
    if (now === countedUntil) return;
    spell.countedUntil = now;
    const delays = this.delays.get(run) ?? [];
    this.delays.set(run, delays);
    const known = delays.find((each) => each.limit === limit && each.property === property);
    if (known) known[lack] += now - countedUntil;
    else delays.push({ limit, property, waited: 0, slowed: 0, [lack]: now - countedUntil });
  }
}
