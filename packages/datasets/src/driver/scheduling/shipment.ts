import { type Captured, HANDLE, packTogether } from "@heddle/closures";
import type { StageMessage } from "../../executor/messages.js";
import type { ShuffleInput } from "../../executor/shuffle/shuffle-reader.js";
import { classesOf, lineageOf } from "../../plan/node.js";
import type { StagePlan } from "../../plan/stages.js";
import { Shared, sharedBy } from "../../sharing/shared.js";

/** All that an executor needs before it can run a stage's tasks. */
export interface Shipment {
  readonly message: StageMessage;
  readonly shared: ReadonlyMap<Shared, Captured>;
  readonly packages: readonly string[];
}

let lastKey = 0;

export function packStage(
  stage: StagePlan,
  maxRecordBytes: number,
  inputFrom: (parent: StagePlan) => ShuffleInput,
): Shipment {
  const own = new Set(stage.nodes.filter((node) => !stage.reads(node)));
  const code = [...own].flatMap((node) => node.code);
  const carried = [...own].flatMap((node) => node.carried);
  const earlier = lineageOf(stage.last).filter((node) => !own.has(node));
  const classes = [...classesOf(earlier), ...[...own].flatMap((node) => node.classes)];
  // A dataset above may have been cached since the node was made.
  for (const node of own) node.checkComparisons();
  const sharedCode = [...sharedBy([...code, ...carried])].map(Shared.contentOf);
  const { parcel, contents, packages } = packTogether([...code, ...classes], [...carried, ...sharedCode]);
  const running = contents.filter((each) => code.includes(each) || !classes.includes(each));
  const shared = new Map([...sharedBy([...running, ...carried])].map((handle) => [handle, Shared.contentOf(handle)]));
  const inputs = new Map(stage.parents.map((parent) => [parent.last, inputFrom(parent)]));
  const nodes = stage.nodes.map((node) => ({
    id: node.id,
    operator: node.layout.operator,
    parents: own.has(node) ? node.parents.map((parent) => parent.id) : [],
    code: own.has(node) ? node.code.map((each) => code.indexOf(each)) : [],
    cached: node.cache !== undefined,
    written: inputs.get(node),
  }));
  return {
    message: {
      key: ++lastKey,
      nodes,
      parcel,
      partitions: stage.partitions,
      maxRecordBytes,
      accumulates: [...shared.keys()].some((handle) => handle[HANDLE]().kind === "accumulator"),
    },
    shared,
    packages: [...new Set([...packages, ...[...carried, ...shared.values()].flatMap((each) => each.packages)])],
  };
}
