import { type CapacityConfig, configFromProperties, type Queue } from "@heddle/capacity-config";
import { PREFIX } from "@heddle/capacity-config/internal";
import { amountOf, mapResource, type Resource } from "@heddle/resources";

// Where Heddle departs from a default of Hadoop's. Whatever a file sets is obeyed.

export const PREEMPTION = "yarn.resourcemanager.monitor.capacity.preemption.";
export const WARNING_TIME = `${PREEMPTION}max_wait_before_kill`;
export const PREEMPTION_SWITCH = "yarn.resourcemanager.scheduler.monitor.enable";
export const SHARING_SWITCH = "heddle.scheduler.sharing.enable";

/** One queue that anyone may fill or reserve, counting every kind of resource. */
export const singleQueue = (): CapacityConfig =>
  configFromProperties({
    [`${PREFIX}root.queues`]: "default",
    [`${PREFIX}root.default.capacity`]: "100",
    [`${PREFIX}root.default.reservable`]: "true",
    [`${PREFIX}user-limit-factor`]: "-1",
    [`${PREFIX}maximum-am-resource-percent`]: "0.5",
    [`${PREFIX}resource-calculator`]: "org.apache.hadoop.yarn.util.resource.DominantResourceCalculator",
    [SHARING_SWITCH]: "true",
  });

const UNITS = new Map([
  ["memory-mb", "mb"],
  ["vcores", "vcores"],
]);

/** A leaf's largest container, with Infinity for a kind that the file says nothing of. */
export function largestContainer(config: CapacityConfig, lineage: readonly Queue[], leaf: Queue): Resource {
  return mapResource(leaf.maximumAllocation, (amount, kind) => {
    if (amount !== amountOf(config.maximumAllocation, kind)) return amount;
    if (!limitsContainers(config)) return Infinity;
    const key = `maximum-allocation-${UNITS.get(kind)}`;
    const names = [
      `yarn.scheduler.${key}`,
      ...lineage.flatMap(({ path }) => [`${PREFIX}${path}.${key}`, `${PREFIX}${path}.maximum-allocation`]),
    ];
    return names.some((name) => config.properties.has(name)) ? amount : Infinity;
  });
}

const limiting = new WeakMap<CapacityConfig["properties"], boolean>();

/** Few files do, and then no queue's names need be looked up. */
function limitsContainers({ properties }: CapacityConfig): boolean {
  const limits = limiting.get(properties) ?? [...properties.keys()].some((name) => name.includes("maximum-allocation"));
  limiting.set(properties, limits);
  return limits;
}

/** Rounds a request up to a multiple of the minimum allocation, in the kinds for which the file gives one. */
export function roundUp({ properties, minimumAllocation }: CapacityConfig, resource: Resource): Resource {
  if (
    !properties.has("yarn.scheduler.minimum-allocation-mb") &&
    !properties.has("yarn.scheduler.minimum-allocation-vcores")
  ) {
    return resource;
  }
  return mapResource(resource, (amount, kind) => {
    const isSet = properties.has(`yarn.scheduler.minimum-allocation-${UNITS.get(kind)}`);
    const step = isSet ? amountOf(minimumAllocation, kind) : 1;
    return Math.ceil(amount / step) * step;
  });
}

/** Without this pass, a queue whose large container has reserved a node would never get its guarantee back. */
export const preemptsForReservations = ({ properties, preemption }: CapacityConfig): boolean =>
  preemption.forReservedContainers ||
  !properties.has("yarn.resourcemanager.monitor.capacity.preemption.select_based_on_reserved_containers");

/** Whether reservations and sharing may take containers. They would be no promise without, so only a file that says so turns this off. */
export const evicts = ({ preemption, properties }: CapacityConfig): boolean =>
  !preemption.observeOnly && (preemption.enabled || !properties.has(PREEMPTION_SWITCH));
