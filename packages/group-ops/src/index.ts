export type { Collectives } from "./collectives/collectives.js";
export type { ElasticResult } from "./collectives/elastic.js";
export { flatTopology, type Topology, treeTopology } from "./collectives/topology.js";
export type { Operator } from "./declared/operators.js";
export {
  type BroadcastSpec,
  broadcastSpec,
  type GatherSpec,
  type GroupSpec,
  gatherSpec,
  groupSpec,
  type ReduceSpec,
  reduceSpec,
  type ScatterSpec,
  scatterSpec,
} from "./declared/specs.js";
export { GroupError, type GroupErrorCode } from "./error.js";
export { type RunGroupOptions, runGroup } from "./gang/run-group.js";
export type { Group } from "./group.js";
export { type InMemoryOptions, runGroupInMemory } from "./joining/in-memory.js";
export { type JoinGroupOptions, joinGroup } from "./joining/join-group.js";
export { type Codec, jsonCodec, protobufCodec, structuredCodec, typedArrayCodec } from "./values/codecs.js";
export { bitAnd, bitOr, bitXor, commutative, max, min, product, type Reducer, sum } from "./values/reducers.js";
