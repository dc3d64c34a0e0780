import { configFromProperties } from "../../packages/capacity-config/dist/index.js";
import type { Resource } from "../../packages/resources/dist/index.js";
import { applicationId, type Container, Scheduler, type SchedulerEvent } from "../../packages/scheduler/dist/index.js";
import { BenchError } from "../harness/error.js";
import type { Audit, Churner, Meter, Shape } from "./shape.js";

const START = Date.UTC(2026, 0);

/** Drives Heddle's scheduler in this process, which does nothing else meanwhile. */
export class HeddleChurner implements Churner {
  #scheduler = new Scheduler();
  #running: Container[] = [];
  #allocations = 0;
  #requests = 0;
  #seed = 1;
  #now = START;

  async fill({ properties, nodes, node: capacity, applications, wanted }: Shape): Promise<Meter> {
    const scheduler = new Scheduler(configFromProperties(properties));
    [this.#scheduler, this.#running, this.#seed, this.#now] = [scheduler, [], 1, START];
    for (let n = 0; n < nodes; n++) this.#send({ type: "node-added", nodeId: `n${n}`, host: `n${n}`, capacity });
    for (const [n, { queue, user }] of applications.entries())
      this.#send({ type: "application-submitted", applicationId: applicationId(0, n + 1), name: "job", user, queue });
    // As on Hadoop, all have asked before the first is served.
    for (const [n, { size }] of applications.entries())
      for (let count = 0; count < wanted; count++) scheduler.note(this.#request(applicationId(0, n + 1), size), START);
    this.#send({ type: "time-passed" });
    return this.#meter();
  }

  async churn(allocations: number): Promise<Meter> {
    const running = this.#running;
    for (const target = this.#allocations + allocations; this.#allocations < target; this.#now += 0.1) {
      this.#seed = (this.#seed * 48_271) % 2_147_483_647;
      const index = this.#seed % running.length;
      const [ended, last] = [running[index], running.pop()];
      if (!ended || !last) throw new BenchError("BAD_RESULT", "Heddle's scheduler has nothing running.");
      if (index < running.length) running[index] = last;
      this.#send({ type: "container-exited", container: ended });
      this.#send(this.#request(ended.applicationId, ended.resource));
    }
    return this.#meter();
  }

  async audit(): Promise<Audit> {
    const { nodes, applications } = this.#scheduler;
    const [{ used, total }] = this.#scheduler.queues(0).partitions;
    const sum = (counts: number[]) => counts.reduce((a, b) => a + b, 0);
    return {
      given: this.#running.length,
      running: sum(Array.from(nodes.values(), ({ containers }) => containers.size)),
      waiting: sum(Array.from(applications.values(), ({ pending }) => pending.size)),
      fullness: Math.max(used["memory-mb"] / total["memory-mb"], used.vcores / total.vcores),
      reservedNodes: sum(Array.from(applications.values(), ({ reservations }) => reservations)),
    };
  }

  async stop(): Promise<void> {}

  #request(applicationId: string, resource: Resource): SchedulerEvent {
    const request = { id: String(++this.#requests), role: "executor", resource, preferredHosts: [] } as const;
    return { type: "containers-requested", applicationId, requests: [request] };
  }

  #send(event: SchedulerEvent): void {
    for (const command of this.#scheduler.handle(event, this.#now)) {
      if (command.type !== "launch") throw new BenchError("BAD_RESULT", `Heddle answered ${JSON.stringify(command)}.`);
      this.#running.push(command.container);
      this.#allocations++;
    }
  }

  #meter(): Meter {
    const { user, system } = process.cpuUsage();
    return { allocations: this.#allocations, cpuSeconds: (user + system) / 1e6 };
  }
}
