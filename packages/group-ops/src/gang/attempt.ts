import { randomUUID } from "node:crypto";
import { type Captured, decodeError, decodeValue } from "@heddle/closures";
import type { Executor, ExecutorLoss, Pool } from "@heddle/runtime";
import { createSecret } from "@heddle/transport";
import { fromFault, GroupError, lost, missing, toFault } from "../error.js";
import { type History, STRAGGLER_GRACE_MS } from "../restarts.js";
import type { Outcome } from "../service.js";
import { SERVICE } from "../service-reference.js";
import { at, MAX_TIMER_MS, type Settings } from "../settings.js";
import type { Crew } from "./crew.js";

/** What the members run, and where. */
export interface Program {
  /** Absent if `load` leaves each member's function on its executor. */
  readonly code?: Captured;
  /** Picks the members' executors, in rank order. */
  place(candidates: readonly Executor[]): Executor[];
  load(executors: readonly Executor[], group: string, signal: AbortSignal): Promise<unknown>;
}

const isCutOff = (error: unknown) => error instanceof Error && "code" in error && error.code === "CONNECTION_CLOSED";

/** A member's own error, with the stack that names the user's line. */
function errorOf({ fault, thrown }: Extract<Outcome, { fault: unknown }>): GroupError {
  if (!thrown) return fromFault(fault);
  const cause = decodeError(thrown);
  const error = new GroupError(fault.code, fault.message, fault.members, { cause });
  const frames = cause.stack?.split("\n").filter((line) => /^\s+at /.test(line)) ?? [];
  error.stack = [`${error.name}: ${error.message}`, ...frames].join("\n");
  return error;
}

/** One run of a group, from finding executors to the last result. */
export class Attempt {
  readonly #group = randomUUID();
  /** Aborts with the first reason why the attempt cannot succeed. */
  readonly #doomed = new AbortController();
  readonly #running = new Set<number>();
  /** What failed at first hand, as opposed to members who only heard of it. */
  readonly #causes: GroupError[] = [];
  #executors: readonly Executor[] = [];
  #started = false;
  #review = () => {};

  constructor(
    private readonly pool: Pool,
    private readonly settings: Settings,
    private readonly history: History,
  ) {}

  async run(crew: Crew, program: Program, signal: AbortSignal | undefined): Promise<unknown[]> {
    const doomed = this.#doomed.signal;
    const cancel = () => this.#doomed.abort(signal?.reason);
    const observer = {
      lost: (executor: Executor, loss: ExecutorLoss) => this.#lost(executor, loss),
      ended: (error: Error) => {
        this.#running.clear();
        this.#doomed.abort(error);
        this.#review();
      },
    };
    signal?.throwIfAborted();
    signal?.addEventListener("abort", cancel);
    this.pool.observe(observer);
    try {
      this.#executors = await crew.muster(doomed, program.place, () => (this.history.preempted = true));
      await this.#unlessDoomed(program.load(this.#executors, this.#group, doomed));
      return await this.#runMembers(program.code?.bytes);
    } catch (error) {
      this.#doomed.abort(error);
      const { reason } = doomed;
      const failure =
        reason instanceof GroupError
          ? (this.#causes.find(({ members }) => members[0] === reason.members[0]) ?? reason)
          : reason;
      this.#dismiss(crew.available, failure);
      throw failure;
    } finally {
      signal?.removeEventListener("abort", cancel);
      this.pool.unobserve(observer);
    }
  }

  /** A call that was cut off is followed by the loss of its executor, which says more. */
  #unlessDoomed<T>(work: Promise<T>): Promise<T> {
    const { signal } = this.#doomed;
    return new Promise((resolve, reject) => {
      work.then(resolve, (error) => isCutOff(error) || reject(error));
      signal.throwIfAborted();
      signal.addEventListener("abort", () => reject(signal.reason));
    });
  }

