// What an executor makes of all of a shuffle's output, once for the tasks of a stage.
import type { ExecutorContext } from "@heddle/runtime";
import { allRows } from "@heddle/storage/internal";
import type { ByteReader } from "../../records/columns/bytes.js";
import { readFrames } from "../../records/columns/frames.js";
import { Sieve } from "../../records/keys/sieve.js";
import { readBlock, readKeys } from "./block.js";
import { BlockWriter } from "./block-writer.js";
import { isLoose, type MapOutput } from "./map-output.js";
import { RecordList } from "./record-list.js";
import { readSegment, type ScratchFile } from "./scratch-file.js";
import { dealt, writePartitionedRun } from "./write-run.js";

const CHUNK_BYTES = 2 ** 20;
const FETCHED_AT_ONCE = 16;
const MAX_REGROUPED_BYTES = 2 ** 24;
/** A side that has turned out larger than this is not fetched for its keys. */
const SMALL_SIDE = { records: 2 ** 20, bytes: 2 ** 26 };

async function framesOf(executor: ExecutorContext, { address, file, runs }: MapOutput): Promise<ByteReader[]> {
  const frames: ByteReader[] = [];
  for (const { start, indexStart: end } of runs)
    for await (const frame of readFrames(readSegment(executor, { address, file, start, end }, CHUNK_BYTES)))
      frames.push(frame);
  return frames;
}

async function* fetchAll(
  executor: ExecutorContext,
  outputs: readonly MapOutput[],
): AsyncGenerator<[MapOutput, ByteReader[]]> {
  for (let first = 0; first < outputs.length; first += FETCHED_AT_ONCE) {
    const some = outputs.slice(first, first + FETCHED_AT_ONCE);
    yield* await Promise.all(
      some.map(async (output): Promise<[MapOutput, ByteReader[]]> => [output, await framesOf(executor, output)]),
    );
  }
}

/** The keys of one side of a join, if it has turned out small. */
export async function sieveOf(executor: ExecutorContext, outputs: readonly MapOutput[]): Promise<Sieve | undefined> {
  const records = outputs.flatMap(({ runs }) => runs).reduce((total, run) => total + run.records, 0);
  if (records > SMALL_SIDE.records || outputs.reduce((total, { bytes }) => total + bytes, 0) > SMALL_SIDE.bytes)
    return undefined;
  const sieve = new Sieve(records);
  for await (const [, frames] of fetchAll(executor, outputs)) for (const frame of frames) sieve.add(readKeys(frame));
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
      partitions,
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
      const [, frames] = (await fetched.next()).value as [MapOutput, ByteReader[]];
      for (const block of frames.map(readBlock)) list.add(block, allRows(block.end));
      for (const target of dealt(run.records, run.dealtFrom, partitions) ?? []) targets.push(target);
    }
  }
  endRun();
  file.close();
  return regrouped;
}
