// The rule by which a job grows and shrinks. A real pool and a simulated one both follow it, so it is below both.

export interface ExecutorUse {
  /** One that is `kept` is in a group, or among the pool's least. A request that is no longer needed is `idle`. */
  readonly use: "idle" | "busy" | "kept";
  /** Ending it by force would lose more than time. */
  readonly isFragile: boolean;
  /** It may hold shuffle files or caches, which are lost unless another executor can take them. */
  readonly holdsData: boolean;
}

/** An executor that another job waits for. Any one of the `others` will do in its place. */
export interface Recall {
  readonly id: string;
  readonly others?: readonly string[];
}

export const IDLE_TIMEOUT_MS = 60_000;
/** How long one that could not leave stays, before it tries again. */
const STAY_MS = 5000;

/** An executor that has been asked for, with what its users say of it. */
export interface Place extends ExecutorUse {
  readonly id: string;
  readonly isJoined: boolean;
  /** It belongs to a group's gang, which alone decides when it goes. */
  readonly isBorrowed: boolean;
}

export interface Bounds {
  /** Held even when idle. */
  readonly least: number;
  /** As many as there is work for, up to the pool's most. */
  readonly wanted: number;
}

export interface Decision {
  /** How many more to ask for. */
  readonly lacking: number;
  /** Those that must start to leave. For an urgent one, somebody waits. */
  readonly leavers: readonly { readonly id: string; readonly isUrgent: boolean }[];
  /** Those that must get no new work. */
  readonly closed: ReadonlySet<string>;
  /** What the cluster is to know of each. */
  readonly uses: ReadonlyMap<string, ExecutorUse>;
  readonly wakeAt: number;
}

/** Decides how many executors a pool asks for, and which it gives back. It has no clock, timer or socket. */
export class Sizing {
  /** Those that the cluster is about to take. */
  readonly warned = new Set<string>();
  recalls: readonly Recall[] = [];
  readonly #leaving = new Set<string>();
  readonly #staysUntil = new Map<string, number>();
  #idleSince = new Map<string, number>();

  /** `places` come oldest first. */
  decide(places: readonly Place[], { least, wanted }: Bounds, now: number): Decision {
    const own = places.filter(({ isBorrowed }) => !isBorrowed);
    const lacking = Math.max(least - own.length, wanted - places.length);
    const starting = own.filter(({ isJoined }) => !isJoined);
    const surplus = new Set(starting.slice(Math.max(0, starting.length + lacking)));
    const kept = new Set([...own.filter(({ isJoined }) => isJoined), ...starting].slice(0, least));
    const uses = new Map<string, ExecutorUse>();
    const idleSince = new Map<string, number>();
    const expired = new Set<string>();
    let wakeAt = Number.POSITIVE_INFINITY;
    for (const place of places) {
      const { id, isJoined, isBorrowed, isFragile, holdsData } = place;
      const use = isBorrowed || kept.has(place) ? "kept" : isJoined ? place.use : surplus.has(place) ? "idle" : "busy";
      uses.set(id, { use, isFragile, holdsData });
      if (use !== "idle" || this.#leaving.has(id)) continue;
      const since = this.#idleSince.get(id) ?? now;
      idleSince.set(id, since);
      if (now >= since + IDLE_TIMEOUT_MS) expired.add(id);
      else wakeAt = Math.min(wakeAt, since + IDLE_TIMEOUT_MS);
    }
    this.#idleSince = idleSince;
    for (const known of [this.warned, this.#leaving, this.#staysUntil])
      for (const id of known.keys()) if (!uses.has(id)) known.delete(id);
    for (const until of this.#staysUntil.values()) if (until > now) wakeAt = Math.min(wakeAt, until);
    return { lacking: Math.max(0, lacking), uses, wakeAt, ...this.part(places, now, expired) };
  }

  /** Only the half of `decide` that must come between one task's end and the start of the next. */
  part(places: readonly Place[], now: number, expired: Iterable<string> = []): Pick<Decision, "leavers" | "closed"> {
    const isStaying = (id: string) => now < (this.#staysUntil.get(id) ?? now);
    const free = new Set(
      places.filter(({ id, use, isBorrowed }) => use === "idle" && !isBorrowed && !isStaying(id)).map(({ id }) => id),
    );
    const present = new Set(places.map(({ id }) => id));
    const urgent = new Set<string>();
    for (const { id, others = [] } of this.recalls) {
      const choices = [id, ...others].filter((each) => !urgent.has(each));
      // One that has gone already has answered the recall, which the cluster is about to withdraw.
      const answer = choices.find((each) => !present.has(each) || this.#leaving.has(each));
      urgent.add(answer ?? choices.find((each) => free.has(each)) ?? choices[0] ?? id);
    }
    for (const id of this.warned) urgent.add(id);
    // A group's member works on until it is taken by force.
    for (const { id, use } of places) if (use === "kept") urgent.delete(id);
    const leavers = [...new Set([...urgent, ...expired])]
      .filter((id) => free.has(id) && !this.#leaving.has(id))
      .map((id) => ({ id, isUrgent: urgent.has(id) }));
    for (const { id } of leavers) this.#leaving.add(id);
    return { leavers, closed: new Set([...urgent, ...this.#leaving].filter((id) => present.has(id))) };
  }

  /** A leaver holds what cannot be lost, and could not hand it over. */
  stay(id: string, now: number): void {
    this.#leaving.delete(id);
    this.#staysUntil.set(id, now + STAY_MS);
  }

  /** Whether it is far enough from its own timeout to be handed another's files. */
  isLasting(id: string, now: number): boolean {
    return now - (this.#idleSince.get(id) ?? now) < IDLE_TIMEOUT_MS / 2;
  }
}
