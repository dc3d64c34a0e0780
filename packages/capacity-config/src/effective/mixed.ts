import { amountOf, mapResource } from "@heddle/resources";
import { labelKey } from "../queues/lookup.js";
import type { ParentQueue, Queue } from "../queues/queue.js";
import { inLabel } from "../queues/siblings.js";
import { type CapacityEntry, type Demand, entryFor } from "../vectors/vector.js";
import { digits, type EffectiveCapacity, kindName, type Partition, withShares } from "./partition.js";

// Non-legacy mode. The order of the floating-point operations is Hadoop's, since another can move a result by one unit.

const f32 = Math.fround;
const UNSET: CapacityEntry = { value: 0, type: "absolute" };

interface Child {
  readonly queue: Queue;
  readonly demand: Demand | undefined;
  readonly limit: Demand | undefined;
  readonly min: Record<string, number>;
  readonly max: Record<string, number>;
}

/** Shares a parent's part of a partition among those of its children that are configured for it. */
export function divideMixed(
  partition: Partition,
  parent: ParentQueue,
  above: EffectiveCapacity,
): [Queue, EffectiveCapacity][] {
  const nothing = mapResource(partition.total, () => 0);
  const children = parent.children.flatMap((queue) => {
    const capacity = queue.capacities.get(partition.label);
    return capacity
      ? [{ queue, demand: capacity.min, limit: capacity.max, min: { ...nothing }, max: { ...nothing } }]
      : [];
  });
  // Memory goes first, because a queue without memory gets nothing else.
  for (const kind of new Set(["memory-mb", ...Object.keys(nothing)]))
    divideKind(partition, parent, above, children, kind);
  return children.map(({ queue, demand, min, max }) => {
    if (!demand)
      partition.steps?.(queue)?.("It has no capacity that Hadoop can read, so its guarantee and maximum are 0.");
    return [queue, withShares(partition, min, max, above)];
  });
}

