import { HeddleError } from "@heddle/base";
import type { CallOptions } from "@heddle/hadoop";
import type { Completion, ResourceManager } from "@heddle/hadoop/yarn";
import type { ExecutorLoss } from "../../launcher.js";
import { lossFromStatus, outOfMemory } from "../engines/exit-status.js";
import { refusal } from "./site.js";
import { VMEM_CHECK, VMEM_RATIO } from "./sizes.js";

const NEVER_RAN = -1000;
const ABORTED = -100;
const DISKS_FAILED = -101;
const OVER_VIRTUAL_MEMORY = -103;
const OVER_MEMORY = -104;
/** A NodeManager that has restarted found no trace of it. */
const LOST = 154;
/** The shell's, for a program that cannot be run or found. The loader's is the second too. */
const UNRUNNABLE = [126, 127];
const NODE_REMEDY = "If this Node does not suit the nodes, give --yarn-node one that does.";

/** The first thing that the node said, without its time. */
const firstWords = (diagnostics: string) =>
  diagnostics
    .trim()
    .split("\n")[0]
    ?.replace(/^\[[\d :.-]+\]/, "")
    .trim() ?? "";

/** Why a container ended, or the error with which the job must, since any other container would end so too. */
export function explain({ id, status, diagnostics }: Completion, host: string): ExecutorLoss | Error {
  const where = `${id} on ${host}`;
  const said = firstWords(diagnostics);
  if (status === OVER_VIRTUAL_MEMORY) {
    const usage = /Current usage: .*? virtual memory used/.exec(diagnostics)?.[0] ?? said;
    const remedy = `Heddle keeps within that unless ${VMEM_CHECK} is false in HADOOP_CONF_DIR, or tasks start programs. Raise --executor-memory, or have the nodes raise ${VMEM_RATIO} or set ${VMEM_CHECK} to false.`;
    return refusal(`YARN killed ${where} for the virtual memory that it had reserved. ${usage}. ${remedy}`);
  }
  if (status === OVER_MEMORY) return outOfMemory(`YARN killed ${where}`);
  if (status === NEVER_RAN) {
    const remedy = "The nodes must be able to read --yarn-staging.";
    return { reason: "launch-failed", message: `YARN could not start ${where}: ${said}. ${remedy}` };
  }
  if ([ABORTED, DISKS_FAILED, LOST].includes(status))
    return { reason: "node-lost", message: `YARN lost ${where}: ${said}` };
  if (status < 0) return { reason: "preempted", message: `YARN took ${where} back: ${said}` };
  // The diagnostics end with the tails of the launch script's errors and the executor's, and give them twice.
  const [script = "", executor = ""] = diagnostics.split(/Last \d+ bytes of \S+ :\n/).slice(1);
  const lastWords = (script + executor).split(/\n*\[\d{4}-[\d :.-]+\]Container exited/)[0] ?? "";
  const loss = lossFromStatus(status, lastWords);
  return UNRUNNABLE.includes(status) && /\bnode\b/.test(lastWords)
    ? { ...loss, message: `${loss.message}\n${NODE_REMEDY}` }
    : loss;
}

/** Why the scheduler no longer knows an application, if its record says. */
export async function whyEnded(manager: ResourceManager, id: string, options: CallOptions): Promise<Error | undefined> {
  const report = await manager.finalReport(id, options);
  if (!report) {
    const remedy = "A job outlives a restart only where yarn.resourcemanager.recovery.enabled is true.";
    return refusal(`YARN's ResourceManager has restarted, and has forgotten ${id}. ${remedy}`);
  }
  const code = report.end === "KILLED" ? "APPLICATION_KILLED" : "ENGINE_REFUSED";
  return report.end ? new HeddleError(code, `YARN has ended ${id} as ${report.end}: ${report.diagnostics}`) : undefined;
}
