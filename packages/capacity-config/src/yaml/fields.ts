import { PREFIX } from "../property.js";
import { CALCULATOR_CLASSES, SHARING_KEY } from "../queues/scheduler-settings.js";
import {
  acl,
  type Codec,
  capacity,
  fraction,
  labelList,
  mappings,
  memory,
  ordering,
  percent,
  toggle,
  verbatim,
  words,
} from "./values.js";

export const VERSION = "1";

/** A field of the YAML form that stands for one property. */
export interface FieldSpec {
  readonly key: string;
  readonly codec: Codec;
  /** Where the form's default is not Hadoop's: the property's text for each. */
  readonly defaults?: { readonly heddle: string; readonly hadoop: string };
}

type Fields = ReadonlyMap<string, FieldSpec>;

const flag = toggle("true", "false");
const on = { heddle: "true", hadoop: "false" };
const fields = (specs: Record<string, FieldSpec>): Fields => new Map(Object.entries(specs));

export const RESERVATIONS_KEY = "yarn.resourcemanager.reservation-system.enable";
export const DEFAULT_CAPACITY = "1w";

/** By full property name. */
export const TOP_FIELDS = fields({
  legacy: { key: `${PREFIX}legacy-queue-mode.enabled`, codec: flag, defaults: { heddle: "false", hadoop: "true" } },
  calculator: {
    key: `${PREFIX}resource-calculator`,
    codec: words(CALCULATOR_CLASSES),
    defaults: { heddle: CALCULATOR_CLASSES.dominant, hadoop: CALCULATOR_CLASSES.default },
  },
  // Queues always borrow up to their maximum. What holds Hadoop's back is the cap on each user.
  borrowing: { key: `${PREFIX}user-limit-factor`, codec: toggle("-1", "1"), defaults: { heddle: "-1", hadoop: "1" } },
  masters: { key: `${PREFIX}maximum-am-resource-percent`, codec: fraction, defaults: { heddle: "0.5", hadoop: "0.1" } },
  preemption: { key: "yarn.resourcemanager.scheduler.monitor.enable", codec: flag, defaults: on },
  sharing: { key: SHARING_KEY, codec: flag, defaults: on },
  reservations: { key: RESERVATIONS_KEY, codec: flag, defaults: on },
  acls: { key: "yarn.acl.enable", codec: flag, defaults: on },
  "max-applications": { key: `${PREFIX}maximum-applications`, codec: verbatim },
  "max-priority": { key: "yarn.cluster.max-application-priority", codec: verbatim },
  "min-container-memory": { key: "yarn.scheduler.minimum-allocation-mb", codec: memory },
  "max-container-memory": { key: "yarn.scheduler.maximum-allocation-mb", codec: memory },
  "max-container-vcores": { key: "yarn.scheduler.maximum-allocation-vcores", codec: verbatim },
  submit: { key: `${PREFIX}root.acl_submit_applications`, codec: acl },
  admin: { key: `${PREFIX}root.acl_administer_queue`, codec: acl },
  ordering: { key: `${PREFIX}root.ordering-policy`, codec: ordering },
  mappings: { key: `${PREFIX}queue-mappings`, codec: mappings },
});

/** Under a queue's `labels.NAME`, and on the queue itself for the default partition. */
export const LABEL_FIELDS = fields({
  capacity: { key: "capacity", codec: capacity },
  max: { key: "maximum-capacity", codec: capacity },
  masters: { key: "maximum-am-resource-percent", codec: fraction },
});

/** By the name that follows the queue's path. */
export const QUEUE_FIELDS = fields({
  ...Object.fromEntries(LABEL_FIELDS),
  state: { key: "state", codec: words({ running: "RUNNING", stopped: "STOPPED" }) },
  ordering: { key: "ordering-policy", codec: ordering },
  priority: { key: "priority", codec: verbatim },
  "user-limit-factor": { key: "user-limit-factor", codec: verbatim },
  "min-user-share": { key: "minimum-user-limit-percent", codec: percent },
  "max-applications": { key: "maximum-applications", codec: verbatim },
  "max-running": { key: "max-parallel-apps", codec: verbatim },
  "max-container-memory": { key: "maximum-allocation-mb", codec: memory },
  "max-container-vcores": { key: "maximum-allocation-vcores", codec: verbatim },
  preemptable: { key: "disable_preemption", codec: toggle("false", "true") },
  reservable: { key: "reservable", codec: flag },
  "reservation-quota": { key: "average-capacity", codec: percent },
  "auto-create": { key: "auto-queue-creation-v2.enabled", codec: flag },
  submit: { key: "acl_submit_applications", codec: acl },
  admin: { key: "acl_administer_queue", codec: acl },
  "accessible-labels": { key: "accessible-node-labels", codec: labelList },
  "default-label": { key: "default-node-label-expression", codec: verbatim },
});

/** A name that stays one item of a list and one part of a property's name. */
export const isPlainName = (name: string): boolean => /^[^\s\p{Cc}.,$]+$/u.test(name);
