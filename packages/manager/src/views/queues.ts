import { addResources, NO_RESOURCE, type Resource } from "@heddle/resources";
import type { QueueUsage } from "@heddle/scheduler";
import { maySee, phaseOf, type Scene } from "./scene.js";

type Counts = Record<"running" | "waiting", number>;
type User = Counts & { name: string; used: Resource };
type QueueRow = Counts &
  Record<"total" | "guaranteed" | "maximum" | "used" | "pending", Resource> & {
    path: string;
    label: string;
    state: QueueUsage["state"];
    isLeaf: boolean;
    reservable: boolean;
    users: User[];
  };

const USERS_SHOWN = 20;

/** By partition and leaf, and then by name. */
function usersOf({ state: { scheduler } }: Scene): Map<string, Map<string, User>> {
  const leaves = new Map<string, Map<string, User>>();
  for (const application of scheduler.applications.values()) {
    const { user: name, queue, partition: label, allocated } = application;
    const users = leaves.get(`${label} ${queue}`) ?? new Map<string, User>();
    const { used = NO_RESOURCE, running = 0, waiting = 0 } = users.get(name) ?? {};
    const waits = Number(phaseOf(application) === "waiting");
    users.set(name, {
      name,
      used: addResources(used, allocated),
      running: running + 1 - waits,
      waiting: waiting + waits,
    });
    leaves.set(`${label} ${queue}`, users);
  }
  return leaves;
}

/** A label's rows leave out the queues that can have nothing there. */
export function queueRows(scene: Scene): QueueRow[] {
  const leaves = usersOf(scene);

  function rowsOf({ settings, state, partitions, children }: QueueUsage, label: string): QueueRow[] {
    const partition = partitions.find((each) => each.label === label);
    if (!partition || (label && partition.capacity.max["memory-mb"] + partition.used["memory-mb"] === 0)) return [];
    const below = children.map((child) => rowsOf(child, label));
    const users = [...(leaves.get(`${label} ${settings.path}`)?.values() ?? [])];
    const count = (key: "running" | "waiting") =>
      [...users, ...below.map(([child]) => child)].reduce((sum, each) => sum + (each?.[key] ?? 0), 0);
    const { total, capacity, used, pending } = partition;
    const row: QueueRow = {
      path: settings.path,
      label,
      state,
      isLeaf: settings.kind === "leaf",
      reservable: settings.kind === "leaf" && settings.plan !== undefined,
      total,
      guaranteed: capacity.min,
      maximum: capacity.max,
      used,
      pending,
      running: count("running"),
      waiting: count("waiting"),
      users: users.sort((a, b) => b.used["memory-mb"] - a.used["memory-mb"]).slice(0, USERS_SHOWN),
    };
    return [row, ...below.flat()];
  }

  const root = scene.state.scheduler.queues();
  return root.partitions.flatMap(({ label }) => rowsOf(root, label));
}

export function queuesView(scene: Scene) {
  const { preemptions } = scene.state.activity;
  return {
    queues: queueRows(scene),
    preemptions: preemptions.filter((each) => maySee(scene, { ...each, id: each.applicationId })).reverse(),
  };
}
