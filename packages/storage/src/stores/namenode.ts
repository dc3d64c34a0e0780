// What is the same about HDFS by either of its protocols.
import { HeddleError } from "@heddle/base";
import type { FileStatus } from "./file-system.js";
import { nameOf } from "./paths.js";

export interface Page {
  readonly children: readonly FileStatus[];
  readonly isLast: boolean;
}

const signedBytesOf = (name: string) => Buffer.from(name).map((byte) => byte ^ 0x80);

/** A namenode compares UTF-8 as Java's bytes, which have a sign, so all that is not ASCII comes first. */
const sortsAfter = (name: string, other: string) => Buffer.compare(signedBytesOf(name), signedBytesOf(other)) > 0;

/** Lists a directory as `FileSystem.list` does, from pages that each have the next names after one. */
export async function listInPages(
  prefix: string,
  after: string,
  pageAfter: (name: string) => Promise<Page>,
): Promise<FileStatus[]> {
  const pages: Page[] = [];
  // Names come in order, so those with the prefix follow any shorter start of it.
  const beforePrefix = [...prefix].slice(0, -1).join("");
  for (let last = sortsAfter(after, beforePrefix) ? after : beforePrefix; ; ) {
    const page = await pageAfter(last);
    pages.push(page);
    last = nameOf(page.children.at(-1)?.path ?? last);
    const isPast = !last.startsWith(prefix) && sortsAfter(last, prefix);
    if (page.isLast || isPast) return pages.flatMap(({ children }) => children);
  }
}

const DENIALS = ["AccessControlException", "SecurityException", "AuthorizationException"];

const REMEDIES = new Map([
  ["StandbyException", "Name the active namenode."],
  ["SafeModeException", "Run the job again once the namenode has left safe mode."],
  [
    "DSQuotaExceededException",
    "Each block that is being written counts in full, so free some space, or raise the quota.",
  ],
  ["NSQuotaExceededException", "Remove some files, or raise the quota."],
]);

/** The error for an exception that a server threw. `denied` is the remedy if the user is the reason. */
export function refusal(said: string, exception: string, denied: string, cause: unknown): HeddleError {
  const [code, remedy] = DENIALS.includes(exception)
    ? ["ACCESS_DENIED", denied]
    : ["STORE_FAILED", REMEDIES.get(exception)];
  return new HeddleError(code, remedy ? `${said}. ${remedy}` : `${said}.`, { cause });
}
