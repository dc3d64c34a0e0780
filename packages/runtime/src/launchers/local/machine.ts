import { readdirSync } from "node:fs";
import { availableParallelism } from "node:os";
import { HeddleError } from "@heddle/base";
import type { Resource } from "@heddle/resources";
import { Devices, devicesVariable, furtherKinds, isGpu, visibleDevices } from "../../devices.js";

/** NVIDIA's driver makes a file for each. CUDA counts from 0 whatever their numbers. */
function installedGpus(): string[] {
  const files = process.platform === "linux" ? readdirSync("/dev") : [];
  return files.filter((name) => /^nvidia\d+$/.test(name)).map((_, index) => `${index}`);
}

function devicesOf(kind: string, needed: number): string[] {
  const ids = visibleDevices(kind) ?? (isGpu(kind) ? installedGpus() : []);
  if (ids.length >= needed) return ids;
  const variable = isGpu(kind) ? "CUDA_VISIBLE_DEVICES" : devicesVariable(kind);
  throw new HeddleError(
    "REQUEST_TOO_LARGE",
    `Each executor needs ${kind}=${needed}, and this machine has ${kind}=${ids.length}. ` +
      `List its devices in ${variable}, such as 0,1, or ask for less, or run the job on a cluster that has them.`,
  );
}

/** This machine's room for executors of one size. Only devices are a limit, since cores can be shared. */
export function machineFor(resource: Resource) {
  const kinds = furtherKinds(resource).map(([kind, needed]) => ({ kind, needed, ids: devicesOf(kind, needed) }));
  const most = Math.min(...kinds.map(({ needed, ids }) => Math.floor(ids.length / needed)));
  return {
    devices: new Devices(Object.fromEntries(kinds.map(({ kind, ids }) => [kind, ids]))),
    most,
    suitable: Math.min(most, Math.max(1, Math.floor(availableParallelism() / resource.vcores))),
  };
}
