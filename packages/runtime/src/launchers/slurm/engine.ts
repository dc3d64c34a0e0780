import { join, resolve } from "node:path";
import { backoff, HeddleError, messageOf } from "@heddle/base";
import { stateFolder } from "@heddle/client/protocol";
import type { ExecutorRequest, Launcher } from "../../launcher.js";
import type { Engine, EngineEvents } from "../engines/engine.js";
import { EngineLauncher } from "../engines/launcher.js";
import { isPassing, PACING, persist } from "../engines/retry.js";
import { addressTowards } from "../engines/route.js";
import type { LaunchOptions } from "../kind.js";
import { checkArguments, requestArguments } from "./arguments.js";
import { type Job, listJobs, othersWait, slurm } from "./commands.js";
import { whyHopeless } from "./hopeless.js";
import { JobFolder } from "./job-folder.js";
import type { SlurmOptions } from "./options.js";
import { pauseAfter } from "./pace.js";
import { reclaim } from "./reclaim.js";
import { hasEnded, lossOfExit, lossOfJob, whyPending } from "./states.js";
import { type Shape, Submitter } from "./submitter.js";

/** An executor that was let go ends by itself in this time, unless it is frozen. */
const FROZEN_AFTER_MS = 2000;

/** One call of sbatch. */
interface Batch {
  readonly name: string;
  readonly ids: readonly string[];
  readonly shape: Shape;
  job?: string;
}

/** Gets executors as Slurm jobs. */
export function slurmLauncher({ gangTimeoutMs }: LaunchOptions, options: SlurmOptions): Launcher {
  checkArguments(options);
  return new EngineLauncher({
    title: "Slurm",
    // Nodes run the driver's own Node and Heddle, so they see its files.
    sharesPackages: true,
    filesAdvice: "Nodes see only shared file systems: move it to one, such as your home folder.",
    gangTimeoutMs,
    async open(application, events) {
      const partition = options.partition === undefined ? [] : [`--partition=${options.partition}`];
      const nodes = await slurm("sinfo", ["--noheader", "--Node", "--format=%o", ...partition]);
      return new Slurm(application, options, events, await addressTowards(/\S+/.exec(nodes)?.[0] ?? "localhost"));
    },
  });
}

const jobOf = ({ job, shape, ids }: Batch, id: string) => (shape === "array" ? `${job}_${ids.indexOf(id)}` : `${job}`);
const outputOf = ({ name, shape }: Batch, index: number | "%a") => `${name}${shape === "array" ? `-${index}` : ""}.out`;

class Slurm implements Engine {
  readonly estate;
  readonly #folder: JobFolder;
  readonly #submitter: Submitter;
  /** Of the executors that are still wanted, once sbatch has been tried for them. */
  readonly #batches = new Map<string, Batch>();
  readonly #closed = new AbortController();
  #hopeless = new Set<string>();
  /** Those that its jobs are in, with commas between. */
  #partitions = "";
  #batchCount = 0;
  #polling = false;
  #submittedAt = 0;
  #polledAt = 0;

  constructor(
    application: string,
    private readonly options: SlurmOptions,
    private readonly events: EngineEvents,
    readonly driverHost: string,
  ) {
    const folder = resolve(options.folder ?? join(stateFolder().path, "slurm"), application);
    this.estate = { kind: "slurm", application, remedy: `scancel --name ${application}`, folder };
    this.#folder = new JobFolder(folder);
    this.#submitter = new Submitter((requests, shape) => this.#submit(requests, shape), events);
  }

  submit(requests: readonly ExecutorRequest[], gang: boolean): void {
    this.#submitter.add(requests, gang);
  }

