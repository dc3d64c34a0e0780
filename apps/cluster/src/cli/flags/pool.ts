import { type Command, Option } from "commander";
import { duration } from "./values.js";
import { wholeNumber } from "./whole-number.js";

/** Each flag, by the variable from which connect() and runGroup() take their default. */
const driverFlags = () => ({
  HEDDLE_DRIVER_HOST: new Option(
    "--driver-host <address>",
    "the address that the driver binds (default: loopback, or the one that faces Kubernetes or Slurm)",
  ),
  HEDDLE_DRIVER_ADVERTISED_HOST: new Option(
    "--driver-advertised-host <host>",
    "what executors dial (default: that address; for 0.0.0.0, this machine's name)",
  ),
  HEDDLE_DRIVER_PORT: new Option("--driver-port <port>", "the driver's port (default: a free one)").argParser(
    wholeNumber(0, 65_535),
  ),
  HEDDLE_GANG_TIMEOUT_MS: new Option(
    "--gang-timeout <duration>",
    "how long Kubernetes or Slurm gets to start a whole group (default: 10m)",
  ).argParser(duration),
});

const kubernetesFlags = () => ({
  HEDDLE_KUBERNETES_IMAGE: new Option("--image <image>", "an image built from Heddle's Dockerfile"),
  HEDDLE_KUBERNETES_NAMESPACE: new Option("--namespace <name>", "where the pods go (default: the context's)"),
  HEDDLE_KUBERNETES_CONTEXT: new Option("--kube-context <name>", "the kubeconfig's context (default: the current one)"),
  HEDDLE_KUBERNETES_SERVICE_ACCOUNT: new Option("--service-account <name>", "what executors run as"),
  HEDDLE_KUBERNETES_POD_TEMPLATE: new Option("--pod-template <file>", "a Pod with the volumes, tolerations and so on"),
});

const slurmFlags = () => ({
  HEDDLE_SLURM_PARTITION: new Option("--partition <name>", "the partition"),
  HEDDLE_SLURM_ACCOUNT: new Option("--account <name>", "the account to charge"),
  HEDDLE_SLURM_TIME_LIMIT: new Option("--time-limit <time>", "for each executor, in Slurm's form: 90, 1:30:00"),
  HEDDLE_SLURM_SBATCH: new Option(
    "--sbatch <argument>",
    "a further one, as in --sbatch=--qos=high; can be repeated",
  ).argParser((argument, earlier?: string) => (earlier ? `${earlier}\n${argument}` : argument)),
  HEDDLE_SLURM_FOLDER: new Option("--slurm-folder <dir>", "a folder that the nodes see (default: ~/.heddle/slurm)"),
});

/** Adds the flags of `heddle run` that matter once executors are on other machines. */
export function addEngineFlags(command: Command): void {
  addGroup(command, "Executors on other machines:", driverFlags());
  addGroup(command, "With --cluster kubernetes:", kubernetesFlags(), "kubernetes");
  addGroup(command, "With --cluster slurm:", slurmFlags(), "slurm");
}

function addGroup(command: Command, heading: string, flags: Record<string, Option>, engine?: string): void {
  for (const option of Object.values(flags)) command.addOption(option.helpGroup(heading));
  command.hook("preAction", () => {
    // Without --cluster, the script may name the engine itself.
    const cluster = command.getOptionValue("cluster") ?? engine;
    for (const [variable, option] of Object.entries(flags)) {
      const value = command.getOptionValue(option.attributeName());
      if (value === undefined) continue;
      if (engine && cluster !== engine) command.error(`error: ${option.long} is for --cluster ${engine}`);
      process.env[variable] = String(value);
    }
  });
}
