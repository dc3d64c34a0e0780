import { addResources, amountOf, fitsIn, mapResource, NO_RESOURCE, type Resource } from "@heddle/resources";
import { labelKey } from "../queues/lookup.js";
import type { ConfiguredCapacity, ParentQueue, Queue } from "../queues/queue.js";
import { inLabel } from "../queues/siblings.js";
import { amounts, digits, type EffectiveCapacity, kindName, type Partition, withShares } from "./partition.js";

// Legacy mode. Every `f32` stands where Hadoop holds a 32-bit float, and each can move a result by one unit.

const f32 = Math.fround;
export const fractionOf = (percent: number): number => f32(f32(percent) / 100);

type Legacy = ConfiguredCapacity["legacy"];

/** Shares a parent's part of a partition among those of its children that are configured for it. */
export function divideLegacy(
  partition: Partition,
  parent: ParentQueue,
  above: EffectiveCapacity,
): [Queue, EffectiveCapacity][] {
  const own = parent.capacities.get(partition.label)?.legacy;
  const hasRoom = roomUnder(partition, parent, own);
  const children = parent.children.flatMap((queue) => {
    const legacy = queue.capacities.get(partition.label)?.legacy;
    if (!legacy) return [];
    if (hasRoom(queue, legacy)) return [{ queue, legacy }];
    partition.steps?.(queue)?.(`${parent.path} has no room left for the template's capacity.`);
    return [{ queue, legacy: { ...legacy, percent: 0, min: undefined } }];
  });
  const weights = children.reduce((sum, { legacy }) => f32(sum + f32(legacy.weight ?? 0)), 0);
  const asked = children.reduce((sum, { legacy }) => addResources(sum, legacy.min ?? NO_RESOURCE), NO_RESOURCE);
  const scale = scaling(partition, parent, asked, above);
  return children.map(({ queue, legacy }) => [
    queue,
    legacy.absolute
      ? fromAmounts(partition, queue, legacy, { scale, above, ceiling: own?.max })
      : fromFractions(partition, queue, legacy, weights, above),
  ]);
}

/** A managed parent's leaves get the template's capacity in turn, for as long as the parent has that much left. */
function roomUnder({ calculator, total }: Partition, parent: ParentQueue, own: Legacy | undefined) {
  let [percent, amount] = [0, NO_RESOURCE];
  return (queue: Queue, legacy: Legacy): boolean => {
    if (parent.autoCreation?.style !== "managed") return true;
    [percent, amount] = [percent + legacy.percent, addResources(amount, legacy.min ?? NO_RESOURCE)];
    return !queue.dynamic || (percent <= 100.05 && calculator.compare(total, amount, own?.min ?? total) <= 0);
  };
}

function fromFractions(partition: Partition, queue: Queue, legacy: Legacy, weights: number, above: EffectiveCapacity) {
  const { weight, percent, maxPercent } = legacy;
  const fraction = Math.max(
    fractionOf(percent),
    weight !== undefined && weights > 1e-6 ? f32(f32(weight) / weights) : 0,
  );
  const share = f32(fraction * above.share);
  const maxShare = f32(Math.max(0, fractionOf(maxPercent)) * above.maxShare);
  const part = (of: number) => mapResource(partition.total, (amount) => Math.trunc(amount * of));

  const say = partition.steps?.(queue);
  if (say) {
    const products = (of: number) =>
      Object.entries(partition.total)
        .map(([kind, amount]) => `${kindName(kind)} ${amount} × ${digits(of)} → ${Math.trunc(amount * of)}`)
        .join(", ");
    const own = weight === undefined ? `${percent}%` : `Weight ${weight} of ${digits(weights)}`;
    say(
      `${own} of the parent's share (${digits(above.share)}) is ${digits(share)} of the partition, in 32-bit floats.`,
    );
    say(`Guarantee, rounded down: ${products(share)}.`);
    say(`${maxPercent}% of the parent's maximum share (${digits(above.maxShare)}) is ${digits(maxShare)}.`);
    say(`Maximum, rounded down: ${products(maxShare)}.`);
  }
  return { min: part(share), max: part(maxShare), share, maxShare };
}

/** The factor for each kind, when the children's amounts are more than the parent has. */
function scaling(
  partition: Partition,
  parent: ParentQueue,
  sum: Resource,
  above: EffectiveCapacity,
): Resource | undefined {
  const { label, calculator, whole, flag } = partition;

  const empty = parent.parent === undefined && fitsIn(above.min, NO_RESOURCE);
  const asked = () =>
    `The children of ${parent.path} ask for ${amounts(sum)}${inLabel(label)}, and it has ${amounts(above.min)}`;
  const key = parent.parent === undefined ? "queues" : labelKey(label, "capacity");
  const remedy = "Lower their capacities, or add nodes.";
  if (empty || calculator.compare(whole, above.min, sum) >= 0) {
    if (!empty && !fitsIn(sum, above.min)) {
      flag?.(
        "GUARANTEES_EXCEED_PARENT",
        parent,
        key,
        `${asked()}, but the ${calculator.name} calculator does not notice.`,
        remedy,
      );
    }
    return undefined;
  }
  flag?.("GUARANTEES_SCALED", parent, key, `${asked()}, so all their guarantees are scaled.`, remedy);
  return mapResource(sum, (amount, kind) => (amount === 0 ? 1 : f32(f32(amountOf(above.min, kind)) / f32(amount))));
}

function fromAmounts(
  partition: Partition,
  queue: Queue,
  legacy: Legacy,
  parent: {
    readonly scale: Resource | undefined;
    readonly above: EffectiveCapacity;
    readonly ceiling: Resource | undefined;
  },
): EffectiveCapacity {
  const { total, calculator } = partition;
  const { scale, above } = parent;
  const known = (resource: Resource) => mapResource(total, (_, kind) => amountOf(resource, kind));
  const asked = known(legacy.min ?? NO_RESOURCE);
  const min = scale
    ? mapResource(asked, (amount, kind) => Math.trunc(f32(f32(amount) * amountOf(scale, kind))))
    : asked;
  const ceiling = known(parent.ceiling ?? above.max);
  const max = legacy.max && calculator.compare(total, known(legacy.max), ceiling) <= 0 ? known(legacy.max) : ceiling;

  const say = partition.steps?.(queue);
  if (say && scale) {
    const factors = Object.entries(scale).map(([kind, factor]) => `${kindName(kind)} × ${digits(factor)}`);
    say(
      `It asks for ${amounts(asked)}, but the siblings together ask for more than the parent's ${amounts(above.min)}.`,
    );
    say(`Guarantee, scaled (${factors.join(", ")}) and rounded down: ${amounts(min)}.`);
  } else {
    say?.(`Guarantee, as configured: ${amounts(min)}.`);
  }
  say?.(`Maximum, ${max === ceiling ? "the parent's, since it has no lower one" : "as configured"}: ${amounts(max)}.`);
  if (legacy.max && max === ceiling) {
    const message = `The maximum of ${queue.path}, ${amounts(legacy.max)}, is cut to its parent's, ${amounts(ceiling)}.`;
    partition.flag?.(
      "MAXIMUM_REDUCED",
      queue,
      labelKey(partition.label, "maximum-capacity"),
      message,
      "Lower it, or remove it.",
    );
  }
  // Even under a label, legacy mode finds the dominant kind by the whole cluster.
  return withShares({ ...partition, total: partition.whole }, min, max, above);
}
