import { deserialize, serialize } from "node:v8";
import { HeddleError } from "@heddle/base";
import { installBundle } from "@heddle/closures";
import type { CallContext, Channel } from "@heddle/transport";
import {
  ask,
  decodeAddress,
  findHeir,
  HEARTBEAT_INTERVAL_MS,
  installPackage,
  invoke,
  join,
  peerLost,
  pulse,
  sampled,
} from "../protocol.js";
import type { Regional } from "../regional.js";
import type { Samples } from "../samples.js";
import type { ExecutorContext, ServiceModule } from "../service.js";
import type { Ticket } from "../ticket.js";
import { dialDriver } from "./dial-driver.js";
import { fileReader } from "./file-reader.js";
import { Peers } from "./peers.js";

export type ServiceLoaders = Readonly<Record<string, () => Promise<ServiceModule>>>;
type Operations = Record<string, ((input: unknown, call: CallContext) => unknown) | undefined>;

export interface ExecutorSetting {
  readonly ticket: Ticket;
  readonly host: string;
  readonly scratch: string;
  readonly filesUrl: () => Promise<string>;
  readonly services?: ServiceLoaders;
  /** Absent in the driver's own process. */
  readonly adopt?: (regional: Regional) => void;
}

/** Joins the driver's pool and answers its calls until the returned channel closes. */
export async function serveDriver({
  ticket,
  host,
  scratch,
  filesUrl,
  services,
  adopt,
}: ExecutorSetting): Promise<Channel> {
  const peers = new Peers(ticket.token);
  const findHeirOf = async (id: string) => {
    const { heir } = await driver.call(findHeir, { id });
    return heir ? decodeAddress(heir) : undefined;
  };
  const context: ExecutorContext = {
    id: ticket.id,
    memoryBytes: ticket.memoryMb * 2 ** 20,
    scratch,
    address: async () => ({ id: ticket.id, url: await filesUrl(), host, scratch }),
    read: fileReader({ id: ticket.id, host }, peers, findHeirOf),
    ask: async (question, signal) =>
      deserialize((await driver.call(ask, { value: serialize(question) }, { signal })).value),
  };

  const loaded = new Map<string, Promise<Operations>>();
  async function load(name: string, url: string): Promise<Operations> {
    try {
      const module: ServiceModule = await (services?.[name]?.() ?? import(url));
      return module.createService(context) as Operations;
    } catch (cause) {
      throw new HeddleError("SERVICE_UNAVAILABLE", `An executor on ${host} cannot load ${name}: ${cause}`, { cause });
    }
  }

  if (ticket.service) {
    const operations = load(ticket.service.name, ticket.service.url);
    loaded.set(ticket.service.name, operations);
    // A failure is left for the first call to report.
    await operations.catch(() => {});
  }

  const sampler = ticket.isProfiled ? (await import("./sampler.js")).sampler : undefined;
  const sendSamples = (samples: Samples) => driver.notify(sampled, { value: serialize(samples) });

  const driver = await dialDriver(ticket);
  driver.batchesCalls = true;
  let adopted: string | undefined;
  driver.serve(invoke, async ({ service, url, operation, input, regional }, call) => {
    if (regional !== adopted) adopt?.(JSON.parse(regional));
    adopted = regional;
    const operations = loaded.get(service) ?? load(service, url);
    loaded.set(service, operations);
    const ready = await operations;
    if (!ready[operation]) throw new HeddleError("SERVICE_UNAVAILABLE", `${service} has no operation "${operation}".`);
    const work = () => ready[operation]?.(deserialize(input), call);
    return { value: serialize(await (sampler ? sampler.during(work, sendSamples) : work())) };
  });
  driver.serve(installPackage, ({ id, bytes }) => installBundle({ id, bytes }));
  driver.serve(peerLost, ({ id }) => peers.forget(id));
  void driver.closed.then(() => peers.close());
  echoPulse(driver);
  driver.notify(join, { host });
  return driver;
}

/** Speaks only if it has heard something, so that the driver notices a break in either direction. */
function echoPulse(driver: Channel): void {
  let heard = 0;
  driver.serve(pulse, () => {});
  const timer = setInterval(() => {
    if (driver.bytesReceived > heard) driver.notify(pulse, {});
    heard = driver.bytesReceived;
  }, HEARTBEAT_INTERVAL_MS).unref();
  void driver.closed.then(() => clearInterval(timer));
}
