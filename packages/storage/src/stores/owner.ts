// Names a process, so that another can tell whether the files that it left are still in use.
import { createHash } from "node:crypto";
import { readFileSync, readlinkSync } from "node:fs";
import { hostname, networkInterfaces } from "node:os";
import { hasCode } from "@heddle/base";

function orNothing<T>(look: () => T): T | undefined {
  try {
    return look();
  } catch {
    return undefined;
  }
}

let machine: string | undefined;

/** The same just where a process id means the same: two containers, or two boots, may share a host's name. */
function thisMachine(): string {
  const kernel = () => [readFileSync("/proc/sys/kernel/random/boot_id", "utf8"), readlinkSync("/proc/self/ns/pid")];
  const addresses = () => Object.values(networkInterfaces()).map((each) => each?.[0]?.mac);
  machine ??= createHash("sha256")
    .update(JSON.stringify([hostname(), orNothing(kernel) ?? orNothing(addresses)]))
    .digest("hex")
    .slice(0, 16);
  return machine;
}

/** On Linux: its state, and when it started, which tells it from a later one with its id. */
function stateOf(pid: number | string): { readonly state?: string; readonly started?: string } {
  // It may be the /proc of another namespace.
  if (orNothing(() => readlinkSync("/proc/self")) !== String(process.pid)) return {};
  const stat = orNothing(() => readFileSync(`/proc/${pid}/stat`, "utf8"));
  const fields = stat?.slice(stat.lastIndexOf(")") + 2).split(" ");
  return { state: fields?.[0], started: fields?.[19] };
}

export const thisOwner = (): string => `${thisMachine()}.${process.pid}.${stateOf(process.pid).started ?? 0}`;

export const isOwner = (name: string): boolean => /^[\da-f]{16}\.[1-9]\d*\.\d+$/.test(name);

/** Undefined for a process on another machine. */
export function isAlive(owner: string): boolean | undefined {
  const [where, pid = "", start] = owner.split(".");
  if (where !== thisMachine()) return undefined;
  try {
    process.kill(Number(pid), 0);
  } catch (error) {
    if (hasCode(error, "ESRCH")) return false;
  }
  const { state, started = start } = stateOf(pid);
  return state !== "Z" && (start === "0" || started === start);
}
