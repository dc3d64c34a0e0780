import { HeddleError } from "@heddle/base";

export interface KubernetesOptions {
  /** An image with Node and this version of Heddle. Default: `HEDDLE_KUBERNETES_IMAGE`, the template's, or the driver's pod's. */
  readonly image?: string;
  /** Default: `HEDDLE_KUBERNETES_NAMESPACE`, or the context's. */
  readonly namespace?: string;
  /** The kubeconfig's context. Default: `HEDDLE_KUBERNETES_CONTEXT`, or the current one. */
  readonly context?: string;
  /** What executors run as. Default: `HEDDLE_KUBERNETES_SERVICE_ACCOUNT`, the template's, or none that has a token. */
  readonly serviceAccount?: string;
  /** A Pod that executors' pods start from, or the path of its YAML or JSON. Default: `HEDDLE_KUBERNETES_POD_TEMPLATE`. */
  readonly podTemplate?: string | object;
}

export interface SlurmOptions {
  /** Default: `HEDDLE_SLURM_PARTITION`, or Slurm's. */
  readonly partition?: string;
  /** Default: `HEDDLE_SLURM_ACCOUNT`, or Slurm's. */
  readonly account?: string;
  /** For each executor, as sbatch's `--time` takes it: `90` or `1:30:00`. Default: `HEDDLE_SLURM_TIME_LIMIT`, or Slurm's. */
  readonly timeLimit?: string;
  /** Further arguments, such as `--qos=high`. Default: the lines of `HEDDLE_SLURM_SBATCH`. */
  readonly sbatch?: readonly string[];
  /** A folder that the nodes see, for the job's secret and logs. Default: `HEDDLE_SLURM_FOLDER`, or `~/.heddle/slurm`. */
  readonly folder?: string;
}

export interface EngineOptions {
  readonly kubernetes?: KubernetesOptions;
  readonly slurm?: SlurmOptions;
  /** How long Kubernetes or Slurm gets to start all of a gang. Default: `HEDDLE_GANG_TIMEOUT_MS`, or 10 minutes. */
  readonly gangTimeoutMs?: number;
}

const variable = (name: string) => process.env[`HEDDLE_${name}`] || undefined;

export const kubernetesOptions = ({ kubernetes: given }: EngineOptions): KubernetesOptions => ({
  image: given?.image ?? variable("KUBERNETES_IMAGE"),
  namespace: given?.namespace ?? variable("KUBERNETES_NAMESPACE"),
  context: given?.context ?? variable("KUBERNETES_CONTEXT"),
  serviceAccount: given?.serviceAccount ?? variable("KUBERNETES_SERVICE_ACCOUNT"),
  podTemplate: given?.podTemplate ?? variable("KUBERNETES_POD_TEMPLATE"),
});

export const slurmOptions = ({ slurm: given }: EngineOptions): SlurmOptions => ({
  partition: given?.partition ?? variable("SLURM_PARTITION"),
  account: given?.account ?? variable("SLURM_ACCOUNT"),
  timeLimit: given?.timeLimit ?? variable("SLURM_TIME_LIMIT"),
  sbatch: given?.sbatch ?? variable("SLURM_SBATCH")?.match(/[^\r\n]+/g) ?? [],
  folder: given?.folder ?? variable("SLURM_FOLDER"),
});

export function gangTimeoutMs(options: EngineOptions): number {
  const given = options.gangTimeoutMs ?? variable("GANG_TIMEOUT_MS") ?? 600_000;
  if (Number(given) > 0) return Number(given);
  throw new HeddleError("INVALID_OPTION", `gangTimeoutMs must be a number above 0, not ${given}.`);
}
