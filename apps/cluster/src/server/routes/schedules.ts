import * as schemas from "@heddle/client/schemas";
import { type Caller, scheduleFor, scheduleReport, visibleSchedules } from "@heddle/manager";
import type { Host } from "../host.js";
import { later, sendJson } from "../long-replies.js";
import { type Api, giving, HEDDLE, section } from "./api.js";

const SCHEDULES = `${HEDDLE}/schedules`;

const route = section("schedules", "user");
const one = { params: schemas.byId, ...giving({ schedule: schemas.schedule }) };

export function addScheduleRoutes(api: Api, host: Host): void {
  const { state } = host;
  const report = (caller: Caller, id: string) => ({
    schedule: scheduleReport(state, scheduleFor(state, caller, id).record, Date.now()),
  });

  const listing = route("The jobs that run in every slot", giving({ schedules: schemas.schedule.array() }));
  api.get(SCHEDULES, listing, ({ caller }, reply) =>
    sendJson(reply, {
      schedules: later(visibleSchedules(state, caller), (record) => scheduleReport(state, record, Date.now())),
    }),
  );

  api.get(`${SCHEDULES}/:id`, route("One schedule", one), ({ caller, params }) => report(caller, params.id));

  const resuming = route("Confirm a restored schedule, or have your own run with this token", one);
  api.post(`${SCHEDULES}/:id/resume`, resuming, async ({ caller, params: { id } }) => {
    await host.ask("resume-schedule", { caller, id });
    return report(caller, id);
  });

  api.delete(`${SCHEDULES}/:id`, route("Remove a schedule", one), async ({ caller, params: { id } }) => {
    const last = report(caller, id);
    await host.ask("remove-schedule", { caller, id });
    return last;
  });
}
