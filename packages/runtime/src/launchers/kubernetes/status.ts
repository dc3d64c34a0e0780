import type { V1ContainerStateTerminated, V1Pod } from "@kubernetes/client-node";
import type { ExecutorLoss } from "../../launcher.js";
import { lossFromStatus, outOfMemory } from "../engines/exit-status.js";
import { CONTAINER } from "./template.js";

const BAD_IMAGE = /^(ImagePullBackOff|InvalidImageName|ErrImageNeverPull|ImageInspectError)$/;
const BAD_CONTAINER = /^(CreateContainerConfigError|CreateContainerError|RunContainerError)$/;
const NODE_GONE = /^(DeletionByTaintManager|DeletionByPodGC|NodeLost|NodeShutdown|Terminated)$/;
const IMAGE_REMEDY = "The image must hold Node, and this version of Heddle in /opt/heddle: see the Dockerfile.";
/** A pod's status keeps only the last 2 KiB of its log, which may be no more than the end of V8's stack trace. */
const HEAP_TRACE = /OOMErrorHandler|FatalProcessOutOfMemory|v8::internal::(Heap|Factory)/;
const ABORTED = 134;

export const explained = ({ reason, message }: { reason?: string; message?: string }): string =>
  [reason, message?.trim().replace(/\.$/, "")].filter(Boolean).join(": ");

const statusesOf = ({ status }: V1Pod) => [
  ...(status?.initContainerStatuses ?? []),
  ...(status?.containerStatuses ?? []),
];

function lossOfContainer(pod: string, ending: V1ContainerStateTerminated): ExecutorLoss {
  const { reason, exitCode, message = "" } = ending;
  if (reason === "OOMKilled") return outOfMemory(`${pod} was OOMKilled`);
  if (exitCode === ABORTED && HEAP_TRACE.test(message)) return outOfMemory(`the heap of ${pod} was full`);
  if (reason === "ContainerStatusUnknown") return { reason: "node-lost", message: `${pod}: ${explained(ending)}` };
  const missing = /Cannot find module '.*pod-executor\.entry\.js'/.exec(message)?.[0];
  if (missing || reason === "StartError" || reason === "ContainerCannotRun")
    return {
      reason: "launch-failed",
      message: `${pod} cannot start (${missing ?? explained(ending)}). ${IMAGE_REMEDY}`,
    };
  return lossFromStatus(exitCode, message);
}

/** Why a pod's executor has ended or will not start, if it has or will not. */
export function lossOfPod(pod: V1Pod, deleted: boolean): ExecutorLoss | undefined {
  const { metadata, status = {} } = pod;
  const name = `pod ${metadata?.name}`;
  // Going over its own disk limit is the task's doing, and would happen again.
  if (status.reason === "Evicted" && /exceed(s|ed) (the|its) .*limit/i.test(status.message ?? ""))
    return { reason: "exited", message: `${name} was evicted (${explained(status)})` };
  const disruption = status.conditions?.find(({ type, status }) => type === "DisruptionTarget" && status === "True");
  const ending = status.containerStatuses?.find(({ name }) => name === CONTAINER)?.state?.terminated;
  const isLeaving = deleted || metadata?.deletionTimestamp;
  if (NODE_GONE.test(status.reason ?? ""))
    return { reason: "node-lost", message: `${name} lost its node (${explained(status)})` };
  if (status.reason === "Evicted")
    return { reason: "preempted", message: `${name} was evicted (${explained(status)})` };
  // The condition comes first, and is taken back if the deletion does not follow.
  if (disruption && (isLeaving || ending || status.phase === "Failed")) {
    const reason = NODE_GONE.test(disruption.reason ?? "") ? "node-lost" : "preempted";
    return { reason, message: `${name} was evicted (${explained(disruption)})` };
  }
  if (isLeaving && ending?.reason !== "OOMKilled") return { reason: "preempted", message: `${name} was deleted` };
  if (status.reason === "DeadlineExceeded") return { reason: "exited", message: `${name}: ${explained(status)}` };
  if (ending) return lossOfContainer(name, ending);
  if (status.phase === "Failed") {
    const culprit = statusesOf(pod).find(({ state }) => state?.terminated?.exitCode);
    const why = culprit ? `${culprit.name}: ${explained(culprit.state?.terminated ?? {})}` : explained(status);
    return { reason: "launch-failed", message: `${name} failed (${why})` };
  }
  for (const { state } of status.phase === "Pending" ? statusesOf(pod) : []) {
    const waiting = state?.waiting ?? {};
    const message = `${name} cannot start (${explained(waiting)}).`;
    if (BAD_CONTAINER.test(waiting.reason ?? "")) return { reason: "launch-failed", message };
    if (BAD_IMAGE.test(waiting.reason ?? ""))
      return { reason: "launch-failed", message: `${message} Check --image, and the template's imagePullSecrets.` };
  }
  return undefined;
}

const whyUnscheduled = ({ status }: V1Pod) =>
  status?.conditions?.find(({ type, status }) => type === "PodScheduled" && status === "False");

/** Whether some node would take the pod if it had room. */
export const lacksRoom = (pod: V1Pod): boolean =>
  /Insufficient |Too many pods/.test(whyUnscheduled(pod)?.message ?? "");

export function whyPending(pod: V1Pod): string {
  const { spec, status } = pod;
  const unscheduled = whyUnscheduled(pod);
  // What follows is the scheduler's account of why preemption would not help either.
  if (unscheduled) return explained(unscheduled).replace(/\. (no new claims to deallocate, )?preemption: .*/s, "");
  if (!spec?.nodeName) return "no scheduler has placed it yet";
  if (status?.phase === "Running") return "running, but not yet connected to the driver";
  const waiting = statusesOf(pod).find(({ state }) => state?.waiting)?.state?.waiting;
  return waiting ? explained(waiting) : "its node has not started it yet";
}
