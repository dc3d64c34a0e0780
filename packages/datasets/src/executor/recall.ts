// Runs a `memo`. Below it are a partition for each share, an inlet, and the steps whose records it keeps. With
// `combines`, a second inlet follows those, and it keeps each share's totals.
import { HeddleError } from "@heddle/base";
import { type Batch, mapAtOnce } from "@heddle/storage/internal";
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
    const { combines, ledgers } = this.#operator;
    const keeper = this.#keeper;
    const mayKeep = () => keeper.isUsable && !this.task.isProvisional;
    const mayReuse =
      this.source.node.inputs.length === 0 || (keeper.isUsable && !this.task.stage.message.isProvisional);
    const found = await mapAtOnce(places, async (place) => {
      const { key } = this.#shares[place] as Share;
      const progressKey = combines ? inputKeyOf(key) : key;
      const last = mayReuse ? await keeper.find(key) : undefined;
      const firsts = mayReuse && !last ? firstNamesOf(key, [progressKey]).map((name) => keeper.find(name)) : [];
      return { place, key, progressKey, last, isNew: !last && !(await Promise.all(firsts)).some(Boolean) };
    });
    // New shares go through the steps as one stream, so that calls overlap from one small file to the next.
    const fresh = this.#compute(found.flatMap(({ place, isNew }) => (isNew ? place : [])));
    try {
      for (const { place, key, progressKey, last, isNew } of found) {
        const notes = new Notes(key, ledgers);
        const entry = new Entry(keeper, key, notes);
        if (last || (!isNew && !combines)) yield* entry.replay(last);
        const progress = combines ? new Entry(keeper, progressKey, notes) : entry;
        const rest = () => (isNew ? nextShare(fresh) : this.#compute([place], progress.position));
        if (!entry.isComplete && !combines) yield* entry.record(rest(), mayKeep);
        else if (!entry.isComplete) {
          const isWorthSaving = this.#operator.pace !== "batch";
          const records = async function* () {
            if (!isNew) yield* progress.replay(undefined);
            yield* progress.record(rest(), () => isWorthSaving && mayKeep(), true);
          };
          yield* entry.record(ended(this.#through(this.#below, records())), mayKeep);
          progress.discardAfter(entry);
        }
        yield Mark.at(0, true);
      }
    } finally {
      await fresh.return(undefined);
      await keeper.end();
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
        const batches = lower
          ? this.#whole(nextShare(lower))
          : read(task, { node, index: (this.#shares[place] as Share).index });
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
