// What each acknowledgement promises about the disk.
import { type Call, KEYS, type Records, type Reply } from "@heddle/manager";

export type StoredApplication = Records["applications"][number];

export interface Pledge {
  readonly key: string;
  /** A later call about the same key and aspect takes its place. */
  readonly aspect: string;
  // biome-ignore lint/suspicious/noExplicitAny: each key has its own kind of record
  holds(record: any): unknown;
}

const ofApplication = (id: string, aspect: string, holds: (record: StoredApplication) => unknown): Pledge => ({
  key: KEYS.application + id,
  aspect,
  holds: (record) => record && holds(record),
});

const exists = (key: string, isThere: boolean): Pledge => ({
  key,
  aspect: "exists",
  holds: (record) => isThere === !!record,
});

/** Undefined for a call that promises nothing, or nothing that can be named without its `reply`. */
export function pledgeOf(call: Call, reply?: unknown): Pledge | undefined {
  switch (call.type) {
    case "submit":
    case "submit-command":
      return reply ? ofApplication((reply as Reply<typeof call.type>).applicationId, "exists", () => true) : undefined;
    case "submit-application":
      return ofApplication(call.id, "exists", () => true);
    case "kill":
      return ofApplication(call.applicationId, "ended", ({ outcome }) => outcome);
    case "move":
      return ofApplication(call.applicationId, "queue", ({ queue }) => queue === `root.${call.queue}`);
    case "prioritize":
      return ofApplication(
        call.applicationId,
        "priority",
        ({ priority, outcome }) => outcome || priority === call.priority,
      );
    case "create-token":
    case "revoke-token":
      return exists(KEYS.token + call.id, call.type === "create-token");
    case "submit-reservation":
    case "delete-reservation":
      return exists(KEYS.reservation + call.id, call.type === "submit-reservation");
    case "change-queues":
      return { key: KEYS.queues, aspect: "text", holds: (record) => record?.text === call.text };
    default:
      return undefined;
  }
}
