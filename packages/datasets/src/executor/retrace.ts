// A save with `partitionBy` sorts its records by folder, which loses their traces. So the one at fault is looked for.
import { isDeepStrictEqual } from "node:util";
import { hasCode } from "@heddle/base";
import { type Batch, routeToFolders } from "@heddle/storage/internal";
import { asRecords } from "./partition.js";
import type { Source, StageNode } from "./stage.js";
import type { Task } from "./task.js";
import { type Suspect, traceOf } from "./tracing/trace.js";

type Read = (task: Task, source: Source) => AsyncIterable<Batch> | Iterable<Batch>;

const SORTING = ["gather", "exchange"];

/** Whether reading a node again calls no function that has effects. */
function isRepeatable(task: Task, { operator, inputs, cached, isSteady }: StageNode): boolean {
  if (cached) return true;
  if (operator.kind === "read") return isSteady === true;
  const isPure =
    operator.kind === "loop" ? task.stage.ifPure(operator.steps) : /^(union|coalesce)$/.test(operator.kind);
  return Boolean(isPure) && inputs.every((input) => isRepeatable(task, input));
}

/** The first record that is saved as `pair`, a folder and a row. Any such record is as much at fault as another. */
async function search(task: Task, { node, index }: Source, pair: unknown, read: Read): Promise<Suspect | undefined> {
  let routing = node.inputs[0];
  while (routing && SORTING.includes(routing.operator.kind)) routing = routing.inputs[0];
  const [operator, input] = [routing?.operator, routing?.inputs[0]];
  if (operator?.kind !== "routeToFolders" || !input || !isRepeatable(task, input)) return undefined;
  let latest: readonly unknown[] = [];
  async function* records(node: StageNode) {
    for await (latest of asRecords(read(task, { node, index }))) yield latest;
  }
  for await (const pairs of routeToFolders(records(input), operator.columns)) {
    const row = pairs.findIndex((each) => isDeepStrictEqual(each, pair));
    if (row >= 0) return { record: latest[row], lead: traceOf(latest)?.(row), isSought: true };
    await task.pause();
  }
  return undefined;
}

/** Passes on what the `write` node of `source` makes. */
export async function* retracing(task: Task, source: Source, made: AsyncIterable<Batch>, read: Read) {
  try {
    yield* made;
  } catch (thrown) {
    const suspect = task.suspectOf(thrown);
    const isLost = suspect && !suspect.lead && hasCode(thrown, "UNWRITABLE_VALUE");
    const found = isLost && (await search(task, source, suspect.record, read).catch(() => undefined));
    throw found ? task.blame(thrown, found) : thrown;
  }
}
