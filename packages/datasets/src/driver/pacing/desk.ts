// Hands out a pacer's turns to the tasks that ask for them.
import type { Grant, PaceRequest } from "../../executor/calls/turns.js";
import type { Pace } from "../../plan/operators.js";
import { Pacer } from "./pacer.js";

const LONGEST_SLEEP_MS = 60_000;
/** A job that stands still for this long would seem to hang. */
const NOTABLE_PAUSE_MS = 10_000;

interface Asker {
  readonly wanted: number;
  resolve(grant?: Grant): void;
}

class Desk {
  readonly #pacer: Pacer;
  /** In the order of asking. */
  readonly #askers = new Set<Asker>();
  /** The tasks that call as they like, and wait to hear that they no longer may. */
  readonly #watchers = new Set<Asker>();
  #timer: NodeJS.Timeout | undefined;

  constructor(
    perSecond: number | undefined,
    private readonly onLongPause: (pauseMs: number) => void,
  ) {
    this.#pacer = new Pacer(perSecond);
  }

  async hear(request: PaceRequest, signal: AbortSignal): Promise<Grant | undefined> {
    let grant: Promise<Grant | undefined> | undefined;
    if (request.kind === "refused") this.#refused(request.round, request.pauseMs);
    else if (request.kind === "turns") grant = this.#queue(this.#askers, request.wanted, signal);
    else grant = this.#queue(this.#watchers, 0, signal);
    this.#serve();
    return grant;
  }

  #refused(round: number, pauseMs: number): void {
    const now = performance.now();
    if (now + pauseMs - Math.max(now, this.#pacer.nextTurnAt) >= NOTABLE_PAUSE_MS) this.onLongPause(pauseMs);
    this.#pacer.refused(now, round, pauseMs);
  }

  /** A task that is cancelled, or whose executor is lost, gives up its place. */
  #queue(queue: Set<Asker>, wanted: number, signal: AbortSignal): Promise<Grant | undefined> {
    return new Promise((resolve, reject) => {
      signal.throwIfAborted();
      const asker = { wanted, resolve };
      queue.add(asker);
      signal.addEventListener("abort", () => {
        queue.delete(asker);
        reject(signal.reason);
      });
    });
  }

  #serve(): void {
    const [pacer, now] = [this.#pacer, performance.now()];
    clearTimeout(this.#timer);
    for (const watcher of pacer.isFree ? [] : this.#watchers) {
      this.#watchers.delete(watcher);
      watcher.resolve();
    }
    for (const asker of this.#askers) {
      const turns = pacer.grant(now, asker.wanted);
      if (turns === 0) {
        this.#timer = setTimeout(() => this.#serve(), Math.min(pacer.nextTurnAt - now, LONGEST_SLEEP_MS)).unref();
        return;
      }
      this.#askers.delete(asker);
      asker.resolve({ turns, round: pacer.round });
    }
  }
}

const desks = new Map<number, Desk>();
const finalizer = new FinalizationRegistry<number>((id) => desks.delete(id));
let lastId = 0;

/** All operators that carry the same one share its turns, for as long as anything refers to it. */
export function newPace(perSecond: number | undefined, onLongPause: (pauseMs: number) => void): Pace {
  const pace = { id: ++lastId };
  desks.set(pace.id, new Desk(perSecond, onLongPause));
  finalizer.register(pace, pace.id);
  return pace;
}

export function hear(request: PaceRequest, signal: AbortSignal): Promise<Grant | undefined> {
  return desks.get(request.pace)?.hear(request, signal) ?? Promise.reject(new Error("The dataset is gone."));
}