  withdraw(ids: readonly string[]): void {
    this.#submitter.withdraw(ids);
    const leaving = ids.map((id) => ({ id, batch: this.#batches.get(id) }));
    for (const id of ids) this.#batches.delete(id);
    const jobs = new Set<string>();
    for (const { id, batch } of leaving) {
      this.#folder.withdraw(id).catch(() => {});
      if (!batch?.job) continue;
      if (batch.shape !== "gang" || !this.#isWanted(batch)) jobs.add(jobOf(batch, id));
      else setTimeout(() => this.#endMember(batch, id).catch(() => {}), FROZEN_AFTER_MS).unref();
    }
    this.#cancel(jobs);
  }

  attend({ starting, cutOff }: Parameters<Engine["attend"]>[0]): void {
    const now = performance.now();
    const pause = pauseAfter(this.#submittedAt);
    const awaited = [...starting, ...cutOff].filter((id) => this.#batches.get(id)?.job);
    if (this.#polling || awaited.length === 0 || (cutOff.length === 0 && now - this.#polledAt < pause)) return;
    this.#polling = true;
    this.#polledAt = now;
    this.#poll(awaited)
      .catch((error) => {
        for (const id of awaited) this.events.pending(id, error.message);
      })
      .finally(() => (this.#polling = false));
  }

  async isContended(): Promise<boolean> {
    const { application } = this.estate;
    this.#partitions ||= [...new Set((await listJobs(application)).map(({ partition }) => partition))].join();
    return this.#partitions !== "" && othersWait(application, this.#partitions);
  }

  async close(): Promise<void> {
    this.#closed.abort();
    this.#batches.clear();
    await this.#submitter.close();
    await reclaim(this.estate);
  }

  #isWanted({ ids }: Batch): boolean {
    return ids.some((id) => this.#batches.has(id));
  }

  async #submit(requests: readonly ExecutorRequest[], shape: Shape): Promise<void> {
    const [first] = requests;
    if (!first) return;
    const batch: Batch = { name: `batch-${++this.#batchCount}`, ids: requests.map(({ id }) => id), shape };
    for (const id of batch.ids) this.#batches.set(id, batch);
    const { application, folder } = this.estate;
    const script = this.#folder.writeBatch(batch.name, requests, shape === "gang");
    const args = [
      ...requestArguments(this.options, first.resource, requests.length, shape),
      ...["--parsable", `--job-name=${application}`, `--chdir=${folder}`],
      `--output=${outputOf(batch, "%a")}`,
    ];
    for (let failures = 0; !batch.job && this.#isWanted(batch); failures++) {
      try {
        // An sbatch that timed out may have got through all the same.
        const earlier = failures > 0 ? await listJobs(application, "all") : [];
        const found = earlier.find((job) => job.script.endsWith(`/${batch.name}.sh`));
        const answer = found?.id ?? (await slurm("sbatch", [...args, script]));
        batch.job = /^\d+(?=$|[;_])/m.exec(answer)?.[0];
        if (!batch.job) throw new HeddleError("ENGINE_REFUSED", `sbatch gave no job id, but: ${answer.trim()}`);
      } catch (error) {
        if (!isPassing(error)) {
          await this.#folder.discardBatch(batch.name);
          throw error;
        }
        for (const id of batch.ids) this.events.pending(id, messageOf(error));
        await backoff(failures + 3, { ...PACING, signal: this.#closed.signal });
      }
    }
    this.#submittedAt = this.#polledAt = performance.now();
    if (!batch.job || this.#closed.signal.aborted || (shape === "gang" && this.#isWanted(batch))) return;
    this.#cancel(new Set(batch.ids.filter((id) => !this.#batches.has(id)).map((id) => jobOf(batch, id))));
  }

  /** A job that escapes this finds its request gone, and is cancelled with the rest at the end. */
  #cancel(jobs: ReadonlySet<string>): void {
    if (jobs.size > 0) persist(() => slurm("scancel", ["--quiet", ...jobs])).catch(() => {});
  }

  /** Slurm cannot signal one task of a step, so a further step does it. */
  async #endMember(batch: Batch, id: string): Promise<void> {
    if (!this.#isWanted(batch) || (await this.#folder.ended()).has(id)) return;
    const supervisor = await this.#folder.supervisor(id);
    if (!supervisor) return;
    const step = [`--jobid=${batch.job}`, "--overlap", "--mpi=none", "--nodes=1", "--ntasks=1", "--input=none"];
    await slurm("srun", [...step, `--nodelist=${supervisor.node}`, "/bin/sh", "-c", 'kill "$0"', supervisor.pid]);
  }

  async #poll(ids: readonly string[]): Promise<void> {
    // Read first: if its job still runs afterwards, a member has ended on its own and not by Slurm's hand.
    const ended = await this.#folder.ended();
    const jobs = new Map((await listJobs(this.estate.application, "all")).map((job) => [job.id, job]));
    const wasHopeless = this.#hopeless;
    this.#hopeless = new Set();
    for (const id of ids) {
      const batch = this.#batches.get(id);
      if (!batch) continue;
      const job = jobs.get(jobOf(batch, id));
      const exit = batch.shape === "gang" && job?.state === "RUNNING" && ended.has(id) && (await this.#folder.exit(id));
      if (exit) this.events.ended(id, lossOfExit(exit));
      else if (!job || hasEnded(job)) await this.#reportEnd(batch, id, job);
      else this.#reportWait(id, job, wasHopeless.has(id));
    }
  }

  async #reportEnd(batch: Batch, id: string, job: Job | undefined): Promise<void> {
    const folder = this.#folder;
    const exit = (await folder.ended()).has(id) ? await folder.exit(id) : undefined;
    const output = await folder.tail(outputOf(batch, batch.ids.indexOf(id)));
    this.events.ended(id, lossOfJob(jobOf(batch, id), job?.state, { folder: folder.path, output, exit }));
  }

  /** Slurm's first reason can be hasty, so it is believed only the second time. */
  #reportWait(id: string, job: Job, wasHopeless: boolean): void {
    const hopeless = whyHopeless(job);
    if (hopeless) this.#hopeless.add(id);
    if (hopeless && wasHopeless) this.events.refused(id, new HeddleError("ENGINE_REFUSED", hopeless));
    else this.events.pending(id, whyPending(job));
  }
}
