import { backoff, HeddleError } from "@heddle/base";
import * as pb from "../../gen/yarn.js";
import type { Configuration } from "../configuration/configuration.js";
import { isRemote, wordsOf } from "../error.js";
import { type CallOptions, method, type RpcClient } from "../rpc/client.js";
import type { Token } from "../rpc/digest.js";
import { applicationId, applicationName, decodeResource, type Resource, reservationId, UNREAD } from "./records.js";
import { dialManager } from "./service.js";

const getNewApplication = method("getNewApplication", pb.GetNewApplicationRequest, pb.GetNewApplicationResponse);
const submitApplication = method("submitApplication", pb.SubmitApplicationRequest, UNREAD);
const getReport = method("getApplicationReport", pb.GetApplicationReportRequest, pb.GetApplicationReportResponse);
const forceKillApplication = method("forceKillApplication", pb.KillApplicationRequest, pb.KillApplicationResponse);
const moveApplication = method("moveApplicationAcrossQueues", pb.MoveApplicationAcrossQueuesRequest, UNREAD);
const getClusterNodes = method("getClusterNodes", pb.GetClusterNodesRequest, pb.GetClusterNodesResponse);
const getQueueInfo = method("getQueueInfo", pb.GetQueueInfoRequest, pb.GetQueueInfoResponse);

/** For what the ResourceManager does within moments. */
export const MOMENTS = { firstMs: 5, longestMs: 500 };
const MOST_MISSES = 20;
const ADMISSION_MS = 60_000;

export interface Submission {
  readonly name: string;
  readonly type: string;
  /** With a reservation, the full path of the queue that it is in. */
  readonly queue?: string | undefined;
  readonly priority?: number | undefined;
  readonly label?: string | undefined;
  readonly reservation?: string | undefined;
}

export interface Report {
  /** FINISHED, FAILED or KILLED, if it has ended. */
  readonly end: string | undefined;
  readonly diagnostics: string;
  readonly token: Token | undefined;
}

export interface Node {
  readonly host: string;
  readonly rack: string;
  readonly capacity: Resource;
}

export interface Queue {
  readonly path: string;
  /** The Capacity Scheduler tells these. */
  readonly guaranteed: Resource | undefined;
  readonly most: Resource | undefined;
  /** How many containers have been asked of it, and not granted. */
  readonly pending: number;
}

/** What any user may ask of a ResourceManager. */
export class ResourceManager {
  readonly rpc: RpcClient;

  constructor(
    readonly configuration: Configuration,
    user: string,
  ) {
    this.rpc = dialManager(configuration, "clients", { user });
  }

  /** Gives an id, and the largest container of the cluster. */
  async newApplication(options?: CallOptions): Promise<{ id: string; largest: Resource }> {
    const reply = await this.rpc.call(getNewApplication, {}, options);
    return { id: applicationName(reply.applicationId), largest: decodeResource(reply.maximumCapability) };
  }

  /** Submits an application whose master is the caller, and resolves with the token that lets it register. */
  async submit(id: string, submission: Submission, options?: CallOptions): Promise<Token> {
    const { name, type, queue, priority, label, reservation } = submission;
    const applicationSubmissionContext = {
      applicationId: applicationId(id),
      applicationName: name,
      applicationType: type,
      queue,
      priority: priority === undefined ? undefined : { priority },
      nodeLabelExpression: label,
      reservationId: reservation === undefined ? undefined : reservationId(reservation),
      unmanagedAm: true,
      // The server fails without it, though there is no container to start.
      amContainerSpec: {},
      // This makes it legal to register twice, as a repeated call may.
      keepContainersAcrossApplicationAttempts: true,
    };
    let report: Report | undefined;
    for (let misses = 1, waited = 0; waited < ADMISSION_MS; waited += MOMENTS.longestMs, misses++) {
      // It may also have failed over before it stored the application.
      if (!report) await this.rpc.call(submitApplication, { applicationSubmissionContext }, options);
      await backoff(misses, MOMENTS);
      report = await this.report(id, options);
      if (report?.end) throw new HeddleError("HADOOP_REFUSED", `YARN refused the application: ${report.diagnostics}`);
      if (report?.token) return report.token;
    }
    throw new HeddleError("HADOOP_UNAVAILABLE", `YARN has not admitted ${id}. ${report?.diagnostics ?? ""}`.trim());
  }

  /** Undefined for an application that the ResourceManager does not know. */
  async report(id: string, options?: CallOptions): Promise<Report | undefined> {
    const reply = await this.rpc.call(getReport, { applicationId: applicationId(id) }, options).catch(unlessUnknown);
    if (!reply?.applicationReport) return undefined;
    const { yarnApplicationState: state, diagnostics, amRmToken } = reply.applicationReport;
    const end = Number(state) >= pb.YarnApplicationState.FINISHED ? pb.YarnApplicationState[Number(state)] : undefined;
    return { end, diagnostics: wordsOf(diagnostics ?? ""), token: amRmToken ?? undefined };
  }

  /** Ends an application and its containers. One that is unknown, or has ended, is no error. */
  async kill(id: string, diagnostics: string, options?: CallOptions): Promise<void> {
    const request = { applicationId: applicationId(id), diagnostics };
    await this.rpc.call(forceKillApplication, request, options).catch(unlessUnknown);
  }

  /** The report once an application's end is on record, which is a little after it was ended or killed. */
  async finalReport(id: string, options?: CallOptions): Promise<Report | undefined> {
    for (let misses = 1; ; misses++) {
      const report = await this.report(id, options);
      if (!report || report.end || misses === MOST_MISSES) return report;
      await backoff(misses, MOMENTS);
    }
  }

  async move(id: string, queue: string, options?: CallOptions): Promise<void> {
    await this.rpc.call(moveApplication, { applicationId: applicationId(id), targetQueue: queue }, options);
  }

  /** Those that take containers. */
  async nodes(options?: CallOptions): Promise<Node[]> {
    const { nodeReports } = await this.rpc.call(getClusterNodes, { nodeStates: [pb.NodeState.NS_RUNNING] }, options);
    return nodeReports.map(({ nodeId, rackName, capability }) => ({
      host: nodeId?.host ?? "",
      rack: rackName ?? "",
      capacity: decodeResource(capability),
    }));
  }

  /** Finds a queue by its name or path. Its capacities are among the nodes with `label`, or with its own. */
  async queue(name: string, label?: string, options?: CallOptions): Promise<Queue | undefined> {
    const info = (await this.rpc.call(getQueueInfo, { queueName: name }, options)).queueInfo;
    if (!info) return undefined;
    const partition = label ?? info.defaultNodeLabelExpression;
    const { effectiveMinCapacity, effectiveMaxCapacity } =
      info.queueConfigurationsMap?.find(({ partitionName }) => partitionName === partition)?.queueConfigurations ?? {};
    return {
      path: info.queuePath || info.queueName || name,
      guaranteed: effectiveMinCapacity ? decodeResource(effectiveMinCapacity) : undefined,
      most: effectiveMaxCapacity ? decodeResource(effectiveMaxCapacity) : undefined,
      pending: Number(info.queueStatistics?.pendingContainers ?? 0),
    };
  }

  close(): void {
    this.rpc.close();
  }
}

function unlessUnknown(error: unknown): undefined {
  if (isRemote(error, "ApplicationNotFoundException")) return undefined;
  throw error;
}
