import { HeddleError } from "@heddle/base";
import { findQueue, hasAccess } from "@heddle/capacity-config";
import * as schemas from "@heddle/client/schemas";
import * as z from "zod";
import type { Caller } from "../access/caller.js";
import type { Cluster } from "../cluster.js";
import type { ApplicationEntry } from "../history.js";
import { badRequest, refusingInText } from "../refusals.js";
import { type Api, originOf, plainText, YARN } from "./api.js";
import { about } from "./applications.js";
import { applicationFor } from "./lookup.js";

const MAX_DIAGNOSTICS_LENGTH = 2048;

/** An application's state, queue and priority. Each change is stored before it is acknowledged. */
export function addChangeRoutes(api: Api, cluster: Cluster): void {
  const state = about("Its state", { state: schemas.applicationState });
  const queue = about("Its queue", { queue: z.string() });
  const priority = about("Its priority", { priority: z.int() });

  const changing = <Options extends { schema: { response: object } }, Body, Responses extends object>(
    { schema, ...options }: Options,
    summary: string,
    body: Body,
    response: Responses,
  ) => ({
    ...options,
    errorHandler: refusingInText(403),
    schema: {
      ...schema,
      summary,
      params: schemas.byId,
      body,
      response: { ...response, 403: plainText("The caller may not.") },
    },
  });

  api.get(`${YARN}/apps/:id/state`, state, (request) => ({
    state: applicationFor(cluster, request).application.state,
  }));
  api.get(`${YARN}/apps/:id/queue`, queue, (request) => ({
    queue: applicationFor(cluster, request).application.queue,
  }));
  api.get(`${YARN}/apps/:id/priority`, priority, (request) => ({
    priority: applicationFor(cluster, request).application.priority,
  }));

  api.put(
    `${YARN}/apps/:id/state`,
    changing(state, "Kill it", schemas.stateChange, {
      ...state.schema.response,
      202: state.schema.response[200].describe("Its containers are being stopped."),
    }),
    async (request, reply) => {
      const { body, caller } = request;
      const { application } = applicationFor(cluster, request);
      if (body.state === application.state) return { state: application.state };
      if (body.state !== "KILLED") throw badRequest('The only state that can be asked for is {"state": "KILLED"}.');
      const given = body.diagnostics?.slice(0, MAX_DIAGNOSTICS_LENGTH);
      const killer = caller.role === "user" ? `"${caller.user}"` : "the administrator";
      const diagnostics = `It was killed by ${killer}${given ? `: ${given}` : "."}`;
      if (!application.outcome)
        cluster.terminate(application.id, "APPLICATION_KILLED", { status: "KILLED", diagnostics });
      await cluster.save(application.id);
      if (application.finishedAt === undefined) {
        reply.code(202).header("location", `${originOf(request)}${YARN}/apps/${application.id}/state`);
      }
      return { state: application.state };
    },
  );

  api.put(
    `${YARN}/apps/:id/queue`,
    changing(queue, "Move it, with its containers", schemas.queueChoice, queue.schema.response),
    async (request) => {
      const entry = applicationFor(cluster, request);
      move(cluster, entry, request.body.queue, request.caller);
      await cluster.save(entry.application.id);
      return { queue: entry.application.queue };
    },
  );

  api.put(
    `${YARN}/apps/:id/priority`,
    changing(priority, "Change its priority", schemas.priorityChoice, priority.schema.response),
    async (request) => {
      const { application } = applicationFor(cluster, request);
      cluster.send({ type: "application-prioritized", applicationId: application.id, priority: request.body.priority });
      await cluster.save(application.id);
      return { priority: application.priority };
    },
  );
}

function move(cluster: Cluster, entry: ApplicationEntry, name: string, caller: Caller): void {
  const { config } = cluster.scheduler;
  const { id: applicationId, queue: from, outcome } = entry.application;
  const queue = findQueue(config, name).path;
  if (queue === from) return;
  if (caller.role !== "administrator" && !hasAccess(config, queue, "submit", caller)) {
    const remedy = `Use another queue, or add the user to ${queue}.acl_submit_applications.`;
    throw new HeddleError("FORBIDDEN", `User "${caller.user}" may not submit to ${queue}. ${remedy}`);
  }
  if (outcome) throw badRequest(`${applicationId} has ended, so it cannot be moved.`);
  // It stays on its nodes, whatever the new queue's default label, and must after a restart too.
  entry.label ??= config.queues.get(from)?.defaultLabel;
  const refused = cluster
    .send({ type: "application-moved", applicationId, queue })
    .find((c) => c.type === "refuse-move");
  if (refused) throw badRequest(refused.refusal.message);
}
