// Cuts a source into shares, and says what each is.
import { digestOf } from "@heddle/closures";
import { FileFormat, type FileSplit, mapAtOnce, PackedFormat } from "@heddle/storage/internal";
import type { Split } from "../../plan/facts.js";
import type { Logical } from "../../plan/operators.js";
import type { Plan } from "../../plan/plan.js";
import { sliceStart } from "../../plan/slices.js";
import type { DatasetState, Planner } from "../planner.js";
import type { Input } from "./history.js";
import { digest, printOf } from "./recipe.js";
import { standIn } from "./stand-in.js";

export interface Cut {
  /** It has a partition for each share. */
  readonly plan: Plan;
  /** What each share is made from. */
  readonly shares: readonly string[];
  /** The shares of each of the source's partitions. */
  readonly groups: readonly (readonly number[])[];
  readonly inputs: readonly (readonly [string, Input])[];
}

/** A listed piece of a file, and the partition that it is in. */
interface Piece {
  readonly split: FileSplit;
  readonly partition: number;
}

export function filesOf({ format }: DatasetState): FileFormat | undefined {
  return format instanceof PackedFormat ? format.format : format instanceof FileFormat ? format : undefined;
}

/** The pieces of each file, in order. A file that is named twice comes twice. */
function byFile(packs: readonly unknown[]): Piece[][] {
  const files: Piece[][] = [];
  for (const [partition, pack] of packs.entries()) {
    for (const split of pack as FileSplit[]) {
      const last = files.at(-1)?.at(-1)?.split;
      if (last?.path !== split.path || last.start >= split.start) files.push([]);
      files.at(-1)?.push({ split, partition });
    }
  }
  return files;
}

const firstOf = (pieces: readonly Piece[]) => (pieces[0] as Piece).split;

/**
 * The default split size follows the size of all the input, so one more file would move every cut. A file that has not
 * changed is therefore cut as `earlier`, and each of its pieces joins the partition in which it starts.
 */
async function cutFiles(planner: Planner, plan: Plan, parallelism: number, earlier: ReadonlyMap<string, Input>) {
  const state = planner.stateOf(plan);
  const format = filesOf(state) as FileFormat;
  const listed = byFile(state.splits?.map(({ data }) => data) ?? []);
  const stamped = async (pieces: Piece[]) => ({ pieces, stamp: digest(await format.stampOf(firstOf(pieces))) });
  let files = await mapAtOnce(listed, stamped);
  const cuts = new Map<string, number>();
  for (const { pieces, stamp } of format.splitSize === undefined ? files : []) {
    const { path, cut } = firstOf(pieces);
    const before = earlier.get(path);
    if (before?.stamp === stamp && before.cut !== cut) cuts.set(path, before.cut ?? Number.POSITIVE_INFINITY);
  }
  if (cuts.size > 0 && state.format instanceof PackedFormat) {
    const again = new Map(
      byFile(await state.format.splits({ parallelism, cuts })).map((each) => [firstOf(each).path, each]),
    );
    files = await mapAtOnce(files, async (file) => {
      const { path } = firstOf(file.pieces);
      const homeOf = ({ start }: FileSplit) =>
        file.pieces.findLast((piece, at) => at === 0 || piece.split.start <= start) as Piece;
      const pieces =
        cuts.has(path) && again.get(path)?.map(({ split }) => ({ split, partition: homeOf(split).partition }));
      return pieces ? stamped(pieces) : file;
    });
  }
  const all = files.flatMap(({ pieces, stamp }) => pieces.map((piece) => ({ ...piece, stamp })));
  const groups = (state.splits ?? []).map((): number[] => []);
  for (const [share, { partition }] of all.entries()) groups[partition]?.push(share);
  const splits = all.map(({ split }): Split => {
    const data = [split];
    return { data, bytes: split.length, hosts: split.hosts, description: state.format?.describe?.(data) };
  });
  return {
    plan: standIn(planner, plan, [], { format: state.format, files: state.files, splits }),
    shares: all.map(({ split, stamp }) => digest(split.path, stamp, format.essenceOf(split))),
    groups,
    inputs: files.map(({ pieces, stamp }) => [firstOf(pieces).path, { stamp, cut: firstOf(pieces).cut }] as const),
  };
}

async function identitiesOf(state: DatasetState, operator: Logical): Promise<string[]> {
  if (operator.kind === "parallelize") return operator.slices.map((slice) => printOf(slice, "").digest);
  if (operator.kind === "range") {
    const { start, step, length, partitions } = operator;
    const startOf = (index: number) => sliceStart(index, length, partitions);
    return Array.from({ length: partitions }, (_, index) => digest(start, step, startOf(index), startOf(index + 1)));
  }
  return mapAtOnce(state.splits ?? [], async ({ data }) => digestOf([data, await state.format?.versionOf?.(data)]));
}

/** Of a source that has been listed. */
export async function cut(
  planner: Planner,
  plan: Plan,
  parallelism: number,
  earlier: ReadonlyMap<string, Input>,
): Promise<Cut> {
  const state = planner.stateOf(plan);
  if (filesOf(state)) return cutFiles(planner, plan, parallelism, earlier);
  const shares = await identitiesOf(state, plan.operator);
  const name = plan.operator.kind === "read" ? `the input of ${plan.name}` : `what was given to ${plan.name}()`;
  return { plan, shares, groups: shares.map((_, share) => [share]), inputs: [[name, { stamp: digest(shares) }]] };
}
