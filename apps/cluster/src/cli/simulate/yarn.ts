import { HeddleError } from "@heddle/base";
import type { Recording } from "./recording.js";

const TIMEOUT_MS = 120_000;
/** YARN charges for the master's container from its allocation, which is taken to be at most this long before its launch. */
const LAUNCH_MS = 10_000;

type Fields = Readonly<Record<string, unknown>>;

const amount = (value: unknown): number => Math.max(0, Number(value) || 0);
const text = (value: unknown): string | undefined => (typeof value === "string" && value !== "" ? value : undefined);

/** The list under `/apps` or `/nodes`. Heddle's own token is never sent; a query such as `user.name` is kept. */
async function list(base: string, route: "apps" | "nodes", query: Record<string, string>): Promise<Fields[]> {
  const refuse = (problem: string, cause?: unknown) =>
    new HeddleError(
      "YARN_UNAVAILABLE",
      `Cannot read YARN's ${route}: ${problem}. Give its resource manager's web address, such as http://host:8088.`,
      { cause },
    );
  if (!/^https?:\/\//i.test(base) || !URL.canParse(base)) throw refuse("the address is not an http or https URL");
  const url = new URL(base);
  url.pathname = `${url.pathname.replace(/(\/ws\/v1)?(\/cluster)?\/*$/, "")}/ws/v1/cluster/${route}`;
  for (const [name, value] of Object.entries(query)) url.searchParams.set(name, value);
  const options = { headers: { accept: "application/json" }, signal: AbortSignal.timeout(TIMEOUT_MS) };
  const response = await fetch(url, options).catch((error) => {
    throw refuse(`${url.origin} did not answer (${error.cause?.code ?? error.name})`, error);
  });
  const body: unknown = await response.json().catch(() => undefined);
  if (response.status === 401)
    throw refuse(`${url.origin} wants a user; add ?user.name=NAME to the address (Kerberos is not supported)`);
  if (!response.ok || !(route in Object(body)))
    throw refuse(`${url.origin} answered with status ${response.status} and no list of them`);
  // An empty list comes as null or {}.
  return [Object(body)[route]?.[route.slice(0, -1)] ?? []].flat().map(Object);
}

/** YARN keeps only an application's totals, so it becomes equal containers of one vcore that add up to those. */
function stagesOf(app: Fields): Recording["applications"][number]["stages"] {
  const [memorySeconds, vcoreSeconds] = [amount(app.memorySeconds), amount(app.vcoreSeconds)];
  if (memorySeconds === 0 || vcoreSeconds === 0) return [];
  const queuedMs = Math.max(0, amount(app.launchTime) - amount(app.startedTime));
  const runSeconds = Math.max(1, (amount(app.elapsedTime) - queuedMs) / 1000);
  const beforeLaunch = Math.min(queuedMs, LAUNCH_MS) / 1000;
  const count = Math.max(1, Math.ceil((vcoreSeconds - beforeLaunch) / runSeconds));
  const resources = { "memory-mb": Math.max(1, Math.round(memorySeconds / vcoreSeconds)), vcores: 1 };
  return [{ count, resources, duration: Math.round((1000 * vcoreSeconds) / count) / 1000 }];
}

export async function recordYarn(url: string): Promise<Recording> {
  const nodes = await list(url, "nodes", { states: "RUNNING" });
  const apps = await list(url, "apps", { deSelects: "resourceRequests" });
  return {
    nodes: nodes.map((node) => ({
      memory: amount(node.usedMemoryMB) + Number(node.availMemoryMB ?? 0),
      // Under the default calculator, what is available can be below 0.
      vcores: amount(node.usedVirtualCores) + Number(node.availableVirtualCores ?? 0),
      label: text([node.nodeLabels].flat()[0]),
    })),
    applications: apps.map((app) => ({
      name: text(app.name),
      queue: text(app.queue),
      user: text(app.user),
      priority: amount(app.priority),
      label: text(app.appNodeLabelExpression)?.replace(/^<.*>$/, "") || undefined,
      startedTime: amount(app.startedTime),
      finishedTime: amount(app.finishedTime),
      stages: stagesOf(app),
    })),
    note: "YARN reports only each application's memory-seconds and vcore-seconds, so its containers are estimated: equal ones of one vcore, with no master, that add up to those.",
  };
}
