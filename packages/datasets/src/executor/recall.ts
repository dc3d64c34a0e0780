// Runs a `memo`. Below it are a partition for each share, an inlet, and the steps whose records it keeps. With
// `combines`, a second inlet follows those, and it keeps each share's totals.
import { HeddleError } from "@heddle/base";
import { type Batch, type FileStatus, mapAtOnce } from "@heddle/storage/internal";
import { Mark } from "./mark.js";
import { Entry, firstNamesOf, inputKeyOf } from "./memo/entry.js";
import { feed, nextShare } from "./memo/feed.js";
import { Keeper } from "./memo/keeper.js";
import { Notes, takeReadersFindings } from "./memo/notes.js";
import { type Share, splitKey } from "./messages.js";
import type { OperatorOf } from "./partition.js";
import type { Source, StageNode } from "./stage.js";
import type { Task } from "./task.js";

type Read = (task: Task, source: Source) => AsyncIterable<Batch> | Iterable<Batch>;

/** What is there of the share at one place of a partition. */
interface Found {
  readonly place: number;
  readonly key: string;
  /** The last file of its entry. */
  readonly last?: FileStatus;
  /** No run has begun it. */
  readonly isNew: boolean;
}

/** Computes what an entry lacks. */
type Rest = (entry: Entry) => AsyncIterable<Batch>;

const inputOf = (node: StageNode) => node.inputs[0] as StageNode;
const inletOf = (node: StageNode): StageNode => (node.operator.kind === "inlet" ? node : inletOf(inputOf(node)));

async function* ended(batches: ReturnType<Read>): AsyncIterable<Batch> {
  yield* batches;
  yield Mark.at(0, true);
}

class Recall {
  readonly #operator: OperatorOf<"memo">;
  readonly #shares: readonly Share[];
  readonly #keeper: Keeper;

  constructor(
    private readonly task: Task,
    private readonly source: Source,
    private readonly read: Read,
  ) {
    this.#operator = source.node.operator as OperatorOf<"memo">;
    this.#shares = task.message.splits[splitKey(source)] as Share[];
    this.#keeper = new Keeper(task, this.#operator);
  }

  /** Some of the partition's shares, by their places in it, each followed by a mark. */
  async *shares(places: readonly number[] = [...this.#shares.keys()]): AsyncGenerator<Batch> {
    const all = await mapAtOnce(places, (place) => this.#find(place));
    // New shares go through the steps as one stream, so that calls overlap from one small file to the next.
    const fresh = this.#compute(all.flatMap(({ place, isNew }) => (isNew ? place : [])));
    try {
      for (const found of all) {
        const rest: Rest = ({ position }) => (found.isNew ? nextShare(fresh) : this.#compute([found.place], position));
        yield* this.#operator.combines ? this.#totals(found, rest) : this.#records(found, rest);
        yield Mark.at(0, true);
      }
    } finally {
      await fresh.return(undefined);
      await this.#keeper.end();
    }
  }

  /** Whether every entry is whole. Reading them also counts their bad records. */
  async check(): Promise<boolean> {
    let isWhole = true;
    for (const { key } of this.#shares) {
      const entry = new Entry(this.#keeper, key, new Notes(key, this.#operator.ledgers));
      for await (const _ of entry.replay(await this.#keeper.find(key))) await this.task.pause();
      isWhole &&= entry.isComplete;
    }
    return isWhole;
  }

  readonly #mayKeep = () => this.#keeper.isUsable && !this.task.isProvisional;

  async #find(place: number): Promise<Found> {
    const [{ key }, keeper] = [this.#shares[place] as Share, this.#keeper];
    const isAll = this.source.node.inputs.length === 0;
    if (!isAll && (!keeper.isUsable || this.task.stage.message.isProvisional)) return { place, key, isNew: true };
    const last = await keeper.find(key);
    if (last) return { place, key, last, isNew: false };
    const firsts = firstNamesOf(key, [this.#operator.combines ? inputKeyOf(key) : key]);
    return { place, key, isNew: !(await Promise.all(firsts.map((name) => keeper.find(name)))).some(Boolean) };
  }

  async *#records({ key, last, isNew }: Found, rest: Rest): AsyncIterable<Batch> {
    const entry = new Entry(this.#keeper, key, new Notes(key, this.#operator.ledgers));
    if (!isNew) yield* entry.replay(last);
    if (!entry.isComplete) yield* entry.record(rest(entry), this.#mayKeep);
  }

  /** Totals cannot be resumed, so until they are made, the records that go into them have an entry of their own. */
  async *#totals({ key, last, isNew }: Found, rest: Rest): AsyncIterable<Batch> {
    const notes = new Notes(key, this.#operator.ledgers);
    const [totals, input] = [key, inputKeyOf(key)].map((each) => new Entry(this.#keeper, each, notes)) as [
      Entry,
      Entry,
    ];
    if (last) yield* totals.replay(last);
    if (totals.isComplete) return;
    const isWorthKeeping = () => this.#operator.pace !== "batch" && this.#mayKeep();
    async function* records() {
      if (!isNew) yield* input.replay(undefined);
      yield* input.record(rest(input), isWorthKeeping, true);
    }
    yield* totals.record(ended(this.#through(this.#below, records())), this.#mayKeep);
    input.discardAfter(totals);
  }

  get #below(): StageNode {
    const [node] = this.source.node.inputs;
    if (node) return node;
    const message = `An entry in ${this.#operator.shelf.directory} was removed or damaged while this run was using it. Run the job again.`;
    throw new HeddleError("MEMO_LOST", message);
  }

  #through(node: StageNode, given: AsyncIterable<Batch>): ReturnType<Read> {
    return this.read(this.task, { node, index: this.source.index, given });
  }

  /** What the steps make of some shares, after the first `skip` records, with marks. */
  async *#compute(places: readonly number[], skip = 0): AsyncGenerator<Batch> {
    const steps = this.#operator.combines ? inputOf(inletOf(this.#below)) : this.#below;
    yield* this.#through(steps, this.#feed(inputOf(inletOf(steps)), places, skip));
  }

  async *#feed(node: StageNode, places: readonly number[], skip: number): AsyncIterable<Batch> {
    const { task, source, read } = this;
    const { pace, ledgers } = this.#operator;
    const lower = node.operator.kind === "memo" && new Recall(task, { node, index: source.index }, read).shares(places);
    try {
      for (const place of places) {
        const { key, index } = this.#shares[place] as Share;
        const batches = lower ? this.#whole(nextShare(lower)) : read(task, { node, index });
        yield Object.assign(Mark.at(skip), { share: key });
        const end = Mark.at(yield* feed(batches, pace, skip), true);
        end.setAside.push(...takeReadersFindings(ledgers));
        yield end;
      }
    } finally {
      if (lower) await lower.return(undefined);
    }
  }

  /** Progress is a count of these records, so their own entry is finished first: computed again, they might differ. */
  async *#whole(batches: AsyncIterable<Batch>): AsyncIterable<Batch> {
    const { cache } = this.task.facilities;
    const stored = await cache.store(batches, this.task.newFile("spill"), Number.POSITIVE_INFINITY);
    try {
      yield* cache.read(stored);
    } finally {
      cache.discard(stored);
    }
  }
}

export async function* memo(task: Task, source: Source, read: Read): AsyncIterable<Batch> {
  const recall = new Recall(task, source, read);
  if ((source.node.operator as OperatorOf<"memo">).checks) return yield [await recall.check()];
  for await (const batch of recall.shares()) if (batch.length > 0) yield batch;
}
