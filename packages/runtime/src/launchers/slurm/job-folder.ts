import { mkdirSync, writeFileSync } from "node:fs";
import { readdir, readFile, rm } from "node:fs/promises";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { HeddleError, shellWord } from "@heddle/base";
import { EXECUTOR_ENTRY, executorCommand } from "../../executor-command.js";
import type { ExecutorRequest } from "../../launcher.js";

const TAIL_LENGTH = 8192;

/** Runs on a node, in the folder, with a batch's executors as its arguments. */
const SUPERVISOR = `
shift "\${HEDDLE_BATCH_INDEX:-$SLURM_PROCID}"
id=$1 scratch= child=
# A request is claimed by renaming it, so that it runs once even if it was submitted twice, and never once withdrawn.
mv "$id.request" "$id.claimed" 2>/dev/null || exit 0
. "./$id.claimed"
rm "$id.claimed"
finish() {
  trap '' TERM INT HUP
  [ -z "$child" ] || kill -KILL "-$child" "$child" 2>/dev/null
  [ -z "$scratch" ] || rm -rf "$scratch"
  echo "$1" >"$id.ending" && mv "$id.ending" "$id.status"
  exit "$1"
}
trap 'finish 143' TERM INT HUP
echo "$SLURMD_NODENAME $$" >"$id.supervisor"
exec 2>"$id.stderr"
for file in "$1" "$entry"; do
  [ -r "$file" ] || { echo "$SLURMD_NODENAME cannot see $file" >&2; finish 127; }
done
scratch=$(mktemp -d "\${TMPDIR:-/tmp}/heddle-executor-XXXXXX") || finish 1
HEDDLE_EXECUTOR_SCRATCH=$scratch HEDDLE_EXECUTOR_HOST=$SLURMD_NODENAME setsid "$@" &
child=$!
wait "$child" 2>/dev/null
finish $?
`;

/** How an executor ended, by its supervisor's account. */
export interface Exit {
  readonly status: number;
  readonly stderr: string;
}

/**
 * A folder that only this user can read, shared with the nodes. Requests hold the job's secret, so they travel through
 * it: Slurm would store a script or an environment.
 */
export class JobFolder {
  constructor(readonly path: string) {
    try {
      mkdirSync(path, { recursive: true, mode: 0o700 });
      this.#write("supervisor.sh", SUPERVISOR);
    } catch (cause) {
      const message = `Cannot write in ${path} (${cause}). Give --slurm-folder a folder of yours that the nodes see.`;
      throw new HeddleError("INVALID_OPTION", message, { cause });
    }
  }

  /** Writes the requests, and returns the path of the script that starts them. */
  writeBatch(name: string, requests: readonly ExecutorRequest[], gang: boolean): string {
    for (const { id, env, resource } of requests) {
      const { command, args } = executorCommand(EXECUTOR_ENTRY, resource);
      const lines = [
        ...Object.entries(env).map(([variable, value]) => `export ${variable}=${shellWord(value)}`),
        `entry=${shellWord(fileURLToPath(EXECUTOR_ENTRY))}`,
        `set -- ${[command, ...args].map(shellWord).join(" ")}`,
      ];
      this.#write(`${id}.request`, `${lines.join("\n")}\n`);
    }
    const supervise = `/bin/sh ./supervisor.sh ${requests.map(({ id }) => shellWord(id)).join(" ")}`;
    // Members outlive one another: whether a group goes on without one is for the driver to say.
    const srun = `srun --export=ALL --mpi=none --no-kill --kill-on-bad-exit=0 --wait=0 --cpus-per-task="$SLURM_CPUS_PER_TASK"`;
    const start = gang
      ? `unset HEDDLE_BATCH_INDEX\nexec ${srun}`
      : `export HEDDLE_BATCH_INDEX=\${SLURM_ARRAY_TASK_ID:-0}\nexec`;
    return this.#write(`${name}.sh`, `#!/bin/sh\ncd ${shellWord(this.path)} || exit 1\n${start} ${supervise}\n`);
  }

  discardBatch(name: string): Promise<void> {
    return rm(join(this.path, `${name}.sh`), { force: true });
  }

  /** An executor that has not started never will. */
  withdraw(id: string): Promise<void> {
    return rm(join(this.path, `${id}.request`), { force: true });
  }

  /** The ids of the executors that have ended. Listing the folder also makes NFS forget that a file was absent. */
  async ended(): Promise<Set<string>> {
    return new Set((await readdir(this.path)).flatMap((name) => /^(.*)\.status$/.exec(name)?.[1] ?? []));
  }

  async exit(id: string): Promise<Exit | undefined> {
    const status = await this.tail(`${id}.status`);
    return status ? { status: Number(status), stderr: (await this.tail(`${id}.stderr`)) ?? "" } : undefined;
  }

  async supervisor(id: string): Promise<{ node: string; pid: string } | undefined> {
    const [node, pid] = (await this.tail(`${id}.supervisor`))?.trim().split(" ") ?? [];
    return node && pid ? { node, pid } : undefined;
  }

  tail(name: string): Promise<string | undefined> {
    return readFile(join(this.path, name), "utf8").then(
      (text) => text.slice(-TAIL_LENGTH),
      () => undefined,
    );
  }

  #write(name: string, text: string): string {
    const path = join(this.path, name);
    writeFileSync(path, text, { mode: 0o600 });
    return path;
  }
}
