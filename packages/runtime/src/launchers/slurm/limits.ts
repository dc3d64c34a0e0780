import { HeddleError } from "@heddle/base";
import { slurm } from "./commands.js";

/** sbatch names the limit on a line of its own. These count the jobs, pending or running, of one user or of many. */
const OWN_LIMIT = /\b(AssocMaxSubmitJobLimit|QOSMaxSubmitJobPerUserLimit)\b/;
const SHARED_LIMIT = /\b((Assoc|QOS)GrpSubmitJobsLimit|MaxSubmitJobsPerAccount)\b/;
/** Other users' jobs may be hidden, so only time tells a shared limit that is full from one of 0. */
const SHARED_PATIENCE_MINUTES = 10;

export interface SubmitLimit {
  readonly name: string;
  readonly shared: boolean;
}

/** It is above MaxArraySize or max_array_tasks, or arrays are turned off. */
export const isArrayTooLarge = (error: unknown): boolean => /Invalid job array specification/.test(String(error));

export function submitLimitOf(error: unknown): SubmitLimit | undefined {
  const shared = SHARED_LIMIT.exec(String(error))?.[0];
  const name = shared ?? OWN_LIMIT.exec(String(error))?.[0];
  return name === undefined ? undefined : { name, shared: shared !== undefined };
}

/** Whether this user has a job whose end would make room. The driver's own ends too late for that. */
export async function hasOtherJobs(): Promise<boolean> {
  const ids = await slurm("squeue", ["--me", "--all", "--array", "--noheader", "--format=%A"]);
  return (ids.match(/^\d+/gm) ?? []).some((id) => id !== process.env.SLURM_JOB_ID);
}

/** The error for a limit that has refused a single job for `idleMs`, in which the user had no other. */
export function neverFits({ name, shared }: SubmitLimit, idleMs: number): HeddleError | undefined {
  if (shared && idleMs < SHARED_PATIENCE_MINUTES * 60_000) return undefined;
  const problem = shared
    ? `Slurm has accepted no job for ${SHARED_PATIENCE_MINUTES} minutes (${name})`
    : `Slurm accepts no further job of yours (${name}), and you have none whose end would make room`;
  const remedy = "Give another --account, --partition or --sbatch=--qos=NAME, or have the limit raised.";
  return new HeddleError("ENGINE_REFUSED", `${problem}. ${remedy}`);
}
