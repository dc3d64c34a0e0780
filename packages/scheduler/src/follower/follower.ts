import { placeApplication } from "@heddle/capacity-config";
import type { Allocator, Place } from "../allocation/allocator.js";
import { unreserve } from "../allocation/asks.js";
import { gangFits } from "../allocation/placement.js";
import type { Lifecycle } from "../applications/lifecycle.js";
import { bringsItsRoom } from "../drivers/entry.js";
import type { EventOf, Refusal, ReservationEvent } from "../events.js";
import type { ApplicationRecord, Ask, Grant } from "../model/holders.js";
import { relist } from "../model/standing.js";
import { evicts } from "../queues/settings.js";
import type { State } from "../state.js";
import { Tally } from "../tally.js";
import type { Timer } from "../timers.js";
import type { Wait } from "../waiting.js";
import { Claim, type Debt } from "./claim.js";
import { Clearance } from "./clearance.js";
import { Evictions } from "./evictions.js";
import { type Booking, Plans } from "./plans.js";
import { nextTurn } from "./turn.js";
import { explainArrival, explainReserved, isoTime, withRisk } from "./waiting.js";

type Submission = EventOf<"application-submitted">;

const NOBODY: ReadonlySet<Grant> = new Set();

/**
 * Enforces the plans. An application with a reservation stays in the reservable queue, and what it asks for within the
 * reservation's guarantee comes before every search. Nothing is set aside for a reservation that nobody uses.
 */
export class Follower {
  readonly plans: Plans;
  readonly #state: State;
  readonly #allocator: Allocator;
  readonly #lifecycle: Lifecycle;
  readonly #evictions: Evictions;
  /** By reservation. */
  readonly #claims = new Map<string, Claim>();
  /** The applications that have lost their reservation before its arrival, with when that is. */
  readonly #early = new Map<ApplicationRecord, number>();
  #clearance: Clearance | undefined;
  #timer: Timer | undefined;

  constructor(state: State, allocator: Allocator, lifecycle: Lifecycle) {
    this.#state = state;
    this.#allocator = allocator;
    this.#lifecycle = lifecycle;
    this.#evictions = new Evictions(state);
    this.plans = new Plans(state);
  }

  apply(event: ReservationEvent): void {
    const { now } = this.#state.timers;
    if (event.type === "reservation-accepted") {
      this.plans.put(event);
      const claim = this.#claims.get(event.reservation.id);
      if (!claim) return;
      claim.reservation = event.reservation;
      const turn = nextTurn(event.reservation, now);
      for (const [application, member] of claim.members) {
        member.turn = turn;
        if (application.launchedAt === undefined) holdBack(application);
      }
      claim.expected &&= turn;
    } else if (event.type === "reservation-expected") {
      const booking = this.plans.find(event.reservationId);
      const isLeaf = booking && this.#state.queues.config.queues.get(booking.queue)?.kind === "leaf";
      if (isLeaf) this.#claim(booking).expected = nextTurn(booking.reservation, now);
    } else if (event.type === "reservation-released") {
      this.plans.release(event.reservationId);
      this.#end(event.reservationId);
    } else {
      this.plans.delete(event.reservationId);
      this.#end(event.reservationId, "was deleted");
    }
  }

  submit(submission: Submission, reservationId: string): void {
    const { applications } = this.#state;
    if (applications.has(submission.applicationId)) return;
    const { recovered } = submission;
    const booking = recovered ? this.plans.find(reservationId) : this.#bookingFor(submission, reservationId);
    if (booking && "code" in booking) {
      this.#lifecycle.refuse(submission, booking);
      return;
    }
    this.#lifecycle.submit(booking ? { ...submission, queue: booking.queue, label: "" } : submission);
    const application = applications.get(submission.applicationId);
    if (!application) return;
    application.reservationId = reservationId;
    application.awaitsSlot = application.launchedAt === undefined;
    const notBefore = recovered?.notBefore ?? -Infinity;
    const turn = booking && nextTurn(booking.reservation, application.submittedAt);
    if (booking && turn && turn.arrival >= notBefore) {
      const onLate =
        submission.onLate ?? (application.share.settings.plan?.moveOnExpiry === false ? "kill" : "continue");
      this.#claim(booking).members.set(application, { turn, onLate });
    } else if (application.awaitsSlot) this.#early.set(application, notBefore);
  }

