import { existsSync } from "node:fs";
import { plainText, roughDuration, table } from "@heddle/base";
import type { ApplicationReport, ApplicationState, Client, ContainerReport, NodeReport } from "@heddle/client";
import { formatMemory } from "@heddle/resources";
import { type Command, InvalidArgumentError, Option } from "commander";
import { clusterCommand, type Result } from "../flags/cluster-command.js";
import { moment } from "../flags/history.js";
import { duration as durationFlag, wholeNumber } from "../flags/values.js";
import { localTime } from "../history/local-time.js";
import { recentApplications } from "../history/recent.js";

/** How many a table lists unless it is told. */
const LISTED = 50;

/** Both the dashboard's words and YARN's. */
const STATES = new Map<string, ApplicationState>([
  ["waiting", "ACCEPTED"],
  ["accepted", "ACCEPTED"],
  ["running", "RUNNING"],
  ["succeeded", "FINISHED"],
  ["finished", "FINISHED"],
  ["failed", "FAILED"],
  ["killed", "KILLED"],
]);

function statesIn(text: string, earlier: ApplicationState[] = []): ApplicationState[] {
  const states = text.split(",").map((word) => STATES.get(word.trim().toLowerCase()));
  if (states.every((state) => state !== undefined)) return [...earlier, ...states];
  throw new InvalidArgumentError("Give waiting, running, succeeded, failed or killed, or several with commas.");
}

/** `--state` names the manager's folder here as everywhere, but `--state failed` is what people will type. */
function takeStatesForFolder(command: Command): void {
  const option = command.options.find(({ long }) => long === "--state");
  option?.argParser((text, folder?: string) => {
    if (existsSync(text) || !text.split(",").every((word) => STATES.has(word.toLowerCase()))) return text;
    command.setOptionValue("status", statesIn(text, command.getOptionValue("status")));
    return folder;
  });
}

interface ListFlags {
  readonly user?: string;
  readonly queue?: string;
  readonly name?: string;
  readonly status?: ApplicationState[];
  readonly since?: number;
  readonly until?: number;
  readonly limit?: number;
  readonly before?: string;
  readonly json?: boolean;
}

const applicationTable = (applications: readonly ApplicationReport[]) =>
  table(applications, {
    ID: (app) => app.id,
    NAME: (app) => app.name,
    USER: (app) => app.user,
    QUEUE: (app) => app.queue,
    STATE: (app) => app.state,
    CONTAINERS: (app) => app.runningContainers,
    SUBMITTED: (app) => localTime(app.startedTime),
    ENDED: (app) => localTime(app.finishedTime),
    TIME: (app) => roughDuration(app.elapsedTime),
    NOTE: (app) => app.diagnostics,
  });

const containerTable = (containers: readonly ContainerReport[]) =>
  table(containers, {
    CONTAINER: (container) => container.id,
    ROLE: (container) => container.role,
    NODE: (container) => container.nodeId,
    PID: (container) => container.pid ?? "",
    MEMORY: (container) => formatMemory(container.allocatedMB),
    VCORES: (container) => container.allocatedVCores,
    STATE: (container) => container.exitReason ?? container.state,
    NOTE: (container) => container.diagnostics,
  });

/** Such as `gpu=1/4`. */
function furtherResources({ totalResource, usedResource }: NodeReport): string {
  const kindsOf = ({ resourceInformations }: NodeReport["usedResource"]) => resourceInformations.resourceInformation;
  return kindsOf(totalResource)
    .filter(({ name }) => name !== "memory-mb" && name !== "vcores")
    .map(
      ({ name, value }) => `${name}=${kindsOf(usedResource).find((used) => used.name === name)?.value ?? 0}/${value}`,
    )
    .join();
}

const nodeTable = (nodes: readonly NodeReport[]) =>
  table(nodes, {
    ID: (node) => node.id,
    STATE: (node) => node.state,
    LABEL: (node) => node.nodeLabels?.join() ?? "",
    PID: (node) => node.pid,
    CONTAINERS: (node) => node.numContainers,
    MEMORY: (node) => `${formatMemory(node.usedMemoryMB)}/${formatMemory(node.totalResource.memory)}`,
    VCORES: (node) => `${node.usedVirtualCores}/${node.totalResource.vCores}`,
    OTHER: furtherResources,
    NOTE: (node) => node.healthReport,
  });

