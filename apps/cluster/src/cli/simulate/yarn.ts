import { HeddleError } from "@heddle/base";
import type { Recording } from "./recording.js";
import { estimate, type Totals, UNMET_DEMAND } from "./yarn-work.js";

const TIMEOUT_MS = 120_000;

type Fields = Readonly<Record<string, unknown>>;

const amount = (value: unknown): number => Math.max(0, Number(value) || 0);
const text = (value: unknown): string | undefined => (typeof value === "string" && value !== "" ? value : undefined);
const memoryOf = (resource: unknown): number => amount(Object(resource).memory);
/** YARN gives an empty list as null or {}, and some lists of one as that one. */
const listIn = (holder: unknown, name: string): Fields[] => [Object(holder)[name] ?? []].flat().map(Object);

/** What is under a route of the cluster's. Heddle's own token is never sent; a query such as `user.name` is kept. */
async function read(base: string, route: string, query: Record<string, string> = {}): Promise<unknown> {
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
    throw refuse(`${url.origin} answered with status ${response.status}, and not as YARN does`);
  return Object(body)[route];
}

/** The limits on one user, by queue and label. Only the capacity scheduler's reply has them. */
function limitsIn(queue: Fields): [string, Totals["limits"]][] {
  const factor = Number(queue.userLimitFactor);
  const own = listIn(queue.capacities, "queueCapacitiesByPartition").map((each): [string, Totals["limits"]] => [
    `${queue.queuePath} ${each.partitionName}`,
    {
      userMb: (factor > 0 && factor * memoryOf(each.effectiveMinResource)) || Infinity,
      queueMb: memoryOf(each.effectiveMaxResource) || Infinity,
    },
  ]);
  return [...own, ...listIn(queue.queues, "queue").flatMap(limitsIn)];
}

/** What an application has of one kind, such as `pending`. YARN tells this only until it ends. */
const usageOf = (app: Fields, kind: string): number =>
  listIn(app.resourceInfo, "resourceUsagesByPartition").reduce((total, usage) => total + memoryOf(usage[kind]), 0);

const kindOf = ({ user, applicationType, name }: Fields) => JSON.stringify([user, applicationType, name]);

export async function recordYarn(url: string, since: number | undefined): Promise<Recording> {
  const nodes = listIn(await read(url, "nodes", { states: "RUNNING" }), "node");
  const query = { deSelects: "resourceRequests", ...(since && { startedTimeBegin: String(since) }) };
  const apps = listIn(await read(url, "apps", query), "app");
  const hidden = apps.filter(({ startedTime }) => amount(startedTime) === 0).length;
  if (hidden > 0)
    throw new HeddleError(
      "YARN_UNAVAILABLE",
      `YARN hides from this user when ${hidden} of its ${apps.length} applications ran. ` +
        "Add ?user.name=NAME to the address, with a user of its yarn.admin.acl.",
    );
  const limits = new Map(limitsIn(Object(Object(await read(url, "scheduler")).schedulerInfo)));
  // A job that runs now shows the size that its master had in earlier runs.
  const masters = new Map(
    apps.filter((app) => usageOf(app, "amUsed") > 0).map((app) => [kindOf(app), usageOf(app, "amUsed")]),
  );

  const estimates = apps.map((app) => {
    const wait = Math.max(0, amount(app.launchTime) - amount(app.startedTime)) / 1000;
    const turnaround = amount(app.elapsedTime) / 1000;
    const label = text(app.appNodeLabelExpression)?.replace(/^<.*>$/, "") || undefined;
    const { isCapped, ...work } = estimate({
      runSeconds: turnaround - wait,
      memorySeconds: amount(app.memorySeconds),
      vcoreSeconds: amount(app.vcoreSeconds),
      lostMemorySeconds: amount(app.preemptedMemorySeconds),
      isManaged: String(app.unmanagedApplication) !== "true",
      masterMb: usageOf(app, "amUsed") || masters.get(kindOf(app)),
      pendingMb: usageOf(app, "pending"),
      limits: limits.get(`${app.queue} ${label ?? ""}`),
    });
    const preempted = amount(app.numNonAMContainerPreempted) + amount(app.numAMContainerPreempted);
    const application = {
      name: text(app.name),
      queue: text(app.queue),
      user: text(app.user),
      priority: amount(app.priority) || undefined,
      label,
      startedTime: amount(app.startedTime),
      finishedTime: amount(app.finishedTime),
      ...work,
      actual: { wait, turnaround, preempted },
    };
    return { application, isCapped };
  });
  const capped = estimates.filter(({ isCapped }) => isCapped).length;
  return {
    nodes: nodes.map((node) => ({
      resources: {
        "memory-mb": amount(node.usedMemoryMB) + Number(node.availMemoryMB ?? 0),
        // Under the default calculator, what is available can be below 0.
        vcores: amount(node.usedVirtualCores) + Number(node.availableVirtualCores ?? 0),
      },
      label: text([node.nodeLabels].flat()[0]),
    })),
    applications: estimates.map(({ application }) => application),
    notes: [
      "YARN reports only each application's totals, so its containers are estimated: a master, and as many of one vcore as it held on average. " +
        "Its actual wait is only that for its master.",
      ...(capped > 0
        ? [
            `Applications that held all that one user may have in their queue: ${capped}. ` +
              `They are taken to be able to use up to ${UNMET_DEMAND} times as much, so what they would gain is a guess.`,
          ]
        : []),
    ],
  };
}
