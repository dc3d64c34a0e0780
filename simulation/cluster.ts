import type { CapacityConfig } from "@heddle/capacity-config";
import type { Caller, Holder, Submission } from "@heddle/manager";
import { Driver } from "./driver.js";
import { Judge } from "./judge.js";
import { Network } from "./network.js";
import { Server } from "./server.js";
import { type Container, type Launch, Worker } from "./worker.js";
import { type Process, SECOND, type World } from "./world.js";

export const slots = (count: number) => ({ "memory-mb": 1024 * count, vcores: count });
export const userNamed = (user: string): Caller => ({ role: "user", user, groups: [] });

/** All the parts. Workers that end are started again, as a service manager would. */
export class Cluster {
  readonly judge = new Judge();
  readonly network: Network;
  readonly server: Server;
  readonly workers = new Map<string, Worker>();
  readonly drivers = new Map<string, Driver>();

  constructor(
    readonly world: World,
    queues: ReadonlyMap<string, CapacityConfig>,
  ) {
    this.network = new Network(world);
    this.server = new Server(this.network, this.judge, queues);
    for (let index = world.between(2, 4); index > 0; index--) this.#startWorker(`n${index}`, world.between(4, 6));
  }

  get containers(): Container[] {
    return [...this.workers.values()].flatMap(({ containers }) => [...containers.values()]);
  }

  startDriver(process: Process, holder: Holder, submission: Submission, exit: (code: number) => void): void {
    const driver = new Driver(this.server, process, holder, submission, exit);
    this.drivers.set(driver.address, driver);
    process.onEnd.add(() => this.drivers.delete(driver.address));
  }

  #startWorker(host: string, size: number): void {
    const { world } = this;
    const worker = new Worker(this.server, host, slots(size), (container, launch) => this.#run(container, launch));
    this.workers.set(host, worker);
    worker.onEnd.add(() => world.at(world.now + world.lasting(30 * SECOND), () => this.#startWorker(host, size)));
  }

  #run(container: Container, { command: [program, argument = ""] = [], env }: Launch): void {
    const { applicationId } = container.grant;
    if (program === "sleep")
      container.after(this.world.lasting(30 * SECOND), () => container.exitWith(Number(argument)));
    else if (program === "drive") {
      const submission = { caller: userNamed(argument), name: "detached", queue: "default", resource: slots(1) };
      const holder = { role: "application", user: argument, applicationId } as const;
      this.startDriver(container, holder, submission, (code) => container.exitWith(code));
    } else {
      const driver = this.drivers.get(env.DRIVER ?? "");
      if (driver) driver.startExecutor(env.EXECUTOR ?? "", container);
      else container.exitWith(1);
    }
  }
}
