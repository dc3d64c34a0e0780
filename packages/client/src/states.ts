export const APPLICATION_STATES = [
  "NEW",
  "NEW_SAVING",
  "SUBMITTED",
  "ACCEPTED",
  "RUNNING",
  "FINISHED",
  "FAILED",
  "KILLED",
] as const;
export type ApplicationState = (typeof APPLICATION_STATES)[number];

export const FINAL_STATUSES = ["UNDEFINED", "SUCCEEDED", "FAILED", "KILLED", "ENDED"] as const;
export type FinalStatus = (typeof FINAL_STATUSES)[number];

export const NODE_STATES = [
  "NEW",
  "RUNNING",
  "UNHEALTHY",
  "DECOMMISSIONING",
  "DECOMMISSIONED",
  "LOST",
  "REBOOTED",
  "SHUTDOWN",
] as const;
export type NodeState = (typeof NODE_STATES)[number];

export const EXIT_REASONS = [
  "released",
  "exited",
  "out-of-memory",
  "preempted",
  "node-lost",
  "launch-failed",
  "driver-unreachable",
] as const;
/** Why a container ended. `released` means that its application gave it back, or ended. */
export type ExitReason = (typeof EXIT_REASONS)[number];
