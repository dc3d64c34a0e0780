import type { ContainerLogs } from "@heddle/client";
import { session } from "./session.js";
import type { Endangered, QueuePreview } from "./views.js";

const YARN = "/ws/v1/cluster";
const HEDDLE = "/api/v1";
const TIMEOUT_MS = 30_000;
const NO_ANSWER = "The manager did not answer. Try again when it is back.";
/** What a proxy says, in a page of its own, when the manager is away. */
const GATEWAY_FAULTS = [502, 503, 504];

export interface Booking {
  readonly queue: string;
  readonly name: string;
  readonly containers: number;
  readonly memoryMb: number;
  readonly durationMs: number;
  readonly arrival: number;
  readonly deadline: number;
  /** 0 for once. */
  readonly periodMs: number;
}

/** Rejects with the manager's own words, and its code. */
async function call<Reply>(method: "GET" | "POST" | "PUT" | "DELETE", path: string, body?: object): Promise<Reply> {
  const response = await fetch(path, {
    method,
    headers: {
      authorization: `Bearer ${session.get().token}`,
      accept: "application/json, application/problem+json",
      ...(body && { "content-type": "application/json" }),
    },
    body: body && JSON.stringify(body),
    cache: "no-store",
    signal: AbortSignal.timeout(TIMEOUT_MS),
  }).catch(() => {
    throw new Error(NO_ANSWER);
  });
  const text = await response.text();
  const reply = text && response.headers.get("content-type")?.includes("json") ? JSON.parse(text) : undefined;
  if (response.ok) return reply;
  if (!reply && GATEWAY_FAULTS.includes(response.status)) throw new Error(NO_ANSWER);
  const isPage = response.headers.get("content-type")?.includes("html");
  const message = reply?.detail ?? ((!isPage && text) || `The answer was HTTP status ${response.status}.`);
  throw Object.assign(new Error(message), { code: reply?.code });
}

const segment = encodeURIComponent;

export const killApplication = (id: string) => call("PUT", `${YARN}/apps/${segment(id)}/state`, { state: "KILLED" });

export const previewDrain = async (id: string) =>
  (await call<{ endangered: Endangered[] }>("GET", `${HEDDLE}/nodes/${segment(id)}/drain`)).endangered;

export const drainWorker = (id: string, timeoutMs: number) =>
  call("POST", `${HEDDLE}/nodes/${segment(id)}/drain`, { timeoutMs });

export const undoDrain = (id: string) => call("DELETE", `${HEDDLE}/nodes/${segment(id)}/drain`);

export const removeSchedule = (id: string) => call("DELETE", `${HEDDLE}/schedules/${segment(id)}`);

export const resumeSchedule = (id: string) => call("POST", `${HEDDLE}/schedules/${segment(id)}/resume`);

/** With `from`, the `next` of an earlier reply, only what was written since. */
export async function readLogs(id: string, from?: ContainerLogs["next"]): Promise<ContainerLogs> {
  const offsets = from ? `?stdout=${from.stdout}&stderr=${from.stderr}` : "";
  return (await call<{ logs: ContainerLogs }>("GET", `${HEDDLE}/containers/${segment(id)}/logs${offsets}`)).logs;
}

export const readQueueFile = () => call<{ text: string; version: string }>("GET", `${HEDDLE}/dashboard/queue-file`);

export const previewQueues = (text: string) =>
  call<QueuePreview>("POST", `${HEDDLE}/dashboard/queue-preview`, { text });

export const applyQueues = (text: string, version: string) => call("PUT", `${HEDDLE}/queues`, { text, version });

export const deleteReservation = (id: string) => call("POST", `${YARN}/reservation/delete`, { "reservation-id": id });

export const newReservationId = async () =>
  (await call<{ "reservation-id": string }>("POST", `${YARN}/reservation/new-reservation`))["reservation-id"];

/** However often it is called with one id, there is one reservation: the last that was accepted. */
export async function reserve(id: string, booking: Booking): Promise<void> {
  const { queue, name, containers, memoryMb, durationMs, arrival, deadline, periodMs } = booking;
  const stage = {
    capability: { memory: memoryMb, vCores: 1 },
    "num-containers": containers,
    "min-concurrency": containers,
    duration: durationMs,
  };
  const request = {
    "reservation-id": id,
    "reservation-definition": {
      arrival,
      deadline,
      "reservation-name": name,
      "recurrence-expression": String(periodMs),
      "reservation-requests": { "reservation-request-interpreter": 1, "reservation-request": [stage] },
    },
  };
  await call("POST", `${YARN}/reservation/submit`, { ...request, queue }).catch((refusal) => {
    // An earlier try was booked though its answer was lost, and the form has been changed since.
    if (refusal.code !== "DUPLICATE_RESERVATION") throw refusal;
    return call("POST", `${YARN}/reservation/update`, request);
  });
}
