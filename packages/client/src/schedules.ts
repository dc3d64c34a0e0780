import type { Endpoint } from "./endpoint.js";
import { callRoute, HEDDLE } from "./http.js";
import type { ScheduleReport } from "./reports.js";

const SCHEDULES = `${HEDDLE}/schedules`;

export interface ScheduleCalls {
  /** The jobs that were submitted with `--every` and that the token may manage, oldest first. */
  schedules(): Promise<ScheduleReport[]>;
  schedule(id: string): Promise<ScheduleReport>;
  /** Confirms one that was restored from a backup. If its own user calls this, it runs with the client's token from now on. */
  resumeSchedule(id: string): Promise<ScheduleReport>;
  /** Gives up its room, its code and its environment. A run that has begun is left to finish. Returns it as it was. */
  removeSchedule(id: string): Promise<ScheduleReport>;
}

const pathOf = (id: string) => `${SCHEDULES}/${encodeURIComponent(id)}`;

export const scheduleCalls = (endpoint: Endpoint): ScheduleCalls => ({
  schedules: () => callRoute(endpoint, SCHEDULES, "schedules"),
  schedule: (id) => callRoute(endpoint, pathOf(id), "schedule"),
  resumeSchedule: (id) => callRoute(endpoint, `${pathOf(id)}/resume`, "schedule", { method: "POST" }),
  removeSchedule: (id) => callRoute(endpoint, pathOf(id), "schedule", { method: "DELETE" }),
});
