// The answers of a `mapAsync`, each in a file of its own, which any process finds as soon as it is written.
import { createHash } from "node:crypto";
import { excerpt, HeddleError } from "@heddle/base";
import { digestOf } from "@heddle/closures";
import { recordsOf } from "@heddle/storage/internal";
import type { Callable, Place } from "../../plan/operators.js";
import { KeyWriter } from "../../records/keys/key-writer.js";
import { SetAside } from "../calls/set-aside.js";
import type { Mark } from "../mark.js";
import type { OperatorOf, PartitionInfo, Restored } from "../partition.js";
import { Keeper } from "./keeper.js";

type Settings = OperatorOf<"mapAsync"> & Restored<Place>;

/** An answer, and for one that is not kept yet, what keeps it. */
export interface Answered {
  readonly value: unknown;
  keep?(): void;
}

interface Caller {
  call(record: unknown): Promise<unknown>;
  /** Waits for what another record's call will give. */
  follow<T>(other: Promise<T>): Promise<T>;
}

const keys = new KeyWriter();

/** They may be millions, so they are spread over folders. */
function nameOfKey(key: unknown, record: unknown): string {
  if (key === undefined || key === null) {
    const message = `The key of mapAsync()'s memoize is ${key} for the record ${excerpt(record)}. Give each question a key of its own.`;
    throw new HeddleError("INVALID_KEY", message);
  }
  keys.size = 0;
  keys.append(key);
  const digest = createHash("sha256").update(keys.words.subarray(0, keys.size)).digest("hex");
  return `${digest.slice(0, 2)}/${digest.slice(2, 34)}`;
}

export class Answers {
  readonly #keeper: Keeper;
  /** By name, from the first look until the answer has been written, so that equal keys make one call. */
  readonly #open = new Map<string, Promise<Uint8Array | undefined>>();

  #at = { share: "", position: 0, since: 0 };

  private constructor(
    private readonly task: PartitionInfo["task"],
    private readonly settings: Settings,
    private readonly caller: Caller,
  ) {
    this.#keeper = new Keeper(task, settings);
  }

  static of({ task }: PartitionInfo, settings: OperatorOf<"mapAsync">, caller: Caller): Answers | undefined {
    if (!settings.shelf) return undefined;
    const answers = new Answers(task, settings as Settings, caller);
    return answers.#keeper.isUsable ? answers : undefined;
  }

  answer(record: unknown): Promise<Answered> {
    const { key } = this.settings;
    return key ? this.#byKey(record, key as Callable) : this.#ifHeld(record);
  }

  /** Follows the marks among the records, to know where each stands. */
  pass({ share = this.#at.share, position }: Mark): void {
    this.#at = { share, position, since: 0 };
  }

  settle(): Promise<void> {
    return this.#keeper.settle();
  }

  async #byKey(record: unknown, key: Callable): Promise<Answered> {
    const { tally } = this.settings;
    const name = nameOfKey(await key(record), record);
    tally?.total.add(1);
    for (let other = this.#open.get(name); other; other = this.#open.get(name)) {
      const bytes = await this.caller.follow(other);
      if (bytes) return this.#reuse(bytes);
    }
    let share: (bytes: Uint8Array | undefined) => void = () => {};
    this.#open.set(name, new Promise((resolve) => (share = resolve)));
    let writing: Promise<void> | undefined;
    try {
      const found = await this.#keeper.get(name);
      if (found) {
        share(found);
        return this.#reuse(found);
      }
      const value = await this.caller.call(record);
      const bytes = value instanceof SetAside ? undefined : this.#keeper.encode([value]);
      if (!bytes) return { value };
      share(bytes);
      writing = this.#keeper.put(name, bytes).finally(() => this.#open.delete(name));
      this.#keeper.watch(writing);
      if (this.#keeper.isDue) await this.settle();
      return this.#decode(bytes);
    } finally {
      if (!writing) this.#open.delete(name);
      share(undefined);
    }
  }

  /** Most answers reach their entry in a moment. Only those that cannot are written here, by their record and its place. */
  async #ifHeld(record: unknown): Promise<Answered> {
    const { identities } = this.settings;
    const name = nameOfRecord([this.#at.share, this.#at.position, this.#at.since++, record], identities);
    const held = await this.task.stage.once(this.settings, "held", () => this.#keeper.list());
    const found = name && held.has(name) && (await this.#keeper.get(name));
    if (found) return this.#decode(found);
    const value = await this.caller.call(record);
    const keep = () => {
      const bytes = this.#keeper.encode([value]);
      if (name && bytes) this.#keeper.watch(this.#keeper.put(name, bytes));
    };
    return value instanceof SetAside ? { value } : { value, keep };
  }

  #reuse(bytes: Uint8Array): Answered {
    this.settings.tally?.reused.add(1);
    return this.#decode(bytes);
  }

  #decode(bytes: Uint8Array): Answered {
    return { value: recordsOf(this.#keeper.decode(bytes))[0] };
  }
}

/** A record on its way between two functions may hold what cannot be stored, such as a function. */
function nameOfRecord(record: unknown, identities: readonly string[]): string | undefined {
  try {
    return digestOf(record, identities).slice(0, 32);
  } catch {
    return undefined;
  }
}
