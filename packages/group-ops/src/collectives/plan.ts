import type { Message } from "../mesh/inbox.js";

/** One member's part in one collective call. */
export interface Plan<Result> {
  /** All that members must agree on, written for the reader of an error. */
  readonly signature: string;
  /** Whether this member knows only how the others' signature begins. */
  readonly partial?: boolean;
  /** The short way, taken if every member's `messages` are small. `finish` is given them all, by position. */
  readonly small?: { readonly messages: readonly Message[]; finish(all: Message[][]): Result };
  /** The long way. */
  run(): Promise<Result>;
}
