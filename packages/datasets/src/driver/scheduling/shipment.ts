import { type Captured, HANDLE, isUsersFile, packTogether } from "@heddle/closures";
import { isBlindToCopies } from "../../compiler/evaluate.js";
import type { NodeMessage, StageMessage } from "../../executor/messages.js";
import { rebuild } from "../../plan/graph.js";
import { type Code, codeOf, isCode, mapFields } from "../../plan/operators.js";
import { obstaclesIn } from "../../plan/programs.js";
import { Shared, sharedBy } from "../../sharing/shared.js";
import type { StageRun } from "./stage-run.js";

/** All that an executor needs before it can run a stage's tasks. */
export interface Shipment {
  readonly message: StageMessage;
  readonly shared: ReadonlyMap<Shared, Captured>;
  readonly packages: readonly string[];
}

let lastKey = 0;

export interface Packing {
  readonly maxRecordBytes: number;
  /** Functions then run as they are written, and on whole records. */
  readonly isDebugged: boolean;
  readonly isProfiled: boolean;
}

/** Where each function is in the user's source. One that is a package's counts as where it was handed over. */
function positionsOf(code: readonly Code[], { stage, places }: StageRun): (string | undefined)[] {
  const parts = stage.nodes.flatMap(({ id, operator }) =>
    operator.kind === "loop" ? operator.steps : { ...operator, id },
  );
  return code.map((each) => {
    const own = each.source?.position;
    if (own && isUsersFile(own)) return own;
    return places.get(parts.find((part) => codeOf(part).includes(each))?.id ?? 0)?.position;
  });
}

export function packStage(run: StageRun, { maxRecordBytes, isDebugged, isProfiled }: Packing): Shipment {
  const own = run.stage.nodes;
  const code = [...new Set(own.flatMap(({ operator }) => codeOf(operator)))];
  const carried = own.flatMap((node) => node.carried ?? []);
  const earlier = run.withAncestors().flatMap((each) => (each === run ? [] : each.classes));
  const classes = [...earlier, ...own.flatMap((node) => node.classes ?? [])];
  const sharedCode = [...sharedBy([...code, ...carried])].map(Shared.contentOf);
  const { parcel, contents, packages } = packTogether([...code, ...classes], [...carried, ...sharedCode]);
  const running = contents.filter((each) => code.includes(each) || !classes.includes(each));
  const shared = new Map([...sharedBy([...running, ...carried])].map((handle) => [handle, Shared.contentOf(handle)]));
  const [obstacles, isCompiled] = [obstaclesIn(own), run.stage.last.needs && !isDebugged];
  const places = new Map(code.map((each, place) => [each, { code: place }]));
  const nodes = rebuild(own, ({ id, operator, partitions, cached = false, isSteady, needs }, inputs: NodeMessage[]) => {
    const sent = mapFields(operator, (field) => (isCode(field) ? places.get(field) : field));
    // Both halves of a shuffle go by its needs, and one may have run before the debugger came.
    const isWhole = isDebugged && (operator.kind === "read" || operator.kind === "loop");
    return { id, operator: sent, inputs, partitions, cached, isSteady, needs: isWhole ? undefined : needs };
  });
  return {
    message: {
      key: ++lastKey,
      nodes,
      parcel,
      programs: code.map((each) => (isCompiled && !obstacles.has(each) ? each.bound?.program : undefined)),
      // A breakpoint is not to be hit a second time.
      pure: code.map((each) => !isDebugged && !obstacles.has(each)),
      positions: isProfiled ? positionsOf(code, run) : undefined,
      shuffled: run.parents.map((parent) => parent.asInput()),
      shuffle: run.id,
      maxRecordBytes,
      isProvisional: run.readsProvisional,
      changesRecords: code.some(({ bound }) => bound && (bound.program.obstacle || !isBlindToCopies(bound.program))),
      accumulates: [...shared.keys()].some((handle) => handle[HANDLE]().kind === "accumulator"),
    },
    shared,
    packages: [...new Set([...packages, ...[...carried, ...shared.values()].flatMap((each) => each.packages)])],
  };
}
