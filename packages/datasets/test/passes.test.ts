import { describe, expect, test } from "vitest";
import { compile } from "../dist/plan/compile.js";
import { explain } from "../dist/plan/explain.js";
import { partsOf } from "../dist/plan/parts.js";
import { fuseSteps } from "../dist/plan/passes/fuse-steps.js";
import { keepInPlace } from "../dist/plan/passes/keep-in-place.js";
import { lower } from "../dist/plan/passes/lower.js";
import { cutStages, effectsOf, nameOf } from "../dist/plan/stages.js";
import { lines, parse, print } from "./plan-notation.js";

function lowered(text, parallelism = undefined) {
  const { plan, facts } = parse(text, parallelism);
  const node = lower(plan, facts);
  print(node);
  return node;
}

/** A test that the plan in `given` is `expected` once it has been lowered and gone through `pass`. */
const scenario = (pass) => (title, given, expected) =>
  test(title, () => expect(print(pass(lowered(given)))).toBe(lines(expected)));

describe("lowering", () => {
  const check = scenario((node) => node);

  check(
    "spells a shuffle as an exchange for each side and a gather",
    `logs   = read splits=4
     counts = combine logs
     names  = read splits=1
     named  = join counts names type="left"`,
    `#1 logs: read x4
     #2 counts: exchange(hash 4, combining) #1 x4
     #3 counts: gather(combined) #2 x4 hashed
     #4 named: exchange(hash 4) #3 x4
     #5 names: read x1
     #6 named: exchange(hash 4) #5 x1
     #7 named: gather(joined) #4 #6 x4 hashed
     #8 named: flatMapValues(left) #7 x4 hashed`,
  );

  check(
    "makes set operations and sorts of Heddle's own functions, and caches only their last node",
    `words  = read splits=3
     unique = distinct words cached=true
     sorted = sort unique ascending=false partitions=5`,
    `#1 words: read x3
     #2 unique: map(toKey) #1 x3
     #3 unique: exchange(hash 3, combining) #2 x3
     #4 unique: gather(combined) #3 x3 hashed
     #5 unique: keys #4 x3 cached
     #6 sorted: mapValues(itself) #5 x3
     #7 sorted: keyBy(keyOf) #6 x3
     #8 sorted: exchange(descending 5) #7 x3
     #9 sorted: gather(sorted) #8 x5`,
  );

  check(
    "counts the partitions of what needs no shuffle, and fills in facts",
    `a       = read splits=3
     b       = range partitions=2
     both    = union a b
     fewer   = coalesce both partitions=2
     indexed = zipWithIndex fewer starts=[0,7,9]
     all     = cartesian indexed a`,
    `#1 a: read x3
     #2 b: range x2
     #3 both: union(0,3) #1 #2 x5
     #4 fewer: coalesce #3 x2
     #5 indexed: zipWithIndex(0,7,9) #4 x2
     #6 all: cartesian #5 #1 x6`,
  );

  check(
    "sends the small side of a broadcast join to one place, and keeps the large side's partitioning",
    `large  = read splits=3 inherited={"hashed":true}
     small  = read splits=9
     joined = broadcastJoin large small type="inner"`,
    `#1 large: read x3 hashed
     #2 joined: mapValues(itself) #1 x3 hashed
     #3 small: read x9
     #4 joined: exchange(hash 1) #3 x9
     #5 broadcast joined: probe #2 #4 x3 hashed`,
  );

  test.each([
    ["its largest input has", "a = read splits=7", 2, 7],
    ["there are executors, at least", "a = read splits=1", 6, 6],
    ["256, at most", "a = read splits=1000", 2, 256],
    ["an input that is hashed has", "b = read splits=9\n a = partitionBy b partitions=3", 6, 3],
  ])("gives a shuffle as many partitions as %s", (_, input, executors, partitions) => {
    expect(lowered(`${input}\n groups = group a`, executors).partitions).toBe(partitions);
  });
});

describe("keeping records in place", () => {
  const exchanges = (text) => print(keepInPlace(lowered(text))).match(/exchange\(.*\)/g);
  const placed = "pairs = read splits=3\n placed = partitionBy pairs";

  test.each([
    ["filter", "a = filter placed\n b = group a", "exchange(hash 3, in place)"],
    ["mapValues", "a = mapValues placed\n b = combine a", "exchange(hash 3, combining, in place)"],
    ["sample", "a = sample placed\n b = group a", "exchange(hash 3, in place)"],
    ["map, which may change keys", "a = map placed\n b = group a", "exchange(hash 3)"],
    ["a change in the number of partitions", "b = group placed partitions=4", "exchange(hash 4)"],
    ["a sort", "b = sort placed ascending=true", "exchange(ascending 3)"],
  ])("across %s", (_, rest, expected) => {
    expect(exchanges(`${placed}\n${rest}`)).toEqual(["exchange(hash 3)", expected]);
  });

  test.each([true, false])("is decided for each side, with optimize: %s", (optimize) => {
    const { plan, facts } = parse(`${placed}\n other = read splits=1\n both = cogroup placed other`);
    expect(explain(compile(plan, facts, optimize))).toMatch(/\n {2}both: merge in place and from stage 2$/);
  });
});

