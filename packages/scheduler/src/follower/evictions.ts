import type { Grant } from "../model/holders.js";
import type { State } from "../state.js";
import type { Claim, Debt } from "./claim.js";

/** Warns the containers that must make way for reservations, and kills them when their time is up. */
export class Evictions {
  readonly pending = new Map<
    Grant,
    { readonly noticeEnds: number; claim: Claim; rank: number; killAt: number; told: boolean }
  >();

  constructor(private readonly state: State) {}

  get nextAt(): number {
    let next = Infinity;
    for (const { killAt } of this.pending.values()) next = Math.min(next, killAt);
    return next;
  }

  /** Any container that is no longer among `victims` is reprieved. */
  carryOut(
    victims: ReadonlyMap<Grant, Debt>,
    { isCovered, hadNotice }: Record<"isCovered" | "hadNotice", (grant: Grant) => boolean>,
  ): void {
    const { commands, timers, queues } = this.state;
    for (const [grant, { told }] of this.pending) {
      if (victims.has(grant)) continue;
      this.pending.delete(grant);
      const { container, dying } = grant;
      if (told && !dying && this.state.grantOf(container)) commands.push({ type: "reprieve", container });
    }
    let rank = 0;
    for (const [grant, { claim, at }] of victims) {
      const { container } = grant;
      const noticeEnds = timers.now + (hadNotice(grant) ? 0 : queues.config.preemption.waitBeforeKillMs);
      const eviction = this.pending.get(grant) ?? { noticeEnds, claim, rank, killAt: at, told: false };
      const killAt = Math.max(at, eviction.noticeEnds);
      const reason = `Its room is booked by ${claim.reservation.id} in ${claim.share.queue.path}.`;
      eviction.killAt = killAt;
      eviction.claim = claim;
      eviction.rank = ++rank;
      this.pending.set(grant, eviction);
      // A warned executor takes no more tasks, which would cut short a slot that is still its own.
      if (!eviction.told && !isCovered(grant)) {
        eviction.told = true;
        commands.push({ type: "warn", container, killAt, reason });
      }
      if (killAt > timers.now) continue;
      this.pending.delete(grant);
      grant.dying = true;
      commands.push({ type: "kill", container, preempted: reason });
    }
  }
}
