import { blame, type Fault, fromFault, GroupError, toFault } from "../error.js";
import type { Mesh } from "../mesh/mesh.js";
import { MAX_TIMER_MS, ranksOf } from "../settings.js";
import { jsonCodec, pack, unpack } from "../values/codecs.js";
import { Collectives } from "./collectives.js";

/** Users' tags are never negative. */
const BALLOT_TAG = -1;

export interface ElasticResult<T> {
  readonly value: T;
  /** The ranks whose values are in it. It is the same on every member. */
  readonly contributors: readonly number[];
}

/** A member's report on a round, and member 0's verdict. */
interface Ballot {
  readonly fault?: Fault;
  readonly survivors: readonly number[];
}

/**
 * Runs rounds until one completes on every survivor. A death can leave some members with a result and others without,
 * so member 0 hears from all and decides for all. As with REEF's root, it has no stand-in.
 */
export class Rounds {
  readonly #mesh: Mesh;
  readonly #codec = jsonCodec<Ballot>();
  #survivors: readonly number[];

  constructor(mesh: Mesh) {
    this.#mesh = mesh;
    this.#survivors = ranksOf(mesh.settings.size);
  }

  async run<T>(round: (survivors: Collectives) => T | Promise<T>): Promise<ElasticResult<T>> {
    const mesh = this.#mesh;
    for (;;) {
      const contributors = this.#survivors;
      const lane = mesh.nextRound(contributors);
      let value: T | undefined;
      let fault: Fault | undefined;
      try {
        value = await round(new Collectives(lane));
      } catch (error) {
        if (!(error instanceof GroupError && error.members.length > 0)) {
          // This member's own fault. The others carry on without it, whatever it does next.
          await mesh.leave(blame(mesh.rank, error));
          throw error;
        }
        fault = toFault(error);
        if (error.code !== "CALLS_DISAGREE" && error.code !== "INVALID_ARGUMENT") lane.fail(error);
        // Its reducer or codec threw.
        if (error.code === "MEMBER_FAILED" && error.members[0] === mesh.rank) await mesh.leave(error);
      }
      const verdict = await this.#decide({ fault, survivors: contributors });
      this.#survivors = verdict.survivors;
      if (!verdict.fault) return { value: value as T, contributors: [...contributors] };
      if (verdict.survivors.length === contributors.length) throw fromFault(verdict.fault);
    }
  }

  async #decide(own: Ballot): Promise<Ballot> {
    const mesh = this.#mesh;
    // The others must outwait member 0, which may spend one timeout in the round and another on ballots.
    const timeoutMs =
      mesh.rank === 0 ? mesh.settings.timeoutMs : Math.min(MAX_TIMER_MS, 3 * mesh.settings.timeoutMs + 2000);
    const hear = async (from: number) => unpack(this.#codec, await mesh.receiveLetter(from, BALLOT_TAG, timeoutMs));
    mesh.requirePresent(mesh.rank);
    if (mesh.rank !== 0) {
      void mesh.sendLetter(0, BALLOT_TAG, pack(this.#codec, own));
      return hear(0);
    }
    const others = own.survivors.slice(1);
    const ballots = await Promise.allSettled(others.map(hear));
    const survivors = [0];
    let { fault } = own;
    for (const [index, ballot] of ballots.entries()) {
      const rank = others[index] as number;
      if (ballot.status === "rejected") mesh.expel(rank, ballot.reason);
      else survivors.push(rank);
      if (ballot.status === "fulfilled") fault ??= ballot.value.fault;
    }
    const verdict = { fault, survivors };
    for (const rank of survivors.slice(1)) void mesh.sendLetter(rank, BALLOT_TAG, pack(this.#codec, verdict));
    return verdict;
  }
}
