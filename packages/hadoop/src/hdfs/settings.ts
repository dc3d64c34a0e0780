import { quote } from "@heddle/base";
import { ChecksumType, type FsServerDefaults } from "../../gen/hdfs.js";
import type { Configuration } from "../configuration/configuration.js";
import { misconfigured, unsupported } from "../error.js";
import type { Checksum } from "./checksums.js";

/** Hadoop's is 64 KiB. Datanodes take up to 16 MiB, and spend less on each byte of a larger one. */
const PACKET_BYTES = 512 * 1024;
const LARGEST_PACKET = 8 * 2 ** 20;

const CHECKSUMS = new Map([
  ["NULL", ChecksumType.CHECKSUM_NULL],
  ["CRC32", ChecksumType.CHECKSUM_CRC32],
  ["CRC32C", ChecksumType.CHECKSUM_CRC32C],
]);

/** How a new file is stored and sent. */
export interface Shape {
  readonly replication: number;
  readonly blockSize: number;
  readonly checksum: Checksum;
  /** The bytes of data in a full packet: a whole number of chunks. */
  readonly packetSize: number;
}

/** The client's settings, and the namenode's where those are silent. */
export function shapeOf(configuration: Configuration, defaults: FsServerDefaults): Shape {
  const named = configuration.get("dfs.checksum.type");
  const type = named === undefined ? defaults.checksumType : CHECKSUMS.get(named);
  if (type === undefined)
    throw misconfigured(`Hadoop's setting dfs.checksum.type must be CRC32C, CRC32 or NULL, not ${quote(named ?? "")}.`);
  const blockSize = configuration.size("dfs.blocksize", Number(defaults.blockSize));
  const chunk = configuration.size("dfs.bytes-per-checksum", defaults.bytesPerChecksum);
  if (!(blockSize > 0 && blockSize % chunk === 0))
    throw misconfigured(
      `Hadoop's setting dfs.blocksize (${blockSize}) must be a multiple of dfs.bytes-per-checksum (${chunk}).`,
    );
  const packet = Math.min(configuration.size("dfs.client-write-packet-size", PACKET_BYTES), LARGEST_PACKET);
  return {
    replication: configuration.number("dfs.replication", defaults.replication),
    blockSize,
    checksum: { type, bytesPerChecksum: chunk },
    packetSize: Math.max(chunk, packet - (packet % chunk)),
  };
}

/** `mode` less the umask, which is three octal digits, or else what is allowed, as in `u=rwx,g=rx,o=`. */
export function masked(configuration: Configuration, mode: number): number {
  const umask = configuration.get("fs.permissions.umask-mode") ?? "022";
  if (/^\+?0*[0-7]{3}$/.test(umask)) return mode & ~Number.parseInt(umask, 8);
  const allowed = { u: 0, g: 0, o: 0 };
  for (const clause of umask.split(/\s*,[\s,]*/)) {
    const [, whom, sign, rights] = /^([ugoa]*)([+=-])+([rwx]*)$/.exec(clause) ?? [];
    if (rights === undefined)
      throw misconfigured(`Hadoop's setting fs.permissions.umask-mode must be like 022, not ${quote(umask)}.`);
    const bits = sign === "-" ? 0 : [..."xwr"].reduce((sum, right, at) => sum | (+rights.includes(right) << at), 0);
    for (const who of ["u", "g", "o"] as const) if (whom?.includes(who) || /^a*$/.test(whom ?? "")) allowed[who] = bits;
  }
  return mode & ((allowed.u << 6) | (allowed.g << 3) | allowed.o);
}

/** How often a reader asks the namenode again for a block that no datanode gives. */
export function readPatience(configuration: Configuration) {
  const firstMs = configuration.number("dfs.client.retry.window.base", 3000);
  const attempts = Math.max(1, configuration.number("dfs.client.max.block.acquire.failures", 3));
  return { attempts, firstMs, longestMs: 4 * firstMs, jitter: true };
}

export const wireEncryption = (finding: string) =>
  unsupported(`${finding} asks for wire encryption`, "Use swebhdfs:// with the namenode's HTTPS port, usually 9871.");

/** Refuses the settings under which Hadoop's client would go elsewhere, or would not talk in clear. */
export function requireSupported(configuration: Configuration): void {
  if (configuration.flag("dfs.encrypt.data.transfer", false))
    throw wireEncryption("The setting dfs.encrypt.data.transfer");
  if (configuration.get("dfs.data.transfer.protection"))
    throw wireEncryption("The setting dfs.data.transfer.protection");
  if (/\.View\w+$/.test(configuration.get("fs.hdfs.impl") ?? ""))
    throw unsupported(
      "The setting fs.hdfs.impl sends hdfs:// paths through a viewfs mount table",
      "Unset it, and name the cluster that holds the path.",
    );
}
