import { setMaxListeners } from "node:events";
import { backoff, HeddleError, messageOf } from "@heddle/base";
import type { CoreV1EventList, V1Pod, V1PodList, V1Secret } from "@kubernetes/client-node";
import type { ExecutorRequest, Launcher } from "../../launcher.js";
import type { Engine, EngineEvents } from "../engines/engine.js";
import { EngineLauncher } from "../engines/launcher.js";
import { isPassing, PACING, persist } from "../engines/retry.js";
import { addressTowards } from "../engines/route.js";
import type { LaunchOptions } from "../kind.js";
import { Api, hasStatus } from "./api.js";
import { type Blueprint, podFor, podName, secretFor } from "./objects.js";
import type { KubernetesOptions } from "./options.js";
import { reclaim, remove, selectorOf } from "./reclaim.js";
import { explained, lacksRoom, lossOfPod, whyPending } from "./status.js";
import { readTemplate, type Template } from "./template.js";
import { watchPods } from "./watch.js";

const WRITES_AT_ONCE = 8;
const MOST_PODS_READ = 500;
const EVENTS_EVERY_MS = 3000;
/** Otherwise a misspelt field of a template would be dropped in silence. */
const STRICT = { fieldValidation: "Strict" };

interface Tracked {
  readonly id: string;
  /** Whether the API server is known to have had it. */
  created: boolean;
  pod?: V1Pod;
  warning?: string;
}

/** Gets executors as pods. */
export function kubernetesLauncher({ gangTimeoutMs }: LaunchOptions, options: KubernetesOptions): Launcher {
  const template = readTemplate(options.podTemplate);
  return new EngineLauncher({
    title: "Kubernetes",
    sharesPackages: false,
    filesAdvice: "Pods see only their image and their volumes: mount it at the same path with --pod-template.",
    gangTimeoutMs,
    open: (application, events) => open(options, template, application, events),
  });
}

async function open(options: KubernetesOptions, template: Template, application: string, events: EngineEvents) {
  const api = new Api(options);
  const { HEDDLE_POD_NAME: ownName } = process.env;
  const own = ownName
    ? await persist(() => api.call<V1Pod>("GET", `pods/${ownName}`, { namespace: api.homeNamespace }))
    : undefined;
  const image = options.image ?? template.container.image ?? own?.spec?.containers[0]?.image;
  if (!image) {
    const message = "Executors on Kubernetes need an image. Build Heddle's Dockerfile, and give --image.";
    throw new HeddleError("INVALID_OPTION", message);
  }
  // Wrong credentials or rights are better found now than by a watch that keeps trying.
  await persist(() => api.call("GET", "pods", { query: selectorOf(application) }));
  // An owner must be in the same namespace.
  const driver = api.namespace === api.homeNamespace ? own : undefined;
  const blueprint = { application, template, image, serviceAccount: options.serviceAccount, driver };
  return new Kubernetes(api, blueprint, events, own?.status?.podIP ?? (await addressTowards(api.server.hostname)));
}

/** A quota frees up, and its bookkeeping can be behind or in conflict. */
const mayPass = (error: unknown) =>
  isPassing(error) || /exceeded quota|status unknown for quota|resourcequotas/.test(messageOf(error));
const alreadyExists = (error: unknown) => hasStatus(error, 409) && !mayPass(error);

class Kubernetes implements Engine {
  readonly estate;
  /** The pods that are still wanted, by name. */
  readonly #pods = new Map<string, Tracked>();
  readonly #closed = new AbortController();
  /** Each is a chain of creations, one after another. */
  readonly #lanes = Array.from({ length: WRITES_AT_ONCE }, () => Promise.resolve());
  #turn = 0;
  #secret: V1Secret | undefined;
  #makingSecret: Promise<V1Secret> | undefined;
  #eventsReadAt = performance.now();

