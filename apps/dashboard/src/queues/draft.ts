import { session } from "../manager/session.js";

const KEY = "heddle-queue-draft";

/** What is in the editor. It outlasts a visit to another view or site, but neither the tab nor a sign-out. */
interface Draft {
  readonly text: string;
  /** The version of the queues that the text was started from. */
  readonly base?: string | undefined;
}

let draft: Draft = { text: "", ...JSON.parse(sessionStorage.getItem(KEY) ?? "{}") };

export const lastDraft = (): Draft => draft;

export function keepDraft(next: Draft): void {
  draft = next;
  try {
    sessionStorage.setItem(KEY, JSON.stringify(next));
  } catch {
    // It is too large for the browser's storage, where an older one must not pass for it.
    sessionStorage.removeItem(KEY);
  }
}

session.subscribe(() => session.get().token === null && keepDraft({ text: "" }));
