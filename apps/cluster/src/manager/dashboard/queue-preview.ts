import {
  type CapacityConfig,
  CapacityConfigError,
  capacityWarnings,
  checkRefresh,
  diffConfigs,
  parseConfig,
} from "@heddle/capacity-config";
import type { QueuePreview } from "@heddle/client/dashboard";
import type { Scheduler } from "@heddle/scheduler";

/** What applying a queue file would do to the running cluster. Nothing is changed. */
export async function previewQueues(scheduler: Scheduler, text: string): Promise<QueuePreview> {
  let next: CapacityConfig;
  try {
    next = await parseConfig(text);
  } catch (error) {
    if (!(error instanceof CapacityConfigError)) throw error;
    return { accepted: false, findings: error.diagnostics, queues: [], properties: [] };
  }
  const [unlabelled, ...labelled] = scheduler.queues().partitions;
  const labels = Object.fromEntries(labelled.map(({ label, total }) => [label, total]));
  const cluster = { resources: unlabelled.total, labels };
  const refusal = scheduler.refuseRefresh(next);
  // The scheduler has the last word, since it knows what is running. The diagnostics add the lines.
  const found = checkRefresh(scheduler.config, next, { cluster }).diagnostics.filter(
    ({ severity, message }) => severity === "warning" || refusal?.message.includes(message),
  );
  const isExplained = !refusal || found.some(({ severity }) => severity === "error");
  const message = refusal?.message.replace("The queues are unchanged. ", "") ?? "";
  return {
    accepted: !refusal,
    findings: [
      ...(isExplained ? [] : [{ code: refusal.code, severity: "error", message, remedy: "" } as const]),
      ...found,
      ...next.warnings,
      ...capacityWarnings(next, cluster),
    ],
    ...diffConfigs(scheduler.config, next, cluster),
  };
}
