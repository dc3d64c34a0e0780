import { execFile } from "node:child_process";
import { HeddleError } from "@heddle/base";

const TIMEOUT_MS = 60_000;
/** What leads to the controller. Any other SLURM_ variable describes a job that the driver itself runs in. */
const KEPT = /^SLURM_(CONF|CONF_SERVER|JWT)$/;
/** Slurm stores sbatch's environment in clear, and the other commands would take filters from theirs. */
const DROPPED = /^(SLURM_|SRUN_|SQUEUE_|SCANCEL_|SINFO_|HEDDLE_TOKEN$|HEDDLE_EXECUTOR_(SECRET|TICKET)$)/;
/** A controller that is busy or restarting. */
const PASSING = /timed out|Unable to contact|Zero Bytes|temporarily|try again|Connection (refused|reset)/i;

/** Runs one of Slurm's commands and returns its output. */
export function slurm(command: string, args: readonly string[]): Promise<string> {
  const env = Object.fromEntries(
    Object.entries(process.env).filter(([name]) => KEPT.test(name) || !DROPPED.test(name)),
  );
  return new Promise((resolve, reject) => {
    execFile(command, args, { env, timeout: TIMEOUT_MS, maxBuffer: 2 ** 26 }, (cause, stdout, stderr) => {
      if (!cause) return resolve(stdout);
      if (cause.code === "ENOENT") {
        const message = `${command} is not on the PATH. Run the job on a login node of the Slurm cluster.`;
        return reject(new HeddleError("ENGINE_REFUSED", message, { cause }));
      }
      const lines = stderr.split("\n").map((line) => line.replace(/^\w+: (error: |fatal: )?|\.?\s*$/g, ""));
      const said = cause.killed ? "it timed out" : lines.filter(Boolean).join("; ") || cause.message.trim();
      const code = PASSING.test(said) ? "ENGINE_UNAVAILABLE" : "ENGINE_REFUSED";
      reject(new HeddleError(code, `${command} failed: ${said}.`, { cause }));
    });
  });
}

export interface Job {
  /** `12`, or `12_3` for an element of an array. */
  readonly id: string;
  readonly state: string;
  readonly reason: string;
  readonly partition: string;
  readonly script: string;
}

/** An application's jobs, with those that have ended lately if `states` is `all`. */
export async function listJobs(application: string, states?: "all"): Promise<Job[]> {
  const filter = ["--me", `--name=${application}`, ...(states ? [`--states=${states}`] : [])];
  const text = await slurm("squeue", [...filter, "--all", "--array", "--noheader", "--format=%i|%T|%r|%P|%o"]);
  return (text.match(/^\d.*/gm) ?? []).map((line) => {
    const [id = "", state = "", reason = "", partition = "", ...script] = line.split("|");
    return { id, state, reason, partition, script: script.join("|") };
  });
}

/** The reasons that room, or a limit on what runs at once, is behind. A job that is held or depends on another has neither. */
const FOR_ROOM = /^(Resources|Priority|Nodes required|(Assoc|QOS)(Grp|MaxJobs|Max\w*Per(User|Account)))/;

/** Whether a job of another application, of any user, waits for room in these partitions. */
export async function othersWait(application: string, partitions: string): Promise<boolean> {
  const text = await slurm("squeue", ["--states=PENDING", `--partition=${partitions}`, "--noheader", "--format=%r|%j"]);
  return text.split("\n").some((line) => FOR_ROOM.test(line) && !line.endsWith(`|${application}`));
}
