import { hostname } from "node:os";
import { backoff } from "@heddle/base";
import * as pb from "../../gen/yarn.js";
import type { Configuration } from "../configuration/configuration.js";
import { isRemote } from "../error.js";
import { type CallOptions, method, type RpcClient } from "../rpc/client.js";
import type { Token } from "../rpc/digest.js";
import { type Launch, startContainer } from "./node-manager.js";
import { containerName, decodeResource, encodeResource, type Resource } from "./records.js";
import { MOMENTS } from "./resource-manager.js";
import { dialManager } from "./service.js";

const register = method(
  "registerApplicationMaster",
  pb.RegisterApplicationMasterRequest,
  pb.RegisterApplicationMasterResponse,
);
const allocate = method("allocate", pb.AllocateRequest, pb.AllocateResponse);
const finish = method("finishApplicationMaster", pb.FinishApplicationMasterRequest, pb.FinishApplicationMasterResponse);

/** What a ResourceManager that has restarted says, until the master registers again. */
const UNREGISTERED = "ApplicationMasterNotRegisteredException";

/** The wish for one container. */
export interface Ask {
  readonly size: Resource;
  readonly label?: string | undefined;
  /** It can be asked for again with `isStrict` changed, and nothing else. */
  readonly near?: { readonly host: string; readonly rack: string; readonly isStrict: boolean } | undefined;
}

export interface Container {
  readonly id: string;
  readonly host: string;
  /** The number of the ask that it answers. */
  readonly ask: number;
}

export interface Completion {
  readonly id: string;
  /** The process's status or, below 0, YARN's own reason. */
  readonly status: number;
  readonly diagnostics: string;
}

export interface News {
  /** The ResourceManager has restarted, so containers that were granted before and have not been started are void. */
  readonly isRestarted: boolean;
  readonly granted: readonly Container[];
  readonly completed: readonly Completion[];
  /** The ids of those that are to be preempted, or whose node is being emptied. */
  readonly wantedBack: readonly string[];
  /** What the queue would still let this user have. */
  readonly headroom: Resource;
  readonly nodes: number;
}

function requestsFor(
  number: number,
  { size, label, near }: Ask,
  numContainers: number,
): pb.ResourceRequest.$Properties[] {
  const shared = {
    priority: { priority: 1 },
    allocationRequestId: number,
    capability: encodeResource(size),
    numContainers,
  };
  const anywhere = { ...shared, resourceName: "*", nodeLabelExpression: label };
  if (!near) return [anywhere];
  const relaxLocality = !near.isStrict;
  return [
    { ...shared, resourceName: near.host },
    { ...shared, resourceName: near.rack, relaxLocality },
    { ...anywhere, relaxLocality },
  ];
}

const nodeKey = (node: pb.NodeId.$Properties | null | undefined) => `${node?.host}:${node?.port}`;

/**
 * An application's master, as YARN's scheduler sees it. Its user says what it wants, and each `beat` brings the scheduler
 * up to date, even one that has restarted. Every ask has a number of its own, so counts never race with grants.
 */
export class ApplicationMaster {
  readonly #rpc: RpcClient;
  readonly #asks = new Map<number, Ask>();
  /** The asks that the scheduler has yet to hear of. Those that are not in `#asks` are withdrawn. */
  #changed = new Map<number, Ask>();
  readonly #held = new Map<string, pb.Container.$Properties>();
  #releasing: pb.ContainerId.$Properties[] = [];
  #avoided = { wanted: new Set<string>(), told: new Set<string>() };
  readonly #nodeTokens = new Map<string, Token>();
  #responseId = 0;

  constructor(
    private readonly configuration: Configuration,
    /** The scheduler replaces it when its key rolls over. */
    public token: Token,
  ) {
    this.#rpc = dialManager(configuration, "masters", { token: () => this.token });
  }

  async register(options?: CallOptions): Promise<{ queue: string; largest: Resource; countsVcores: boolean }> {
    const reply = await this.#rpc.call(register, { host: hostname(), rpcPort: -1 }, options);
    this.#keep(reply.nmTokensFromPreviousAttempts);
    this.#responseId = 0;
    const countsVcores = reply.schedulerResourceTypes.includes(pb.SchedulerResourceTypes.CPU);
    return { queue: reply.queue, largest: decodeResource(reply.maximumCapability), countsVcores };
  }

  /** Whether the scheduler has something to hear. */
  get hasChanges(): boolean {
    return this.#changed.size + this.#releasing.length > 0;
  }

  ask(number: number, ask: Ask): void {
    this.#asks.set(number, ask);
    this.#changed.set(number, ask);
  }

