import { invalidOption, type Schema, text } from "../../schema.js";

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

export const schema: Schema<SlurmOptions> = {
  partition: { read: text, variable: "SLURM_PARTITION", flag: ["--partition <name>", "the partition"] },
  account: { read: text, variable: "SLURM_ACCOUNT", flag: ["--account <name>", "the account to charge"] },
  timeLimit: {
    read: text,
    variable: "SLURM_TIME_LIMIT",
    flag: ["--time-limit <time>", "for each executor, in Slurm's form: 90, 1:30:00"],
  },
  sbatch: {
    read(given, name) {
      if (Array.isArray(given)) return given;
      throw invalidOption(`${name} must be an array of arguments.`);
    },
    variable: "SLURM_SBATCH",
    fromVariable: (lines) => lines.match(/[^\r\n]+/g) ?? [],
    flag: ["--sbatch <argument>", "a further one, as in --sbatch=--qos=high; can be repeated"],
    fromFlag: (argument, earlier) => [earlier ?? [], argument].flat(),
  },
  folder: {
    read: text,
    variable: "SLURM_FOLDER",
    flag: ["--slurm-folder <dir>", "a folder that the nodes see (default: ~/.heddle/slurm)"],
  },
};