  async #listen() {
    const { settings } = this;
    const secret = createSecret();
    const silent = new Set(this.#executors.keys());
    // An executor may be in the middle of a long task.
    const giveUp = () => this.#doomed.abort(missing([...silent], `answer within ${settings.timeoutMs} ms`));
    const timer = setTimeout(giveUp, Math.min(MAX_TIMER_MS, settings.timeoutMs + settings.joinTimeoutMs));
    const listening = this.#executors.map((executor, rank) =>
      executor
        .call(SERVICE, "listen", { group: this.#group, rank, settings, secret })
        .finally(() => silent.delete(rank)),
    );
    const addresses = Promise.all(listening);
    // One that answers after the attempt has ended would listen for ever.
    void Promise.allSettled(listening).then(
      () => this.#doomed.signal.aborted && !this.#started && this.#dismiss(this.#executors, this.#doomed.signal.reason),
    );
    return this.#unlessDoomed(addresses).finally(() => clearTimeout(timer));
  }

  async #runMembers(code: Uint8Array | undefined): Promise<unknown[]> {
    const { history } = this;
    const addresses = await this.#listen();
    const results: unknown[] = addresses.map(() => undefined);
    this.#started = true;
    for (const [rank, executor] of this.#executors.entries()) {
      const seat = { group: this.#group, rank };
      const onPart = (state: Uint8Array) => {
        history.save(rank, state);
        executor.call(SERVICE, "saved", seat).catch(() => {});
      };
      this.#running.add(rank);
      executor
        .call(
          SERVICE,
          "run",
          { ...seat, addresses, code, attempt: history.attempt, restored: history.restored(rank) },
          { onPart },
        )
        .then((outcome) => {
          if ("result" in outcome) results[rank] = decodeValue(outcome.result);
          else this.#failed(rank, errorOf(outcome), outcome);
          this.#ended(rank);
        })
        .catch((error) => {
          if (isCutOff(error)) return;
          this.#doomed.abort(error);
          this.#ended(rank);
        });
    }
    const allEnded = new Promise<void>((resolve) => {
      this.#review = () => this.#running.size === 0 && resolve();
    });
    try {
      await this.#unlessDoomed(allEnded);
      this.#doomed.signal.throwIfAborted();
      return results;
    } catch (error) {
      if (!(error instanceof GroupError)) this.#dismiss(this.#executors, error);
      const grace = setTimeout(() => this.#evictStragglers(), STRAGGLER_GRACE_MS);
      await allEnded;
      clearTimeout(grace);
      throw error;
    }
  }

  #ended(rank: number): void {
    this.#running.delete(rank);
    this.#review();
  }

  #failed(rank: number, error: GroupError, { joined, thrown }: { joined: boolean; thrown?: unknown }): void {
    if (thrown) this.#causes.push(error);
    if (!joined) this.#tellOthers(rank, error);
    if (!this.settings.elastic || rank === 0 || !joined) this.#doomed.abort(error);
    else if (!this.#doomed.signal.aborted && error.members[0] === rank) warn(error, "The others carry on.");
  }

  #lost({ id, host }: Executor, { reason, message }: ExecutorLoss): void {
    const rank = this.#executors.findIndex((executor) => executor.id === id);
    if (rank < 0 || (this.#started && !this.#running.has(rank))) return;
    const error = lost(rank, `executor ${id} on ${host} is gone, as ${message.replace(/\.$/, "")}`);
    if (reason === "preempted") this.history.preempted = true;
    this.#tellOthers(rank, error);
    this.#failed(rank, error, { joined: this.#started, thrown: true });
    this.#ended(rank);
  }

  #tellOthers(member: number, error: GroupError): void {
    for (const rank of this.#running) {
      const notice = { group: this.#group, rank, member, fault: toFault(error) };
      if (rank !== member)
        at(this.#executors, rank)
          .call(SERVICE, "lose", notice)
          .catch(() => {});
    }
  }

  #dismiss(executors: readonly Executor[], why: unknown): void {
    const fault = toFault(
      why instanceof GroupError ? why : new GroupError("GROUP_CLOSED", `The group was ended: ${why}`),
    );
    for (const executor of executors) executor.call(SERVICE, "dismiss", { group: this.#group, fault }).catch(() => {});
  }

  #evictStragglers(): void {
    const stragglers = [...this.#running];
    this.#running.clear();
    for (const rank of stragglers)
      this.pool.evict(at(this.#executors, rank).id, "a member of a failed group did not stop");
    this.#review();
  }
}

export function warn(error: Error, consequence: string): void {
  console.error(`heddle: ${error.message.split("\n")[0]?.replace(/[.:]?$/, ".")} ${consequence}`);
}
