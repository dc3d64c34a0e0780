import type { Write } from "../events.js";
import { KEYS, VERSION } from "../records.js";
import type { Alarms } from "./alarms.js";

const LATER_MS = 1000;

/** Gives a record as it is when it is written, or undefined to remove it. Text is written as it stands. */
type Build = () => object | number | string | undefined;

/** Something that waits until all that was written before it, and in its own step, is durable. */
interface Held {
  release(): void;
  /** While the store fails: what promises nothing goes on, and a promise either waits or is taken back. */
  readonly onFailure: "release" | "wait" | ((reason: string) => void);
}

interface Batch {
  readonly records: Map<string, Build>;
  /** Whether anything has to wait for it. */
  isBinding: boolean;
  held: Held[];
}

const emptyBatch = (): Batch => ({ records: new Map(), isBinding: false, held: [] });

function encode(record: ReturnType<Build>): Write[1] {
  if (record === undefined || typeof record === "string" || record instanceof Uint8Array) return record;
  return JSON.stringify(typeof record === "number" ? record : { version: VERSION, ...record });
}

/**
 * Stores before it acknowledges. One commit is under way at a time, and all that changes meanwhile shares the next.
 * What cannot be written is tried again until it can.
 */
export class Journal {
  /** Whether the last commit failed. */
  isFailing = false;
  /** Whether this step has called `write`. */
  hasWritten = false;
  readonly #alarms: Alarms;
  #decided: Held[] = [];
  #next = emptyBatch();
  #underWay: Batch | undefined;
  /** Somebody has asked for a change since the last failure, and should not have to wait for the next try. */
  #isAwaited = false;
  /** Containers' ids hold the epoch, so nothing may leave before that is stored. */
  #hasEpoch = false;

  constructor(alarms: Alarms) {
    this.#alarms = alarms;
  }

  /** What is to be written, and then what is being written. */
  get unstored(): ReadonlyMap<string, Build>[] {
    return this.#underWay ? [this.#next.records, this.#underWay.records] : [this.#next.records];
  }

  /** Writes a record that messages from now on depend on. */
  write(key: string, build: Build): void {
    this.#next.records.set(key, build);
    this.#next.isBinding = this.hasWritten = true;
  }

  /** Writes history, which nothing waits for, within a second. */
  note(key: string, build: Build): void {
    this.#next.records.set(key, build);
    this.#alarms.set("commit", LATER_MS);
  }

  /** Commits what has been noted at the end of this step, unless the store is busy. */
  hurry(): void {
    this.#alarms.clear("commit");
    this.#alarms.set("commit", 0);
  }

  hold(release: Held["release"], onFailure: Held["onFailure"]): void {
    this.#decided.push({ release, onFailure });
  }

  /** Takes a change back if it cannot be stored. Later changes are taken back first. */
  undoOnFailure(undo: (reason: string) => void): void {
    this.hold(() => {}, undo);
  }

  stored(): void {
    if (!this.#underWay) return;
    const { held } = this.#underWay;
    this.#underWay = undefined;
    this.isFailing = false;
    this.#hasEpoch = true;
    for (const { release } of held) release();
  }

  failed(reason: string): void {
    if (!this.#underWay) return;
    const [lost, next] = [this.#underWay, this.#next];
    const held = [...lost.held, ...next.held];
    const records = new Map([...lost.records, ...next.records]);
    this.#next = { records, isBinding: lost.isBinding || next.isBinding, held: [] };
    this.#underWay = undefined;
    this.isFailing = true;
    this.#isAwaited = false;
    this.#alarms.set("commit", LATER_MS);
    for (const each of held) {
      if (this.#goesOn(each)) each.release();
      else if (typeof each.onFailure === "string") this.#next.held.push(each);
    }
    for (const { onFailure } of held.reverse()) if (typeof onFailure === "function") onFailure(reason);
  }

  /** Puts what the step has decided in line, and returns the next commit if its time has come. */
  endStep(): Write[] {
    const batch = [this.#next, this.#underWay].find((each) => each?.isBinding);
    for (const each of this.#decided.splice(0)) {
      if (!batch || this.#goesOn(each)) each.release();
      else batch.held.push(each);
      this.#isAwaited ||= batch === this.#next && typeof each.onFailure === "function";
    }
    this.hasWritten = false;
    const { records, isBinding } = this.#next;
    const isDue = this.#alarms.rings("commit") || (isBinding && (!this.isFailing || this.#isAwaited));
    if (!isDue || records.size === 0) return [];
    if (this.#underWay) {
      this.#alarms.set("commit", LATER_MS);
      return [];
    }
    [this.#underWay, this.#next, this.#isAwaited] = [this.#next, emptyBatch(), false];
    this.#alarms.clear("commit");
    return [[KEYS.version, encode(VERSION)], ...Array.from(records, ([key, build]): Write => [key, encode(build())])];
  }

  #goesOn({ onFailure }: Held): boolean {
    return onFailure === "release" && this.isFailing && this.#hasEpoch;
  }
}
