import { intervalsBetween } from "@heddle/reservations";
import { formatResource, NO_RESOURCE } from "@heddle/resources";
import type { ApplicationRecord } from "../model/holders.js";
import { evicts, PREEMPTION_SWITCH, WARNING_TIME } from "../queues/settings.js";
import type { State } from "../state.js";
import type { Wait } from "../waiting.js";
import type { Claim } from "./claim.js";
import type { Clearance } from "./clearance.js";

export const isoTime = (time: number): string => new Date(time).toISOString().replace(/\.\d+Z$/, "Z");

export const explainArrival = ({ reservationId }: ApplicationRecord, arrival: number): Wait => ({
  limit: "reservation",
  message: `Waiting for its arrival, ${isoTime(arrival)}: ${reservationId} is gone, so it then waits like other work.`,
});

export function withRisk(wait: Wait, { risk, reservation }: Claim): Wait {
  if (!risk) return wait;
  return {
    ...wait,
    message: `${wait.message} ${reservation.id} is at risk from ${isoTime(risk.from)}: ${risk.reason}.`,
  };
}

/** Why an application waits, if its reservation is the reason. Beyond the guarantee it waits like any other. */
export function explainReserved(
  { timers, queues }: State,
  application: ApplicationRecord,
  claim: Claim,
  clearance: Clearance | undefined,
): Wait | undefined {
  const { id } = claim.reservation;
  const start = claim.members.get(application)?.turn.start;
  if (application.awaitsSlot && start !== undefined) {
    const [{ resource = NO_RESOURCE } = {}] = intervalsBetween(claim.reservation, start, start + 1);
    const slot = `its slot of ${formatResource(resource)} begins at ${isoTime(start)}`;
    return {
      limit: "reservation",
      message: `Waiting for ${id}: ${slot}; without the reservation it could start sooner.`,
    };
  }
  const debt = claim.debts(timers.now, 0).find(({ ask }) => ask?.application === application);
  if (!debt || claim.share.partition.slotsWhenEmpty(debt.size) < debt.count) return undefined;
  const opening = `Waiting for the room that ${id} guarantees`;
  if (!clearance?.unmet.some((unmet) => unmet.claim === claim)) {
    const seconds = queues.config.preemption.waitBeforeKillMs / 1000;
    return {
      limit: "reservation",
      setting: WARNING_TIME,
      message: `${opening}: preemption is taking it back from borrowers, after a warning of ${seconds} s.`,
    };
  }
  if (evicts(queues.config)) {
    const cause = "other reservations, guarantees or disable_preemption protect what is in the way";
    return { limit: "reservation", message: `${opening}: ${cause}; start more workers, or wait for it to end.` };
  }
  const { observeOnly } = queues.config.preemption;
  const setting = observeOnly ? "yarn.resourcemanager.monitor.capacity.preemption.observe_only" : PREEMPTION_SWITCH;
  const message = `${opening}: it is lent out, and preemption is off; set ${setting} to ${!observeOnly}.`;
  return { limit: "reservation", setting, message };
}
