import { addResources, NO_RESOURCE, type Resource } from "@heddle/resources";
import type { PartitionUsage, QueueUsage } from "@heddle/scheduler";
import { maySee, phaseOf, type Scene } from "./scene.js";

type User = { name: string; used: Resource; running: number; waiting: number };

const USERS_SHOWN = 20;

/** By partition and leaf, and then by name. */
function usersOf({ state: { scheduler } }: Scene): Map<string, Map<string, User>> {
  const leaves = new Map<string, Map<string, User>>();
  for (const application of scheduler.applications.values()) {
    const { user: name, queue, partition: label, allocated } = application;
    const users = leaves.get(`${label} ${queue}`) ?? new Map<string, User>();
    const user = users.get(name) ?? { name, used: NO_RESOURCE, running: 0, waiting: 0 };
    user.used = addResources(user.used, allocated);
    user[phaseOf(application) === "waiting" ? "waiting" : "running"]++;
    leaves.set(`${label} ${queue}`, users.set(name, user));
  }
  return leaves;
}

function queueRow(
  { settings, state }: QueueUsage,
  partition: PartitionUsage,
  users: User[],
  below: Omit<User, "name">[],
) {
  const { label, total, capacity, used, pending } = partition;
  const count = (key: "running" | "waiting") => [...users, ...below].reduce((sum, each) => sum + each[key], 0);
  return {
    ...{ path: settings.path, label, state, total, guaranteed: capacity.min, maximum: capacity.max, used, pending },
    isLeaf: settings.kind === "leaf",
    reservable: settings.kind === "leaf" && settings.plan !== undefined,
    running: count("running"),
    waiting: count("waiting"),
    users: users.sort((a, b) => b.used["memory-mb"] - a.used["memory-mb"]).slice(0, USERS_SHOWN),
  };
}

/** Each queue in each partition, parents first. A label's rows leave out the queues that can have nothing there. */
export function queueRows(scene: Scene) {
  const leaves = usersOf(scene);
  function rowsOf(queue: QueueUsage, label: string): ReturnType<typeof queueRow>[] {
    const partition = queue.partitions.find((each) => each.label === label);
    if (!partition || (label && partition.capacity.max["memory-mb"] + partition.used["memory-mb"] === 0)) return [];
    const below = queue.children.map((child) => rowsOf(child, label));
    const children = below.flatMap(([child]) => child ?? []);
    const users = [...(leaves.get(`${label} ${queue.settings.path}`)?.values() ?? [])];
    return [queueRow(queue, partition, users, children), ...below.flat()];
  }
  const root = scene.state.scheduler.queues();
  return root.partitions.flatMap(({ label }) => rowsOf(root, label));
}

export function queues(scene: Scene) {
  const seen = scene.state.activity.preemptions.filter((each) => maySee(scene, { ...each, id: each.applicationId }));
  return { queues: queueRows(scene), preemptions: seen.reverse() };
}
