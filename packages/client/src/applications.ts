import { poll } from "@heddle/base";
import type { Resource } from "@heddle/resources";
import type { Endpoint } from "./endpoint.js";
import { callRoute, HEDDLE, query, YARN } from "./http.js";
import type {
  ApplicationReport,
  AttemptReport,
  ContainerLogs,
  ContainerOutput,
  ContainerReport,
  RecordingReport,
  StatisticReport,
  UsageReport,
  WaitReport,
} from "./reports.js";
import type { ApplicationState, FinalStatus } from "./states.js";

/** An application must match all that is given, and any one item of a list. Times are inclusive. */
export interface ApplicationFilter {
  readonly states?: readonly ApplicationState[];
  readonly finalStatus?: FinalStatus;
  readonly user?: string;
  readonly queue?: string;
  readonly name?: string;
  readonly applicationTypes?: readonly string[];
  readonly applicationTags?: readonly string[];
  readonly startedTimeBegin?: number;
  readonly startedTimeEnd?: number;
  readonly finishedTimeBegin?: number;
  readonly finishedTimeEnd?: number;
  /** Keeps the newest. */
  readonly limit?: number;
  /** Only those with an earlier id. With a `limit`, the id of one page's first application gives the page before it. */
  readonly before?: string;
}

export interface UsageQuery {
  /** Default: user. */
  readonly by?: "user" | "queue";
  /** Default: the last 30 days. */
  readonly from?: number;
  readonly to?: number;
  /** Adds a `series` to each row, of at most 1,000 steps. */
  readonly stepMs?: number;
  readonly user?: string;
  readonly queue?: string;
}

export interface ApplicationSubmission {
  /** A line for bash, on a worker. Put whatever comes from elsewhere in `env`, and quote its variable here. */
  readonly command: string;
  readonly env?: Readonly<Record<string, string>>;
  /** By default, the smallest container. */
  readonly resource?: Resource;
  readonly name?: string;
  readonly type?: string;
  readonly tags?: readonly string[];
  readonly queue?: string;
  readonly priority?: number;
  readonly label?: string;
  readonly reservationId?: string;
  /** How many times it is tried if it fails. Default: 1. */
  readonly attempts?: number;
  /** It is safe to repeat, so it starts again after preemption or the loss of its worker. */
  readonly rerun?: boolean;
  /** With the administrator's token, whose application it is. */
  readonly user?: string;
}

export interface ApplicationCalls {
  /** Oldest first. */
  applications(filter?: ApplicationFilter): Promise<ApplicationReport[]>;
  application(id: string): Promise<ApplicationReport>;
  applicationState(id: string): Promise<ApplicationState>;
  /** How many are in each state. */
  applicationStatistics(filter?: {
    readonly states?: readonly ApplicationState[];
    readonly type?: string;
  }): Promise<StatisticReport[]>;
  attempts(applicationId: string): Promise<AttemptReport[]>;
  /** Resolves with its id once it is stored. One that its queue refuses is FAILED, and its diagnostics say why. */
  submitApplication(submission: ApplicationSubmission): Promise<string>;
  /** Resolves with the final state once its containers are gone. One that had already ended keeps its state. */
  killApplication(id: string, options?: { readonly diagnostics?: string }): Promise<ApplicationState>;
  /** Its containers go on running. Resolves with the queue's full path. */
  moveApplication(id: string, queue: string): Promise<string>;
  /** Resolves with the priority that it now has, which is at most the cluster's highest. */
  setApplicationPriority(id: string, priority: number): Promise<number>;
  /** Which limit holds an application, who has the capacity, and which setting would change that. */
  why(id: string): Promise<WaitReport>;
  containers(applicationId: string): Promise<ContainerReport[]>;
  /** An application as work, from which `heddle snapshot` makes a workload's job. */
  recording(applicationId: string): Promise<RecordingReport>;
  /** What the containers of the applications that the caller may see have held within a period, the largest first. */
  usage(query?: UsageQuery): Promise<UsageReport[]>;
  /** Of a long stream, its start and its end. With `from`, the `next` of an earlier reply, only what was written since. */
  containerLogs(containerId: string, from?: ContainerLogs["next"]): Promise<ContainerLogs>;
  /** The exact bytes, a page at a time. Nothing that a `follower` has yet to read is dropped while it keeps asking. */
  containerOutput(
    containerId: string,
    from?: { readonly stdout?: number; readonly stderr?: number; readonly follower?: string },
  ): Promise<ContainerOutput>;
}

