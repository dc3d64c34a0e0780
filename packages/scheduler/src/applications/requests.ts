import { addAsk } from "../allocation/asks.js";
import type { Refusal } from "../events.js";
import { noteNeed } from "../model/drivers.js";
import type { ApplicationRecord, Ask } from "../model/holders.js";
import { awaitMaster } from "../model/masters.js";
import { relist } from "../model/standing.js";
import type { ContainerRequest } from "../records.js";
import type { State } from "../state.js";
import { Tally } from "../tally.js";
import { isUsableResource, refuseSize, unusable } from "./admission.js";

/** YARN counts the locality delay in nodes' heartbeats, which come this far apart. */
const HEARTBEAT_MS = 1000;

/** Times are never negative. */
const LONG_AGO = -1;

const invalid = (message: string): Refusal => ({ code: "INVALID_REQUEST", message });

/** Puts requests in line, each alone or all as one gang, and refuses those that can never be granted. */
export function takeRequests(
  state: State,
  application: ApplicationRecord,
  requests: readonly ContainerRequest[],
  gang: boolean,
): void {
  state.queues.settle();
  if (gang || requests.length === 1) takeOrRefuse(state, application, requests);
  else for (const request of requests) takeOrRefuse(state, application, [request]);
  relist(application);
}

function takeOrRefuse(state: State, application: ApplicationRecord, together: readonly ContainerRequest[]): void {
  const refusal = takeAsk(state, application, together);
  if (!refusal) return;
  for (const { id: requestId } of together) {
    state.commands.push({ type: "refuse-request", applicationId: application.id, requestId, refusal });
  }
}

function takeAsk(
  state: State,
  application: ApplicationRecord,
  requests: readonly ContainerRequest[],
): Refusal | undefined {
  const first = requests[0];
  if (!first) return undefined;
  const count = requests.length;
  for (const { id, resource } of requests) {
    if (!isUsableResource(resource)) return unusable(resource);
    if (application.requests.has(id)) {
      return invalid(`The request id "${id}" is in use. Give each request its own.`);
    }
  }
  const members = count > 1 ? new Map(requests.map((request) => [request.id, request])) : undefined;
  if (members) {
    const { key } = Tally.of(first.resource);
    const alike = requests.every(({ role, resource }) => role === "executor" && Tally.of(resource).key === key);
    if (!alike || members.size < count) return invalid("A gang must be executors of one size, each with its own id.");
  }
  const master = first.role === "master";
  if (master && application.master) return invalid("The application has a master already. Ask for an executor.");

  const { resource, size, sizeKey } = state.queues.sizeOf(first.resource);
  const hadRoom = application.isResumed || (sizeKey === application.allowedSize && count <= application.allowedCount);
  const refusal = refuseSize(application.owner, size, count, hadRoom);
  if (refusal) return refusal;
  if (!hadRoom) {
    application.allowedSize = sizeKey;
    application.allowedCount = count;
  }

  const hosts = members || first.preferredHosts.length === 0 ? undefined : first.preferredHosts;
  const sequence = state.nextSequence();
  const ask: Ask = {
    application,
    sequence,
    requests: members ?? 0,
    resource,
    size,
    sizeKey,
    line: master ? "master" : members ? `gang ${sequence}` : sizeKey,
    count,
    hosts,
    localUntil: hosts ? localityDeadline(state, application, hosts, size) : LONG_AGO,
    allowed: undefined,
    reservation: undefined,
    previous: undefined,
    next: undefined,
  };
  addAsk(ask, first.id);
  if (master) {
    application.master = { size, admitted: false };
    awaitMaster(application);
  } else if (application.master) {
    noteNeed(application, size, count);
  }
  return undefined;
}

/** The time in which `node-locality-delay` nodes, or all if there are fewer, would each have sent YARN a heartbeat. */
function localityDeadline(state: State, application: ApplicationRecord, hosts: readonly string[], size: Tally): number {
  const { partition } = application.share;
  const { nodeDelay } = state.queues.config.locality;
  const couldHold = (host: string) =>
    [...(partition.byHost.get(host) ?? [])].some((node) => partition.slots(node.size, size) > 0);
  if (nodeDelay <= 0 || !hosts.some(couldHold)) return LONG_AGO;
  const { timers } = state;
  const deadline = timers.now + Math.ceil(HEARTBEAT_MS * Math.min(1, nodeDelay / partition.nodeCount));
  // Every event ends in a search, so being woken is all that it takes.
  if (application.wakesAt !== deadline) timers.set(deadline, () => {});
  application.wakesAt = deadline;
  return deadline;
}
