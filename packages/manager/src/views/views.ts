import { application, applications } from "./applications.js";
import { overview } from "./overview.js";
import { queues } from "./queues.js";
import { reservations } from "./reservations.js";
import { schedules } from "./schedules.js";
import { workers } from "./workers.js";

/** What each of the dashboard's pages shows to one viewer. The page takes its types from these. */
export const views = { overview, applications, application, queues, reservations, schedules, workers };

export type Views = { [Name in keyof typeof views]: ReturnType<(typeof views)[Name]> };
