import { amountOf, formatMemory, type Resource } from "@heddle/resources";
import type { Choice } from "./round.js";

const WHY_THIS_ONE = {
  borrowed: "this container only borrows the partition, so it goes first",
  reservation: "this reservation holds no work yet, so it goes before its application's running containers",
  running: "the applications served last give way first, from their least important and newest containers",
  master: "this master goes because no other container could make up the difference",
};

const list = (names: readonly string[]): string =>
  names.length < 2 ? names.join("") : `${names.slice(0, -1).join(", ")} and ${names.at(-1)}`;

/** Says in a sentence why a container was chosen. Amounts are given in the `kinds` that the calculator counts. */
export function explain({ reason, leaf, application, container, partition }: Choice, kinds: readonly string[]): string {
  const queue = leaf.queue.path;
  const amount = (resource: Resource) =>
    kinds
      .map((kind) => (kind === "memory-mb" ? formatMemory(resource[kind]) : `${amountOf(resource, kind)} ${kind}`))
      .join(" + ");
  switch (reason.kind) {
    case "between-queues":
    case "balance": {
      const where = partition === "" ? "" : ` of partition ${partition}`;
      const holds = `${queue} holds ${amount(reason.used)}${where}, is guaranteed ${amount(reason.guaranteed)}`;
      const share = `has a ${reason.kind === "balance" ? "balanced " : ""}share of ${amount(reason.ideal)}`;
      const waiting = `while ${list(reason.forQueues)} ${reason.forQueues.length > 1 ? "wait" : "waits"}`;
      const cause = reason.forQueues.length > 0 ? waiting : "within the maximums and the capacity there is";
      return `${holds} and ${share} ${cause}; ${WHY_THIS_ONE[reason.choice]}.`;
    }
    case "within-queue":
      return reason.cause === "user-limit"
        ? `User ${application.user} is over the user limit of ${queue} while application ${reason.forApplication} of another user waits.`
        : `Application ${reason.forApplication} waits in ${queue} and ranks above application ${application.id}, whose priority is ${application.priority}.`;
    case "reserved-container":
      return `${queue} is over its share, and ${reason.forQueue} needs this room on ${container.nodeId} for its reserved container ${reason.forContainer}.`;
    case "queue-priority":
      return `${reason.forQueue} outranks ${queue}, is below its guarantee, and needs this room on ${container.nodeId} for its reserved container ${reason.forContainer}.`;
    case "gang":
      return `Gang ${reason.gang} loses container ${reason.withContainer}, and runs whole or not at all.`;
  }
}
