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

/** By id, the oldest first. */
export type Places = ReadonlyMap<string, Place>;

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
  readonly #idleSince = new Map<string, number>();

  decide(places: Places, { least, wanted }: Bounds, now: number): Decision {
    let [own, joined] = [0, 0];
    for (const { isBorrowed, isJoined } of places.values()) {
      if (!isBorrowed) own++;
      if (!isBorrowed && isJoined) joined++;
    }
    const lacking = Math.max(least - own, wanted - places.size);
    // Its own are ranked with those that have joined first. The first few are kept, and the last may not be needed.
    let [nextJoined, nextStarting] = [0, joined];
    const uses = new Map<string, ExecutorUse>();
    const expired: string[] = [];
    let wakeAt = Number.POSITIVE_INFINITY;
    for (const place of places.values()) {
      const { id, isJoined, isBorrowed, isFragile, holdsData } = place;
      const rank = isBorrowed ? -1 : isJoined ? nextJoined++ : nextStarting++;
      const use = rank < least ? "kept" : isJoined ? place.use : rank < own + lacking ? "busy" : "idle";
      uses.set(id, { use, isFragile, holdsData });
      if (use !== "idle" || this.#leaving.has(id)) continue;
      const since = this.#idleSince.get(id);
      if (since === undefined) this.#idleSince.set(id, now);
      if (now >= (since ?? now) + IDLE_TIMEOUT_MS) expired.push(id);
      else wakeAt = Math.min(wakeAt, (since ?? now) + IDLE_TIMEOUT_MS);
    }
    for (const id of this.#idleSince.keys())
      if (uses.get(id)?.use !== "idle" || this.#leaving.has(id)) this.#idleSince.delete(id);
    for (const known of [this.warned, this.#leaving, this.#staysUntil])
      for (const id of known.keys()) if (!places.has(id)) known.delete(id);
    for (const until of this.#staysUntil.values()) if (until > now) wakeAt = Math.min(wakeAt, until);
    const { leavers, closed } = this.part(places, now, expired);
    return { lacking: Math.max(0, lacking), uses, wakeAt, leavers, closed };
  }

  /** Only the half of `decide` that must come between one task's end and the start of the next. */
  part(places: Places, now: number, expired: readonly string[] = []): Pick<Decision, "leavers" | "closed"> {
    const isFree = (id: string) => {
      const place = places.get(id);
      return place?.use === "idle" && !place.isBorrowed && now >= (this.#staysUntil.get(id) ?? now);
    };
    const urgent = new Set<string>();
    for (const { id, others = [] } of this.recalls) {
      const choices = [id, ...others].filter((each) => !urgent.has(each));
      // One that has gone already has answered the recall, which the cluster is about to withdraw.
      const answer = choices.find((each) => !places.has(each) || this.#leaving.has(each));
      urgent.add(answer ?? choices.find(isFree) ?? choices[0] ?? id);
    }
    for (const id of this.warned) urgent.add(id);
    // A group's member works on until it is taken by force.
    for (const id of urgent) if (places.get(id)?.use === "kept") urgent.delete(id);
    const leavers: Decision["leavers"][number][] = [];
    for (const id of [...urgent, ...expired]) {
      if (!isFree(id) || this.#leaving.has(id)) continue;
      this.#leaving.add(id);
      leavers.push({ id, isUrgent: urgent.has(id) });
    }
    return { leavers, closed: new Set([...urgent, ...this.#leaving].filter((id) => places.has(id))) };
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
