import * as schemas from "@heddle/client/schemas";
import { type Census, clusterMetrics, type State, takeCensus } from "@heddle/manager";
import { Counter, collectDefaultMetrics, Gauge, Histogram, Registry } from "prom-client";
import { STANDINGS, standingOf } from "../expiries.js";
import type { Host } from "../host.js";
import { sendText } from "../long-replies.js";
import { type Api, HEDDLE, plainText, section } from "./api.js";
import { jobSeries } from "./job-series.js";
import { queueSeries } from "./queue-series.js";
import { measureSchedules } from "./schedule-series.js";

const ofProcess = new Registry();
collectDefaultMetrics({ register: ofProcess });
// Gauges that are named as counters, which Prometheus's own check objects to.
for (const kind of ["handles", "requests", "resources"]) ofProcess.removeSingleMetric(`nodejs_active_${kind}_total`);

export function addMonitoringRoutes(api: Api, { state }: Host): void {
  const route = section("monitoring", "reader");
  const ofRequests = new Registry();
  const durations = new Histogram({
    name: "heddle_http_request_duration_seconds",
    help: "How long requests took to answer.",
    labelNames: ["method", "route", "status"],
    buckets: [0.005, 0.025, 0.1, 0.5, 2.5],
    registers: [ofRequests],
  });
  api.addHook("onResponse", async ({ method, routeOptions: { url } }, { statusCode, elapsedTime }) => {
    // A stranger must not be able to make new series.
    durations.observe({ method: url ? method : "", route: url ?? "", status: statusCode }, elapsedTime / 1000);
  });

  const scraping = route("Metrics, for Prometheus", { response: { 200: plainText("Its text format.") } });
  api.get("/metrics", scraping, async ({ account, caller }, reply) => {
    const others = await Promise.all([ofProcess.metrics(), ofRequests.metrics()]);
    const [totals, queues] = await api.gate.turns.take(account, () => {
      const census = takeCensus(state.scheduler);
      const totals = measureSchedules(measure(state, census), state, caller);
      return [totals, queueSeries(state.scheduler.queues(), census)] as const;
    });
    const head = [...others, await totals.metrics()].join("\n");
    function* parts() {
      yield head;
      yield* queues;
      yield* jobSeries(state, caller);
    }
    return sendText(reply, ofProcess.contentType, parts());
  });

  const health = { security: [], response: { 200: schemas.health, 503: schemas.health } };
  api.get(`${HEDDLE}/health`, route("Whether it can take work", health, { access: "public" }), (_, reply) => {
    const { isFailing } = state.journal;
    // Recovering is no failure, since a proxy that kept its workers away would keep it from recovering.
    reply.code(isFailing ? 503 : 200);
    return { status: isFailing ? "store-failing" : state.isSettled ? "ok" : "recovering" } as const;
  });
}

/** Made afresh for each scrape, so that what has gone leaves no series behind. */
function measure(state: State, census: Census): Registry {
  const registry = new Registry();
  const registers = [registry];
  const named = (name: string, help: string, ...labelNames: string[]) => ({
    name: `heddle_${name}`,
    help,
    labelNames,
    registers,
  });
  const totals = clusterMetrics(state, census);

  new Counter(named("applications_submitted_total", "Applications that were submitted.")).inc(totals.appsSubmitted);
  const ended = new Counter(named("applications_ended_total", "Applications that have ended.", "status"));
  for (const [status, count] of Object.entries(state.cluster.retired))
    ended.inc({ status: status.toLowerCase() }, count);
  const exits = new Counter(named("containers_ended_total", "Containers that have ended.", "reason"));
  for (const [reason, count] of state.history.exits) exits.inc({ reason }, count);

  const containers = new Gauge(named("containers", "Containers that run or are asked for.", "state"));
  for (const state of ["Allocated", "Reserved", "Pending"] as const) {
    containers.set({ state: state.toLowerCase() }, totals[`containers${state}`]);
  }
  const nodes = new Gauge(named("nodes", "Workers, with the latest that have left.", "state"));
  for (const state of ["active", "lost", "decommissioning", "decommissioned", "shutdown"] as const) {
    nodes.set({ state }, totals[`${state}Nodes`]);
  }

  const history = new Gauge(named("history_bytes", "What is kept of work that has ended.", "of", "kind"));
  for (const [of, { bytes, limit }] of Object.entries(state.past.quotas)) {
    history.set({ of, kind: "used" }, bytes);
    history.set({ of, kind: "maximum" }, limit);
  }

  const tokens = new Gauge(named("tokens", "Tokens that were created. One is expiring for its last 14 days.", "state"));
  for (const state of STANDINGS) tokens.set({ state }, 0);
  const [now, soonest] = [Date.now(), new Map<string, number>()];
  for (const token of state.tokens.values()) {
    const { role, expiryTime = 0 } = token;
    tokens.inc({ state: standingOf(token, now) });
    if (expiryTime > now) soonest.set(role, Math.min(expiryTime, soonest.get(role) ?? Infinity));
  }
  const expiries = new Gauge(named("token_next_expiry_timestamp_seconds", "When the next token expires.", "role"));
  for (const [role, time] of soonest) expiries.set({ role }, time / 1000);
  return registry;
}
