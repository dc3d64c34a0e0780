// A standby is an executor that was started before anything asked for it. It loads its code and then waits on a pipe for
// the variables of a request. It has no files yet, and it ends when the pipe closes, so it cannot outlive this process.
import type { ChildProcess } from "node:child_process";
import type { Socket } from "node:net";
import { getPriority } from "node:os";
import type { Resource } from "@heddle/resources";
import { nodeFlags } from "../../executor-command.js";
import { SECRET_VARIABLE, STANDBY_DESCRIPTOR, TICKET_VARIABLE } from "../../ticket.js";
import { type Env, killGroup, spawnChild } from "./child.js";

/** A script that takes longer than this to connect would hardly notice the gain. */
const PATIENCE_MS = 10_000;

/** What Node does not read as it starts, and so can be told later. */
const TOLD_LATER = [TICKET_VARIABLE, SECRET_VARIABLE, "HEDDLE_EXECUTOR_SCRATCH"];

/** Each with what it inherited. */
const waiting = new Map<ChildProcess, string>();
let patience: NodeJS.Timeout | undefined;

/** All that a child would take from this process if it were started now, and that a script may change. */
function inheritance(resource: Resource, env: Env): string {
  const variables = Object.entries({ ...process.env, ...env }).filter(([name]) => !TOLD_LATER.includes(name));
  const identity = [
    process.getuid?.(),
    process.geteuid?.(),
    process.getgid?.(),
    process.getegid?.(),
    process.getgroups?.(),
  ];
  return JSON.stringify([nodeFlags(resource), variables, identity, process.cwd(), process.umask(), getPriority()]);
}

const pipeOf = (child: ChildProcess) => child.stdio[STANDBY_DESCRIPTOR] as Socket;

/** Starts as many as it takes for `count` to be waiting. */
export function keepStandbys(count: number, entry: URL, resource: Resource, env: Env): void {
  if (!patience) process.on("exit", dismissStandbys);
  patience ??= setTimeout(dismissStandbys, PATIENCE_MS).unref();
  const inherited = inheritance(resource, env);
  while (waiting.size < count) {
    const child = spawnChild(entry, resource, env, "pipe");
    // Whatever ails it will be reported of the executor that is started in its place.
    for (const event of ["error", "exit"]) child.once(event, () => waiting.delete(child));
    if (child.pid === undefined) return;
    pipeOf(child).on("error", () => {});
    waiting.set(child, inherited);
  }
}

/** Gives the request to a standby, if there is one that is just as a new child would be. */
export function takeStandby(resource: Resource, env: Env): ChildProcess | undefined {
  const [child] = [...waiting].find(([, inherited]) => inherited === inheritance(resource, env)) ?? [];
  if (!child) return undefined;
  waiting.delete(child);
  pipeOf(child).end(`${JSON.stringify(env)}\n`);
  return child;
}

export function dismissStandbys(): void {
  for (const child of waiting.keys()) killGroup(child);
  waiting.clear();
  clearTimeout(patience);
  patience = undefined;
  process.off("exit", dismissStandbys);
}