  /** Serves the reservations, then has the allocator give out whatever they do not need. */
  run(): void {
    const { timers, queues } = this.#state;
    this.plans.keepUp();
    if (this.#claims.size + this.#early.size === 0 && !this.#timer && !this.#clearance) {
      this.#allocator.run();
      return;
    }
    queues.settle();
    const leadMs = queues.config.preemption.waitBeforeKillMs;
    for (const claim of this.#claims.values()) this.#review(claim);
    for (const [application, arrival] of this.#early) {
      if (application.outcome || timers.now >= arrival) this.#early.delete(application);
      if (!application.outcome && timers.now >= arrival) letStart(application);
    }
    const debts = [...this.#claims.values()].flatMap((claim) => claim.debts(timers.now, leadMs));
    const owed = this.#grantDue(debts.sort((a, b) => a.at - b.at));
    this.#allocator.runAround(this.#clear(owed));

    let next = this.#evictions.nextAt;
    for (const claim of this.#claims.values()) {
      const recovery = claim.risk ? this.plans.reassessAt(claim.share.queue.path) : Infinity;
      next = Math.min(next, claim.nextChange(timers.now, leadMs), recovery);
    }
    for (const arrival of this.#early.values()) next = Math.min(next, arrival);
    timers.clear(this.#timer);
    // Every event ends here, so being woken is all that it takes.
    this.#timer = next === Infinity ? undefined : timers.set(next, () => {});
  }

  /** The containers that the general preemption policy must leave alone. */
  spokenFor(): ReadonlySet<Grant> {
    if (this.#claims.size === 0) return NOBODY;
    return new Set([...this.#covered(this.#state.timers.now), ...this.#evictions.pending.keys()]);
  }

  /** `otherwise` says why it waits if its reservation is not the reason. */
  why(application: ApplicationRecord, otherwise: () => Wait | undefined): Wait | undefined {
    if (application.waiting === 0) return undefined;
    const arrival = this.#early.get(application);
    if (arrival !== undefined) return explainArrival(application, arrival);
    const claim = this.#claims.get(application.reservationId ?? "");
    if (!claim?.members.has(application)) return otherwise();
    const isHeldBack = application.heldBack && !application.awaitsSlot;
    const wait =
      (isHeldBack ? undefined : explainReserved(this.#state, application, claim, this.#clearance)) ?? otherwise();
    return wait && withRisk(wait, claim);
  }

  #bookingFor({ queue, label, user, groups = [], name }: Submission, id: string): Booking | Refusal {
    const { queues, timers } = this.#state;
    const refuse = (message: string): Refusal => ({ code: "RESERVATION_UNUSABLE", message });
    const booking = this.plans.find(id);
    if (!booking) return refuse(`There is no reservation ${id}. See \`heddle reservation list\`.`);
    const { deadline } = nextTurn(booking.reservation, timers.now);
    if (deadline <= timers.now) return refuse(`${id} ended at ${isoTime(deadline)}. Make a new reservation.`);
    if (label) return refuse(`${id} is for workers without a label. Leave out the label.`);
    const asked = queue === "default" ? booking.queue : queue;
    const placement = placeApplication(queues.config, { user, groups, name, queue: asked });
    if ("rejected" in placement) return { code: "UNKNOWN_QUEUE", message: placement.rejected };
    if (placement.queue === booking.queue) return booking;
    return refuse(
      `${id} belongs to ${booking.queue}, not to ${placement.queue}. Leave out the queue, or reserve there.`,
    );
  }

  #claim({ queue, reservation }: Booking): Claim {
    const { queues } = this.#state;
    const record = queues.all.get(queue);
    if (!record) throw new TypeError(`${queue} has a plan, but no record.`);
    const claim =
      this.#claims.get(reservation.id) ?? new Claim(reservation, queues.share(record, queues.partition("")));
    this.#claims.set(reservation.id, claim);
    return claim;
  }

  #review(claim: Claim): void {
    const { now } = this.#state.timers;
    const { queue } = claim.share;
    claim.risk = this.plans.risks(queue.path, now).get(claim.reservation.id);
    if (this.#state.queues.all.get(queue.path) !== queue) claim.expected = undefined;
    for (const [application, { turn }] of claim.members) {
      if (application.outcome) claim.members.delete(application);
      else if (now >= turn.deadline)
        this.#dismiss(claim, application, `passed its deadline, ${isoTime(turn.deadline)}`);
      else if (now >= turn.start && application.awaitsSlot) letStart(application);
    }
    if (claim.members.size === 0 && now >= claim.expectedUntil) this.#claims.delete(claim.reservation.id);
  }

  /** Without a `cause` it was given up freely, and nobody is late. */
  #end(id: string, cause?: string): void {
    const claim = this.#claims.get(id);
    if (!claim) return;
    for (const application of claim.members.keys()) this.#dismiss(claim, application, cause);
    this.#claims.delete(id);
  }

  #dismiss(claim: Claim, application: ApplicationRecord, cause: string | undefined): void {
    const member = claim.members.get(application);
    claim.members.delete(application);
    if (!member || application.outcome) return;
    // The arrival may be when its input is ready, so it outlasts the reservation.
    if (application.awaitsSlot) this.#early.set(application, member.turn.arrival);
    if (!cause || member.onLate !== "kill") return;
    const diagnostics = `Its reservation, ${claim.reservation.id}, ${cause}. Reserve more time, or use --on-late continue.`;
    this.#state.commands.push({ type: "report-expired", applicationId: application.id, diagnostics, late: true });
    this.#lifecycle.finish(application, { status: "KILLED", diagnostics });
  }

  /** Returns the debts that are left. */
  #grantDue(debts: readonly Debt[]): Debt[] {
    return debts.filter(({ ask, at, claim }) => {
      const mayEvict = evicts(this.#state.queues.config);
      if (
        ask?.application.heldBack &&
        !bringsItsRoom(ask.application, claim.guaranteeAt(at), claim.covered(at), mayEvict)
      )
        return false;
      if (!ask || at > this.#state.timers.now || !this.#hasRoom(ask)) return true;
      this.#allocator.grantAnywhere(ask);
      return false;
    });
  }

  #hasRoom(ask: Ask): boolean {
    const { share, lines } = ask.application;
    if (ask.line !== "master" && lines.get("master")) return false;
    for (const { maximum, used, reserved } of share.lineage) {
      if (maximum && maximum.slotsFor(ask.size, new Tally().add(used).add(reserved, -1)) < ask.count) return false;
    }
    if (gangFits(ask)) return true;
    if (share.partition.reservations.size === 0) return false;
    // A node that is being kept for a large container is no more than lent.
    for (const { reservedFor, partition, free } of this.#state.nodes.values()) {
      if (!reservedFor || partition !== share.partition || partition.slots(free, ask.size) === 0) continue;
      unreserve(reservedFor);
      relist(reservedFor.application);
    }
    return gangFits(ask);
  }

  #clear(debts: readonly Debt[]): readonly Place[] {
    const { queues, nodes, timers } = this.#state;
    const covered = new Map<number, ReadonlySet<Grant>>();
    const isCovered = (grant: Grant, at = timers.now) => {
      const then = covered.get(at) ?? new Set(this.#covered(at));
      covered.set(at, then);
      return then.has(grant);
    };
    let lately: ReadonlySet<Grant> | undefined;
    const hadNotice = (grant: Grant) => {
      const spanMs = queues.config.preemption.waitBeforeKillMs;
      lately ??= new Set([...this.#claims.values()].flatMap((claim) => claim.coveredLately(timers.now, spanMs)));
      return lately.has(grant);
    };
    this.#clearance = undefined;
    if (debts.length > 0) {
      const partition = queues.partition("");
      const within = [...nodes.values()].filter((node) => node.partition === partition);
      const isSafe = evicts(queues.config) ? isCovered : () => true;
      this.#clearance = new Clearance(partition, within, { isSafe, hadNotice, warned: this.#evictions.pending });
      for (const debt of debts) this.#clearance.add(debt);
    }
    this.#evictions.carryOut(this.#clearance?.victims ?? new Map(), { isCovered, hadNotice });
    return this.#clearance?.places ?? [];
  }

  #covered(time: number): Grant[] {
    return [...this.#claims.values()].flatMap((claim) => claim.covered(time));
  }
}

function holdBack(application: ApplicationRecord): void {
  application.awaitsSlot = true;
  relist(application);
}

function letStart(application: ApplicationRecord): void {
  application.awaitsSlot = false;
  relist(application);
}
