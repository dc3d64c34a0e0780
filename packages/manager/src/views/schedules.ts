import { scheduleReport, visibleSchedules } from "../schedules/reports.js";
import { matching, pageOf, type Query, type Scene } from "./scene.js";

const PAGE_SIZE = 20;

export function schedules({ state, caller, now }: Scene, query: Query) {
  const all = visibleSchedules(state, caller);
  const found = matching(all, query, ({ id, name, owner, queue }) => [id, name, owner.user, queue]);
  return { list: pageOf(found, (record) => scheduleReport(state, record, now), query.page, PAGE_SIZE) };
}
