import { hasCode } from "@heddle/base";
import type { Batch, Need } from "@heddle/storage/internal";
import { elementOf } from "../compiler/needs.js";
import { changesCount } from "../compiler/program.js";
import type { Progress } from "./compiled.js";
import { Pass, type Sink } from "./fuse.js";
import type { Failed } from "./operators/totals.js";
import type { Source } from "./stage.js";
import type { Task } from "./task.js";
import { after, from, ofRows, type RunStep, type Trace, traceOf, VALUE } from "./tracing/trace.js";
import type { Trail } from "./tracing/trail.js";

const isPruned = (need: Need | undefined, isValue: boolean) =>
  need !== undefined && (isValue ? elementOf(need, 1) : need) !== "all";

/** Blames the value that a reducer threw on. With `ofPairs`, the sink of `trail` takes those values with keys. */
export const blamingValues =
  (task: Task, trail: Trail | undefined, need: Need | undefined, ofPairs: boolean): Failed =>
  (thrown, record, ordinal) => {
    const lead = after(trail?.after(0), ofPairs ? VALUE : [])?.(ordinal);
    return task.blame(thrown, { record, lead, isPruned: isPruned(need, ofPairs) });
  };

/** Of what a pass gives its sink. It does not refer to the pass, and so to its task, since a cache may keep it for long. */
const ofStarts = (trace: Trace | undefined, starts: Uint32Array | undefined): Trace | undefined =>
  trace && starts
    ? (place) =>
        place < 2 ** 32 - 1 ? trace(starts.findLastIndex((start) => start > 0 && start <= place + 1)) : undefined
    : trace;

/** The accounts of a loop's steps over one partition: how many records each gives, and where each record came from. */
export class StepRun {
  /** What each step that changes the number of records has given. */
  readonly #counts: Float64Array;
  readonly #pure: readonly RunStep[] | undefined;
  #taken = 0;

  constructor(
    private readonly task: Task,
    private readonly source: Source,
    private readonly steps: readonly (RunStep & { readonly id: number })[],
    private readonly trail: Trail,
  ) {
    this.#counts = new Float64Array(steps.length);
    this.#pure = task.stage.ifPure(steps);
  }

  /** Hands a batch that compiled code has finished with to a sink, by `give`, which returns whether that took it. */
  giveColumns(batch: Batch, progress: Progress, sink: Sink, give: () => boolean | undefined): boolean {
    const { columns, origins } = progress;
    const trace = traceOf(batch);
    // Only a sink that hands batches on needs their origins for longer than they last.
    const rows = trace && sink.pass ? origins?.slice() : origins;
    const weight = origins && rows === origins ? undefined : (rows?.length ?? 0);
    this.task.tracedRows += weight ?? 0;
    this.trail.begin({ given: columns.length }, after(ofRows(trace, rows), this.#pure), weight);
    const isTaken = columns.length === 0 || give() === true;
    if (isTaken) this.#count(batch, progress);
    else this.trail.retract();
    return isTaken;
  }

  /** Takes a batch that the steps as written are to go on with. Gives the pass for each of its pieces, in turn. */
  takeRecords(batch: Batch, reached: Progress | undefined): (length: number) => Pass {
    this.#count(batch, reached);
    const [done, own] = [reached?.steps ?? 0, traceOf(batch)];
    const trace = ofRows(own, own && reached?.origins?.slice());
    const [rest, counts] = [this.steps.slice(done), this.#counts.subarray(done)];
    let first = 0;
    return (length) => {
      const rows = from(trace, first);
      const pass = new Pass(rest, rows ? length : 0, counts, (thrown, at, record, row, isValue) =>
        this.#blame(thrown, done + at, record, rows, row, isValue),
      );
      const weight = (pass.starts ? length : 0) + (reached?.origins ? length : 0);
      this.task.tracedRows += weight;
      this.trail.begin(pass, after(ofStarts(rows, pass.starts), this.#pure), weight);
      first += length;
      return pass;
    };
  }

  /** Adds what it has counted to its task's. */
  end(): void {
    let records = this.#taken;
    for (const [at, step] of this.steps.entries()) {
      if (changesCount(step)) records = this.#counts[at]!;
      this.task.flows.add(step.id, this.steps[at + 1]?.id ?? this.source.taker, records);
    }
  }

  #count({ length }: Batch, reached: Progress | undefined): void {
    this.#taken += length;
    for (let at = 0; reached && at < reached.steps; at++) this.#counts[at]! += reached.counts[at]!;
  }

  #blame(thrown: unknown, at: number, record: unknown, rows: Trace | undefined, row: number, isValue: boolean) {
    const { task, steps, source } = this;
    const step = steps[at];
    // Whatever else goes wrong in a sink or in one of Heddle's own steps is about another record, or about none.
    if (!(step && task.stage.isUsers(step)) && !hasCode(thrown, "NOT_A_PAIR", "INVALID_KEY")) return thrown;
    const before = task.stage.ifPure([...steps.slice(0, at), ...(isValue ? VALUE : [])]);
    const need = source.node.needs?.at(step ? at : -1);
    return task.blame(thrown, { record, lead: after(rows, before)?.(row), isPruned: isPruned(need, isValue) });
  }
}
