import type { Endpoint } from "./endpoint.js";
import { callRoute, HEDDLE, YARN } from "./http.js";
import type { QueueReport } from "./reports.js";

/** An empty value unsets. */
type Properties = Readonly<Record<string, string>>;

/** Applied in this order, all or nothing. Queues go by their full paths. */
export interface QueueChange {
  readonly remove?: readonly string[];
  /** Each queue's settings, by the name that follows its path, such as `capacity`. */
  readonly add?: Readonly<Record<string, Properties>>;
  readonly update?: Readonly<Record<string, Properties>>;
  /** By full name. */
  readonly properties?: Properties;
}

export interface QueueCalls {
  /** The tree, from its root. */
  queues(): Promise<QueueReport>;
  /** Replaces the queues with those of a file's text, in any form. A refusal changes nothing. Returns the new tree. */
  applyQueues(text: string): Promise<QueueReport>;
  /** The queues as Hadoop's properties. */
  queueProperties(): Promise<Properties>;
  changeQueues(change: QueueChange): Promise<void>;
  /** The properties that a change would leave. Nothing changes. */
  validateQueueChange(change: QueueChange): Promise<Properties>;
}

const CONF = `${YARN}/scheduler-conf`;

const map = (values: Properties) => ({ entry: Object.entries(values).map(([key, value]) => ({ key, value })) });
const edits = (queues: Readonly<Record<string, Properties>>) =>
  Object.entries(queues).map(([path, settings]) => ({ "queue-name": path, params: map(settings) }));

const sending = (method: "PUT" | "POST", { remove, add = {}, update = {}, properties = {} }: QueueChange) => ({
  method,
  body: {
    "remove-queue": remove,
    "add-queue": edits(add),
    "update-queue": edits(update),
    "global-updates": map(properties),
  },
});

const byName = (listed: { name: string; value: string }[]): Properties =>
  Object.fromEntries(listed.map(({ name, value }) => [name, value]));

export const queueCalls = (endpoint: Endpoint): QueueCalls => ({
  queues: async () =>
    (await callRoute<{ schedulerInfo: QueueReport }>(endpoint, `${YARN}/scheduler`, "scheduler")).schedulerInfo,
  applyQueues: (text) => callRoute(endpoint, `${HEDDLE}/queues`, "queues", { method: "PUT", body: { text } }),
  queueProperties: async () => byName(await callRoute(endpoint, CONF, "property")),
  changeQueues: (change) => callRoute(endpoint, CONF, undefined, sending("PUT", change)),
  validateQueueChange: async (change) =>
    byName(await callRoute(endpoint, `${CONF}/validate`, "property", sending("POST", change))),
});
