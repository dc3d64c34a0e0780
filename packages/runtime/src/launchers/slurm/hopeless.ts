import type { Job } from "./commands.js";

const OTHER_LIMITS = "give another --account or --sbatch=--qos=NAME";

/**
 * Slurm accepts some jobs that it can never start, and leaves them pending. These are the reasons that lie in the job
 * itself. Limits for a user, an account or a group are not among them: they clear as other jobs end.
 */
const HOPELESS: readonly (readonly [reason: RegExp, advice: string])[] = [
  [
    /^PartitionConfig$/,
    "it asks for more than the partition has. Ask for fewer executors, or give another --partition",
  ],
  [/^PartitionNodeLimit$/, "it needs more or fewer nodes than the partition allows. Give another --partition"],
  [/^PartitionTimeLimit$/, "its time limit is above the partition's. Lower --time-limit"],
  [/^MaxMemPerLimit$/, "its memory is above the limit for a core or a node. Lower --executor-memory"],
  [/^BadConstraints$/, "no nodes meet its constraints. Check the --sbatch arguments"],
  [/^InvalidAccount$/, "its account is not valid. Give another --account"],
  [/^InvalidQOS$/, "its QOS is not valid. Check the --sbatch arguments"],
  // For these two, Slurm may give a sentence in place of the code.
  [/^AccountNotAllowed$|^Job's.account.not/, "the partition is closed to its account. Give another --account"],
  [/^QOSNotAllowed$|^Job's.QOS.not/, "the partition is closed to its QOS. Give another with --sbatch=--qos=NAME"],
  [/^DependencyNeverSatisfied$/, "a job that it depends on did not end as required. Check the --sbatch arguments"],
  [
    /^(QOS|Assoc)Max(WallDuration|\w+Minutes)PerJob(Limit)?$/,
    `it asks for more time than one job may have. Lower --time-limit, or ${OTHER_LIMITS}`,
  ],
  [
    /^(QOS|Assoc)MaxMem(ory)?Per(Job|Node)$/,
    `it asks for more memory than one job may have. Lower --executor-memory, or ${OTHER_LIMITS}`,
  ],
  [
    /^(QOS|Assoc)Max\w+Per(Job|Node)(Limit)?$/,
    `it asks for more than one job may have. Make the group smaller, ask for less with --sbatch, or ${OTHER_LIMITS}`,
  ],
  [/^QOSMin/, "it asks for less than its QOS demands. Ask for more with --sbatch, or give another --sbatch=--qos=NAME"],
];

const adviceFor = (reason: string) => HOPELESS.find(([pattern]) => pattern.test(reason))?.[1];

export function whyHopeless({ id, state, reason, partition }: Job): string | undefined {
  // With several partitions, the reason is only that of the last one tried.
  const advice = state === "PENDING" && !partition.includes(",") && adviceFor(reason);
  return advice ? `Slurm cannot start job ${id} in partition ${partition} (${reason}): ${advice}.` : undefined;
}

/** Adds the remedy to a refusal of sbatch's that names one of the same reasons, as it does under DenyOnLimit. */
export function withAdvice(message: string): string {
  const advice = message.match(/\w+/g)?.map(adviceFor).find(Boolean);
  return advice ? `${message} That is, ${advice}.` : message;
}
