import { once } from "node:events";
import { type IncomingMessage, request as plainRequest } from "node:http";
import { type RequestOptions, request as secureRequest } from "node:https";
import { createRequire } from "node:module";
import { text } from "node:stream/consumers";
import { HeddleError } from "@heddle/base";
import type { KubeConfig } from "@kubernetes/client-node";

const SILENCE_MS = 20_000;
/** The context that the client invents, for localhost:8080, when it finds no credentials. */
const INVENTED_CONTEXT = "loaded-context";

/** A failed request. `status` is absent if no answer came. */
class ApiError extends HeddleError {
  constructor(
    readonly status: number | undefined,
    message: string,
    options?: ErrorOptions,
  ) {
    const passes = status === undefined || status === 408 || status === 429 || status >= 500;
    super(passes ? "ENGINE_UNAVAILABLE" : "ENGINE_REFUSED", message, options);
  }
}

export const hasStatus = (error: unknown, status: number): boolean =>
  error instanceof ApiError && error.status === status;

export interface Call {
  readonly query?: Readonly<Record<string, string>>;
  readonly body?: object;
  readonly namespace?: string;
  readonly signal?: AbortSignal;
  readonly silenceMs?: number;
}

/** Its hundreds of modules would each make a trip to the loader's thread if they were imported under `heddle run`. */
function emptyConfig(): KubeConfig {
  try {
    const client: { KubeConfig: typeof KubeConfig } = createRequire(import.meta.url)("@kubernetes/client-node");
    return new client.KubeConfig();
  } catch (cause) {
    const remedy = "Run: npm install @kubernetes/client-node@1.4";
    const message = `Kubernetes needs an optional package that cannot be loaded (${Object(cause).code ?? cause}). ${remedy}`;
    throw new HeddleError("ENGINE_UNAVAILABLE", message, { cause });
  }
}

function loadConfig(context: string | undefined): KubeConfig {
  const config = emptyConfig();
  try {
    // As with kubectl, the first file of KUBECONFIG that names a context wins.
    config.loadFromDefault(undefined, true);
    if (!config.currentContext) config.loadFromDefault();
  } catch (cause) {
    // A YAML error goes on to quote the file, which holds credentials.
    const message = `Cannot read the kubeconfig (${String(cause).split("\n")[0]}). Check KUBECONFIG or ~/.kube/config.`;
    throw new HeddleError("INVALID_OPTION", message);
  }
  if (config.currentContext === INVENTED_CONTEXT) {
    const message = "There is no kubeconfig, and no pod's service account. Set KUBECONFIG, or write ~/.kube/config.";
    throw new HeddleError("INVALID_OPTION", message);
  }
  if (context !== undefined) config.setCurrentContext(context);
  if (config.getCurrentCluster()) return config;
  const lack = config.currentContext ? `cluster for the context "${config.currentContext}"` : "current context";
  const known = config.contexts.map(({ name }) => name).join(", ") || "none";
  throw new HeddleError("INVALID_OPTION", `The kubeconfig has no ${lack}. Give --kube-context one of: ${known}.`);
}

function refusal(status: number | undefined, body: string): ApiError {
  let said = body.trim().slice(0, 500);
  try {
    said = JSON.parse(body).message ?? said;
  } catch {
    // A proxy on the way answers in its own words.
  }
  const remedy =
    status === 401
      ? " Renew the credentials in the kubeconfig."
      : / cannot \w+ resource /.test(said)
        ? " Grant the Role in deploy/kubernetes/rbac.yaml, or give another --namespace."
        : "";
  return new ApiError(status, `Kubernetes answered ${status}: ${said.replace(/\.$/, "")}.${remedy}`);
}

/**
 * The core API in one namespace. The client library finds the server and the credentials, but the requests are made
 * here: its own have no time limit, keep the process alive, and drop the fields of a pod that it does not know.
 */
export class Api {
  readonly context: string;
  /** Where the driver's own pod is, if it has one. */
  readonly homeNamespace: string;
  readonly namespace: string;
  readonly server: URL;
  readonly #config: KubeConfig;

  constructor({ context, namespace }: { readonly context?: string; readonly namespace?: string }) {
    const config = loadConfig(context);
    const server = config.getCurrentCluster()?.server ?? "";
    if (!/^https?:\/\//.test(server) || !URL.canParse(server))
      throw new HeddleError("INVALID_OPTION", `The kubeconfig's server, "${server}", is not a URL.`);
    this.#config = config;
    this.context = config.currentContext;
    this.homeNamespace = config.getContextObject(this.context)?.namespace?.trim() || "default";
    this.namespace = namespace ?? this.homeNamespace;
    this.server = new URL(server.replace(/\/*$/, "/"));
  }

  async call<T>(method: "GET" | "POST" | "DELETE", path: string, call: Call = {}): Promise<T> {
    const response = await this.send(method, path, call);
    try {
      return JSON.parse(await text(response));
    } catch (cause) {
      throw this.#noAnswer(cause);
    }
  }

  /** Resolves with a successful response that is still to be read. Its socket does not keep the process alive. */
  async send(method: string, path: string, call: Call): Promise<IncomingMessage> {
    const { query, body, namespace = this.namespace, signal, silenceMs = SILENCE_MS } = call;
    const url = new URL(`api/v1/namespaces/${encodeURIComponent(namespace)}/${path}`, this.server);
    url.search = String(new URLSearchParams(query));
    const headers = { accept: "application/json", "content-type": "application/json", "user-agent": "heddle" };
    const options: RequestOptions = { method, headers, signal, timeout: silenceMs };
    await this.#config.applyToHTTPSOptions(options).catch((cause) => {
      throw new HeddleError("ENGINE_REFUSED", `Cannot use the context "${this.context}" (${cause}).`, { cause });
    });
    let response: IncomingMessage;
    try {
      const request = (url.protocol === "https:" ? secureRequest : plainRequest)(url, options);
      request.on("socket", (socket) => socket.unref());
      request.on("timeout", () => request.destroy(new Error(`silent for ${silenceMs / 1000} seconds`)));
      // Once there is a response, whoever reads it hears of failures.
      request.on("error", () => {});
      [response] = await once(request.end(body && JSON.stringify(body)), "response");
    } catch (cause) {
      throw this.#noAnswer(cause);
    }
    if ((response.statusCode ?? 0) < 300) return response;
    throw refusal(response.statusCode, await text(response).catch(() => ""));
  }

  #noAnswer(cause: unknown): ApiError {
    const { message, code } = Object(cause);
    const what = `The Kubernetes API at ${this.server.origin} (context "${this.context}") gave no answer: ${message || code}.`;
    return new ApiError(undefined, what, { cause });
  }
}
