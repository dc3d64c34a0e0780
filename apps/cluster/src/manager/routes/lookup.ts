import { parseApplicationId } from "@heddle/scheduler";
import type { Caller } from "../access/caller.js";
import { checkManages } from "../access/rights.js";
import type { Cluster } from "../cluster.js";
import type { ApplicationEntry, ContainerEntry, NodeEntry } from "../history.js";
import { badRequest, notFound } from "../refusals.js";

/** A request to a route with `:id` in its path. */
interface ById {
  readonly caller: Caller;
  readonly params: { readonly id: string };
}

/** The application that a request names, if its caller may manage that. */
export function applicationFor(cluster: Cluster, { caller, params }: ById): ApplicationEntry {
  const id = parseApplicationId(params.id);
  if (!id) {
    throw badRequest(`"${params.id}" is not an application id, which looks like application_${cluster.id}_0001.`);
  }
  const entry = cluster.history.applications.get(id);
  if (!entry) throw notFound(`app with id: ${id} not found`);
  checkManages(caller, entry.application, cluster.scheduler.config);
  return entry;
}

/** The container that a request names, if its caller may manage that one's application. */
export function containerFor(cluster: Cluster, { caller, params }: ById): ContainerEntry {
  const entry = cluster.history.containers.get(params.id);
  if (!entry) throw notFound(`container with id: ${params.id} not found`);
  applicationFor(cluster, { caller, params: { id: entry.container.applicationId } });
  return entry;
}

export function nodeFor({ history }: Cluster, id: string): NodeEntry {
  if (!/^.+:\d+$/.test(id)) throw badRequest(`"${id}" is not a node id, which looks like HOST:NUMBER.`);
  const entry = history.nodes.get(id);
  if (!entry) throw notFound(`nodeId, ${id}, is not found`);
  return entry;
}
