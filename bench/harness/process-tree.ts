import { execFileSync } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";
import { setTimeout as delay } from "node:timers/promises";

const SAMPLE_MS = 50;
const GRACE_MS = 5000;
/** USER_HZ, which Linux fixes for the sake of /proc's readers. */
const TICKS_PER_SECOND = 100;
const PAGE_MIB = Number(execFileSync("getconf", ["PAGESIZE"], { encoding: "utf8" })) / 2 ** 20;

function readStat(pid: number) {
  let text: string;
  try {
    text = readFileSync(`/proc/${pid}/stat`, "utf8");
  } catch {
    return undefined; // It has just ended.
  }
  // Numbered as in proc(5). The second field, the command's name, may itself hold spaces and parentheses.
  const fields = text.slice(text.lastIndexOf(")") + 2).split(" ");
  const field = (number: number) => Number(fields[number - 3]);
  return {
    zombie: fields[0] === "Z",
    parent: field(4),
    session: field(6),
    cpuSeconds: (field(14) + field(15)) / TICKS_PER_SECOND,
    reapedCpuSeconds: (field(16) + field(17)) / TICKS_PER_SECOND,
    residentMib: field(24) * PAGE_MIB,
  };
}

const reapedCpuSeconds = () => readStat(process.pid)?.reapedCpuSeconds ?? 0;

export interface Usage {
  readonly cpuSeconds: number;
  /** The largest sum of resident set sizes at one moment. */
  readonly peakMib: number;
}

/** Follows a child that leads its own session, and all its descendants, until `end`. */
export class ProcessTree {
  /** Every process on the machine and whether it is ours, so that a stranger's file is read only once. */
  readonly #ours = new Map<number, boolean>();
  readonly #cpuSeconds = new Map<number, number>();
  readonly #reapedBefore = reapedCpuSeconds();
  readonly #timer = setInterval(() => this.#sample(), SAMPLE_MS);
  #peakMib = 0;

  constructor(private readonly root: number) {}

  /** Ends whatever still runs, by force after a while, and resolves when it is gone. */
  async end(): Promise<Usage> {
    clearInterval(this.#timer);
    this.#signal("SIGTERM");
    const deadline = Date.now() + GRACE_MS;
    while (this.#sample().length > 0) {
      if (Date.now() > deadline) this.#signal("SIGKILL");
      await delay(SAMPLE_MS);
    }
    // Both can only be too low: the kernel's count lacks orphans, and the samples lack each process's last moments.
    const sampled = [...this.#cpuSeconds.values()].reduce((a, b) => a + b, 0);
    return { cpuSeconds: Math.max(sampled, reapedCpuSeconds() - this.#reapedBefore), peakMib: this.#peakMib };
  }

  /** Returns the processes that still run. */
  #sample(): number[] {
    const pids = new Set(readdirSync("/proc").map(Number).filter(Number.isInteger));
    for (const pid of this.#ours.keys()) if (!pids.has(pid)) this.#ours.delete(pid);
    const running: number[] = [];
    let residentMib = 0;
    for (const pid of pids) {
      const known = this.#ours.get(pid);
      const stat = known === false ? undefined : readStat(pid);
      if (!stat) continue;
      const ours = known ?? (stat.session === this.root || this.#ours.get(stat.parent) === true);
      this.#ours.set(pid, ours);
      if (!ours) continue;
      this.#cpuSeconds.set(pid, stat.cpuSeconds);
      if (!stat.zombie) running.push(pid);
      // Between fork and exec a child shows all its parent's memory, so it counts from its second sample on.
      if (known || pid === this.root) residentMib += stat.residentMib;
    }
    this.#peakMib = Math.max(this.#peakMib, residentMib);
    return running;
  }

  #signal(signal: NodeJS.Signals): void {
    for (const pid of this.#sample()) {
      try {
        process.kill(pid, signal);
      } catch {
        // It has just ended.
      }
    }
  }
}