const submissionBody = (id: string, { command, env = {}, resource, ...rest }: ApplicationSubmission) => ({
  "application-id": id,
  "application-name": rest.name,
  "application-type": rest.type,
  "application-tags": { tag: rest.tags },
  "app-node-label-expression": rest.label,
  "max-app-attempts": rest.attempts,
  rerun: rest.rerun,
  "reservation-id": rest.reservationId,
  queue: rest.queue,
  priority: rest.priority,
  resource: {
    resourceInformations: {
      resourceInformation: Object.entries(resource ?? {}).map(([name, value]) => ({ name, value })),
    },
  },
  "am-container-spec": {
    commands: { command },
    environment: { entry: Object.entries(env).map(([key, value]) => ({ key, value })) },
  },
});

export function applicationCalls(endpoint: Endpoint): ApplicationCalls {
  const get = <Value>(path: string, key: string) => callRoute<Value>(endpoint, path, key);
  const app = (id: string, root = YARN) => `${root}/apps/${encodeURIComponent(id)}`;
  const container = (id: string) => `${HEDDLE}/containers/${encodeURIComponent(id)}`;
  const put = <Value>(id: string, key: string, body: object) =>
    callRoute<Value>(endpoint, `${app(id)}/${key}`, key, { method: "PUT", body });
  return {
    applications: async (filter = {}) =>
      (await get<{ app?: ApplicationReport[] }>(`${YARN}/apps${query(filter)}`, "apps")).app ?? [],
    application: (id) => get(app(id), "app"),
    applicationState: (id) => get(`${app(id)}/state`, "state"),
    async applicationStatistics({ states, type } = {}) {
      const path = `${YARN}/appstatistics${query({ states, applicationTypes: type })}`;
      return (await get<{ statItem: StatisticReport[] }>(path, "appStatInfo")).statItem;
    },
    attempts: async (id) =>
      (await get<{ appAttempt?: AttemptReport[] }>(`${app(id)}/appattempts`, "appAttempts")).appAttempt ?? [],
    async submitApplication(submission) {
      const method = "POST";
      const id = await callRoute<string>(endpoint, `${YARN}/apps/new-application`, "application-id", { method });
      const path = `${YARN}/apps${query({ "user.name": submission.user })}`;
      await callRoute(endpoint, path, undefined, { method, body: submissionBody(id, submission) });
      return id;
    },
    async killApplication(id, { diagnostics } = {}) {
      // The manager gives up on a silent worker, so this ends even if the containers cannot be reached.
      let state = await put<ApplicationState>(id, "state", { state: "KILLED", diagnostics });
      const hasEnded = () => state === "KILLED" || state === "FINISHED" || state === "FAILED";
      async function askAgain(): Promise<boolean> {
        state = await get(`${app(id)}/state`, "state");
        return hasEnded();
      }
      if (!hasEnded()) await poll(askAgain, { firstMs: 50 });
      return state;
    },
    moveApplication: (id, queue) => put(id, "queue", { queue }),
    setApplicationPriority: (id, priority) => put(id, "priority", { priority }),
    why: (id) => get(`${app(id, HEDDLE)}/why`, "why"),
    containers: (id) => get(`${app(id, HEDDLE)}/containers`, "containers"),
    recording: (id) => get(`${app(id, HEDDLE)}/recording`, "recording"),
    usage: (asked = {}) => get(`${HEDDLE}/usage${query(asked)}`, "usage"),
    containerLogs: (id, from) => get(`${container(id)}/logs${query(from ?? {})}`, "logs"),
    containerOutput: (id, from = {}) => get(`${container(id)}/output${query(from)}`, "output"),
  };
}