describe("fusing", () => {
  const check = scenario(fuseSteps);

  check(
    "makes one loop of neighbouring steps, foreach among them",
    `lines = read splits=2
     words = flatMap lines
     long  = filter words
     each  = foreach long effects="once"`,
    `#1 lines: read x2
     #2 each: loop(flatMap, filter, foreach) #1 x2`,
  );

  check(
    "stops at a cache and at what takes a whole partition",
    `lines  = read splits=2
     rows   = map lines
     valid  = filter rows cached=true
     small  = map valid
     scored = mapPartitions small
     best   = filter scored`,
    `#1 lines: read x2
     #2 valid: loop(map, filter) #1 x2 cached
     #3 small: loop(map) #2 x2
     #4 scored: mapPartitions #3 x2
     #5 best: loop(flatMap(itself), filter) #4 x2`,
  );

  check(
    "gives each branch a loop of its own",
    `lines = read splits=1
     rows  = map lines
     odd   = filter rows
     both  = union odd rows`,
    `#1 lines: read x1
     #2 odd: loop(map, filter) #1 x1
     #3 rows: loop(map) #1 x1
     #4 both: union(0,1) #2 #3 x2`,
  );

  test("takes the longest chain that a plan can hold, 32 steps to a loop", () => {
    const chain = Array.from({ length: 31_968 }, (_, at) => `s${at + 1} = map s${at}`);
    const { plan, facts } = parse(["s0 = read splits=1", ...chain].join("\n"));
    const [{ nodes }] = compile(plan, facts, true);
    expect(nodes.map(({ operator }) => operator.steps?.length)).toEqual([undefined, ...Array(999).fill(32)]);
  });
});

describe("stages", () => {
  test("end at each exchange that moves records, and one that two others read is made once", () => {
    const plan = `logs   = read splits=3
                  totals = combine logs
                  ranked = sort totals ascending=true partitions=2
                  both   = union ranked totals
                  each   = foreach both effects="once"`;
    const stages = cutStages(fuseSteps(lowered(plan)));
    const texts = stages.map((stage) => {
      const after = stage.parents.map((parent) => stages.indexOf(parent) + 1);
      return `${nameOf(stage)}; after [${after}]; effects [${effectsOf(stage)}]\n${print(stage.last)}`;
    });
    expect(texts.join("\n")).toBe(
      lines(`logs → totals; after []; effects []
             #1 logs: read x3
             #2 totals: exchange(hash 3, combining) #1 x3
             totals → ranked; after [1]; effects []
             #1 totals: shuffled(0) x3
             #2 totals: gather(combined) #1 x3 hashed
             #3 ranked: loop(mapValues(itself), keyBy(keyOf)) #2 x3
             #4 ranked: exchange(ascending 2) #3 x3
             totals → ranked → both → each; after [2,1]; effects [once]
             #1 ranked: shuffled(0) x3
             #2 ranked: gather(sorted) #1 x2
             #3 totals: shuffled(1) x3
             #4 totals: gather(combined) #3 x3 hashed
             #5 both: union(0,2) #2 #4 x5
             #6 each: loop(foreach) #5 x5`),
    );
  });

  test("know which partitions each task reads, and follow a fork once however many paths reach it", () => {
    const sources = (text, index) =>
      partsOf(lowered(text), index).flatMap(({ node, index }) => (node.splits ? `${node.name}${index}` : []));
    const two = "a = read splits=3\n b = read splits=2";
    expect(sources(`${two}\n u = union a b\n c = coalesce u partitions=2`, 1)).toEqual(["a2", "b0", "b1"]);
    const gappy = `${two}\n none = read splits=0\n u = union none a none none b none`;
    expect([0, 1, 2, 3, 4].flatMap((index) => sources(gappy, index))).toEqual(["a0", "a1", "a2", "b0", "b1"]);
    expect(sources(`${two}\n c = cartesian a b`, 3)).toEqual(["a1", "b1"]);
    const doubling = Array.from({ length: 60 }, (_, at) => `c${at + 1} = cartesian c${at} c${at}`);
    expect(sources(["c0 = read splits=1", ...doubling].join("\n"), 0)).toEqual(["c00", "c00"]);
  });
});
