// Random pipelines over pairs of small integers. Pipelines.java gives each name here the same meaning in Spark.
import fc from "fast-check";

const sum = (values) => [...values].reduce((a, b) => a + b, 0);
const mix = ([a = -1, b = -2]) => (a * 7 + b + 9) % 101;
const weight = ([key, value]) => key * 1_000_000 + value;

/**
 * What Spark promises of a result: the records of each partition, only their order, or only the records. A step `needs`
 * one promise and `keeps` another.
 */
const [RECORDS, ORDER, PARTITIONS] = [0, 1, 2];
const narrow = (apply, needs = RECORDS) => ({ apply, needs, keeps: PARTITIONS });
const wide = (apply) => ({ apply, needs: RECORDS, keeps: RECORDS });
const sorting = (apply) => ({ apply, needs: RECORDS, gives: ORDER });
const binary = (apply, keeps = RECORDS) => ({ apply, needs: RECORDS, keeps, takesOther: true });

/** Each gets a dataset, a number from 1 to 4, and perhaps another dataset. */
const STEPS = {
  map: narrow((d, n) => d.map(([k, v]) => [(k + v) % (4 * n), v])),
  filter: narrow((d, n) => d.filter(([, v]) => v % 5 >= n)),
  flatMap: narrow((d, n) => d.flatMap(([k, v]) => Array.from({ length: (v + n) % 3 }, (_, i) => [k + i, v]))),
  mapValues: narrow((d, n) => d.mapValues((v) => (v * n + 1) % 101)),
  flatMapValues: narrow((d, n) => d.flatMapValues((v) => (v % 2 === 0 ? [v, n] : []))),
  keyBy: narrow((d, n) => d.values().keyBy((v) => v % (n + 2))),
  cache: narrow((d) => d.cache()),
  zipWithIndex: narrow((d) => d.keys().zipWithIndex(), ORDER),
  mapPartitionsWithIndex: narrow((d) => d.values().mapPartitionsWithIndex((i, vs) => [[i, sum(vs) % 101]]), PARTITIONS),
  glom: narrow((d) => d.glom().map((pairs) => [pairs.length, pairs[0]?.[1] ?? 0]), PARTITIONS),
  coalesce: wide((d, n) => d.coalesce(n)),
  repartition: wide((d, n) => d.repartition(n)),
  partitionBy: wide((d, n) => d.partitionBy(n)),
  distinct: wide((d, partitions) => d.distinct({ partitions })),
  reduceByKey: wide((d, partitions) => d.reduceByKey((a, b) => (a + b) % 101, { partitions })),
  foldByKey: wide((d, partitions) => d.foldByKey(50, (a, b) => Math.max(a, b), { partitions })),
  aggregateByKey: wide((d, partitions) =>
    d.aggregateByKey(
      0,
      (count, v) => count + (v % 2),
      (a, b) => a + b,
      { partitions },
    ),
  ),
  combineByKey: wide((d, partitions) =>
    d
      .combineByKey(
        (v) => new Set([v]),
        (set, v) => set.add(v),
        (a, b) => new Set([...a, ...b]),
        { partitions },
      )
      .mapValues((set) => set.size),
  ),
  groupByKey: wide((d, partitions) => d.groupByKey({ partitions }).mapValues((vs) => sum(vs) % 101)),
  groupBy: wide((d, partitions) =>
    d.groupBy(([k, v]) => [k % 2, `v${v % 3}`], { partitions }).map(([[k], pairs]) => [k, pairs.length]),
  ),
  sortBy: sorting((d, n) => d.sortBy(weight, { ascending: n % 2 === 0, partitions: n })),
  sortByText: sorting((d, partitions) => d.sortBy(([k, v]) => `${v} ${k}`, { partitions })),
  sortByKey: sorting((d, n) =>
    d
      .sortByKey({ ascending: n % 2 === 0, partitions: n })
      .keys()
      .zipWithIndex(),
  ),
  union: binary((d, _, other) => d.union(other), PARTITIONS),
  cartesian: binary((d, _, other) => d.cartesian(other).map(([[k, a], [, b]]) => [k, mix([a, b])])),
  intersection: binary((d, _, other) => d.intersection(other)),
  subtract: binary((d, _, other) => d.subtract(other)),
  subtractByKey: binary((d, _, other) => d.subtractByKey(other)),
  cogroup: binary((d, partitions, other) =>
    d.cogroup(other, { partitions }).mapValues(([a, b]) => mix([sum(a), b.length])),
  ),
  ...Object.fromEntries(
    ["join", "leftOuterJoin", "rightOuterJoin", "fullOuterJoin"].map((name) => [
      name,
      binary((d, partitions, other) => d[name](other, { partitions }).mapValues(mix)),
    ]),
  ),
};

