import { fieldDifferences, type Outline } from "./yarn-shapes.js";

// Each rule here is a row of "Differences from YARN" in docs/rest-api.md.

/** YARN's fields that we leave out, by their last name. */
const LEFT_OUT = new Set(
  `memUtilization cpuUtilization resourceUtilization utilizedMB utilizedVirtualCores utilizedMBPercent
  utilizedVirtualCoresPercent health rmSchedulerBusyPercent containerAssignedPerSecond rmEventQueueSize
  schedulerEventQueueSize numRunningOpportContainers usedMemoryOpportGB usedVirtualCoresOpport numQueuedContainers
  allocationTags nodeAttributesInfo blacklistedNodes nodesBlacklistedBySystem exportPorts queueAcls
  queueCapacityVectorInfo leafQueueTemplate autoQueueTemplateProperties autoQueueParentTemplateProperties
  autoQueueLeafTemplateProperties AMResourceUsed userResourceLimit isActive resourceInfo resourceSecondsMap
  preemptedResourceSecondsMap preemptedMemorySeconds preemptedVcoreSeconds`.split(/\s+/),
);

/** Root has the fields of any other parent. */
const isAdded = (path: string) =>
  /^\.scheduler\.schedulerInfo\.\w+$|\.(pid|trackingUrl|diagnosticsInfo|diagnosticsSummary)$/.test(path);
const isLeftOut = (path: string) =>
  LEFT_OUT.has(path.split(".").at(-1) ?? "") ||
  /\.user\.resources$|^\.reservations\..*\.resourceInformations$/.test(path);
/** In a listing, YARN quotes numbers and leaves out an empty list. */
const isLooseNotation = (path: string, ours: string, theirs: string) =>
  path.startsWith(".reservations") && ["number string", "list absent"].includes(`${ours} ${theirs}`);

/** A mistake in a request is our BadRequestException, where YARN lets another exception out or takes it for a 0. */
const isPlainerRefusal = (call: string, ours: Outline, theirs: Outline) =>
  ours.exception === "BadRequestException" &&
  theirs.exception !== ours.exception &&
  ([400, 503].includes(theirs.status) || call.includes("/priority"));

/** The ways in which our replies differ from YARN's, other than those that the manual lists. */
export function unexplained(ours: Record<string, Outline>, yarn: Record<string, Outline>): string[] {
  return Object.entries(yarn).flatMap(([call, theirs]) => {
    const own = ours[call];
    if (isPlainerRefusal(call, own, theirs)) return [];
    const head = ({ status, location, exception }: Outline) =>
      `${status} ${status === 503 ? "" : (exception ?? "")}${location ? " with a Location" : ""}`;
    if (head(own) !== head(theirs)) return [`${call}: ${head(own)}, and YARN's ${head(theirs)}`];
    return [...fieldDifferences(own.shape, theirs.shape)]
      .filter(([path, a, b]) => !(a === "absent" && isLeftOut(path)) && !(b === "absent" && isAdded(path)))
      .filter(([path, a, b]) => !isLooseNotation(path, a, b))
      .map(([path, a, b]) => `${call}: ${path} is ${a}, and YARN's ${b}`);
  });
}
