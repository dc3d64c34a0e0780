import * as schemas from "@heddle/client/schemas";
import { usageReport } from "@heddle/manager";
import * as z from "zod";
import type { Host } from "../host.js";
import { inSlices, later, sendJson } from "../long-replies.js";
import { type Api, giving, HEDDLE, section } from "./api.js";

const DEFAULT_PERIOD_MS = 30 * 86_400_000;

export function addUsageRoute(api: Api, { state }: Host): void {
  const schema = { querystring: schemas.usageQuery, ...giving({ usage: z.array(schemas.usage) }) };
  const route = section("applications", "user")("What the applications that the caller may see have held", schema);
  api.get(`${HEDDLE}/usage`, route, async (request, reply) => {
    const now = Date.now();
    const { by = "user", to = now, from = Math.max(0, to - DEFAULT_PERIOD_MS), stepMs } = request.query;
    const rows = await inSlices(request, usageReport(state, request.caller, { ...request.query, by, from, to }, now));
    const usage = later(rows, ({ name, steps, ...totals }) => ({
      [by]: name,
      ...totals,
      series: stepMs ? steps.map((step, index) => ({ time: from + index * stepMs, ...step })) : undefined,
    }));
    return sendJson(reply, { usage });
  });
}