const inOrder = (pairs) => [...pairs].sort((a, b) => weight(a) - weight(b));
const action = (apply, needs = RECORDS) => ({ apply, needs });
const add = (a, b) => a + b;

const ACTIONS = {
  collect: action((d) => d.collect(), ORDER),
  collectSorted: action(async (d) => inOrder(await d.collect())),
  take: action((d, n) => d.take(3 * n), ORDER),
  count: action((d) => d.count()),
  isEmpty: action((d) => d.isEmpty()),
  top: action((d, n) => d.map(weight).top(n)),
  takeOrdered: action((d, n) => d.map(weight).takeOrdered(n)),
  reduce: action((d) =>
    d
      .values()
      .reduce(add)
      .catch(({ code }) => code),
  ),
  fold: action((d, n) => d.values().fold(n, add), PARTITIONS),
  aggregate: action((d, n) => d.aggregate(n, (total, [k, v]) => total + k * v, add), PARTITIONS),
  treeAggregate: action((d) => d.treeAggregate(0, (total, [k, v]) => total + k * v, add)),
  countByKey: action(async (d) => inOrder(await d.countByKey())),
  countByValue: action(async (d) => inOrder(await d.values().countByValue())),
  lookup: action(async (d, n) => (await d.lookup(n)).sort((a, b) => a - b)),
};

export const NAMES = [...Object.keys(STEPS), ...Object.keys(ACTIONS)];

const oneToFour = fc.integer({ min: 1, max: 4 });
const pairs = (maxLength) => fc.array(fc.tuple(fc.nat(7), fc.nat(12)), { maxLength, size: "max" });
const source = (maxLength) => fc.record({ pairs: pairs(maxLength), partitions: oneToFour });
const call = (names) => fc.record({ name: fc.constantFrom(...names), n: oneToFour });
const step = fc
  .tuple(call(Object.keys(STEPS)), source(12))
  .map(([it, other]) => (STEPS[it.name].takesOther ? { ...it, other } : it));

/** Drops the steps and actions whose results Spark leaves open. */
function settle({ source, steps, actions }) {
  let promised = PARTITIONS;
  const kept = steps.filter(({ name }) => {
    const { needs, keeps, gives } = STEPS[name];
    if (needs > promised) return false;
    promised = gives ?? Math.min(promised, keeps);
    return true;
  });
  const whole = { name: promised >= ORDER ? "collect" : "collectSorted", n: 1 };
  return { source, steps: kept, actions: [whole, ...actions.filter(({ name }) => ACTIONS[name].needs <= promised)] };
}

export const pipelines = fc
  .record({
    source: source(60),
    steps: fc.array(step, { minLength: 1, maxLength: 4 }),
    actions: fc.tuple(call(Object.keys(ACTIONS)), call(["take", "fold", "aggregate"])),
  })
  .map(settle);

export async function runOnHeddle(ctx, { source, steps, actions }) {
  const read = ({ pairs, partitions }) => ctx.parallelize(pairs, { partitions });
  let dataset = read(source);
  for (const { name, n, other } of steps) dataset = await STEPS[name].apply(dataset, n, other && read(other));
  const results = [];
  for (const { name, n } of actions) results.push(await ACTIONS[name].apply(dataset, n));
  return results;
}
