import * as schemas from "@heddle/client/schemas";
import { parseReservationId } from "@heddle/reservations";
import { formatResource, type Resource } from "@heddle/resources";
import { parseApplicationId, type Scheduler } from "@heddle/scheduler";
import type * as z from "zod";
import type { Cluster } from "../cluster.js";
import { badRequest } from "../refusals.js";
import { resourceReport } from "../reports.js";
import type { Ledger } from "../reservations/ledger.js";
import { type Api, FOR_USERS, NO_BODY, originOf, YARN } from "./api.js";

type Body = z.output<typeof schemas.submission>;

const MAX_BODY_BYTES = 256 * 1024;
const UNUSED_IDS_KEPT = 100_000;
/** As in YARN. */
const DEFAULT_ATTEMPTS = 2;

export function addSubmissionRoutes(api: Api, cluster: Cluster, ledger: Ledger): void {
  const { history, scheduler } = cluster;
  const [config, tags] = [FOR_USERS, ["applications"]];
  const unused = new Set<string>();

  /** An id that came back would run a command twice, and lead to the logs of the application that first had it. */
  function checkUnused(id: string): void {
    const noneForgotten = cluster.applicationsSubmitted === history.applications.size;
    if (noneForgotten || unused.has(id) || history.applications.has(id)) return;
    throw badRequest(`${id} is too old, or has been used. Ask new-application for another.`);
  }

  api.post(
    `${YARN}/apps/new-application`,
    { config, schema: { tags, summary: "An id to submit with", response: { 200: schemas.newApplication } } },
    async () => {
      const id = await cluster.newApplicationId();
      if (unused.add(id).size > UNUSED_IDS_KEPT) unused.delete(unused.values().next().value ?? "");
      const most = largestContainer(scheduler) ?? scheduler.config.maximumAllocation;
      return { "application-id": id, "maximum-resource-capability": resourceReport(most) };
    },
  );

  api.post(
    `${YARN}/apps`,
    {
      config,
      bodyLimit: MAX_BODY_BYTES,
      schema: {
        tags,
        summary: "Run a command in a container",
        querystring: schemas.onBehalf,
        body: schemas.submission,
        response: { 202: NO_BODY },
      },
    },
    async (request, reply) => {
      const { body, caller } = request;
      const { commands, environment = [] } = body["am-container-spec"];
      const [given, reservation] = [body["application-id"], body["reservation-id"]];
      await cluster.nodes.settled;
      const known = parseApplicationId(given);
      if (known) checkUnused(known);
      const reservationId = reservation ? parseReservationId(reservation) : undefined;
      if (reservation && !reservationId) throw badRequest(`"${reservation}" is not a reservation id.`);
      ledger.checkUse(reservationId ?? "", caller);
      const { id } = await cluster.submitCommand({
        id: given,
        name: body["application-name"],
        type: body["application-type"],
        tags: body["application-tags"]?.tag,
        user: caller.user,
        groups: caller.groups,
        queue: body.queue,
        priority: body.priority ?? undefined,
        label: body["app-node-label-expression"] || undefined,
        reservationId,
        master: {
          command: ["bash", "-c", expandMarkers(commands.command.join(" "))],
          env: Object.fromEntries(environment),
          resource: masterResource(body.resource, scheduler),
          maxAttempts: body["max-app-attempts"] || DEFAULT_ATTEMPTS,
        },
      });
      unused.delete(id);
      return reply
        .code(202)
        .header("location", `${originOf(request)}${YARN}/apps/${id}`)
        .send(undefined);
    },
  );
}

/** What a NodeManager replaces in a command. Output that is sent to YARN's usual files goes to the container's logs. */
const expandMarkers = (command: string): string =>
  command
    .replace(/>>? ?<LOG_DIR>\/[\w.-]{0,64}std(out|err)(?![\w./-])/g, (_, stream) => (stream === "out" ? ">&1" : ">&2"))
    .replaceAll("<LOG_DIR>", () => "$TMPDIR")
    .replaceAll("<CPS>", ":")
    .replace(/\{\{([A-Za-z_]\w*)\}\}/g, (_, name) => `\${${name}}`);

/** The most of each that one worker has and the queue file allows. Undefined without workers. */
function largestContainer({ nodes, config }: Scheduler): Resource | undefined {
  if (nodes.size === 0) return undefined;
  let [memory, vcores] = [0, 0];
  for (const { capacity } of nodes.values()) {
    memory = Math.max(memory, capacity["memory-mb"]);
    vcores = Math.max(vcores, capacity.vcores);
  }
  const allowed = (unit: string, most: number) =>
    config.properties.has(`yarn.scheduler.maximum-allocation-${unit}`) ? most : Number.POSITIVE_INFINITY;
  return {
    "memory-mb": Math.min(memory, allowed("mb", config.maximumAllocation["memory-mb"])),
    vcores: Math.min(vcores, allowed("vcores", config.maximumAllocation.vcores)),
  };
}

function masterResource({ memory, vCores, resourceInformations }: Body["resource"], scheduler: Scheduler): Resource {
  const kinds = Object.fromEntries(
    resourceInformations?.resourceInformation.map(({ name, value }) => [name, value]) ?? [],
  );
  const least = scheduler.config.minimumAllocation;
  const resource = {
    ...kinds,
    "memory-mb": memory || kinds["memory-mb"] || least["memory-mb"],
    vcores: vCores || kinds.vcores || least.vcores,
  };
  const most = largestContainer(scheduler);
  if (!most || (resource["memory-mb"] <= most["memory-mb"] && resource.vcores <= most.vcores)) return resource;
  throw badRequest(
    `A container can have ${formatResource(most)} at most, not ${formatResource(resource)}. Ask for less.`,
  );
}
