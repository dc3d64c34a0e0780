import { once } from "node:events";
import http, { type ClientRequest, type IncomingMessage } from "node:http";
import https from "node:https";
import { text } from "node:stream/consumers";
import { setImmediate } from "node:timers/promises";
import { HeddleError, hasCode, retry } from "@heddle/base";
import { reasonOf } from "../../messages.js";
import { refusal } from "../namenode.js";
import { acquit, findAnother, type Replicas, suspect } from "./datanodes.js";
import { Replay } from "./replay.js";

const ATTEMPTS_AT_READING = 3;
const MOST_DATANODES = 8;

/** A server gave no answer, as opposed to a refusal. */
const unanswered = (message: string, cause: unknown) =>
  Object.assign(new HeddleError("STORE_FAILED", message, { cause }), { isUnanswered: true });

interface Reply {
  readonly request: ClientRequest;
  readonly response: IncomingMessage;
}

function parse(body: string): Record<string, unknown> | undefined {
  try {
    return JSON.parse(body);
  } catch {
    return undefined;
  }
}

/** One call of WebHDFS: a request to the namenode and, for a file's bytes, another to the datanode that it names. */
export class Operation {
  constructor(
    private readonly path: string,
    private readonly method: string,
    private readonly url: URL,
    private readonly timeout: number,
  ) {}

  /** For an operation that some servers answer with nothing, and others with whether they did it. */
  async verdict(): Promise<boolean | undefined> {
    const reply = await this.#send(this.url);
    const body = await this.#bodyOf(reply);
    const verdict = parse(body)?.boolean;
    if (typeof verdict === "boolean") return verdict;
    if (body.trim() !== "") throw this.#notWebHdfs(reply);
    return undefined;
  }

  /** The field of the JSON that the namenode replies with. */
  async answer<T>(field: string): Promise<T> {
    return this.#fieldOf(await this.#send(this.url), field);
  }

  /** `undefined` if there is no such file. */
  answerIfFound<T>(field: string): Promise<T | undefined> {
    return this.answer<T>(field).catch(unless("FileNotFoundException", "ParentNotDirectoryException"));
  }

  /** `undefined` if the server is too old for this operation. */
  answerIfKnown<T>(field: string): Promise<T | undefined> {
    return this.answer<T>(field).catch(unless("IllegalArgumentException", "UnsupportedOperationException"));
  }

  /** `check` is called once the servers have answered, and its error comes before theirs. */
  async download(
    check: () => Promise<void>,
    replicas: () => Promise<Replicas | undefined>,
  ): Promise<AsyncIterable<Uint8Array>> {
    let reply = await this.#send(this.url);
    if (reply.response.statusCode === 307) {
      // A datanode that is silent is asked only once, since another may answer.
      const open = (datanode: URL) => this.#send(datanode, 1);
      reply = await this.#atDatanode(await this.#redirection(reply), open, () => true, replicas);
    }
    const { request, response } = reply;
    try {
      await check();
    } catch (error) {
      request.destroy();
      throw error;
    }
    if (response.statusCode !== 200) throw await this.#refusal(reply);
    request.setTimeout(this.timeout, () => response.destroy(this.#silence()));
    return response;
  }

  /** `requireParent` is called for HttpFS, which makes a missing directory whatever it is told. */
  async upload(chunks: AsyncIterable<Uint8Array>, requireParent: () => Promise<void>): Promise<void> {
    const first = await this.#redirection(await this.#send(this.url));
    if (first.searchParams.get("data") === "true") await requireParent();
    const replay = new Replay(chunks);
    try {
      await this.#atDatanode(
        first,
        (datanode) => this.#uploadTo(datanode, replay),
        () => replay.canRestart,
      );
    } finally {
      await replay.close();
    }
  }

  /** Goes on to other datanodes for as long as they do not answer. */
  async #atDatanode<T>(
    first: URL,
    use: (datanode: URL) => Promise<T>,
    canRepeat: () => boolean,
    replicas: () => Promise<Replicas | undefined> = async () => undefined,
  ): Promise<T> {
    // A gateway redirects to itself, and finds the datanodes on its own.
    if (first.origin === this.url.origin) return use(first);
    const askWithout = async (datanodes: string) =>
      this.#redirection(await this.#send(new URL(`${this.url}&excludedatanodes=${encodeURIComponent(datanodes)}`)));
    const tried = new Set<string>();
    let failure: unknown;
    while (tried.size < MOST_DATANODES && canRepeat()) {
      const datanode = await findAnother(first, tried, askWithout, replicas);
      if (!datanode) break;
      try {
        const result = await use(datanode);
        acquit(datanode);
        return result;
      } catch (error) {
        // The datanode that failed may have made the file.
        if (tried.size > 0 && /FileAlreadyExists|AlreadyBeingCreated/.test(Object(Object(error).cause).exception))
          break;
        if (!Object(error).isUnanswered) throw error;
        failure ??= error;
        tried.add(datanode.origin);
        suspect(datanode);
      }
    }
    throw failure;
  }

