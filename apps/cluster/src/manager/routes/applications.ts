import { APPLICATION_STATES } from "@heddle/client/protocol";
import * as schemas from "@heddle/client/schemas";
import * as z from "zod";
import { applicationReport, attemptReports, waitReport } from "../application-reports.js";
import type { Cluster } from "../cluster.js";
import { fetchLogs } from "../container-logs.js";
import { filterApplications } from "../filters.js";
import { containerReport } from "../reports.js";
import { type Api, FOR_USERS, HEDDLE, listOf, originOf, sendList, YARN } from "./api.js";
import { applicationFor, containerFor } from "./lookup.js";

/** Those of YARN's `deSelects` that are fields here. */
const DESELECTABLE = ["timeouts", "appNodeLabelExpression", "amNodeLabelExpression"];

const byId = new Intl.Collator("en", { numeric: true }).compare;

/** The options of a route that tells a user something about one application or container. */
export const about = <Shape extends z.ZodRawShape>(summary: string, shape: Shape) => ({
  config: FOR_USERS,
  schema: { tags: ["applications"], summary, params: schemas.byId, response: { 200: z.object(shape) } },
});

export function addApplicationRoutes(api: Api, cluster: Cluster): void {
  const { history, scheduler } = cluster;
  const [config, tags] = [FOR_USERS, ["applications"]];

  api.get(
    `${YARN}/apps`,
    {
      config,
      schema: {
        tags,
        summary: "The applications that the caller may see, oldest first",
        querystring: schemas.applicationFilter,
        response: { 200: listOf("apps", "app", schemas.application) },
      },
    },
    (request, reply) => {
      const found = filterApplications(
        [...history.applications.values()],
        request.query,
        scheduler.config,
        request.caller,
      );
      const unwanted = new Set<string>(request.query.deSelects);
      const left = Object.fromEntries(
        DESELECTABLE.filter((name) => unwanted.has(name.toUpperCase())).map((name) => [name, undefined]),
      );
      const origin = originOf(request);
      return sendList(reply, ["apps", "app"], found, (entry) =>
        Object.assign(applicationReport(entry, cluster, origin), left),
      );
    },
  );

  api.get(
    `${YARN}/appstatistics`,
    {
      config,
      schema: {
        tags,
        summary: "How many applications are in each state, over all users",
        querystring: schemas.statisticsFilter,
        response: { 200: z.object({ appStatInfo: z.object({ statItem: z.array(schemas.statistic) }) }) },
      },
    },
    ({ query: { states, applicationTypes } }) => {
      const [asked] = applicationTypes;
      const counts = new Map((states.length > 0 ? states : APPLICATION_STATES).map((state) => [state, 0]));
      for (const { application, type } of history.applications.values()) {
        const count = counts.get(application.state);
        if (count !== undefined && (!asked || asked === type.toUpperCase())) counts.set(application.state, count + 1);
      }
      const type = asked?.toLowerCase() ?? "*";
      return { appStatInfo: { statItem: [...counts].map(([state, count]) => ({ state, type, count })) } };
    },
  );

  api.get(`${YARN}/apps/:id`, about("One application", { app: schemas.application }), (request) => ({
    app: applicationReport(applicationFor(cluster, request), cluster, originOf(request)),
  }));

  api.get(
    `${YARN}/apps/:id/appattempts`,
    about("Its attempts", listOf("appAttempts", "appAttempt", schemas.attempt).shape),
    (request) => {
      const appAttempt = attemptReports(applicationFor(cluster, request), originOf(request));
      return { appAttempts: appAttempt.length > 0 ? { appAttempt } : {} };
    },
  );

  api.get(`${HEDDLE}/apps/:id/why`, about("What holds it", { why: schemas.wait }), (request) => ({
    why: waitReport(applicationFor(cluster, request).application, cluster),
  }));

  api.get(
    `${HEDDLE}/apps/:id/containers`,
    about("Its containers", { containers: z.array(schemas.container) }),
    (request) => {
      const { ended, live } = applicationFor(cluster, request);
      return { containers: [...ended, ...live.values()].map(containerReport).sort((a, b) => byId(a.id, b.id)) };
    },
  );

  const logs = about("What a container wrote", { logs: schemas.containerLogs });
  api.get(
    `${HEDDLE}/containers/:id/logs`,
    { config, schema: { ...logs.schema, querystring: schemas.logOffsets } },
    async (request) => ({ logs: await fetchLogs(cluster, containerFor(cluster, request).container, request.query) }),
  );

  api.post(
    `${HEDDLE}/apps/:id/lease`,
    {
      ...about("Say that its driver is alive", { lease: z.object({ applicationId: z.string() }) }),
      config: { access: "application" },
    },
    (request) => {
      const { id } = applicationFor(cluster, request).application;
      cluster.renewLease(id);
      return { lease: { applicationId: id } };
    },
  );
}
