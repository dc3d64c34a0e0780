// What an executor makes of all of a shuffle's output, once for the tasks of a stage.
import type { ExecutorContext } from "@heddle/runtime";
import { allRows } from "@heddle/storage/internal";
import type { ByteReader } from "../../records/columns/bytes.js";
import { readFrames } from "../../records/columns/frames.js";
import { Sieve } from "../../records/keys/sieve.js";
import { type Block, readBlock, readKeys } from "./block.js";
import { BlockWriter } from "./block-writer.js";
import { isLoose, type MapOutput, recordsIn } from "./map-output.js";
import { RecordList } from "./record-list.js";
import { readSegment, type ScratchFile } from "./scratch-file.js";
import { dealt, writePartitionedRun } from "./write-run.js";

const CHUNK_BYTES = 2 ** 20;
const FETCHED_AT_ONCE = 16;
const MAX_REGROUPED_BYTES = 2 ** 24;
/** A side that has turned out larger than this is not fetched for its keys. */
const SMALL_SIDE = { records: 2 ** 20, bytes: 2 ** 26 };

export const bytesOf = (outputs: readonly MapOutput[]): number =>
  outputs.reduce((total, { bytes }) => total + bytes, 0);

/** The frames of each output in turn. The first of each is fetched ahead, which for most is all. */
async function* fetchAll(
  executor: ExecutorContext,
  outputs: readonly MapOutput[],
): AsyncGenerator<AsyncIterable<ByteReader>> {
  async function* framesOf({ address, file, runs }: MapOutput) {
    for (const { start, indexStart: end } of runs)
      yield* readFrames(readSegment(executor, { address, file, start, end }, CHUNK_BYTES));
  }
  async function* resumed(first: IteratorResult<ByteReader>, rest: AsyncIterable<ByteReader>) {
    if (!first.done) yield first.value;
    yield* rest;
  }
  for (let first = 0; first < outputs.length; first += FETCHED_AT_ONCE) {
    const some = outputs.slice(first, first + FETCHED_AT_ONCE).map(framesOf);
    yield* await Promise.all(some.map(async (frames) => resumed(await frames.next(), frames)));
  }
}

/** Every record of a shuffle. Those of one key are in the order that they came. */
export async function* blocksOf(executor: ExecutorContext, outputs: readonly MapOutput[]): AsyncGenerator<Block> {
  for await (const frames of fetchAll(executor, outputs)) for await (const frame of frames) yield readBlock(frame);
}

/** The keys of one side of a join, unless they have turned out too many. */
export async function sieveOf(executor: ExecutorContext, outputs: readonly MapOutput[]): Promise<Sieve | undefined> {
  const records = outputs.reduce((total, output) => total + recordsIn(output), 0);
  if (records > SMALL_SIDE.records || bytesOf(outputs) > SMALL_SIDE.bytes) return undefined;
  const sieve = new Sieve(records);
  for await (const frames of fetchAll(executor, outputs)) for await (const frame of frames) sieve.add(readKeys(frame));
  return sieve;
}

/** The same outputs in the same order, with each row of loose ones replaced by ordinary runs in a file of this executor's. */
export async function regroupLoose(
  executor: ExecutorContext,
  outputs: readonly MapOutput[],
  partitions: number,
  file: ScratchFile,
): Promise<MapOutput[]> {
  const [address, writer, list] = [await executor.address(), new BlockWriter(file), new RecordList()];
  const regrouped: MapOutput[] = [];
  const fetched = fetchAll(
    executor,
    outputs.filter(({ runs }) => runs.some(isLoose)),
  );
  let targets: number[] = [];
  const endRun = () => {
    if (list.count === 0) return;
    const run = writePartitionedRun(
      writer,
      list.records,
      { partitions },
      targets.length > 0 ? new Int32Array(targets) : undefined,
    );
    regrouped.push({ address, file: file.name, runs: [run], bytes: run.indexEnd - run.start });
    list.clear();
    targets = [];
  };
  for (const output of outputs) {
    const run = output.runs.find(isLoose);
    if (!run || list.byteLength > MAX_REGROUPED_BYTES) endRun();
    if (!run) regrouped.push(output);
    else {
      for await (const frame of (await fetched.next()).value) {
        const block = readBlock(frame);
        list.add(block, allRows(block.end));
      }
      for (const target of dealt(run.records, run.dealtFrom, partitions) ?? []) targets.push(target);
    }
  }
  endRun();
  file.close();
  return regrouped;
}
