import { join } from "node:path";
import { decodeContainer, type Endpoint, fromWorker, toWorker } from "@heddle/client/protocol";
import { type ContainerExit, type HeldContainer, type Membership, Tenancy } from "@heddle/manager/worker";
import { formatMemory } from "@heddle/resources";
import { memoryOfFamilies } from "@heddle/runtime";
import { type DeviceIds, Devices } from "@heddle/runtime/devices";
import type { Channel } from "@heddle/transport";
import type { Confinement } from "./confinement.js";
import { type ContainerProcess, startContainer } from "./container-process.js";
import { passedEnvironment } from "./environment.js";
import { LogHandover } from "./log-handover.js";
import type { LogStore } from "./log-store.js";
import { executorProgram, masterProgram, type OwnPrograms } from "./programs.js";
import { Reaper } from "./reaper.js";

const MEMORY_CHECK_MS = 1000;
/** An executor that spills as it should still holds some 50Mi more than its size, in Node itself and in dead buffers. */
const EXECUTOR_OVERHEAD_MB = 128;

export interface ContainerOptions {
  readonly host: string;
  readonly programs: OwnPrograms;
  readonly logs: LogStore;
  /** The folder for the files that containers leave in scratch working directories. */
  readonly left: string;
  readonly confinement: Confinement;
  /** The variables that containers get from this worker, beside the usual few. */
  readonly passEnv?: readonly string[] | undefined;
  readonly devices?: DeviceIds | undefined;
  warn(message: string): void;
}

interface Running {
  readonly grant: HeldContainer;
  readonly process: ContainerProcess;
  wasOverLimit: boolean;
}

/** A worker's containers, which outlast a connection. */
export class Containers {
  readonly tenancy = new Tenancy();
  readonly handover: LogHandover;
  readonly #options: ContainerOptions;
  readonly #running = new Map<string, Running>();
  readonly #reaper: Reaper;
  readonly #devices: Devices;
  readonly #memoryChecks: NodeJS.Timeout | undefined;
  /** Set once the manager has accepted this worker. */
  #channel: Channel | undefined;
  /** The only connection whose launches count. */
  #latest: Channel | undefined;

  constructor(options: ContainerOptions) {
    this.#options = options;
    this.handover = new LogHandover(options.logs);
    this.#reaper = new Reaper(options.programs.reaper);
    this.#devices = new Devices(options.devices);
    if (process.platform === "linux")
      this.#memoryChecks = setInterval(() => this.#enforceMemory(), MEMORY_CHECK_MS).unref();
  }

  get isIdle(): boolean {
    return this.#running.size === 0;
  }

  serve(channel: Channel, manager: Endpoint): void {
    const { host, programs, logs, left, confinement, passEnv, warn } = this.#options;
    this.#latest = channel;
    channel.serve(toWorker.launch, (sent) => {
      const { container, env, command, directory, archive, confinedUser } = sent;
      const grant = decodeContainer(container ?? {});
      const { id: containerId, resource } = grant;
      if (!containerId || channel !== this.#latest) return;
      const launch = { containerId, resource, env, command, directory, archive };
      const onLogError = (error: unknown) => warn(`Cannot keep the log of ${containerId} (${error}).`);
      const program =
        grant.role === "master" ? masterProgram(programs, launch, manager) : executorProgram(programs, launch, host);
      const process = startContainer(program, {
        ...{ host, warn, reaper: this.#reaper, keptAt: join(left, containerId) },
        output: logs.open(containerId, onLogError, sent.follower),
        inherited: passedEnvironment(passEnv),
        devices: this.#devices.lend(resource),
        confine: confinedUser ? () => confinement.place(confinedUser, sent.secretPaths) : undefined,
      });
      this.#running.set(containerId, { grant, process, wasOverLimit: false });
      this.tenancy.launched({ ...grant, pid: process.pid });
      if (process.pid !== undefined) channel.notify(fromWorker.started, { containerId, pid: process.pid });
      void process.ended.then((ending) => {
        const exit = { ...ending, endedAt: Date.now() };
        this.#running.delete(containerId);
        if (this.tenancy.exited(containerId, exit)) this.#report(containerId, exit);
        if (exit.leftIn) warn(`${containerId} left files, which are kept in ${exit.leftIn}.`);
        void logs.close(containerId);
      });
    });
    channel.serve(toWorker.kill, ({ containerId }) => this.#running.get(containerId)?.process.kill());
    channel.serve(toWorker.readLogs, ({ containerId, stdoutFrom, stderrFrom, follower }) =>
      logs.read(containerId, { stdout: stdoutFrom, stderr: stderrFrom }, follower),
    );
  }

  /** From now on exits are reported there, starting with those that nobody has heard of. */
  reportTo(channel: Channel, membership: Membership): void {
    this.#channel = channel;
    for (const { containerId, exit } of this.tenancy.joined(membership)) this.#report(containerId, exit);
    this.handover.joined(channel);
  }

  /** Ends them all, unreported, and resolves once they are gone. */
  async abandon(): Promise<void> {
    const processes = [...this.#running.values()].map(({ process }) => process);
    this.#channel = undefined;
    for (const process of processes) process.kill();
    await Promise.all(processes.map(({ ended }) => ended));
  }

  async close(): Promise<void> {
    clearInterval(this.#memoryChecks);
    this.#latest = undefined;
    await this.abandon();
    await this.#options.logs.closeAll();
    await this.handover.offer();
    this.#reaper.close();
  }

  #report(containerId: string, exit: ContainerExit): void {
    this.#channel?.call(fromWorker.exited, { containerId, ...exit }).then(
      () => this.tenancy.acknowledged(containerId),
      () => {},
    );
  }

  #enforceMemory(): void {
    const running = [...this.#running];
    if (running.length === 0) return;
    const families = memoryOfFamilies(running.flatMap(([, { process }]) => process.pid ?? []));
    for (const [containerId, held] of running) {
      const usedMb = families.get(held.process.pid ?? 0) ?? 0;
      const isMaster = held.grant.role === "master";
      const limitMb = held.grant.resource["memory-mb"];
      const allowedMb = limitMb + (isMaster ? 0 : EXECUTOR_OVERHEAD_MB);
      // A process that has just forked counts twice for a moment, so one look is enough only beyond that.
      const kills = usedMb > allowedMb * (held.wasOverLimit ? 1 : 2);
      held.wasOverLimit = usedMb > allowedMb;
      if (!kills) continue;
      const excess = `using ${Math.ceil(usedMb)}Mi of memory, over its limit of ${formatMemory(limitMb)}`;
      const remedy = isMaster ? "ask for more" : "raise executorMemory or use more partitions";
      this.#options.warn(`Killed ${containerId} for ${excess}.`);
      held.process.kill({ reason: "out-of-memory", message: `its worker killed it for ${excess}; ${remedy}` });
    }
  }
}