  withdraw(number: number): void {
    const ask = this.#asks.get(number);
    this.#asks.delete(number);
    if (ask) this.#changed.set(number, ask);
  }

  /** Gives a container back, which also kills it. */
  release(id: string): void {
    const container = this.#held.get(id);
    this.#held.delete(id);
    if (container?.id) this.#releasing.push(container.id);
  }

  /** No container is to be granted on these hosts. */
  avoid(hosts: Iterable<string>): void {
    this.#avoided.wanted = new Set(hosts);
  }

  /** One at a time. After a failure, the application can only be ended. */
  async beat(options?: CallOptions): Promise<News> {
    for (let isRestarted = false; ; isRestarted = true) {
      const { wanted, told } = this.#avoided;
      const request = {
        responseId: this.#responseId,
        ask: [...this.#changed].flatMap(([number, ask]) => requestsFor(number, ask, Number(this.#asks.has(number)))),
        release: this.#releasing,
        blacklistRequest: {
          blacklistAdditions: [...wanted].filter((host) => !told.has(host)),
          blacklistRemovals: [...told].filter((host) => !wanted.has(host)),
        },
      };
      [this.#changed, this.#releasing, this.#avoided.told] = [new Map(), [], wanted];
      try {
        return { ...this.#digest(await this.#rpc.call(allocate, request, options)), isRestarted };
      } catch (error) {
        if (!isRemote(error, UNREGISTERED)) throw error;
        await this.register(options);
        [this.#changed, this.#avoided.told] = [new Map(this.#asks), new Set()];
        this.#releasing.push(...request.release);
      }
    }
  }

  start(id: string, launch: Launch, options: CallOptions): Promise<void> {
    const { nodeId, containerToken } = this.#held.get(id) ?? {};
    const address = { host: nodeId?.host ?? "", port: nodeId?.port ?? 0 };
    const token = () => this.#nodeTokens.get(nodeKey(nodeId)) as Token;
    return startContainer({ configuration: this.configuration, address, token }, containerToken, launch, options);
  }

  /** Ends the application, and with it every container. */
  async finish(succeeded: boolean, diagnostics: string, options?: CallOptions): Promise<void> {
    const { APP_SUCCEEDED, APP_FAILED } = pb.FinalApplicationStatus;
    const request = { finalApplicationStatus: succeeded ? APP_SUCCEEDED : APP_FAILED, diagnostics };
    for (let misses = 1; ; misses++) {
      try {
        if ((await this.#rpc.call(finish, request, options)).isUnregistered) return;
      } catch (error) {
        if (!isRemote(error, UNREGISTERED)) throw error;
        await this.register(options);
      }
      await backoff(misses, MOMENTS);
    }
  }

  close(): void {
    this.#rpc.close();
  }

  /** A node's token comes only with the first container there, and again after a roll-over. */
  #keep(tokens: readonly pb.NMToken.$Properties[]): void {
    for (const { nodeId, token } of tokens) if (token) this.#nodeTokens.set(nodeKey(nodeId), token);
  }

  #digest(reply: pb.AllocateResponse): Omit<News, "isRestarted"> {
    this.#responseId = reply.responseId;
    this.token = reply.amRmToken ?? this.token;
    this.#keep(reply.nmTokens);
    const granted = reply.allocatedContainers.flatMap((container) => {
      const [id, ask] = [containerName(container.id), Number(container.allocationRequestId)];
      this.#held.set(id, container);
      const isWanted = this.#asks.has(ask);
      // The scheduler may have heard of the ask again after it made the grant, and leaves a host's count behind.
      this.withdraw(ask);
      if (!isWanted) this.release(id);
      return isWanted ? { id, ask, host: container.nodeId?.host ?? "" } : [];
    });
    const completed = reply.completedContainerStatuses
      .map(({ containerId, exitStatus, diagnostics }) => ({
        id: containerName(containerId),
        status: Number(exitStatus),
        diagnostics: diagnostics ?? "",
      }))
      .filter(({ id }) => this.#held.delete(id));
    const { strictContract, contract } = reply.preempt ?? {};
    const preempted = [strictContract, contract]
      .flatMap((each) => each?.container ?? [])
      .map(({ id }) => containerName(id));
    const emptied = reply.updatedNodes.filter(({ nodeState }) => nodeState === pb.NodeState.NS_DECOMMISSIONING);
    const evicted = emptied.flatMap((node) =>
      [...this.#held].filter(([, { nodeId }]) => nodeKey(nodeId) === nodeKey(node.nodeId)),
    );
    const wantedBack = [...preempted, ...evicted.map(([id]) => id)];
    return { granted, completed, wantedBack, headroom: decodeResource(reply.limit), nodes: reply.numClusterNodes };
  }
}
