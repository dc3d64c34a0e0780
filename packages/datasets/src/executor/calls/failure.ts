// What is told of something that a user's function threw. It reaches logs and files, so requests stay out of it.
import { STATUS_CODES } from "node:http";
import { excerpt, oneLine } from "@heddle/base";
import { framesOf } from "../../error.js";
import { causesOf, fieldsOf, type HttpFailure, httpFailureOf, isResponse } from "./http-failure.js";

const BODY_LENGTH = 300;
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

async function startOf(body: unknown): Promise<string> {
  const { getReader, destroy } = fieldsOf(body);
  if (typeof destroy === "function") destroy.call(body);
  if (typeof getReader !== "function") return "";
  const reader = (body as ReadableStream<Uint8Array>).getReader();
  const release = () => void reader.cancel().catch(() => {});
  const timer = setTimeout(release, BODY_WAIT_MS);
  const chunks: Uint8Array[] = [];
  try {
    for (let bytes = 0; bytes < 4 * BODY_LENGTH; ) {
      const { value } = await reader.read();
      if (!value) break;
      chunks.push(value.subarray(0, 4 * BODY_LENGTH));
      bytes += value.length;
    }
    return Buffer.concat(chunks).toString();
  } finally {
    clearTimeout(timer);
    release();
  }
}

/** Frees the connection of a response whose body nobody will read. */
export function release(failure: HttpFailure | undefined): void {
  const { body, data } = fieldsOf(failure?.holder);
  const { cancel, destroy } = fieldsOf(body ?? data);
  const end = cancel ?? destroy;
  if (typeof end === "function") Promise.resolve(end.call(body ?? data)).catch(() => {});
}

async function bodyOf({ holder }: HttpFailure): Promise<string> {
  const { body, data, url } = fieldsOf(holder);
  const kept = body ?? data;
  const isParsed = Array.isArray(kept) || fieldsOf(kept ?? 0).constructor === Object;
  let text = isParsed ? JSON.stringify(kept) : typeof kept === "string" ? kept : await startOf(kept);
  // Services like to repeat what they were asked.
  for (const [, value] of new URLSearchParams(String(url).split("?")[1]))
    if (value.length >= SHORTEST_SECRET) text = text.replaceAll(value, "…").replaceAll(encodeURIComponent(value), "…");
  text = withoutSecrets(text.slice(0, 4 * BODY_LENGTH)).replace(/\s+/g, " ");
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

const textOf = (thrown: unknown) => withoutSecrets(thrown instanceof Error ? String(thrown) : excerpt(thrown));

/** It reads the start of a response's body, and releases the rest. */
export async function failureOf(thrown: unknown): Promise<Failure> {
  const http = httpFailureOf(thrown);
  const answer = http ? await answerOf(http) : "";
  const standIn = () => Object.assign(new Error(answer), { status: http?.status, stack: `Error: ${answer}` });
  const thrownChain = causesOf(thrown);
  const isAnswer = (each: unknown) => isResponse(each) || (http && !(each instanceof Error) && httpFailureOf(each));
  const chain = thrownChain.map((each) => (isAnswer(each) ? standIn() : each));
  const texts = [...thrownChain.flatMap((each) => (isAnswer(each) ? [] : textOf(each))), answer];
  const news = texts.filter((text, at) => text && !texts.slice(0, at).some((earlier) => earlier.includes(text)));
  const isSafe = !thrownChain.some(
    (each) => isAnswer(each) || holdsRequest(each) || (each instanceof Error && textOf(each) !== String(each)),
  );
  return {
    problem: oneLine(news.join("; caused by ").slice(0, PROBLEM_LENGTH)),
    status: http?.status,
    cause: isSafe ? thrown : chain.reduceRight((cause, each) => stripped(each, cause), undefined),
  };
}
