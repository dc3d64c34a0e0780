import { randomBytes } from "node:crypto";
import { backoff, HeddleError, messageOf, type RetryPolicy, unlessAborted } from "@heddle/base";
import type { Reader, Writer } from "protobufjs/minimal.js";
import type { Address, Configuration } from "../configuration/configuration.js";
import { isRemote, RemoteException } from "../error.js";
import { Connection, describeAddress, type Identity, kerberosRefusal, type Terms } from "./connection.js";

/** Another server may be the active one. */
const PASSIVE = ["StandbyException", "ObserverRetryOnActiveException"];
/** The same server will be ready soon. */
const UNREADY = ["RetriableException", "NMNotYetReadyException"];

export interface Method<Request, Reply> {
  readonly name: string;
  readonly request: { encode(request: Request): Writer };
  readonly reply: { decodeDelimited(frame: Reader): Reply };
}

export const method = <Request, Reply>(
  name: string,
  request: Method<Request, Reply>["request"],
  reply: Method<Request, Reply>["reply"],
): Method<Request, Reply> => ({ name, request, reply });

/** For how long a call is repeated. An attempt tries every server, and pauses come only between attempts. */
export type Patience = Pick<RetryPolicy, "firstMs" | "longestMs" | "attempts" | "withinMs">;

export interface RpcOptions extends Pick<Terms, "title" | "protocol"> {
  readonly configuration: Configuration;
  /** Servers of which one at a time is active. */
  readonly addresses: readonly Address[];
  readonly identity: Identity;
  readonly patience: Patience;
}

export interface CallOptions {
  /** Stops the waiting. The server may carry the call out all the same. */
  readonly signal?: AbortSignal | undefined;
  /** False lets the process end while the call waits. */
  readonly ref?: boolean;
  readonly patience?: Patience;
  /** Hears of each attempt that no server has answered, if another follows. */
  readonly onAway?: (error: HeddleError) => void;
}

/** For a call whose answer can be done without, and which must not make a failure slower. */
export const ONCE: CallOptions = { patience: { firstMs: 0, attempts: 1 } };

/**
 * Calls one protocol of one service, through restarts and failovers. A repeated call keeps its id, by which a namenode
 * recognises one that it has carried out already.
 */
export class RpcClient {
  readonly #options: RpcOptions;
  readonly #terms: Terms;
  readonly #connections = new Map<Address, Connection>();
  /** The index of the server that answered last. */
  #active = 0;
  #lastCallId = -1;
  #isClosed = false;

  constructor(options: RpcOptions) {
    const { configuration } = options;
    if (configuration.get("hadoop.security.authentication")?.toLowerCase() === "kerberos")
      throw kerberosRefusal("This cluster's hadoop.security.authentication");
    this.#options = options;
    this.#terms = {
      ...options,
      clientId: randomBytes(16),
      connectTimeoutMs: configuration.timeLimit("ipc.client.connect.timeout", 20_000),
      timeoutMs: configuration.timeLimit("ipc.client.rpc-timeout.ms", 120_000),
    };
  }

  /** The machine of the server that answered last. */
  get host(): string {
    return this.#options.addresses[this.#active]?.host ?? "";
  }

  call<Request, Reply>(method: Method<Request, Reply>, request: Request, options: CallOptions = {}): Promise<Reply> {
    const { signal, ref = true } = options;
    if (signal?.aborted) return Promise.reject(signal.reason);
    const hold = ref ? setInterval(() => {}, 2 ** 30) : undefined;
    return unlessAborted(this.#persist(method, request, options), signal).finally(() => clearInterval(hold));
  }

  /** Calls that wait fail, and so do later ones. */
  close(): void {
    this.#isClosed = true;
    for (const connection of this.#connections.values()) connection.close(this.#closed());
  }

  async #persist<Request, Reply>(method: Method<Request, Reply>, request: Request, options: CallOptions) {
    const { addresses, title } = this.#options;
    const { signal, onAway, patience = this.#options.patience } = options;
    const deadline = performance.now() + (patience.withinMs ?? Infinity);
    this.#lastCallId = (this.#lastCallId + 1) % 2 ** 31;
    const callId = this.#lastCallId;
    for (let attempt = 1, retryCount = 0; ; attempt++) {
      const failures: string[] = [];
      for (const address of [...addresses.slice(this.#active), ...addresses.slice(0, this.#active)]) {
        signal?.throwIfAborted();
        const connection = this.#connectionTo(address);
        const outcome = await connection.call(callId, retryCount++, method.name, method.request.encode(request)).then(
          (frame) => ({ frame }),
          (error: unknown) => ({ error }),
        );
        const error = "error" in outcome ? outcome.error : undefined;
        const isActive = !error || (error instanceof HeddleError && !isRemote(error, ...PASSIVE));
        if (isActive) this.#active = addresses.indexOf(address);
        if ("frame" in outcome) return method.reply.decodeDelimited(outcome.frame);
        if (isActive && !isRemote(error, ...UNREADY)) throw error;
        const cause = error instanceof RemoteException ? error.reason : (Object(error).code ?? messageOf(error));
        failures.push(`${describeAddress(address)} (${isRemote(error, ...PASSIVE) ? "it is a standby" : cause})`);
        if (isActive) break;
      }
      const away = new HeddleError("HADOOP_UNAVAILABLE", `${title} is not available at ${failures.join(" or ")}.`);
      if (attempt >= (patience.attempts ?? Infinity) || performance.now() >= deadline) throw away;
      onAway?.(away);
      await backoff(attempt, { ...patience, jitter: true, signal, ref: false });
    }
  }

  #connectionTo(address: Address): Connection {
    if (this.#isClosed) throw this.#closed();
    const known = this.#connections.get(address);
    const connection = known?.isOpen ? known : new Connection(address, this.#terms);
    this.#connections.set(address, connection);
    return connection;
  }

  #closed(): HeddleError {
    return new HeddleError("CLOSED", `${this.#options.title}'s client has been closed.`);
  }
}
