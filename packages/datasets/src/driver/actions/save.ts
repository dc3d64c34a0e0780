import { callerPlace, capture } from "@heddle/closures";
import type { TaskWriter } from "@heddle/storage";
import { type ColumnSurvey, type EngineFormat, type EngineJob, newJobId, runJob } from "@heddle/storage/internal";
import { isShuffle, type Logical } from "../../plan/operators.js";
import { builtin, type Plan, planOf } from "../../plan/plan.js";
import { ledgersOf } from "../bad-records.js";
import type { Leftover, Session } from "../session.js";
import { typingOf } from "../typing.js";
import { collect } from "./prepare.js";

const GLANCED_RECORDS = 16;

/** What a save takes from the other actions and sources. */
export interface SaveTools {
  aggregate<Found>(plan: Plan, name: string, survey: ColumnSurvey<Found>): Promise<Found>;
  parallelize(values: readonly unknown[], partitions: number): Plan;
  mayGlance(): Promise<boolean>;
}

/** Runs a job that ends in an output format, and gives what its commit does. */
export async function save<Written, Result>(
  session: Session,
  plan: Plan,
  opening: EngineFormat<Written, Result> | Promise<EngineFormat<Written, Result>>,
  signal: AbortSignal | undefined,
  tools: SaveTools,
): Promise<Result> {
  const { planner, pool } = session;
  // Once this has waited, the user's call is no longer on the stack.
  const place = callerPlace();
  const format = await opening;
  if (format.earlierResult) return format.earlierResult;
  const { name = "save" } = format;
  const follow = (input: Plan, ...operators: Logical[]) =>
    operators.reduce((last: Plan, operator) => ({ ...planOf(name, operator, [last]), place }), input);
  const { known, lineage } = await planner.list(plan, signal);
  const isDivided = (await planner.layoutOf(plan)).partitions !== 1;
  /** The same records, cached once they have been surveyed. */
  let kept = plan;
  const write = <Each>(input: Plan, writer: TaskWriter<never, Each>) => {
    const code = capture(writer, { label: `the writer of ${name}()` });
    const writing = follow(input, { kind: "write", writer: code });
    planner.stateOf(writing).quota = format.taskQuota;
    return collect<Each>(session, writing, { signal });
  };
  const job: EngineJob = {
    id: newJobId(),
    partitions: (await planner.layoutOf(arrange(plan, format, isDivided, follow))).partitions,
    signal,
    setAside: ledgersOf(lineage).flatMap(({ directory }) => directory ?? []),
    hasGuests: pool.isConfined,
    setsPartitions: setsPartitions(session, plan),
    inputs: async () => [...new Set([...known.values()].flatMap(({ files = [] }) => files))],
    typing: () => typingOf(session, plan),
    glance: async () =>
      (await tools.mayGlance()) ? collect(session, plan, { count: GLANCED_RECORDS, signal }) : undefined,
    hasField: async (field) =>
      (await collect(session, follow(kept, { kind: "havingField", field }), { count: 1, signal })).length > 0,
    run(items, writer) {
      const shares = tools.parallelize(items, Math.min(items.length, 4 * pool.parallelism));
      return write({ ...shares, name: "merge small parts", place }, writer);
    },
    /** The records are cached, so that they are computed once, unless nothing could tell. */
    async survey<Found>(survey: ColumnSurvey<Found>) {
      const { specimens, zero } = survey;
      if (!planner.isCached(kept) && !(specimens && (await planner.isRepeatable(plan)))) {
        kept = follow(plan, { kind: "map", fn: builtin("itself") });
        planner.cache(kept);
      }
      const pick = specimens && capture({ specimens, zero }, { label: `the value given to ${name}()` });
      return tools.aggregate(pick ? follow(kept, { kind: "specimens", pick }) : kept, name, survey);
    },
  };
  // It stays there, since an attempt that is no longer wanted may write for as long as its executor lives.
  if (format.cleanUp) session.leftovers.add(leftoverOf(format, job.id));
  // Ctrl-C must wait for the commit and the clearing up, during which no task runs.
  const release = pool.hold();
  try {
    return await runJob(format, job, (writer) => write(arrange(kept, format, isDivided, follow), writer));
  } finally {
    release();
    if (kept !== plan) planner.uncache(kept);
  }
}

/** It must not refer to the job's plan, whose caches and shuffles could then never be freed. */
const leftoverOf = (format: EngineFormat, id: string): Leftover => ({
  remove: async () => void (await format.cleanUp?.({ id })),
  removeNow: () => format.cleanUpNow?.(),
});

/** Brings each file's records together. They are still computed in parallel, and keep their order. */
function arrange(
  plan: Plan,
  { arrangement }: EngineFormat,
  isDivided: boolean,
  follow: (input: Plan, ...operators: Logical[]) => Plan,
): Plan {
  const { partitionBy: columns = [], singleFile = false, types } = arrangement ?? {};
  const routing = { kind: "routeToFolders", columns, types } as const;
  if (columns.length > 0) return follow(plan, routing, { kind: singleFile ? "partitionBy" : "groupInPlace" });
  if (!singleFile || !isDivided) return plan;
  return follow(plan, routing, { kind: "partitionBy", partitions: 1 }, { kind: "values" });
}

/** Whether the number of partitions was asked of `coalesce` or a shuffle. Before `mapAsync`, that is done to spread calls. */
function setsPartitions({ planner }: Session, plan: Plan): boolean {
  for (let last = plan; ; last = planner.stateOf(last).given ?? (last.inputs[0] as Plan)) {
    const { operator, inputs } = last;
    if (isShuffle(operator)) return operator.partitions !== undefined;
    if (operator.kind === "coalesce") return true;
    if (operator.kind === "mapAsync" || inputs.length !== 1) return false;
  }
}
