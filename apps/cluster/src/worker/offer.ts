// What each of the workers that share a machine offers, down to which devices.
import { HeddleError } from "@heddle/base";
import { amountOf, type Resource } from "@heddle/resources";
import { type DeviceIds, furtherKinds, isGpu, visibleDevices } from "@heddle/runtime/devices";

/** More than this is an amount, as of bandwidth, and not a number of devices. */
const MOST_NUMBERED = 1024;

export interface Offer {
  readonly capacity: Resource;
  readonly devices: DeviceIds;
}

const refusal = (message: string) => new HeddleError("INVALID_DEVICES", message);

/** `listed` are the operator's ids. A kind of those that `each` leaves out is shared equally. */
export function offersOf(each: Resource, listed: DeviceIds, workers: number, env = process.env): Offer[] {
  const named = new Map(Object.entries(listed));
  const shares = Array.from(named, ([kind, ids]) => [kind, Math.max(1, Math.floor(ids.length / workers))] as const);
  const capacity: Resource = { ...each, ...Object.fromEntries(shares.filter(([kind]) => !Object.hasOwn(each, kind))) };
  // Whatever their kinds are called, CUDA knows all GPUs by one list.
  const gpusTaken = new Set(Array.from(named, ([kind, ids]) => (isGpu(kind) ? ids : [])).flat());

  function idsOf(kind: string, needed: number): readonly string[] {
    const [given, visible] = [named.get(kind), visibleDevices(kind, env)];
    const hidden = visible && given?.find((id) => !visible.includes(id));
    if (hidden) throw refusal(`--devices lists ${kind} ${hidden}, but this process may use only "${visible?.join()}".`);
    const numbered = () => Array.from({ length: needed + gpusTaken.size }, (_, index) => `${index}`);
    const ids = given ?? (visible ?? numbered()).filter((id) => !(isGpu(kind) && gpusTaken.has(id)));
    if (ids.length < needed) {
      const source = given ? "--devices lists" : "this process's environment lets it use";
      const among = workers > 1 ? ` among ${workers} workers` : "";
      throw refusal(`${kind}=${needed} is to be offered${among}, but ${source} ${ids.length}. Offer fewer.`);
    }
    if (isGpu(kind)) for (const id of ids.slice(0, needed)) gpusTaken.add(id);
    return ids;
  }

  const all = furtherKinds(capacity)
    .filter(([kind, amount]) => amount <= MOST_NUMBERED || named.has(kind))
    .map(([kind, amount]) => [kind, idsOf(kind, amount * workers)] as const);
  return Array.from({ length: workers }, (_, index) => {
    const own = (kind: string, ids: readonly string[]) =>
      ids.slice(index * amountOf(capacity, kind), (index + 1) * amountOf(capacity, kind));
    return { capacity, devices: Object.fromEntries(all.map(([kind, ids]) => [kind, own(kind, ids)])) };
  });
}
