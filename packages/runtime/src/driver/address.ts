import { isIP } from "node:net";
import { hostname, networkInterfaces } from "node:os";
import { HeddleError } from "@heddle/base";

export interface DriverOptions {
  /** The address that the driver binds; `0.0.0.0` is all. Default: `HEDDLE_DRIVER_HOST`, or loopback. */
  readonly host?: string;
  /** The name or address that executors dial. Default: `HEDDLE_DRIVER_ADVERTISED_HOST`, or `host`; for all, this machine's name. */
  readonly advertisedHost?: string;
  /** Default: `HEDDLE_DRIVER_PORT`, or a free one. */
  readonly port?: number;
}

export type DriverAddress = Required<DriverOptions>;

const isWildcard = (host: string): boolean => host === "0.0.0.0" || host === "::";
const isLoopback = (host: string): boolean => /^(localhost|127(\.\d+){3}|\[?::1\]?)$/.test(host);

function checkHost(name: string, given: string): string {
  const host = String(given).replace(/^\[(.*)\]$/, "$1");
  if (isIP(host) || (/^\w[\w.-]*$/.test(host) && URL.canParse(`ws://${host}`))) return host;
  const message = `${name} must be a host name or an IP address, without a scheme or a port, not "${given}".`;
  throw new HeddleError("INVALID_OPTION", message);
}

/** Checks what the user asked for. The launcher's `offered` address serves where they named none. */
export function driverAddress(options: DriverOptions = {}, offered = "127.0.0.1"): DriverAddress {
  const { env } = process;
  const host = checkHost("The driver's host", options.host ?? (env.HEDDLE_DRIVER_HOST || offered));
  const advertisedHost = checkHost(
    "The driver's advertised host",
    options.advertisedHost ?? (env.HEDDLE_DRIVER_ADVERTISED_HOST || (isWildcard(host) ? hostname() : host)),
  );
  if (isWildcard(advertisedHost)) {
    const message = `Executors cannot dial ${advertisedHost}. Give it as the driver's host, and advertise one address.`;
    throw new HeddleError("INVALID_OPTION", message);
  }
  const given = options.port ?? (env.HEDDLE_DRIVER_PORT || 0);
  const port = Number(given);
  if (!Number.isInteger(port) || port < 0 || port > 65_535)
    throw new HeddleError("INVALID_OPTION", `The driver's port must be from 0 to 65535, not ${given}.`);
  return { host, advertisedHost, port };
}

function ownAddresses(): string {
  const addresses = Object.values(networkInterfaces())
    .flatMap((list) => list ?? [])
    .filter(({ internal, scopeid }) => !internal && !scopeid)
    .map(({ address }) => address);
  return addresses.length > 0 ? ` (it has ${addresses.slice(0, 4).join(", ")})` : "";
}

export function cannotListen({ host, port }: DriverAddress, cause: NodeJS.ErrnoException): HeddleError {
  const remedy =
    cause.code === "EADDRINUSE" || cause.code === "EACCES"
      ? "Give another --driver-port, or none."
      : `Give --driver-host an address of this machine${ownAddresses()}; one that is forwarded to it belongs in --driver-advertised-host.`;
  const message = `The driver cannot listen on ${host}${port ? `, port ${port}` : ""} (${cause.code}). ${remedy}`;
  return new HeddleError("INVALID_OPTION", message, { cause });
}

/** What to do when executors cannot connect to a driver at this address. */
export function remedyFor({ host }: DriverAddress): string {
  if (isLoopback(host)) {
    return `The driver listens on ${host} only. Give --driver-host (in code, driver.host) an address of its machine that executors can reach${ownAddresses()}.`;
  }
  return `The driver listens on ${host}. Give --driver-advertised-host (in code, driver.advertisedHost) the name by which executors know its machine${ownAddresses()}, or --driver-port a port that the firewall lets through.`;
}
