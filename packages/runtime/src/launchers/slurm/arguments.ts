import { HeddleError } from "@heddle/base";
import type { Resource } from "@heddle/resources";
import { furtherKinds, isGpu } from "../../devices.js";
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

/** `--gres` is for each node, so it serves only a job of one task. srun takes over what is asked for each task. */
function deviceArguments(resource: Resource, shape: Shape, sbatch: readonly string[]): string[] {
  const kinds = furtherKinds(resource).map(([kind, amount]) => ({ name: isGpu(kind) ? "gpu" : kind, amount }));
  if (kinds.length === 0) return [];
  const rival = sbatch.find((argument) => /^(-G|--(gres|gpus(-per-\w+)?|tres-per-task)=)/.test(argument));
  if (rival)
    throw new HeddleError("INVALID_OPTION", `Ask for devices with executorResources or with ${rival}, not both.`);
  if (shape !== "gang") return [`--gres=${kinds.map(({ name, amount }) => `${name}:${amount}`).join()}`];
  const [only, other] = kinds;
  // Slurm has had the general form only since 23.02.
  if (only?.name === "gpu" && !other) return [`--gpus-per-task=${only.amount}`];
  return [`--tres-per-task=${kinds.map(({ name, amount }) => `gres/${name}:${amount}`).join()}`];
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
    ...deviceArguments(resource, shape, sbatch),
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
