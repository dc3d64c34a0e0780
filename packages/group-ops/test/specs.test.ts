import {
  broadcastSpec,
  gatherSpec,
  groupSpec,
  jsonCodec,
  protobufCodec,
  reduceSpec,
  runGroupInMemory,
  scatterSpec,
  sum,
  treeTopology,
  typedArrayCodec,
} from "@heddle/group-ops";
import protobuf from "protobufjs";
import { expect, test } from "vitest";

test("specs are immutable and describe themselves", () => {
  const order = [2, 1];
  const spec = groupSpec({
    name: "training",
    topology: treeTopology(3),
    operators: {
      loss: reduceSpec({ root: 0, codec: typedArrayCodec(Float32Array), reduce: sum }),
      work: scatterSpec({ root: 0, includeRoot: false, order, counts: [1, 4] }),
    },
  });
  order.pop();
  expect(String(spec)).toBe(
    "group training (tree of fan-out 3) { loss: reduce(root 0, codec Float32Array, by sum); " +
      "work: scatter(root 0 (left out), codec structured, counts [1, 4], order [2, 1]) }",
  );
  const { operators } = spec;
  expect([spec, operators, operators.loss, operators.work.order, spec.topology].every(Object.isFrozen)).toBe(true);
});

test.each([
  [() => reduceSpec({ root: 0 }), /reduce must be a function/],
  [() => reduceSpec({ reduce: sum }), /root of reduceSpec\(\) must be a whole number/],
  [() => broadcastSpec({ root: 0, codec: jsonCodec }), /codec must have encode and decode/],
  [() => broadcastSpec({ root: 0, codex: 1 }), /no field "codex"/],
  [() => gatherSpec({ root: 0, order: [0, 1, 1] }), /names a rank twice/],
  [() => gatherSpec({ root: 0, order: [1] }), /must name the root/],
  [() => scatterSpec({ root: 0, order: [0], counts: [1, 2] }), /2 counts for an order of 1/],
  [() => treeTopology(0), /fanOut/],
  [() => typedArrayCodec(Array), /such as Float64Array/],
  [() => groupSpec({ name: "g", operators: { a: { root: 0 } } }), /g\.a must come from/],
  [() => groupSpec({ name: "g", members: [1], operators: { a: gatherSpec({ root: 0 }) } }), /not among/],
])("a bad spec is refused when it is made: %s", (make, message) => {
  expect(make).toThrow(expect.objectContaining({ code: "INVALID_ARGUMENT", message: expect.stringMatching(message) }));
});

test("a member can be in several named groups", async () => {
  const over = (name, members) =>
    groupSpec({ name, members, operators: { total: reduceSpec({ root: 2, reduce: sum }) } });
  const specs = [over("low", [0, 1, 2]), over("high", [2, 3, 4])];
  const results = await runGroupInMemory({ size: 5 }, async (group) => {
    const own = specs.filter(({ members }) => members.includes(group.rank));
    const totals = await Promise.all(own.map((spec) => group.open(spec).total(new Int32Array(9000).fill(group.rank))));
    await group.barrier();
    return totals.map((total) => total?.[8999]);
  });
  expect(results).toEqual([[undefined], [undefined], [3, 9], [undefined], [undefined]]);
});

test("a declared operator's values follow its topology", async () => {
  const decodesOnRoot = async (topology) => {
    const counts = await runGroupInMemory({ size: 7 }, async (group) => {
      let decoded = 0;
      const codec = {
        encode: (n) => Uint8Array.of(n),
        decode: ([n]) => {
          decoded++;
          return n;
        },
      };
      const operators = { total: reduceSpec({ root: 0, codec, reduce: sum, includeRoot: false }) };
      await group.open(groupSpec({ name: "g", topology, operators })).total(1);
      return decoded;
    });
    return counts[0];
  };
  expect(await Promise.all([treeTopology(1), treeTopology(3), { kind: "flat" }].map(decodesOnRoot))).toEqual([1, 3, 6]);
});

test("scatter takes counts, and refuses those that do not fit the list", async () => {
  const spec = scatterSpec({ root: 1, counts: [3, 0, 1] });
  const results = await runGroupInMemory({ size: 3 }, async (group) => [
    await group
      .open(spec)(Int8Array.of(1, 2))
      .catch((error) => error.code),
    [...(await group.open(spec)(Int8Array.of(1, 2, 3, 4)))],
  ]);
  expect(results).toEqual([[1, 2, 3], [], [4]].map((piece) => ["INVALID_ARGUMENT", piece]));
});

test("every codec carries its values", async () => {
  const Point = protobuf.parse('syntax = "proto3"; message Point { int32 x = 1; }').root.lookupType("Point");
  const reused = new Uint8Array(1);
  const reusing = { encode: (n) => reused.fill(n), decode: ([n]) => n };
  const structured = { when: new Date(5), set: new Set([1n]), nothing: undefined, bytes: Buffer.from("a") };
  const [, received] = await runGroupInMemory({ size: 2 }, async (group) => [
    await group.broadcast(structured),
    await group.broadcast(Buffer.from("text")),
    await group.broadcast(-0),
    await group.broadcast({ when: new Date(5) }, { codec: jsonCodec() }),
    (await group.broadcast({ x: 7 }, { codec: protobufCodec(Point) })).x,
    await group.broadcast(Int16Array.of(1, 2, 3).subarray(1), { codec: typedArrayCodec(Int16Array) }),
    await group.allToAll([group.rank, 10 + group.rank], { codec: reusing }),
  ]);
  expect(received).toEqual([
    structured,
    Buffer.from("text"),
    -0,
    { when: new Date(5).toJSON() },
    7,
    Int16Array.of(2, 3),
    [10, 11],
  ]);
  expect(received[5].buffer.byteLength).toBe(4);
});

test("messages keep their order within a tag, and tags are apart", async () => {
  const [, received] = await runGroupInMemory({ size: 2 }, async (group) => {
    if (group.rank === 0)
      for (const [value, tag] of [
        ["a", 1],
        ["b", 2],
        ["c", 1],
      ])
        await group.send(value, { to: 1, tag });
    else return Promise.all([2, 1, 1].map((tag) => group.receive({ from: 0, tag })));
  });
  expect(received).toEqual(["b", "a", "c"]);
});