  constructor(
    private readonly api: Api,
    private readonly blueprint: Blueprint,
    private readonly events: EngineEvents,
    readonly driverHost: string,
  ) {
    const { application } = blueprint;
    const remedy = `kubectl delete pods,secrets -n ${api.namespace} -l ${selectorOf(application).labelSelector}`;
    this.estate = { kind: "kubernetes", application, remedy, context: api.context, namespace: api.namespace };
    setMaxListeners(0, this.#closed.signal);
    const observer = {
      listing: () => this.#listing(),
      changed: (pod: V1Pod, deleted: boolean) => this.#changed(pod, deleted),
      interrupted: ({ message }: Error) => {
        for (const { id } of this.#pods.values()) events.pending(id, message);
      },
    };
    void watchPods(api, application, observer, this.#closed.signal);
  }

  submit(requests: readonly ExecutorRequest[]): void {
    for (const request of requests) {
      const { id } = request;
      this.#pods.set(this.#nameOf(id), { id, created: false });
      this.#inTurn(() => this.#create(request).catch((error) => this.events.refused(id, error)));
    }
  }

  withdraw(ids: readonly string[]): void {
    for (const name of ids.map((id) => this.#nameOf(id))) {
      if (this.#pods.get(name)?.created) this.#delete(name);
      this.#pods.delete(name);
    }
  }

  attend({ starting }: Parameters<Engine["attend"]>[0]): void {
    // An executor that has joined proves its pod, even if no answer of the API server's has got through.
    const unproved = new Set(starting);
    for (const tracked of this.#pods.values()) tracked.created ||= !unproved.has(tracked.id);
    // A volume that cannot be mounted, or a sandbox that cannot be made, shows only in events.
    const placed = starting
      .flatMap((id) => this.#pods.get(this.#nameOf(id)) ?? [])
      .find(({ pod }) => pod?.spec?.nodeName && pod.status?.phase === "Pending");
    if (!placed || performance.now() - this.#eventsReadAt < EVENTS_EVERY_MS) return;
    this.#eventsReadAt = performance.now();
    const query = { fieldSelector: `type=Warning,involvedObject.name=${this.#nameOf(placed.id)}` };
    this.api.call<CoreV1EventList>("GET", "events", { query, signal: this.#closed.signal }).then(
      ({ items }) => {
        const warning = items.findLast(({ reason }) => reason !== "FailedScheduling");
        placed.warning = warning && explained(warning);
        if (placed.pod) this.#changed(placed.pod, false);
      },
      // The right to read them is optional.
      () => {},
    );
  }

  async isContended(): Promise<boolean> {
    const query = { fieldSelector: "status.phase=Pending,spec.nodeName=", limit: String(MOST_PODS_READ) };
    const { items } = await this.api.call<V1PodList>("GET", "pods", { query, signal: this.#closed.signal });
    return items.some((pod) => !this.#pods.has(pod.metadata?.name ?? "") && lacksRoom(pod));
  }

  async close(): Promise<void> {
    this.#closed.abort();
    this.#pods.clear();
    await Promise.all(this.#lanes);
    await reclaim(this.api, this.estate.application);
  }

  #nameOf(id: string): string {
    return podName(this.estate.application, id);
  }

  #inTurn(write: () => Promise<void>): void {
    const lane = this.#turn++ % WRITES_AT_ONCE;
    this.#lanes[lane] = Promise.resolve(this.#lanes[lane]).then(write);
  }

  /** One that escapes this is deleted when the next list shows it, or at the end. */
  #delete(name: string): void {
    if (!this.#closed.signal.aborted) remove(this.api, `pods/${name}`).catch(() => {});
  }

  async #makeSecret(request: ExecutorRequest): Promise<V1Secret> {
    const create = () => this.api.call<V1Secret>("POST", "secrets", { body: secretFor(this.blueprint, request) });
    return create().catch(async (error) => {
      if (!alreadyExists(error)) throw error;
      // The answer to an earlier attempt was lost. Its uid is needed, and the driver has no right to read secrets.
      await remove(this.api, `secrets/${this.estate.application}`);
      return create();
    });
  }

  /** A pod's name follows from its id, so trying again never makes a second one. */
  async #create(request: ExecutorRequest): Promise<void> {
    const name = this.#nameOf(request.id);
    for (let failures = 0; this.#pods.get(name)?.created === false; failures++) {
      try {
        if (!this.#secret) {
          this.#makingSecret ??= this.#makeSecret(request).finally(() => (this.#makingSecret = undefined));
          this.#secret = await this.#makingSecret;
        }
        await this.api.call("POST", "pods", { query: STRICT, body: podFor(this.blueprint, request, this.#secret) });
      } catch (error) {
        if (mayPass(error)) {
          // Without the pod's name, so that many pods share one reason.
          const reason = messageOf(error).replace(`pods "${name}" is `, "");
          for (const { id, created } of this.#pods.values()) if (!created) this.events.pending(id, reason);
          await backoff(failures + 1, { ...PACING, signal: this.#closed.signal });
          continue;
        }
        if (!alreadyExists(error)) throw error;
      }
      const tracked = this.#pods.get(name);
      if (tracked) tracked.created = true;
      else this.#delete(name);
      return;
    }
  }

  #listing(): (pods: readonly V1Pod[]) => void {
    // One that is created while the list is under way may be missing from it, and comes by the watch.
    const expected = [...this.#pods].filter(([, { created }]) => created);
    return (pods) => {
      const names = new Set(pods.map(({ metadata }) => metadata?.name));
      for (const pod of pods) this.#changed(pod, false);
      for (const [name] of expected) if (!names.has(name)) this.#changed({ metadata: { name } }, true);
    };
  }

  #changed(pod: V1Pod, deleted: boolean): void {
    const name = pod.metadata?.name ?? "";
    const tracked = this.#pods.get(name);
    if (!tracked) {
      if (!deleted && !pod.metadata?.deletionTimestamp) this.#delete(name);
      return;
    }
    Object.assign(tracked, { pod, created: true });
    const loss = lossOfPod(pod, deleted);
    if (loss) this.events.ended(tracked.id, loss);
    else this.events.pending(tracked.id, (pod.status?.phase === "Pending" && tracked.warning) || whyPending(pod));
  }
}
