import { setTimeout as sleep } from "node:timers/promises";
import { hasCode, plainText, retry } from "@heddle/base";
import type { ApplicationReport, Client, ContainerLogs, ContainerReport } from "@heddle/client";
import { OUTAGE_MS } from "@heddle/client/protocol";

const POLL_MS = 250;

/**
 * Prints an application's output as it comes, through restarts of the manager, and resolves with its last report.
 * Where it has a master, that alone is followed, since a driver prints what its tasks do.
 */
export async function followLogs(client: Client, id: string): Promise<ApplicationReport> {
  const positions = new Map<string, ContainerLogs["next"] | "end">();
  let current: string | undefined;
  let lastWait = "";
  // A reader that has had enough, as `head` has, ends this.
  process.stdout.on("error", () => process.exit());

  async function print({ id, nodeId, state }: ContainerReport, isAlone: boolean): Promise<void> {
    const from = positions.get(id);
    if (from === "end") return;
    const logs = await client.containerLogs(id, from).catch((error) => {
      if (error.code !== "NOT_FOUND") throw error;
      if (state === "COMPLETE") console.error(`heddle: ${plainText(error.message)}`);
    });
    if (state === "COMPLETE") positions.set(id, "end");
    else if (logs) positions.set(id, logs.next);
    if (!logs?.stdout && !logs?.stderr) return;
    if (current !== id && !isAlone) console.error(`== ${id} on ${nodeId}`);
    current = id;
    if (logs.truncated) console.error("(some output was dropped)");
    for (const name of ["stdout", "stderr"] as const) {
      process[name].write(process[name].isTTY ? plainText(logs[name]) : logs[name]);
    }
  }

  async function poll(): Promise<ApplicationReport> {
    // Asked first, so that all the output of one that has ended is there to be read.
    const application = await client.application(id);
    const containers = await client.containers(id);
    const masters = containers.filter(({ role }) => role === "master");
    for (const container of masters.length > 0 ? masters : containers) await print(container, masters.length === 1);
    const wait = application.state === "ACCEPTED" ? application.diagnostics : "";
    if (wait && wait !== lastWait) console.error(`heddle: ${plainText(wait)}`);
    lastWait = wait;
    return application;
  }

  const when = (error: unknown) => hasCode(error, "MANAGER_UNREACHABLE");
  let application = await poll();
  while (application.finalStatus === "UNDEFINED") {
    await sleep(POLL_MS);
    application = await retry(poll, { firstMs: POLL_MS, withinMs: OUTAGE_MS, when });
  }
  return application;
}
