import { CapacityConfigError, parseConfig } from "@heddle/capacity-config";
import type { FastifyInstance } from "fastify";
import { mayManage } from "./access/rights.js";
import type { Cluster } from "./cluster.js";
import { fetchLogs } from "./container-logs.js";
import { filterApplications, filterNodes, type Query, wholeNumber } from "./filters.js";
import type { ApplicationEntry } from "./history.js";
import { schedulerReport } from "./queue-reports.js";
import { badRequest, notFound } from "./refusals.js";
import { applicationReport, clusterInfo, clusterMetrics, containerReport, nodeReport, waitReport } from "./reports.js";
import { applicationFor, containerFor } from "./routes/lookup.js";

const YARN = "/ws/v1/cluster";
const HEDDLE = "/api/v1";
const MAX_CONFIG_BYTES = 16 * 2 ** 20;
const MAX_DIAGNOSTICS_LENGTH = 2048;

interface ById {
  Params: { id: string };
}

/** YARN leaves the key out of an empty list. */
const listOf = (key: string, items: readonly unknown[]) => (items.length > 0 ? { [key]: items } : {});
const byId = new Intl.Collator("en", { numeric: true }).compare;

export function addRoutes(server: FastifyInstance, cluster: Cluster): void {
  const { history } = cluster;
  const report = ({ application }: ApplicationEntry) => applicationReport(application, cluster);

  const users = { config: { access: "user" } } as const;

  for (const path of [YARN, `${YARN}/info`]) server.get(path, users, () => ({ clusterInfo: clusterInfo(cluster) }));

  server.get(`${YARN}/metrics`, users, () => ({ clusterMetrics: clusterMetrics(cluster) }));

  server.get(`${YARN}/scheduler`, users, () => ({ scheduler: { schedulerInfo: schedulerReport(cluster.scheduler) } }));

  server.put<{ Body: { text?: unknown } | null | undefined }>(
    `${HEDDLE}/queues`,
    { bodyLimit: MAX_CONFIG_BYTES },
    async ({ body }) => {
      if (typeof body?.text !== "string") throw badRequest('Send {"text": "..."}, with the text of a queue file.');
      const config = await parseConfig(body.text).catch((error) => {
        throw error instanceof CapacityConfigError ? badRequest(`The queues are unchanged. ${error.message}`) : error;
      });
      await cluster.refresh(config);
      return { queues: schedulerReport(cluster.scheduler) };
    },
  );

  server.get<{ Querystring: Query }>(`${YARN}/nodes`, users, ({ query }) => ({
    nodes: listOf("node", filterNodes([...history.nodes.values()].map(nodeReport), query)),
  }));

  server.get<ById>(`${YARN}/nodes/:id`, users, ({ params: { id } }) => {
    if (!/^.+:\d+$/.test(id)) throw badRequest(`"${id}" is not a node id, which looks like HOST:NUMBER.`);
    const entry = history.nodes.get(id);
    if (!entry) throw notFound(`nodeId, ${id}, is not found`);
    return { node: nodeReport(entry) };
  });

  server.get<{ Querystring: Query }>(`${YARN}/apps`, users, ({ query, caller }) => ({
    apps: listOf(
      "app",
      filterApplications(
        [...history.applications.values()]
          .filter(({ application }) => mayManage(caller, application, cluster.scheduler.config))
          .map(report),
        query,
        cluster.scheduler.config,
      ),
    ),
  }));

  server.get<ById>(`${YARN}/apps/:id`, users, (request) => ({ app: report(applicationFor(cluster, request)) }));

  server.get<ById>(`${YARN}/apps/:id/state`, users, (request) => ({
    state: applicationFor(cluster, request).application.state,
  }));

  server.put<ById & { Body: { state?: unknown; diagnostics?: unknown } | null | undefined }>(
    `${YARN}/apps/:id/state`,
    users,
    async (request, reply) => {
      const { body, host, caller } = request;
      const { application } = applicationFor(cluster, request);
      if (body?.state === application.state) return { state: application.state };
      if (body?.state !== "KILLED") throw badRequest('The only state that can be asked for is {"state": "KILLED"}.');
      const given = typeof body.diagnostics === "string" ? body.diagnostics.slice(0, MAX_DIAGNOSTICS_LENGTH) : "";
      const diagnostics = `It was killed by ${caller.role === "user" ? `"${caller.user}"` : "the administrator"}${given ? `: ${given}` : "."}`;
      if (!application.outcome)
        cluster.terminate(application.id, "APPLICATION_KILLED", { status: "KILLED", diagnostics });
      await cluster.save(application.id);
      if (application.finishedAt === undefined) {
        reply.code(202).header("location", `http://${host}${YARN}/apps/${application.id}/state`);
      }
      return { state: application.state };
    },
  );

  server.get<ById>(`${HEDDLE}/apps/:id/why`, users, (request) => ({
    why: waitReport(applicationFor(cluster, request).application, cluster),
  }));

  server.get<ById>(`${HEDDLE}/apps/:id/containers`, users, (request) => {
    const { ended, live } = applicationFor(cluster, request);
    return { containers: [...ended, ...live.values()].map(containerReport).sort((a, b) => byId(a.id, b.id)) };
  });

  server.get<ById & { Querystring: Query }>(`${HEDDLE}/containers/:id/logs`, users, async (request) => {
    const from = { stdout: wholeNumber(request.query, "stdout", 0), stderr: wholeNumber(request.query, "stderr", 0) };
    return { logs: await fetchLogs(cluster, containerFor(cluster, request).container, from) };
  });

  server.post<ById>(`${HEDDLE}/apps/:id/lease`, { config: { access: "application" } }, (request) => {
    const { id } = applicationFor(cluster, request).application;
    cluster.renewLease(id);
    return { lease: { applicationId: id } };
  });
}