  async #uploadTo(datanode: URL, chunks: AsyncIterable<Uint8Array>): Promise<void> {
    const request = this.#open(datanode);
    request.setHeader("content-type", "application/octet-stream");
    const replied = this.#replyTo(request).catch((error) => Promise.reject(this.#cutShort(request, error)));
    // A datanode may refuse, or vanish, while it is being written to.
    let wake = () => {};
    let isOver = false;
    const over = () => {
      isOver = true;
      wake();
    };
    replied.then(over, over);
    try {
      for await (const chunk of chunks) {
        // A refusal that has arrived must be read first: a write to the closed connection would discard it.
        await setImmediate();
        if (isOver) break;
        const written = new Promise<void>((resolve) => {
          wake = resolve;
          request.write(chunk, () => resolve());
        });
        await this.#inTime(request, written);
      }
      request.end();
      const reply = await this.#inTime(request, replied);
      if (reply.response.statusCode !== 201) throw await this.#refusal(reply);
    } finally {
      request.destroy();
    }
  }

  #open(url: URL): ClientRequest {
    // The agent's own time limit would count the time that the job takes to make the next bytes.
    return (url.protocol === "https:" ? https : http).request(url, { method: this.method, timeout: 0 });
  }

  #send(url: URL, attempts = this.method === "GET" ? ATTEMPTS_AT_READING : 1): Promise<Reply> {
    const ask = () => {
      const request = this.#open(url).end();
      return this.#inTime(request, this.#replyTo(request));
    };
    return retry(ask, { attempts, firstMs: 100, longestMs: 200 });
  }

  async #replyTo(request: ClientRequest): Promise<Reply> {
    // Later errors reach whoever reads the response.
    request.on("error", () => {});
    try {
      const [response] = await once(request, "response");
      return { request, response };
    } catch (cause) {
      throw this.#unreachable(request, cause);
    }
  }

  async #inTime<T>(request: ClientRequest, waiting: Promise<T>): Promise<T> {
    const timer = setTimeout(() => request.destroy(this.#silence()), this.timeout);
    try {
      return await waiting;
    } finally {
      clearTimeout(timer);
    }
  }

  async #redirection(reply: Reply): Promise<URL> {
    const { statusCode, headers } = reply.response;
    if (statusCode !== 307 || !headers.location) throw await this.#refusal(reply);
    await this.#textOf(reply);
    return new URL(headers.location, this.url);
  }

  #textOf({ request, response }: Reply): Promise<string> {
    return this.#inTime(request, text(response)).catch((cause) => Promise.reject(this.#unreachable(request, cause)));
  }

  async #bodyOf(reply: Reply): Promise<string> {
    if (reply.response.statusCode !== 200) throw await this.#refusal(reply);
    return this.#textOf(reply);
  }

  async #fieldOf<T>(reply: Reply, field: string): Promise<T> {
    const value = parse(await this.#bodyOf(reply))?.[field];
    if (value === undefined) throw this.#notWebHdfs(reply);
    return value as T;
  }

  async #refusal(reply: Reply): Promise<HeddleError> {
    const body = parse(await this.#textOf(reply));
    const { exception, message = "" } = (body?.RemoteException ?? {}) as { exception?: string; message?: string };
    const said = `${this.path}: HDFS refused (${exception ?? reply.response.statusCode}: ${reasonOf(message.split("\n\tat ")[0])})`;
    const kind = reply.response.statusCode === 401 ? "SecurityException" : exception;
    if (!kind) return this.#notWebHdfs(reply);
    const denied = "Set HADOOP_USER_NAME or, on a secured cluster, give a WebHdfsFileSystem a delegationToken.";
    return refusal(said, kind, denied, { exception });
  }

  #notWebHdfs({ request, response }: Reply): HeddleError {
    const message = `${this.path}: ${request.getHeader("host")} answered ${response.statusCode}, and not as WebHDFS does. Use the namenode's HTTP port, usually 9870.`;
    return new HeddleError("STORE_FAILED", message);
  }

  #unreachable(request: ClientRequest, cause: unknown): HeddleError {
    const message = `${this.path}: ${request.getHeader("host")} did not answer (${reasonOf(cause)}). The driver and every executor must reach the HTTP ports of the namenode and the datanodes.`;
    return unanswered(message, cause);
  }

  /** A datanode hangs up as soon as it has refused an upload, and the reset can overtake its reason. */
  #cutShort(request: ClientRequest, error: Error): Error {
    if (!hasCode(error.cause, "EPIPE", "ECONNRESET")) return error;
    const message = `${this.path}: ${request.getHeader("host")} hung up during the upload, as a datanode does when it stops or when a quota or disk is full. Its log has the reason.`;
    return unanswered(message, error.cause);
  }

  #silence(): Error {
    return new Error(`it was silent for ${this.timeout} ms`);
  }
}

const unless =
  (...exceptions: readonly unknown[]) =>
  (error: Error) =>
    exceptions.includes(Object(error.cause).exception) ? undefined : Promise.reject(error);
