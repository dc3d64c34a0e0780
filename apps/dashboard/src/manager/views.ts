// The manager's views are defined once, by the functions that make them. These are names for their parts.
import type { Work } from "@heddle/client/dashboard";
import type { endangeredBy, Views as Made, previewQueues } from "@heddle/manager";

/** The feed decodes an application's work on the way. */
export type ApplicationView = Omit<Made["application"], "work"> & { work: Work | null };
export type Views = Omit<Made, "application"> & { application: ApplicationView };

export type OverviewView = Views["overview"];
export type Page<Item> = Omit<OverviewView["running"], "items"> & { items: readonly Item[] };
export type Resource = OverviewView["cluster"]["total"];
export type UsageHistory = OverviewView["usage"];
export type ApplicationRow = OverviewView["running"]["items"][number];
export type WorkerRow = OverviewView["workers"]["items"][number];
export type QueueRow = Views["queues"]["queues"][number];
export type Preemption = Views["queues"]["preemptions"][number];
export type PlanRow = NonNullable<Views["reservations"]["plan"]>;
export type ReservationRow = PlanRow["reservations"][number];
export type ScheduleRow = Views["schedules"]["list"]["items"][number];
export type ScheduleRun = ScheduleRow["runs"][number];
export type UsageView = Views["usage"];
export type QueuePreview = ReturnType<typeof previewQueues> & {
  version: string;
  endangered: ReturnType<typeof endangeredBy>;
};
export type Endangered = QueuePreview["endangered"][number];
export type QueueFinding = QueuePreview["findings"][number];
