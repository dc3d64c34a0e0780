import { APPLICATION_STATES, decodeTrace } from "@heddle/client/protocol";
import * as schemas from "@heddle/client/schemas";
import * as manager from "@heddle/manager";
import * as z from "zod";
import type { Host } from "../host.js";
import { inSlices } from "../long-replies.js";
import { type Api, giving, HEDDLE, listOf, originOf, plainText, section, sendList, YARN } from "./api.js";

/** Those of YARN's `deSelects` that are fields here. */
const DESELECTABLE = ["timeouts", "appNodeLabelExpression", "amNodeLabelExpression"];
const APP = `${YARN}/apps/:id`;

const byId = new Intl.Collator("en", { numeric: true }).compare;
const route = section("applications", "user");

const about = <Shape extends z.ZodRawShape>(summary: string, shape: Shape) =>
  route(summary, { params: schemas.byId, ...giving(shape) });

function changing<Body extends z.ZodType, Responses>(summary: string, body: Body, responses: Responses) {
  const response = { ...responses, 403: plainText("The caller may not.") };
  return route(summary, { params: schemas.byId, body, response }, { refusesInText: 403 });
}

export function addApplicationRoutes(api: Api, host: Host): void {
  const { state } = host;
  type Request = { caller: manager.Caller; params: { id: string } };
  const entryOf = ({ caller, params }: Request) => manager.applicationFor(state, caller, params.id);
  const target = ({ caller, params }: Request) => ({ caller, applicationId: params.id });

  const listing = { querystring: schemas.applicationFilter, ...giving(listOf("apps", "app", schemas.application)) };
  api.get(
    `${YARN}/apps`,
    route("The applications that the caller may see, oldest first", listing),
    async (request, reply) => {
      const { query, caller } = request;
      const filter = { ...query, states: [...query.states, ...query.state] };
      const found = await inSlices(request, manager.filterApplications(state, caller, filter));
      const unwanted = DESELECTABLE.filter((name) => query.deSelects.some((each) => each === name.toUpperCase()));
      const [left, origin] = [Object.fromEntries(unwanted.map((name) => [name, undefined])), originOf(request)];
      return sendList(reply, ["apps", "app"], found, (id) => {
        const entry = manager.findApplication(state, id);
        return entry && Object.assign(manager.applicationReport(state, entry, origin, Date.now()), left);
      });
    },
  );

  const appStatInfo = z.object({ statItem: z.array(schemas.statistic) });
  const counting = { querystring: schemas.statisticsFilter, ...giving({ appStatInfo }) };
  api.get(
    `${YARN}/appstatistics`,
    route("How many applications are in each state, over all users", counting, { access: "reader" }),
    async (request) => {
      const { query } = request;
      const states = query.states.length > 0 ? query.states : APPLICATION_STATES;
      const statItem = await inSlices(request, manager.applicationStatistics(state, states, query.applicationTypes[0]));
      return { appStatInfo: { statItem } };
    },
  );

  api.get(APP, about("One application", { app: schemas.application }), (request) => ({
    app: manager.applicationReport(state, entryOf(request), originOf(request), Date.now()),
  }));

  api.get(
    `${APP}/appattempts`,
    about("Its attempts", listOf("appAttempts", "appAttempt", schemas.attempt)),
    (request) => {
      const appAttempt = manager.attemptReports(entryOf(request), originOf(request));
      return { appAttempts: appAttempt.length > 0 ? { appAttempt } : {} };
    },
  );

  api.get(`${HEDDLE}/apps/:id/why`, about("What holds it", { why: schemas.wait }), (request) => ({
    why: manager.waitReport(state, entryOf(request).application),
  }));

  api.get(
    `${HEDDLE}/apps/:id/containers`,
    about("Its containers", { containers: z.array(schemas.container) }),
    (request) => {
      const { ended, live } = entryOf(request);
      return { containers: [...ended, ...live.values()].map(manager.containerReport).sort((a, b) => byId(a.id, b.id)) };
    },
  );

  api.get(
    `${HEDDLE}/apps/:id/recording`,
    about("It as work, for simulations", { recording: schemas.recording }),
    (request) => {
      const { trace, ...rest } = manager.recordingReport(state, entryOf(request), Date.now());
      return { recording: { ...rest, trace: trace && schemas.trace.safeParse(decodeTrace(trace)).data } };
    },
  );

  const renewing = about("Say that its driver is alive", { lease: z.object({ applicationId: z.string() }) });
  api.post(`${HEDDLE}/apps/:id/lease`, { ...renewing, config: { access: "application" } }, (request) => {
    const applicationId = entryOf(request).application.id;
    host.tell({ type: "lease-renewed", applicationId });
    return { lease: { applicationId } };
  });

  const fields = { state: schemas.applicationState, queue: z.string(), priority: z.int() };
  for (const name of ["state", "queue", "priority"] as const) {
    api.get(`${APP}/${name}`, about(`Its ${name}`, { [name]: fields[name] }), (request) => ({
      [name]: entryOf(request).application[name],
    }));
  }

  const reached = z.object({ state: fields.state });
  const killing = changing("Kill it", schemas.stateChange, {
    200: reached,
    202: reached.describe("Its containers are being stopped."),
  });
  api.put(`${APP}/state`, killing, async (request, reply) => {
    const [{ body }, { application }] = [request, entryOf(request)];
    if (body.state === application.state) return { state: application.state };
    if (body.state !== "KILLED")
      throw manager.badRequest('The only state that can be asked for is {"state": "KILLED"}.');
    await host.ask("kill", { ...target(request), diagnostics: body.diagnostics ?? undefined });
    const location = `${originOf(request)}${YARN}/apps/${application.id}/state`;
    if (application.finishedAt === undefined) reply.code(202).header("location", location);
    return { state: application.state };
  });

  const moving = changing("Move it, with its containers", schemas.queueChoice, {
    200: z.object({ queue: fields.queue }),
  });
  api.put(`${APP}/queue`, moving, async (request) => {
    const { application } = entryOf(request);
    await host.ask("move", { ...target(request), ...request.body });
    return { queue: application.queue };
  });

  const ranking = changing("Change its priority", schemas.priorityChoice, {
    200: z.object({ priority: fields.priority }),
  });
  api.put(`${APP}/priority`, ranking, async (request) => {
    const { application } = entryOf(request);
    await host.ask("prioritize", { ...target(request), ...request.body });
    return { priority: application.priority };
  });
}
