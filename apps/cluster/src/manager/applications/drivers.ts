import { type Watchdog, watchdog } from "@heddle/base";
import { toDriver } from "@heddle/client/protocol";
import type { Application, Container, ContainerRequest } from "@heddle/scheduler";
import type { Channel } from "@heddle/transport";
import type { Cluster } from "../cluster.js";
import type { ContainerExit } from "../history.js";

export type Request = ContainerRequest & { readonly env: Readonly<Record<string, string>> };

/**
 * One connected driver. A master may be several at once, as a script that connects twice is, so each has a `scope`
 * that prefixes the ids of its requests.
 */
export class Driver {
  /** The last reason for waiting that it was given. */
  told: string | undefined;
  /** An environment holds a secret, so it is kept only while its request waits. */
  readonly #waiting = new Map<string, { readonly env: Request["env"]; readonly gang: string | undefined }>();
  readonly #cluster: Cluster;
  #onExit = () => {};

  constructor(
    cluster: Cluster,
    readonly applicationId: string,
    readonly scope: string,
    readonly channel: Channel,
  ) {
    this.#cluster = cluster;
  }

  /** The ids, as it knows them, of its requests that wait or were granted. */
  get requests(): string[] {
    const application = this.#cluster.scheduler.applications.get(this.applicationId);
    const own = application ? requestsOf(application).filter((id) => scopeOf(id) === this.scope) : [];
    return own.map((id) => this.#unscoped(id));
  }

  request(asked: readonly Request[], gang: boolean): void {
    const requests = asked.map(({ env, ...request }) => {
      this.#waiting.set(request.id, { env, gang: gang ? `${this.scope}/${asked[0]?.id}` : undefined });
      return { ...request, id: `${this.scope}/${request.id}` };
    });
    this.#cluster.send({ type: "containers-requested", applicationId: this.applicationId, requests, gang });
  }

  release(id: string): void {
    this.#waiting.delete(id);
    this.#cluster.send({
      type: "request-released",
      applicationId: this.applicationId,
      requestId: `${this.scope}/${id}`,
    });
  }

  withdraw(): void {
    for (const id of [...this.#waiting.keys()]) this.release(id);
  }

  /** Resolves once its containers are gone. */
  async releaseAll(): Promise<void> {
    // Those that wait go first, or they would be granted the room of the others.
    this.withdraw();
    for (const id of this.requests) this.release(id);
    while (this.requests.length > 0) await new Promise<void>((resolve) => (this.#onExit = resolve));
  }

  launch(container: Container): void {
    const requestId = this.#unscoped(container.requestId);
    // The driver hears first, so that after a restart it never asks again for an executor that may have run.
    this.channel.notify(toDriver.granted, { requestId });
    this.#cluster.nodes.launch(container, { ...this.#waiting.get(requestId) });
    this.#waiting.delete(requestId);
  }

  warn({ requestId }: Container, deadline: number): void {
    this.channel.notify(toDriver.draining, { requestId: this.#unscoped(requestId), deadline });
  }

  reprieve({ requestId }: Container): void {
    this.channel.notify(toDriver.reprieved, { requestId: this.#unscoped(requestId) });
  }

  lost({ requestId }: Container, { reason, message }: ContainerExit): void {
    this.channel.notify(toDriver.lost, { requestId: this.#unscoped(requestId), reason, message });
    this.#onExit();
  }

  #unscoped(requestId: string): string {
    return requestId.slice(this.scope.length + 1);
  }
}

const scopeOf = (requestId: string): string => requestId.split("/", 1)[0] ?? "";

const requestsOf = ({ pending, containers }: Application): string[] => [
  ...pending.keys(),
  ...[...containers.values()].map(({ requestId }) => requestId),
];

/** The drivers that are connected, and the leases of those that run outside the cluster. */
export class Drivers {
  readonly #cluster: Cluster;
  /** By application, then by scope. */
  readonly #connected = new Map<string, Map<string, Driver>>();
  readonly #leases = new Map<string, Watchdog>();

  constructor(cluster: Cluster) {
    this.#cluster = cluster;
  }

  /** A connection that had the same scope is replaced. */
  connect(applicationId: string, scope: string, channel: Channel): Driver {
    const drivers = this.#connected.get(applicationId) ?? new Map<string, Driver>();
    const driver = new Driver(this.#cluster, applicationId, scope, channel);
    drivers.get(scope)?.withdraw();
    drivers.get(scope)?.channel.destroy();
    this.#connected.set(applicationId, drivers.set(scope, driver));
    return driver;
  }

  /** Returns false if it had been replaced, or its application has retired. */
  disconnect(driver: Driver): boolean {
    const drivers = this.#connected.get(driver.applicationId);
    return drivers?.get(driver.scope) === driver && drivers.delete(driver.scope);
  }

  of({ applicationId, requestId }: Container): Driver | undefined {
    return this.#connected.get(applicationId)?.get(scopeOf(requestId));
  }

  startLease(applicationId: string): void {
    const { leaseMs } = this.#cluster;
    const expire = () => {
      const diagnostics = `Its driver was silent for ${leaseMs / 1000} s, as a suspended process is.`;
      const drivers = this.#all(applicationId);
      this.#cluster.terminate(applicationId, "LEASE_EXPIRED", { status: "FAILED", diagnostics });
      for (const { channel } of drivers) void channel.close();
    };
    this.#leases.set(applicationId, watchdog(leaseMs, expire));
  }

  renewLease(applicationId: string): void {
    this.#leases.get(applicationId)?.feed();
  }

  stopLease(applicationId: string): void {
    this.#leases.get(applicationId)?.stop();
    this.#leases.delete(applicationId);
  }

  tellOfEnd(applicationId: string, code: string, message: string): void {
    for (const { channel } of this.#all(applicationId)) channel.notify(toDriver.terminated, { code, message });
  }

  /** Takes from an application all that an attempt has left behind. */
  dismiss(application: Application, code: string, message: string): void {
    const { id: applicationId } = application;
    this.tellOfEnd(applicationId, code, message);
    for (const { channel } of this.#all(applicationId)) void channel.close();
    for (const requestId of requestsOf(application)) {
      this.#cluster.send({ type: "request-released", applicationId, requestId });
    }
  }

  forget(applicationId: string): void {
    this.stopLease(applicationId);
    this.#connected.delete(applicationId);
  }

  explainWaits(): void {
    for (const [applicationId, drivers] of this.#connected) {
      const reason = this.#cluster.scheduler.why(applicationId)?.message;
      for (const driver of drivers.values()) {
        if (reason && reason !== driver.told) driver.channel.notify(toDriver.waiting, { reason });
        driver.told = reason;
      }
    }
  }

  close(): void {
    for (const applicationId of this.#leases.keys()) this.stopLease(applicationId);
  }

  #all(applicationId: string): Driver[] {
    return [...(this.#connected.get(applicationId)?.values() ?? [])];
  }
}
