import { checked } from "./calls.js";
import { starts } from "./starts.js";

export type { Collectives } from "./collectives/collectives.js";
export type { ElasticResult } from "./collectives/elastic.js";
export type { Operator } from "./collectives/operators.js";
export type { BroadcastSpec, GatherSpec, GroupSpec, ReduceSpec, ScatterSpec } from "./collectives/specs.js";
export type { Topology } from "./collectives/topology.js";
export { GroupError, type GroupErrorCode } from "./error.js";
export type { RunGroupOptions } from "./gang/run-group.js";
export type { Group } from "./group.js";
export type { InMemoryOptions } from "./joining/in-memory.js";
export type { JoinGroupOptions } from "./joining/join-group.js";
export type { Codec } from "./values/codecs.js";
export { bitAnd, bitOr, bitXor, max, min, product, type Reducer, sum } from "./values/reducers.js";

export const {
  broadcastSpec,
  commutative,
  flatTopology,
  gatherSpec,
  groupSpec,
  jsonCodec,
  protobufCodec,
  reduceSpec,
  scatterSpec,
  structuredCodec,
  treeTopology,
  typedArrayCodec,
} = checked;

export const { joinGroup, runGroup, runGroupInMemory } = starts;
