import { HeddleError } from "@heddle/base";
import { type RecordedApplication, type Recording, rounded } from "./recording.js";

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

/**
 * YARN keeps only an application's totals. So it becomes a master for as long as it ran, and as many equal containers
 * of one vcore as it held on average, which add up to the rest.
 */
function workOf(app: Fields, queuedMs: number): Pick<RecordedApplication, "master" | "stages" | "linger"> {
  const [memorySeconds, vcoreSeconds] = [amount(app.memorySeconds), amount(app.vcoreSeconds)];
  if (memorySeconds === 0 || vcoreSeconds === 0) return { stages: [] };
  const resources = { "memory-mb": Math.max(1, Math.round(memorySeconds / vcoreSeconds)), vcores: 1 };
  const runSeconds = Math.max(1, (amount(app.elapsedTime) - queuedMs) / 1000);
  const master = String(app.unmanagedApplication) === "true" ? undefined : resources;
  const held = vcoreSeconds - (master ? runSeconds : 0);
  const count = Math.ceil((held - (master ? Math.min(queuedMs, LAUNCH_MS) / 1000 : 0)) / runSeconds);
  // What preemption threw away is not work, and a replay may or may not lose it again.
  const duration = rounded(Math.min(runSeconds, (held - amount(app.preemptedVcoreSeconds)) / count));
  if (count < 1 || duration === 0) return { master, stages: [], linger: rounded(runSeconds) };
  return { master, stages: [{ count, resources, duration }], linger: rounded(runSeconds - held / count) };
}

export async function recordYarn(url: string, since: number | undefined): Promise<Recording> {
  const nodes = await list(url, "nodes", { states: "RUNNING" });
  const apps = await list(url, "apps", {
    deSelects: "resourceRequests",
    ...(since && { startedTimeBegin: String(since) }),
  });
  return {
    nodes: nodes.map((node) => ({
      resources: {
        "memory-mb": amount(node.usedMemoryMB) + Number(node.availMemoryMB ?? 0),
        // Under the default calculator, what is available can be below 0.
        vcores: amount(node.usedVirtualCores) + Number(node.availableVirtualCores ?? 0),
      },
      label: text([node.nodeLabels].flat()[0]),
    })),
    applications: apps.map((app) => {
      const queuedMs = Math.max(0, amount(app.launchTime) - amount(app.startedTime));
      const preempted = amount(app.numNonAMContainerPreempted) + amount(app.numAMContainerPreempted);
      return {
        name: text(app.name),
        queue: text(app.queue),
        user: text(app.user),
        priority: amount(app.priority),
        label: text(app.appNodeLabelExpression)?.replace(/^<.*>$/, "") || undefined,
        startedTime: amount(app.startedTime),
        finishedTime: amount(app.finishedTime),
        ...workOf(app, queuedMs),
        actual: { wait: queuedMs / 1000, turnaround: amount(app.elapsedTime) / 1000, preempted },
      };
    }),
    notes: [
      "YARN reports only each application's totals, so its containers are estimated: a master, and as many of one vcore as it held on average. " +
        "A replay cannot know that it would have used more, and its actual wait is only that for its master.",
    ],
  };
}