function divideKind(
  partition: Partition,
  parent: ParentQueue,
  above: EffectiveCapacity,
  children: readonly Child[],
  kind: string,
) {
  const { label, flag } = partition;
  const [total, parentMin, parentMax] = [
    amountOf(partition.total, kind),
    amountOf(above.min, kind),
    amountOf(above.max, kind),
  ];
  const managed = parent.autoCreation?.style === "managed";
  const name = kindName(kind);
  const passes: Record<CapacityEntry["type"], [Child, number][]> = { absolute: [], percentage: [], weight: [] };
  for (const child of children) {
    const entry = child.demand && entryFor(child.demand, kind);
    if (entry) passes[entry.type].push([child, f32(entry.value)]);
  }
  const asked = passes.absolute.reduce((sum, [, value]) => Math.trunc(sum + value), 0);
  const weights = passes.weight.reduce((sum, [, value]) => sum + value, 0);
  const scale = managed || asked <= parentMin ? 1 : f32(f32(parentMin) / f32(asked));
  const parentKey = parent.parent === undefined ? "queues" : labelKey(label, "capacity");
  if (scale < 1) {
    const message = `The children of ${parent.path} ask for ${name}=${asked}${inLabel(label)}, and it has ${parentMin}, so their guarantees are scaled.`;
    flag?.("GUARANTEES_SCALED", parent, parentKey, message, "Lower their capacities, or add nodes.");
  }

  let left = parentMin;
  for (const type of ["absolute", "percentage", "weight"] as const) {
    const pool = left;
    const fraction = (parentMin / total) * (pool / parentMin);
    for (const [child, value] of passes[type]) {
      const { queue } = child;
      const say = partition.steps?.(queue);
      let min: number;
      if (type === "absolute") {
        min = parentMin === 0 ? 0 : Math.floor(scale * value);
        say?.(
          `${name}: ${digits(value)} as configured${scale < 1 ? `, × ${digits(scale)} as the siblings ask for ${asked} of ${parentMin}` : ""} → ${min}.`,
        );
      } else if (type === "percentage") {
        min = Math.floor(total * ((fraction * value) / 100)) || 0;
        say?.(`${name}: ${Number(value.toPrecision(7))}% of ${poolName(pool, parentMin)}, rounded down → ${min}.`);
      } else {
        min = value / weights === 1 ? pool : Math.round(total * (fraction * (value / weights))) || 0;
        say?.(
          `${name}: weight ${digits(value)} of ${digits(weights)}, of ${poolName(pool, parentMin)}, rounded → ${min}.`,
        );
      }
      if (min > 0 && kind !== "memory-mb" && child.min["memory-mb"] === 0) {
        say?.(`${name}: a queue without memory gets nothing else → 0.`);
        min = 0;
      }
      const max = maximum(partition, child, kind, total, parentMax);
      if (min > max) {
        say?.(`${name}: the guarantee is cut to the maximum → ${max}.`);
        const message = `The maximum of ${queue.path}${inLabel(label)} is below its capacity, so the guarantee is cut to it.`;
        flag?.(
          "MAXIMUM_BELOW_GUARANTEE",
          queue,
          labelKey(label, "maximum-capacity"),
          message,
          "Raise the maximum, or lower the capacity.",
        );
        min = max;
      }
      if (min > left) {
        say?.(`${name}: earlier siblings leave only ${left} → ${managed ? 0 : left}.`);
        // Rounding weights up costs the last sibling a unit or so, which is nobody's mistake.
        if (type !== "weight") {
          const message = `${queue.path} asks for ${name}=${min}${inLabel(label)}, but its siblings leave ${left}.`;
          flag?.("GUARANTEE_REDUCED", queue, labelKey(label, "capacity"), message, "Lower its capacity or theirs.");
        }
        min = managed ? 0 : left;
      }
      child.min[kind] = min;
      child.max[kind] = max;
      left -= min;
    }
  }
  // Each child may lose up to a unit to rounding.
  if (left > children.length && left > parentMin / 1000 && !parent.autoCreation && partition.calculator.counts(kind)) {
    const message = `${Number(((100 * left) / parentMin).toFixed(1))}% of the ${name} of ${parent.path}${inLabel(label)} is guaranteed to no child.`;
    flag?.(
      "UNASSIGNED_CAPACITY",
      parent,
      parentKey,
      message,
      "If that is not meant, give one child a weight: it takes what is left.",
    );
  }
}

const poolName = (pool: number, parentMin: number): string =>
  pool === parentMin
    ? `the parent's ${pool}`
    : `the ${pool} that other kinds of sibling leave of the parent's ${parentMin}`;

function maximum(
  partition: Partition,
  { queue, limit }: Child,
  kind: string,
  total: number,
  parentMax: number,
): number {
  const { type, value } = limit ? entryFor(limit, kind) : UNSET;
  const own = Math.floor(type === "absolute" ? f32(value) : total * (((parentMax / total) * f32(value)) / 100)) || 0;
  const say = partition.steps?.(queue);
  const name = kindName(kind);
  if (own > 0 && own <= parentMax) {
    say?.(
      `${name} maximum: ${type === "absolute" ? "as configured" : `${value}% of the parent's ${parentMax}, rounded down`} → ${own}.`,
    );
    return own;
  }
  const cause =
    own > 0
      ? `${own} is more than the parent's`
      : value > 0
        ? "its own rounds to 0, which means the parent's"
        : "the parent's";
  say?.(`${name} maximum: ${cause} → ${parentMax}.`);
  if (value > 0 && parentMax > 0 && partition.calculator.counts(kind)) {
    const key = labelKey(partition.label, "maximum-capacity");
    const message = `The ${name} maximum of ${queue.path} becomes ${parentMax}: ${cause}.`;
    if (own > 0) partition.flag?.("MAXIMUM_REDUCED", queue, key, message, "Lower it, or remove it.");
    else partition.flag?.("IGNORED_MAXIMUM", queue, key, message, "Raise it until it comes to at least 1.");
  }
  return parentMax;
}
