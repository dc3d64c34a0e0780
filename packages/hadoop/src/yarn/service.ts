import type { Address, Configuration } from "../configuration/configuration.js";
import { misconfigured } from "../error.js";
import { RpcClient } from "../rpc/client.js";
import type { Identity } from "../rpc/connection.js";

const PREFIX = "yarn.resourcemanager";
const SERVICES = {
  clients: { title: "ResourceManager", setting: "address", port: 8032, protocol: "ApplicationClientProtocolPB" },
  masters: {
    title: `scheduler (${PREFIX}.scheduler.address)`,
    setting: "scheduler.address",
    port: 8030,
    protocol: "ApplicationMasterProtocolPB",
  },
};
/** Hadoop's own pause is 30 seconds by default. */
const LONGEST_PAUSE_MS = 2000;

export const protocolOf = (name: string): string => `org.apache.hadoop.yarn.api.${name}`;

function addressesOf(configuration: Configuration, setting: string, port: number): Address[] {
  const isPaired = configuration.flag(`${PREFIX}.ha.enabled`, false);
  const suffixes = isPaired ? configuration.list(`${PREFIX}.ha.rm-ids`).map((id) => `.${id}`) : [""];
  if (suffixes.length === 0) throw misconfigured(`${PREFIX}.ha.enabled is true, but ${PREFIX}.ha.rm-ids is not set.`);
  return suffixes.map((suffix) => {
    const names = [`${PREFIX}.${setting}${suffix}`, `${PREFIX}.hostname${suffix}`] as const;
    const address = configuration.address(names[0], port) ?? configuration.address(names[1], port);
    if (!address && isPaired) throw misconfigured(`Neither ${names.join(" nor ")} is set.`);
    const { host, ...rest } = address ?? { host: "0.0.0.0", port };
    return { ...rest, host: host === "0.0.0.0" ? "127.0.0.1" : host };
  });
}

/** A client of the ResourceManager, whichever of them is active, that waits for it as long as Hadoop's would. */
export function dialManager(
  configuration: Configuration,
  service: keyof typeof SERVICES,
  identity: Identity,
): RpcClient {
  const { title, setting, port, protocol } = SERVICES[service];
  const waitMs = configuration.number(`${PREFIX}.connect.max-wait.ms`, 900_000);
  const longestMs = Math.min(LONGEST_PAUSE_MS, configuration.number(`${PREFIX}.connect.retry-interval.ms`, Infinity));
  return new RpcClient({
    title: `YARN's ${title}`,
    protocol: protocolOf(protocol),
    configuration,
    addresses: addressesOf(configuration, setting, port),
    identity,
    patience: { firstMs: 100, longestMs: Math.max(100, longestMs), withinMs: waitMs < 0 ? Infinity : waitMs },
  });
}