async function list(client: Client, flags: ListFlags): Promise<Result> {
  const { user, queue, name, status: states, since, until, limit, before, json } = flags;
  const filter = { user, queue, name, states, before, startedTimeBegin: since, startedTimeEnd: until };
  const { applications, next } =
    json || limit
      ? { applications: await client.applications({ ...filter, limit }), next: undefined }
      : await recentApplications(client, filter, LISTED);
  if (next) console.error(`heddle: There are older ones. Add --before ${next}, a --limit or a filter.`);
  return { json: applications, text: json ? "" : applicationTable(applications) };
}

async function apps(client: Client, id: string | undefined, command: Command): Promise<Result> {
  if (id === undefined) return list(client, command.opts());
  const [application, containers] = await Promise.all([client.application(id), client.containers(id)]);
  return {
    json: { ...application, containers },
    text: `${applicationTable([application])}\n\n${containerTable(containers)}`,
  };
}

async function nodes(client: Client): Promise<Result> {
  const all = await client.nodes();
  return { json: all, text: nodeTable(all) };
}

async function drain(client: Client, id: string, command: Command): Promise<Result> {
  const { timeout, now } = command.opts<{ timeout?: number; now?: boolean }>();
  const node = await client.drainNode(id, { timeoutMs: now ? 0 : timeout });
  return { json: node, text: nodeTable([node]) };
}

async function drainOrPreview(client: Client, id: string, command: Command): Promise<Result> {
  const { withEndangered } = await import("../reservation/endangered.js");
  return withEndangered(client, id, command.opts().dryRun ? undefined : () => drain(client, id, command));
}

async function undrain(client: Client, id: string): Promise<Result> {
  const node = await client.undrainNode(id);
  return { json: node, text: nodeTable([node]) };
}

async function kill(client: Client, id: string): Promise<Result> {
  const state = await client.killApplication(id);
  return { json: { id, state }, text: state === "KILLED" ? `Killed ${id}.` : `${id} had already ended: ${state}.` };
}

async function move(client: Client, id: string, { processedArgs }: Command): Promise<Result> {
  const queue = await client.moveApplication(id, processedArgs[1]);
  return { json: { id, queue }, text: `${id} is in ${queue}.` };
}

async function prioritize(client: Client, id: string, { processedArgs }: Command): Promise<Result> {
  const priority = await client.setApplicationPriority(id, processedArgs[1]);
  const note =
    priority < processedArgs[1] ? " It has ended, or yarn.cluster.max-application-priority allows no more." : "";
  return { json: { id, priority }, text: `${id} has priority ${priority}.${note}` };
}

async function why(client: Client, id: string): Promise<Result> {
  const wait = await client.why(id);
  return { json: wait, text: plainText(wait.message) };
}

export function register(program: Command): void {
  const add = (usage: string, description: string, run: Parameters<typeof clusterCommand>[3]) =>
    clusterCommand(program, usage, description, run);
  const listing = add("apps [app]", "list the cluster's applications, or show one with its containers", apps)
    .option("--user <user>", "only this user's")
    .option("--queue <queue>", "only those in this queue, or below it")
    .option("--name <name>", "only those with this name")
    .option("--status <states>", "only those that are waiting, running, succeeded, failed or killed", statesIn)
    .option("--since <time>", "only those submitted within this long, such as 12h, or since this date", moment)
    .option("--until <time>", "only those submitted longer ago, or before this date", moment)
    .option(
      "--limit <n>",
      `only the newest (default: ${LISTED}, and any that have not ended; with --json, all)`,
      wholeNumber(1, 2 ** 31 - 1),
    )
    .option("--before <app>", "only those older than this one, for the next page");
  takeStatesForFolder(listing);
  add("why <app>", "say which limit holds an application, who has the capacity, and what would change that", why);
  add("nodes", "list the cluster's workers and what they hold", nodes);
  add("logs <app>", "print what an application's containers wrote", async (...given) =>
    (await import("../logs.js")).logs(...given),
  ).addOption(new Option("-f, --follow", "print it as it comes, until the application ends").conflicts("json"));
  add("drain <node>", "give a worker no more containers, and have it exit once it holds none", drainOrPreview)
    .option("--dry-run", "only name the reservations that this would put at risk")
    .option("--timeout <duration>", "after this long, preempt what is safe to run again (default: 1h)", durationFlag)
    .addOption(new Option("--now", "preempt that at once").conflicts("timeout"));
  add("undrain <node>", "undo a drain, so that the worker stays and takes containers again", undrain);
  add("move <app> <queue>", "move an application to another queue; its containers go on running", move);
  add("priority <app>", "change an application's priority within its queue", prioritize).argument(
    "<priority>",
    "larger goes first",
    wholeNumber(0, 2 ** 31 - 1),
  );
  add("kill <app>", "end an application, and wait until its containers are gone", kill);
}
