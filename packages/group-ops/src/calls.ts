// What users and members call, behind the checks of their arguments.
import { Collectives } from "./collectives/collectives.js";
import { broadcastSpec, gatherSpec, groupSpec, reduceSpec, scatterSpec } from "./collectives/specs.js";
import { flatTopology, treeTopology } from "./collectives/topology.js";
import { checks } from "./error.js";
import { Group } from "./group.js";
import { jsonCodec, protobufCodec, structuredCodec, typedArrayCodec } from "./values/codecs.js";
import { commutative } from "./values/reducers.js";

const CODEC = { codec: "any" } as const;
const ROOTED = { root: "any", codec: "any" } as const;
const COLLECTIVES = {
  allGather: ["any", CODEC],
  allReduce: ["any", "any", { codec: "any", into: "any" }],
  allToAll: ["any", CODEC],
  barrier: [],
  broadcast: ["any", ROOTED],
  gather: ["any", ROOTED],
  reduce: ["any", "any", ROOTED],
  reduceScatter: ["any", "any", CODEC],
  scan: ["any", "any", CODEC],
  scatter: ["any", ROOTED],
} as const;

export const checked = checks.guard(
  {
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
  },
  {
    broadcastSpec: ["any"],
    commutative: ["any"],
    flatTopology: [],
    gatherSpec: ["any"],
    groupSpec: ["any"],
    jsonCodec: [],
    protobufCodec: ["any"],
    reduceSpec: ["any"],
    scatterSpec: ["any"],
    structuredCodec: [],
    treeTopology: ["any"],
    typedArrayCodec: ["any"],
  },
  {},
);

checks.guard(Collectives.prototype, { open: ["any"] }, COLLECTIVES);
checks.guard<Omit<Group, keyof Collectives>>(
  Group.prototype,
  { restored: [] },
  {
    checkpoint: ["any"],
    elastic: ["any"],
    receive: [{ from: "any", tag: "any", codec: "any" }],
    send: ["any", { to: "any", tag: "any", codec: "any" }],
  },
);
