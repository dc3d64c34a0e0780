import type { Made } from "../sliced.js";
import { application, applications } from "./applications.js";
import { overview } from "./overview.js";
import { queues } from "./queues.js";
import { reservations } from "./reservations.js";
import { schedules } from "./schedules.js";
import { usage } from "./usage.js";
import { workers } from "./workers.js";

/** What each of the dashboard's pages shows to one viewer. The page takes its types from these. */
export const views = { overview, applications, application, queues, reservations, schedules, workers, usage };

export type Views = { [Name in keyof typeof views]: Made<ReturnType<(typeof views)[Name]>> };
