import { deserialize, serialize } from "node:v8";
import { bundlePackages } from "@heddle/closures";
import type { CallOptions, Channel } from "@heddle/transport";
import { installPackage, invoke } from "../protocol.js";
import { currentRegional } from "../regional.js";
import type { Service, ServiceReference } from "../service.js";

/** The driver's handle on an executor that has joined. */
export class Executor {
  readonly #channel: Channel;
  readonly #sharesPackages: boolean;
  readonly #bundles = new Map<string, Promise<void>>();

  constructor(
    readonly id: string,
    readonly host: string,
    channel: Channel,
    sharesPackages: boolean,
  ) {
    this.#channel = channel;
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
