// Every property that Hadoop 3.4 reads under yarn.scheduler.capacity., including those that Heddle has no use for.

const words = (text: string): readonly string[] => text.trim().split(/\s+/);

export const GLOBAL_KEYS = words(`
  resource-calculator legacy-queue-mode.enabled maximum-applications global-queue-max-application max-parallel-apps
  maximum-am-resource-percent minimum-user-limit-percent user-limit-factor user.max-parallel-apps user-metrics.enable
  node-locality-delay rack-locality-additional-delay rack-locality-full-reset application.fail-fast
  queue-mappings queue-mappings-override.enable mapping-rule-format mapping-rule-json mapping-rule-json-file
  workflow-priority-mappings workflow-priority-mappings-override.enable lazy-preemption-enabled
  reservations-continue-look-all-nodes skip-allocate-on-nodes-with-reserved-containers
  schedule-asynchronously.enable schedule-asynchronously.maximum-threads schedule-asynchronously.maximum-pending-backlogs
  schedule-asynchronously.scheduling-interval-ms per-node-heartbeat.multiple-assignments-enabled
  per-node-heartbeat.maximum-container-assignments per-node-heartbeat.maximum-offswitch-assignments
  multi-node-placement-enabled multi-node-sorting.policy multi-node-sorting.policy.names
  ordering-policy.priority-utilization.underutilized-preemption.enabled
  ordering-policy.priority-utilization.underutilized-preemption.reserved-container-delay-ms
  ordering-policy.priority-utilization.underutilized-preemption.allow-move-reservation
  auto-queue-creation-v2.maximum-queue-depth auto-queue-creation-v2.queue-expiration-time
  queue.auto.refresh.monitoring-interval
`);

/** A parent neither uses these nor hands them down. */
export const LEAF_KEYS = words(`
  user-limit-factor minimum-user-limit-percent maximum-am-resource-percent maximum-applications
  default-application-priority acl_application_max_priority ordering-policy.fair.enable-size-based-weight
`);

export const LABEL_KEYS = words("capacity maximum-capacity maximum-am-resource-percent");

export const QUEUE_KEYS = [
  ...LEAF_KEYS,
  ...words(`
    queues capacity maximum-capacity state priority ordering-policy ordering-policy.exclusive-enforced-partitions
    accessible-node-labels default-node-label-expression acl_submit_applications acl_administer_queue
    max-parallel-apps maximum-allocation maximum-allocation-mb maximum-allocation-vcores allow-zero-capacity-sum
    maximum-application-lifetime default-application-lifetime disable_preemption
    intra-queue-preemption.disable_preemption multi-node-sorting.policy
    reservable reservation-agent reservation-policy reservation-planner reservation-window
    reservation-enforcement-window reservation-move-on-expiry show-reservations-as-queues average-capacity
    instantaneous-max-capacity acl_submit_reservations acl_list_reservations acl_administer_reservations
    auto-create-child-queue.enabled auto-create-child-queue.max-queues auto-create-child-queue.management-policy
    auto-create-child-queue.fail-on-exceeding-parent-capacity auto-queue-creation-v2.enabled
    auto-queue-creation-v2.max-queues auto-queue-creation-v2.maximum-queue-depth
    auto-queue-creation-v2.queue-auto-removal.enable
  `),
];

/** Names from older releases and from vendors' templates, with the one that Hadoop reads. */
export const FORMER_KEYS = new Map([
  ["acl_submit_jobs", "acl_submit_applications"],
  ["acl_administer_jobs", "acl_administer_queue"],
  ["acl_administer_queues", "acl_administer_queue"],
  ["max-capacity", "maximum-capacity"],
]);
