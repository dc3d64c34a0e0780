import { HeddleError } from "@heddle/base";
import type { Resource } from "@heddle/resources";
import type { SlurmOptions } from "./options.js";
import type { Shape } from "./submitter.js";

const OWN = /^(-[JaoenDWM]|--(job-name|array|output|error|ntasks|chdir|wrap|wait|clusters?|requeue|test-only)(=|$))/;

export function checkArguments({ sbatch = [] }: SlurmOptions): void {
  for (const argument of sbatch) {
    if (!/^(--\w[\w-]*(=|$)|-[a-z]\S*$)/i.test(argument)) {
      const message = `"${argument}" is not an option of sbatch. Give each as one word, such as --qos=high.`;
      throw new HeddleError("INVALID_OPTION", message);
    }
    if (OWN.test(argument)) {
      const message = `sbatch cannot be given ${argument}: Heddle names, counts and follows its jobs itself.`;
      throw new HeddleError("INVALID_OPTION", message);
    }
  }
}

/** What a batch asks for. */
export function requestArguments(options: SlurmOptions, resource: Resource, count: number, shape: Shape): string[] {
  const { partition, account, timeLimit, sbatch = [] } = options;
  const memory =
    shape === "gang"
      ? `--mem-per-cpu=${Math.ceil(resource["memory-mb"] / resource.vcores)}M`
      : `--mem=${resource["memory-mb"]}M`;
  return [
    ...(shape === "gang" ? [`--ntasks=${count}`, "--no-kill"] : ["--ntasks=1"]),
    ...(shape === "array" ? [`--array=0-${count - 1}`] : []),
    `--cpus-per-task=${resource.vcores}`,
    // Slurm refuses a job that states its memory in two ways.
    ...(sbatch.some((argument) => /^--mem(-per-[cg]pu)?=/.test(argument)) ? [] : [memory]),
    ...(partition === undefined ? [] : [`--partition=${partition}`]),
    ...(account === undefined ? [] : [`--account=${account}`]),
    ...(timeLimit === undefined ? [] : [`--time=${timeLimit}`]),
    ...sbatch,
    // The pool replaces an executor itself, under a new id.
    "--no-requeue",
  ];
}
