import type { ExecutorLoss } from "../../launcher.js";
import { lossFromStatus, outOfMemory } from "../engines/exit-status.js";
import type { Job } from "./commands.js";
import type { Exit } from "./job-folder.js";

const ENDED = /^(BOOT_FAIL|CANCELLED|COMPLETED|DEADLINE|FAILED|NODE_FAIL|OUT_OF_MEMORY|PREEMPTED|REVOKED|TIMEOUT)$/;

const MEANINGS: Readonly<Record<string, string>> = {
  Resources: "the cores or memory are in use",
  Priority: "other jobs are ahead",
  PartitionDown: "the partition is down",
  JobHeldUser: "it is held",
  JobHeldAdmin: "an administrator holds it",
};

export const hasEnded = (job: Job): boolean => ENDED.test(job.state);

export function whyPending({ state, reason, partition }: Job): string {
  if (state !== "PENDING") return `${state.toLowerCase()}, but not yet connected to the driver`;
  const meaning = MEANINGS[reason] ? `, as ${MEANINGS[reason]}` : "";
  return `pending in partition ${partition}${reason === "None" ? "" : ` (${reason}${meaning})`}`;
}

export function lossOfExit({ status, stderr }: Exit): ExecutorLoss {
  if (status !== 127) return lossFromStatus(status, stderr);
  const remedy = "Install Node and Heddle where every node sees them at the same path, such as your home folder.";
  return { reason: "launch-failed", message: `${stderr.trim()}. ${remedy}` };
}

export interface Remains {
  readonly folder: string;
  /** What Slurm itself wrote for the job. */
  readonly output: string | undefined;
  readonly exit: Exit | undefined;
}

/** Why an executor is gone, once its job has ended or Slurm has forgotten it. */
export function lossOfJob(id: string, state: string | undefined, { folder, output, exit }: Remains): ExecutorLoss {
  const job = `Slurm job ${id}`;
  if (state === "OUT_OF_MEMORY" || /oom.kill|exceeded (\w+ )?memory limit/i.test(output ?? ""))
    return outOfMemory(`${job} went over its limit`);
  if (state === "PREEMPTED") return { reason: "preempted", message: `${job} was preempted` };
  if (state === "CANCELLED" || state === "REVOKED") return { reason: "preempted", message: `${job} was cancelled` };
  if (state === "NODE_FAIL" || state === "BOOT_FAIL")
    return { reason: "node-lost", message: `the node of ${job} failed (${state})` };
  // It counts against the task, or one that needs longer than the limit would be tried for ever.
  if (state === "TIMEOUT") return { reason: "exited", message: `${job} reached its time limit; raise --time-limit` };
  if (state === "DEADLINE") return { reason: "launch-failed", message: `${job} cannot meet its deadline` };
  if (exit) return lossOfExit(exit);
  if (output === undefined && state === "FAILED") {
    const remedy = "Give --slurm-folder (in code, slurm.folder) a folder that every node sees and can write in.";
    return { reason: "launch-failed", message: `${job} failed without writing in ${folder}. ${remedy}` };
  }
  const lastWords = output?.trim() ? `, after writing:\n${output.trim().split("\n").slice(-12).join("\n")}` : "";
  return { reason: "exited", message: `${job} ${state ? `ended as ${state}` : "has left the queue"}${lastWords}` };
}
