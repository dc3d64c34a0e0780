import type { Phase } from "@heddle/client/dashboard";
import type { Application } from "@heddle/scheduler";

const PHASES = {
  ACCEPTED: "waiting",
  RUNNING: "running",
  FINISHED: "succeeded",
  FAILED: "failed",
  KILLED: "killed",
} as const satisfies Record<Application["state"], Phase>;

/** Unlike YARN's RUNNING, `running` is not said of one that has lost every container and waits for more. */
export function phaseOf(application: Application): Phase {
  const { state, outcome } = application;
  if (state === "RUNNING" && application.containers.size === 0 && application.pending.size > 0) return "waiting";
  return state === "FINISHED" && outcome?.status === "FAILED" ? "failed" : PHASES[state];
}
