// What an HTTP client's error says of the answer that caused it.
import { causesOf } from "@heddle/base";

/** A `Response`, or what a client keeps of one. */
export interface HttpFailure {
  readonly status: number;
  /** The service is too busy, or wants fewer calls. Nothing is wrong with the call. */
  readonly isRefusal: boolean;
  /** The same call may succeed later. Most 4xx blame the call, but 408 is a timeout, seen from the other end. */
  readonly mayPass: boolean;
  /** How long it has asked to be left alone. */
  readonly pauseMs: number | undefined;
  /** The error or the response, whichever has the status. */
  readonly holder: object;
}

/** AWS refuses with these, under the status 400. */
const AWS_THROTTLING =
  /Throttl|^(ProvisionedThroughputExceeded|TooManyRequests|LimitExceeded|TransactionInProgress)Exception$|^((Request|Bandwidth)LimitExceeded|PriorRequestNotComplete|SlowDown)$/;

type Fields = Readonly<Record<string, unknown>>;

export const fieldsOf = (value: unknown): Fields => Object(value);

/** By its shape, since undici and node-fetch have classes of their own. */
const isResponse = (value: unknown): value is Response =>
  typeof fieldsOf(value).ok === "boolean" && typeof fieldsOf(value).text === "function";

function headerOf(headers: unknown, name: string): string | undefined {
  const { get } = fieldsOf(headers);
  const value =
    typeof get === "function"
      ? get.call(headers, name)
      : Object.entries(fieldsOf(headers)).find(([key]) => key.toLowerCase() === name)?.[1];
  return [value ?? []].flat()[0]?.toString().trim();
}

/** Every form of an HTTP date starts with the day's name. The oldest leaves out the zone. */
const timeOf = (text = "") =>
  /^[a-z]{3,9},? /i.test(text) ? Date.parse(/(GMT|UTC|[+-]\d{4})$/.test(text) ? text : `${text} GMT`) : Number.NaN;

function pauseOf(headers: unknown, now: number): number | undefined {
  const numberOf = (text = "") => (/^\d+(\.\d+)?$/.test(text) ? Number(text) : Number.NaN);
  const after = headerOf(headers, "retry-after");
  // The service's own clock is the one that its date goes by.
  const untilDate = timeOf(after) - (timeOf(headerOf(headers, "date")) || now);
  return [numberOf(headerOf(headers, "retry-after-ms")), 1000 * numberOf(after), untilDate].find((ms) => ms > 0);
}

function ownFailureOf(thrown: unknown, now: number): HttpFailure | undefined {
  const error = fieldsOf(thrown);
  const holders = [error.response, error.$response, error].map(fieldsOf);
  const headers = holders.map((each) => each.headers ?? each.responseHeaders).find((each) => each !== undefined);
  for (const holder of holders) {
    // Anything lower could be a program's exit status.
    const least = isResponse(holder) ? 0 : 400;
    const status = [holder.status, holder.statusCode, fieldsOf(holder.$metadata).httpStatusCode].find(
      (each): each is number => typeof each === "number" && each >= least && each < 600,
    );
    if (status === undefined) continue;
    const awsName = error.$metadata === undefined ? "" : String(error.name);
    const isThrottled = AWS_THROTTLING.test(awsName) || fieldsOf(error.$retryable).throttling === true;
    const isRefusal = status === 429 || status === 503 || isThrottled;
    const mayPass =
      isRefusal || status < 400 || status >= 500 || status === 408 || awsName.startsWith("RequestTimeout");
    return { status, isRefusal, mayPass, pauseMs: pauseOf(headers, now), holder };
  }
  return undefined;
}

export const httpFailureOf = (thrown: unknown, now = Date.now()): HttpFailure | undefined =>
  causesOf(thrown).flatMap((each) => ownFailureOf(each, now) ?? [])[0];
