import { hashParts, sameTopTen } from "./answers.js";
import type { Session } from "./suite.js";

export interface Workload {
  /** The name of its file in jobs/, by which the peers know it too. */
  readonly job: string;
  readonly title: string;
  /** One of make-data.mjs's names, or what gives the path of another input. */
  readonly input?: string | ((session: Session) => Promise<string>);
  /** What the job is given after its input. A folder to write to, unless given. */
  readonly argument?: string;
  /** A second input, which the job finds in the same folder. */
  readonly beside?: string;
  /** Turns what the job printed into what is compared. */
  readonly answer?: (result: unknown, signal: AbortSignal) => Promise<unknown>;
  /** Deep equality unless given. */
  readonly same?: (a: unknown, b: unknown) => boolean;
}

export const WORD_COUNT: Workload = { job: "word-count", title: "Word count", input: "words.txt", same: sameTopTen };

export const CSV_SUM: Workload = { job: "csv-sum", title: "CSV group-by", input: "events.csv", same: sameTopTen };

export const JSON_JOIN: Workload = {
  job: "json-join",
  title: "JSON Lines join",
  input: "events.jsonl",
  beside: "users.jsonl",
  same: sameTopTen,
};

export const SORT: Workload = {
  job: "sort",
  title: "Sort",
  input: "sort.txt",
  answer: (folder, signal) => hashParts(String(folder), signal),
};
