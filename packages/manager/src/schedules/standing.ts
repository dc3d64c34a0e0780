// Who may act on a schedule, and whether it may still act for its user.
import { HeddleError } from "@heddle/base";
import type { Caller } from "../events.js";
import { notFound } from "../lookup.js";
import { checkManages, type Owned } from "../rights.js";
import type { StoredSchedule } from "../schedule-records.js";
import type { ScheduleEntry } from "../state/schedules.js";
import type { State } from "../state/state.js";
import { tokenWithId } from "../tokens.js";

export const ownedAs = ({ id, owner, queue }: StoredSchedule): Owned => ({ id, user: owner.user, queue });

export const listedSchedules = ({ schedules }: State): ScheduleEntry[] =>
  [...schedules.entries.values()].filter(({ record }) => !record.removed);

/** The schedule that a caller names, if it may manage that as it might the schedule's runs. */
export function scheduleFor(state: State, caller: Caller, id: string): ScheduleEntry {
  const entry = state.schedules.entries.get(id);
  if (!entry || entry.record.removed)
    throw notFound(`There is no schedule ${JSON.stringify(id.slice(0, 100))}. See \`heddle schedules\`.`);
  checkManages(caller, ownedAs(entry.record), state.scheduler.config);
  return entry;
}

export function ownerOf({ role, user, groups, tokenId }: Caller): StoredSchedule["owner"] {
  if (role === "administrator" || role === "user") return { role, user, groups, tokenId };
  throw new HeddleError("FORBIDDEN", "An application's token cannot make a schedule.");
}

/** Why it starts no run and reserves no more room, if that is so. */
export function holdOf(state: State, { id, owner, unconfirmed }: StoredSchedule, now: number): string | undefined {
  const resume = `\`heddle schedules resume ${id}\``;
  if (unconfirmed) return `It was restored from a backup, and may have been removed since. If not, run ${resume}.`;
  if (owner.tokenId === undefined) return undefined;
  const token = tokenWithId(state, owner.tokenId);
  const held = (fate: string, remedy = "") =>
    `The token that it runs with ${fate}. ${remedy}Its user can run ${resume} with another token.`;
  if (!token) return held("was revoked");
  const mending = (verb: string) => `The administrator can run \`heddle token ${verb} ${token.id}\`. `;
  if (token.unconfirmed) return held("was restored from a backup", mending("confirm"));
  return now < (token.expiryTime ?? Infinity) ? undefined : held("has expired", mending("renew"));
}
