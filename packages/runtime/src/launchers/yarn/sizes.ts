import type { Configuration } from "@heddle/hadoop";
import type { Queue } from "@heddle/hadoop/yarn";
import { amountOf, formatMemory, type Resource } from "@heddle/resources";
import { isGpu } from "../../devices.js";
import { refusal } from "./site.js";

export const VMEM_CHECK = "yarn.nodemanager.vmem-check-enabled";
export const VMEM_RATIO = "yarn.nodemanager.vmem-pmem-ratio";

export const checksAddressSpace = (configuration: Configuration): boolean => configuration.flag(VMEM_CHECK, true);

/** The addresses that an executor reserves and never fills: for code, for stacks and for malloc's arenas. */
function idleAddressesMb(configuration: Configuration): number {
  // Node 24's further tables may double a container. That is spared where, by default, Hadoop leaves its checks to cgroups.
  const isPolled = !configuration.flag("yarn.nodemanager.resource.memory.enforced", true);
  return isPolled && Number.parseInt(process.versions.node, 10) >= 24 ? 1400 : 1100;
}

/** The container for an executor, as large as the scheduler would make it. */
export function containerSize(configuration: Configuration, executor: Resource): Resource {
  const { "memory-mb": memory, vcores, ...others } = executor;
  const forAddresses = checksAddressSpace(configuration)
    ? (memory + idleAddressesMb(configuration)) / configuration.number(VMEM_RATIO, 2.1)
    : 0;
  const step = Math.max(1, configuration.number("yarn.scheduler.minimum-allocation-mb", 1024));
  const devices = Object.entries(others).map(([kind, amount]) => [isGpu(kind) ? "yarn.io/gpu" : kind, amount]);
  return {
    "memory-mb": step * Math.ceil(Math.max(memory, forAddresses) / step),
    vcores,
    ...Object.fromEntries(devices),
  };
}

/** YARN would grant a container without a kind of resource that it does not know, and say nothing. */
export function requireFit(size: Resource, largest: Resource): void {
  for (const [kind, amount] of Object.entries(size)) {
    if (!(kind in largest))
      throw refusal(`YARN has no resource called ${kind}. Its resource-types.xml names those that it has.`);
    if (amount <= amountOf(largest, kind)) continue;
    const show = (each: number) => (kind === "memory-mb" ? formatMemory(each) : `${each} ${kind}`);
    const flag = kind === "memory-mb" ? "--executor-memory" : "--executor-resources";
    const most = `its largest container here has ${show(amountOf(largest, kind))}`;
    throw refusal(
      `YARN cannot give an executor ${show(amount)}: ${most}. Lower ${flag}, or raise yarn.scheduler.maximum-allocation.`,
    );
  }
}

/** How many containers fit in `room`, by memory alone unless `byAllKinds`. */
export function countIn(room: Resource, size: Resource, byAllKinds: boolean): number {
  const kinds = byAllKinds ? Object.keys(size) : ["memory-mb"];
  return Math.min(...kinds.map((kind) => Math.floor(amountOf(room, kind) / amountOf(size, kind))));
}

/** YARN would let the request wait for ever. A queue of no size at all may only be waiting for its nodes. */
export function requireRoom(size: Resource, queue: Queue | undefined): void {
  const most = queue?.most?.["memory-mb"];
  if (!queue || !most || most >= size["memory-mb"]) return;
  const problem = `YARN cannot give an executor ${formatMemory(size["memory-mb"])}: ${queue.path} may hold ${formatMemory(most)} in all`;
  throw refusal(`${problem}. Lower --executor-memory, or choose another --queue.`);
}
