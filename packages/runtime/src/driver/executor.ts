import { deserialize, serialize } from "node:v8";
import { bundlePackages } from "@heddle/closures";
import type { CallContext, CallOptions, Channel } from "@heddle/transport";
import { ask, copyFile, installPackage, invoke } from "../protocol.js";
import { currentRegional } from "../regional.js";
import type { ExecutorAddress, Service, ServiceReference } from "../service.js";

interface Links {
  readonly tasks: Channel;
  readonly attendant: Promise<Channel>;
  bequeath(heir: ExecutorAddress): void;
}

/** The driver's handle on an executor that has joined. */
export class Executor {
  readonly #channel: Channel;
  readonly #links: Links;
  readonly #sharesPackages: boolean;
  readonly #bundles = new Map<string, Promise<void>>();

  constructor(
    readonly id: string,
    readonly host: string,
    sharesPackages: boolean,
    links: Links,
  ) {
    this.#channel = links.tasks;
    this.#links = links;
    this.#sharesPackages = sharesPackages;
  }

  /** Calls start in the order made. One that fails with `CONNECTION_CLOSED` is followed by the pool's `lost`. */
  async call<S extends Service<S>, Name extends keyof S & string>(
    service: ServiceReference<S>,
    operation: Name,
    input: Parameters<S[Name]>[0],
    options?: CallOptions,
  ): Promise<Awaited<ReturnType<S[Name]>>> {
    const request = {
      service: service.name,
      url: service.url.href,
      operation,
      input: serialize(input),
      regional: JSON.stringify(currentRegional()),
    };
    return deserialize((await this.#channel.call(invoke, request, options)).value);
  }

  /** Hears what its services ask. A question's signal fires if it is withdrawn, or the executor is lost. */
  answer(handler: (question: unknown, call: CallContext) => unknown): void {
    this.#channel.serve(ask, async ({ value }, call) => ({
      value: serialize(await handler(deserialize(value), call)),
    }));
  }

  /** Copies another's scratch file here, under the same name, even while a task computes. Returns this one's address. */
  async copy(from: ExecutorAddress, file: string, bytes: number, signal?: AbortSignal): Promise<ExecutorAddress> {
    const attendant = await Promise.race([this.#links.attendant, this.#channel.closed.then(() => this.#channel)]);
    const { url, scratch } = await attendant.call(copyFile, { from, file, bytes }, { signal });
    return { id: this.id, host: this.host, url, scratch };
  }

  /** From now on, whoever fails to read one of its files tries again at `heir`. */
  bequeath(heir: ExecutorAddress): void {
    this.#links.bequeath(heir);
  }

  /** Makes the npm packages that captured functions refer to loadable on this executor. */
  async providePackages(packages: readonly string[]): Promise<void> {
    if (this.#sharesPackages || packages.length === 0) return;
    for (const bundle of await bundlePackages(packages)) {
      const installed = this.#bundles.get(bundle.id) ?? this.#channel.call(installPackage, bundle);
      this.#bundles.set(bundle.id, installed);
      await installed;
    }
  }
}
