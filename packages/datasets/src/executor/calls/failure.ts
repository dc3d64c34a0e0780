// What is told of something that a user's function threw. It reaches logs and files, so requests stay out of it.
import { STATUS_CODES } from "node:http";
import { Readable } from "node:stream";
import { ReadableStream } from "node:stream/web";
import { causesOf, excerpt, oneLine } from "@heddle/base";
import { framesOf } from "../../error.js";
import { fieldsOf, type HttpFailure, httpFailureOf } from "./http-failure.js";

const BODY_LENGTH = 300;
const BODY_BYTES = 4096;
const BODY_WAIT_MS = 1000;
const PROBLEM_LENGTH = 2000;
/** A shorter value in a query is no secret, and could be any word of a body. */
const SHORTEST_SECRET = 8;
/** Where clients keep a request, with its headers. */
const REQUEST_FIELDS = ["config", "options", "request", "response", "$response", "headers"];

export interface Failure {
  /** In one line, with the causes. */
  readonly problem: string;
  readonly status: number | undefined;
  /** What was thrown, or a copy without the request. */
  readonly cause: unknown;
}

/** Leaves out the password and the query of each URL. */
const withoutSecrets = (text: string): string =>
  text.replace(/\b([a-z][a-z\d+.-]{0,30}:\/\/)(?:[^\s/]*@)?([^\s?#"'`]*)(?:[?#][^\s"'`]*)?/gi, "$1$2");

/** axios calls it `data`. */
const bodyIn = (holder: object): unknown => ("body" in holder ? holder.body : fieldsOf(holder).data);

const streamOf = (body: unknown): Readable | undefined =>
  body instanceof Readable ? body : body instanceof ReadableStream && !body.locked ? Readable.fromWeb(body) : undefined;

/** Frees the connection of a response whose body nobody will read. */
export function release(failure: HttpFailure | undefined): void {
  if (failure)
    streamOf(bodyIn(failure.holder))
      ?.on("error", () => {})
      .destroy();
}

/** Whatever has come of it within a moment. The rest is dropped. */
async function startOf(stream: Readable): Promise<string> {
  const timer = setTimeout(() => stream.destroy(), BODY_WAIT_MS);
  let start = Buffer.alloc(0);
  try {
    for await (const chunk of stream) {
      start = Buffer.concat([start, Buffer.from(chunk)]);
      if (start.length >= BODY_BYTES) break;
    }
  } catch {
    // The status is news enough.
  }
  clearTimeout(timer);
  return start.toString("utf8", 0, BODY_BYTES);
}

async function bodyOf({ holder }: HttpFailure): Promise<string> {
  const [body, { url }] = [bodyIn(holder), fieldsOf(holder)];
  const stream = streamOf(body);
  const isParsed = Array.isArray(body) || fieldsOf(body ?? 0).constructor === Object;
  let text = stream ? await startOf(stream) : isParsed ? JSON.stringify(body) : typeof body === "string" ? body : "";
  // Services like to repeat what they were asked.
  for (const [, value] of new URLSearchParams(String(url).split("?")[1]))
    if (value.length >= SHORTEST_SECRET) text = text.replaceAll(value, "…").replaceAll(encodeURIComponent(value), "…");
  text = withoutSecrets(text.slice(0, BODY_BYTES)).replace(/\s+/g, " ");
  return text.length > BODY_LENGTH ? `${text.slice(0, BODY_LENGTH)}…` : text.trim();
}

async function answerOf(failure: HttpFailure): Promise<string> {
  const { status, holder } = failure;
  const { url } = fieldsOf(holder);
  // A path may be a secret too, as a webhook's is.
  const origin = typeof url === "string" && URL.canParse(url) ? ` from ${new URL(url).origin}` : "";
  const body = await bodyOf(failure).catch(() => "");
  return `HTTP ${status} ${STATUS_CODES[status] ?? ""}`.trim() + origin + (body && `: ${body}`);
}

const holdsRequest = (thrown: unknown) => REQUEST_FIELDS.some((name) => name in fieldsOf(thrown));

/** A copy that has only the fields which are not objects. */
function stripped(thrown: unknown, cause: unknown): unknown {
  if (typeof thrown !== "object" || thrown === null)
    return typeof thrown === "string" ? withoutSecrets(thrown) : thrown;
  const { name = "Error", message = "" } = fieldsOf(thrown);
  const copy = new Error(withoutSecrets(String(message)), cause === undefined ? {} : { cause });
  for (const [key, value] of Object.entries(thrown))
    if (Object(value) !== value && key !== "stack" && key !== "cause")
      Reflect.set(copy, key, typeof value === "string" ? withoutSecrets(value) : value);
  Object.defineProperty(copy, "name", { value: name, enumerable: false, configurable: true });
  copy.stack = [String(copy), ...(thrown instanceof Error ? framesOf(thrown) : [])].join("\n");
  return copy;
}

function textOf(thrown: unknown): string {
  if (!(thrown instanceof Error)) return typeof thrown === "string" ? thrown : excerpt(thrown);
  const { code } = fieldsOf(thrown);
  // As when every address of a host refuses the connection.
  return thrown.message === "" && typeof code === "string" ? `${thrown}: ${code}` : String(thrown);
}

/** It reads the start of a response's body, and releases the rest. */
export async function failureOf(thrown: unknown): Promise<Failure> {
  const http = httpFailureOf(thrown);
  const answer = http ? await answerOf(http) : "";
  const chain = causesOf(thrown);
  const isAnswer = (each: unknown) => !(each instanceof Error) && httpFailureOf(each) !== undefined;
  const texts = chain.flatMap((each) => (isAnswer(each) ? [] : textOf(each))).filter((text) => text !== "{}");
  const told = [...texts.map(withoutSecrets), answer];
  const news = told.filter((text, at) => text && !told.slice(0, at).some((earlier) => earlier.includes(text)));
  const isSafe =
    !chain.some((each) => isAnswer(each) || holdsRequest(each)) && texts.every((text, at) => text === told[at]);
  const copy = (cause: unknown, each: unknown) => stripped(isAnswer(each) ? { message: answer } : each, cause);
  const cause = isSafe ? thrown : chain.reduceRight(copy, undefined);
  return {
    problem: oneLine(news.join("; caused by ").slice(0, PROBLEM_LENGTH)) || textOf(thrown),
    status: http?.status,
    cause: isSafe || !http ? cause : Object.assign(cause as Error, { status: http.status }),
  };
}
