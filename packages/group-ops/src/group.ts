import { decodeValue, encodeValue } from "@heddle/closures";
import { call } from "./collectives/call.js";
import { type CallOptions, Collectives } from "./collectives/collectives.js";
import { type ElasticResult, Rounds } from "./collectives/elastic.js";
import { barrierPlan, positionOf } from "./collectives/movements.js";
import { blame, invalid, missing, requireInteger } from "./error.js";
import type { Lane } from "./mesh/lane.js";
import type { Mesh } from "./mesh/mesh.js";
import { ranksOf } from "./settings.js";
import { pack, requireCodec, unpack } from "./values/codecs.js";

export interface LetterOptions<T> extends CallOptions<T> {
  /** Messages with one tag arrive in the order sent, and apart from those with another. Default: 0. */
  readonly tag?: number;
}

/** What a member has from whoever would start it again. */
export interface Keeper {
  readonly attempt: number;
  readonly restored: Uint8Array | undefined;
  save(state: Uint8Array): Promise<void>;
}

export type Member<Result> = (group: Group) => Result | Promise<Result>;

const requireTag = (tag = 0): number => requireInteger("tag", tag, 0, 2 ** 31 - 1);

/** One member's end of a group. */
export class Group extends Collectives {
  /** 0 at first, and one more after each restart. */
  readonly attempt: number;
  readonly #mesh: Mesh;
  readonly #lane: Lane;
  readonly #keeper: Keeper | undefined;
  readonly #rounds: Rounds;
  #inRound = false;

  /** @internal */
  constructor(mesh: Mesh, keeper: Keeper | undefined) {
    const lane = mesh.laneOf(ranksOf(mesh.settings.size));
    super(lane);
    this.#lane = lane;
    this.#mesh = mesh;
    this.#keeper = keeper;
    this.#rounds = new Rounds(mesh);
    this.attempt = keeper?.attempt ?? 0;
  }

  /** Resolves when the value has left. It does not wait for a `receive`: the other member keeps it until then. */
  async send<T>(value: T, { to, tag, codec }: LetterOptions<T> & { readonly to: number }): Promise<void> {
    const mesh = this.#mesh;
    mesh.requirePresent(positionOf(this.#lane, "to", to));
    const sending = mesh.sendLetter(to, requireTag(tag), pack(requireCodec(codec), value));
    if (!sending) return;
    const { timeoutMs } = mesh.settings;
    // Half a message cannot be taken back, so a member that does not read it is given up.
    const timer = setTimeout(() => mesh.expel(to, missing([to], `read a message within ${timeoutMs} ms`)), timeoutMs);
    await sending;
    clearTimeout(timer);
    mesh.requireNotLost(to);
  }

  /** The next value that `from` has sent here with this tag. `T` is taken on trust. */
  async receive<T>({ from, tag, codec }: LetterOptions<T> & { readonly from: number }): Promise<T> {
    const decoder = requireCodec(codec);
    return unpack(decoder, await this.#mesh.receiveLetter(positionOf(this.#lane, "from", from), requireTag(tag)));
  }

  /** Saves each member's `state` outside the group, for a restart. All members call it, and it counts once all have. */
  async checkpoint(state: unknown): Promise<void> {
    const lane = this.#lane;
    const saving = call(lane, () => {
      const keeper = this.#keeper;
      if (!keeper) throw invalid("Nobody restarts a group made by joinGroup(), so save its state to a file instead.");
      const bytes = encodeValue(state);
      return { signature: "checkpoint()", run: () => lane.unlessFailed(keeper.save(bytes)) };
    });
    await Promise.all([saving, call(lane, barrierPlan)]);
  }

  /** After a restart, what this member gave to the last complete checkpoint. `T` is taken on trust. */
  restored<T>(): T | undefined {
    const bytes = this.#keeper?.restored;
    return bytes && (decodeValue(bytes) as T);
  }

  /**
   * Runs `round` on every surviving member, and again without any that is lost meanwhile. It should only make calls
   * and return their results, since it may run more than once. Needs the `elastic` option.
   */
  async elastic<T>(round: (survivors: Collectives) => T | Promise<T>): Promise<ElasticResult<T>> {
    if (!this.#mesh.settings.elastic) throw invalid("elastic() needs a group started with { elastic: true }.");
    if (this.#inRound) throw invalid("Await one elastic() before starting the next.");
    this.#inRound = true;
    try {
      return await this.#rounds.run(round);
    } finally {
      this.#inRound = false;
    }
  }
}

/** Runs a member on a connected mesh, and tells the others how it ended. */
export async function runMember<Result>(mesh: Mesh, member: Member<Result>, keeper?: Keeper): Promise<Result> {
  try {
    const result = await member(new Group(mesh, keeper));
    // The others count on calls that it made and did not await.
    await mesh.turns.enter();
    mesh.turns.leave();
    await mesh.leave();
    return result;
  } catch (error) {
    await mesh.leave(blame(mesh.rank, error));
    throw error;
  }
}
