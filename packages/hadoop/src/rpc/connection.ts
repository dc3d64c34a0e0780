import { connect, type Socket } from "node:net";
import { HeddleError, type Watchdog, watchdog } from "@heddle/base";
import type { Reader, Writer } from "protobufjs/minimal.js";
import * as pb from "../../gen/rpc.js";
import type { Address } from "../configuration/configuration.js";
import { RemoteException, unsupported } from "../error.js";
import { directivesOf, prove, type Token } from "./digest.js";
import { frameOf, readFrames } from "./frames.js";

const VERSION = 9;
const SASL_PROTOCOL = 0xdf;
const CONTEXT_CALL = -3;
const SASL_CALL = -33;
/** As in Hadoop's client. */
const IDLE_MS = 10_000;

const { RpcStatus } = pb.RpcResponseHeader;
const { SaslState } = pb.RpcSasl;

/** A user is taken at their word. A token is asked for at each connection, since it may have been replaced. */
export type Identity = { readonly user: string } | { readonly token: () => Token };

export interface Terms {
  /** What to call the server in a message: "The namenode". */
  readonly title: string;
  readonly protocol: string;
  readonly identity: Identity;
  readonly clientId: Uint8Array;
  readonly connectTimeoutMs: number;
  readonly timeoutMs: number;
}

export const describeAddress = ({ host, port }: Address): string =>
  `${host.includes(":") ? `[${host}]` : host}:${port}`;

export const kerberosRefusal = (who: string): HeddleError =>
  unsupported(
    `${who} requires Kerberos`,
    "Use a cluster with simple authentication, or a delegation token over webhdfs://.",
  );

/** One socket to one server. Calls share it, and are answered in any order. It never keeps a process alive. */
export class Connection {
  readonly #socket: Socket;
  readonly #server: string;
  readonly #pending = new Map<number, { resolve(frame: Reader): void; reject(error: unknown): void }>();
  readonly #ready: Promise<void>;
  #watch: Watchdog | undefined;
  #failure: Error | undefined;

  constructor(
    address: Address,
    private readonly terms: Terms,
  ) {
    this.#server = `${terms.title} at ${describeAddress(address)}`;
    this.#socket = connect({ ...address, noDelay: true, keepAlive: true })
      .unref()
      .on("connect", () => this.#rewatch())
      .on("error", (error) => this.close(error))
      .on("close", () => this.close(new Error("it closed the connection")));
    readFrames(this.#socket, (frame) => this.#receive(frame));
    this.#rewatch();
    this.#ready = this.#introduce().catch((error) => this.close(error));
  }

  get isOpen(): boolean {
    return !this.#failure;
  }

  /** Resolves with what follows the header of the reply. Any error but a HeddleError is the connection's. */
  async call(callId: number, retryCount: number, methodName: string, request: Writer): Promise<Reader> {
    await this.#ready;
    const header = { methodName, declaringClassProtocolName: this.terms.protocol, clientProtocolVersion: 1 };
    return this.#exchange(callId, retryCount, [pb.RequestHeader.encode(header), request]);
  }

  close(reason: Error): void {
    this.#failure ??= reason;
    this.#socket.destroy();
    this.#watch?.stop();
    for (const { reject } of this.#pending.values()) reject(this.#failure);
    this.#pending.clear();
  }

  async #introduce(): Promise<void> {
    const { identity, protocol } = this.terms;
    this.#socket.write(Buffer.from([...Buffer.from("hrpc"), VERSION, 0, "token" in identity ? SASL_PROTOCOL : 0]));
    if ("token" in identity) await this.#authenticate(identity.token());
    // A token names its user, and naming another is fatal.
    const userInfo = "user" in identity ? { effectiveUser: identity.user } : {};
    this.#send(CONTEXT_CALL, -1, [pb.IpcConnectionContext.encode({ userInfo, protocol })]);
  }

  async #authenticate(token: Token): Promise<void> {
    const say = async (message: pb.RpcSasl.$Properties) =>
      pb.RpcSasl.decodeDelimited(await this.#exchange(SASL_CALL, -1, [pb.RpcSasl.encode(message)]));
    const offer = await say({ state: SaslState.NEGOTIATE });
    const { challenge, ...auth } = offer.auths.find(({ method }) => method === "TOKEN") ?? {};
    if (!challenge || !("mechanism" in auth) || auth.mechanism !== "DIGEST-MD5") {
      const offered = offer.auths.map(({ method, mechanism }) => mechanism || method).join(", ") || "SIMPLE";
      throw unsupported(`${this.#server} takes tokens only by ${offered}`, "It speaks DIGEST-MD5, Hadoop's default.");
    }
    const directives = directivesOf(challenge);
    if (!(directives.get("qop") ?? "auth").split(/\s*,\s*/).includes("auth")) {
      const finding = `${this.#server} requires wire encryption or signing (hadoop.rpc.protection)`;
      throw unsupported(finding, 'The setting must allow "authentication".');
    }
    const [realm = "", nonce = ""] = [directives.get("realm"), directives.get("nonce")];
    const { response, expected } = prove(token, { realm, nonce, uri: `${auth.protocol ?? ""}/${auth.serverId}` });
    const verdict = await say({ state: SaslState.INITIATE, token: Buffer.from(response), auths: [auth] });
    if (verdict.state !== SaslState.SUCCESS || directivesOf(verdict.token).get("rspauth") !== expected)
      throw new HeddleError(
        "HADOOP_REFUSED",
        `${this.#server} did not prove that it knows the token. Check the address.`,
      );
  }

  #exchange(callId: number, retryCount: number, messages: readonly Writer[]): Promise<Reader> {
    if (this.#failure) return Promise.reject(this.#failure);
    return new Promise((resolve, reject) => {
      this.#pending.set(callId, { resolve, reject });
      this.#send(callId, retryCount, messages);
      if (this.#pending.size === 1) this.#rewatch();
    });
  }

  #send(callId: number, retryCount: number, messages: readonly Writer[]): void {
    const clientId = callId === SASL_CALL ? new Uint8Array() : this.terms.clientId;
    const header = { rpcKind: pb.RpcKind.RPC_PROTOCOL_BUFFER, rpcOp: 0, callId, clientId, retryCount };
    this.#socket.write(frameOf([pb.RpcRequestHeader.encode(header), ...messages]));
  }

  #receive(frame: Reader): void {
    const { callId, status, exceptionClassName, errorMsg } = pb.RpcResponseHeader.decodeDelimited(frame);
    const refusal = () =>
      /^SIMPLE authentication is not enabled.*KERBEROS/.test(errorMsg)
        ? kerberosRefusal(this.#server)
        : new RemoteException(this.#server, exceptionClassName, errorMsg);
    if (status === RpcStatus.FATAL) throw refusal();
    // The id is sent signed, and comes back unsigned.
    const call = this.#pending.get(callId | 0);
    this.#pending.delete(callId | 0);
    this.#rewatch();
    if (status === RpcStatus.SUCCESS) call?.resolve(frame);
    else call?.reject(refusal());
  }

  /** There is always one limit running: on connecting, on an answer, or on being idle. */
  #rewatch(): void {
    const { connectTimeoutMs, timeoutMs } = this.terms;
    const limitMs = this.#socket.connecting ? connectTimeoutMs : this.#pending.size > 0 ? timeoutMs : IDLE_MS;
    this.#watch?.stop();
    this.#watch = watchdog(limitMs, () => this.close(new Error(`no answer in ${limitMs / 1000} s`)));
  }
}
