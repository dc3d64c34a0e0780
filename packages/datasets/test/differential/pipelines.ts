import { functionsOf, SCALARS, tuple } from "./functions.js";
import { TYPES } from "./inputs.js";

const JOINS = ["join", "join", "leftOuterJoin", "rightOuterJoin", "fullOuterJoin", "subtractByKey", "cogroup"];
const KEYED_JOINS = ["joinBy", "leftOuterJoinBy", "rightOuterJoinBy", "fullOuterJoinBy", "semiJoinBy", "antiJoinBy"];

const listOf = (element) => ({ kind: "list", element });

/** The source of a function from `open`, which reads an input, `seen`, an accumulator, `last`, a last step, and `agg` to a dataset and an action. */
export function pipelineOf(dice) {
  const { below, pick, chance, oneOf } = dice;
  const { scalar, listIn, value, key, fn, reducer } = functionsOf(dice);
  const source = pick("parquet", "parquet", "parquet", "csv", "jsonLines", "textFile");
  let [code, type] = [`open("${source}")`, TYPES[source]];
  const then = (call, next = type) => {
    [code, type] = [`${code}.${call}`, next];
  };
  const step = (name, result, typeOf = (made) => made, input = type) => {
    const made = fn([input], result);
    then(`${name}(${made.code})`, typeOf(made.type));
  };
  const options = () => pick("", "", "{ partitions: 1 }", "{ partitions: 3 }");
  const filter = () => step("filter", (scope) => ({ code: scalar("boolean", scope, 1 + below(2)), type }));
  const many = (scope) => {
    if (chance(50)) {
      const { code, element } = listIn(scope, 2);
      return { code, type: element };
    }
    const { code, type } = value(scope, 1);
    return {
      code: pick(
        `[${code}, ${code}]`,
        `${scalar("boolean", scope, 1)} ? [${code}] : []`,
        `((same) => [same, same])(${code})`,
      ),
      type,
    };
  };
  const pairs = (keyOf = key) => {
    if (chance(35)) return step("keyBy", keyOf, (made) => tuple(made, type));
    step("map", (scope) => {
      const parts = [keyOf(scope), chance(20) ? { code: "1", type: "number" } : value(scope)];
      return { code: `[${parts.map((part) => part.code)}]`, type: tuple(...parts.map((part) => part.type)) };
    });
  };
  const zero = () =>
    pick(
      { code: "0", type: "number" },
      { code: "[0, 0]", type: tuple("number", "number") },
      { code: "{ n: 0, s: '' }", type: { kind: "object", fields: { n: "number", s: "string" } } },
    );
  const adder = (total, input) =>
    fn([input], (scope) => ({
      code: `(${reducer(total)})(total, ${total === "number" ? scalar("number", scope, 1) : total.kind === "tuple" ? `[1, ${scalar("number", scope, 1)}]` : `{ n: ${scalar("number", scope, 1)}, s: ${scalar("string", scope, 0)} }`})`,
    })).code.replace("(", "(total, ");

  function join() {
    // The other side cannot throw, since which of two sides fails first is a race.
    const [kind, other, field] = pick(
      ["string", "parquet", "k"],
      ["string", "csv", "k"],
      ["bigint", "parquet", "id"],
      ["number", "parquet", "i"],
    );
    // It has no records, but seems so large that the other side is broadcast unasked.
    if (chance(50)) then('union(open("ballast"))');
    pairs((scope) => ({
      code: (chance(60) && scope.find(({ code }) => code.endsWith(`.${field}`))?.code) || scalar(kind, scope, below(2)),
      type: kind,
    }));
    const right = `open("${other}")${pick("", '.filter((r) => r.k !== "a")', '.filter((r) => r.k === "b" && r.s !== "a")')}.keyBy((r) => r.${field})${pick("", ".coalesce(1)")}`;
    const [name, mine, theirs] = [pick(...(chance(25) ? KEYED_JOINS : JOINS)), type.elements[1], TYPES[other]];
    if (name.endsWith("By")) {
      const first = pick("([key]) => key", "([key]) => [key, 1]");
      return then(
        `${name}(${right}, ${first}, ${first})`,
        /semi|anti/.test(name) ? type : tuple(type, tuple(kind, theirs)),
      );
    }
    if (name === "subtractByKey") return then(`${name}(${right})`);
    if (name === "cogroup") return then(`${name}(${right})`, tuple(kind, tuple(listOf(mine), listOf(theirs))));
    const isBroadcast = (name === "join" || name === "leftOuterJoin") && chance(25);
    if (!isBroadcast && chance(30)) [code, type] = [`${right}.${name}(${code})`, tuple(kind, tuple(theirs, mine))];
    else
      then(
        `${name}(${right}, ${isBroadcast ? "{ broadcast: true }" : pick("", options())})`,
        tuple(kind, tuple(mine, theirs)),
      );
  }

  function summary() {
    const of = (kind, wrap = "") => fn([type], (scope) => ({ code: `${wrap}(${scalar(kind, scope, below(2))})` })).code;
    // Of two fields whose values are no numbers, it is not set which is refused first.
    const amount = (kind) => of(kind, '((x) => typeof x === "bigint" || x == null ? x : Number(x))');
    const kinds = dice.times(1 + below(3), () => pick(...SCALARS));
    const fields = kinds.map((kind, at) =>
      oneOf(
        () => [`f${at}`, `${pick("min", "max")}(${of(kind)})`, kind],
        () => [`f${at}`, `${pick("count", "countIf", "countDistinct", "approxCountDistinct")}(${of(kind)})`, "number"],
        () => [`f${at}`, `${pick("sum", "mean", "stddev")}(${amount(pick("number", "bigint"))})`, "number"],
      ),
    );
    return {
      code: `{ ${fields.map(([name, call]) => `${name}: agg.${call}`)} }`,
      type: { kind: "object", fields: Object.fromEntries(fields.map(([name, , kind]) => [name, kind])) },
    };
  }

  function byKeyFunction() {
    const [by, totals] = [fn([type], key), summary()];
    if (chance(70)) return then(`summarizeBy(${by.code}, ${totals.code}, ${options()})`, tuple(by.type, totals.type));
    const each = "function* (key, all) { for (const one of all) yield [key, one]; }";
    then(`groupSorted(${by.code}, ${fn([type], key).code}, ${each})`, tuple(by.type, type));
  }

  function byKey() {
    if (type.elements?.length !== 2 || chance(70)) pairs();
    const [keyType, values] = type.elements;
    const start = zero();
    oneOf(
      () => then(`reduceByKey(${reducer(values)}, ${options()})`),
      () => then(`reduceByKey(${reducer(values)})`),
      () =>
        then(
          `aggregateByKey(${start.code}, ${adder(start.type, values)}, ${reducer(start.type)})`,
          tuple(keyType, start.type),
        ),
      () =>
        then(
          `combineByKey((v) => [v, 1], (t, v) => [(${reducer(values)})(t[0], v), t[1] + 1], (a, b) => [a[0], a[1] + b[1]])`,
          tuple(keyType, tuple(values, "number")),
        ),
      () => then(`groupByKey(${options()})`, tuple(keyType, listOf(values))),
      () => then(pick("sortByKey()", "sortByKey({ ascending: false })", "partitionBy(2)")),
      () => step("mapValues", value, (made) => tuple(keyType, made), values),
      () => step("flatMapValues", many, (made) => tuple(keyType, made), values),
      () => (chance(50) ? then("keys()", keyType) : then("values()", values)),
    );
  }

  // A union ends a loop, so the next one reads what compiled code made, whose shape changes from file to file.
  if (type.fields && chance(25)) {
    const absent = pick("", " ?? undefined", " ?? undefined", " ?? null");
    const fields = Object.keys(type.fields).map((name) => `${name}: r.${name}${absent}`);
    then(`filter((r) => r.k !== "c").map((r) => ({ ${fields} })).union(open("ballast"))`);
  }
  // Later steps hide much of what a function gave, so some pipelines show many expressions as they are.
  if (chance(20)) {
    if (chance(30)) filter();
    step("map", (scope) => ({ code: `[${dice.times(5, () => scalar(pick(...SCALARS), scope, 1 + below(2)))}]`, type }));
    return `(open, seen, last, agg) => { const data = last(${code});\nreturn [data, () => data.collect()]; }`;
  }
  let joins = 0;
  if (chance(12)) {
    joins++;
    join();
  }
  for (let steps = 1 - joins + below(4); steps > 0; steps--) {
    oneOf(
      filter,
      filter,
      () => step("map", value),
      () => step("map", value),
      () => step("flatMap", many),
      byKey,
      byKey,
      byKeyFunction,
      () => (joins++ === 0 ? join() : filter()),
      () =>
        oneOf(
          () => step("sortBy", key, () => type),
          () =>
            then(
              pick(
                "distinct()",
                "repartition(2)",
                "coalesce(1)",
                "map((all) => all).cache()",
                "sample(0.5, { seed: 1 })",
                "mapPartitions((all) => all.slice(1))",
              ),
            ),
          () => then("zipWithIndex()", tuple(type, "number")),
          () => (code = `((one) => one.union(one))(${code})`),
        ),
    );
  }
  const start = zero();
  const action = oneOf(
    () => "collect()",
    () => "collect()",
    () => `map(${fn([type], value).code}).collect()`,
    () => pick("count()", "take(3)", `summarize(${summary().code})`),
    () => `${pick("top", "takeOrdered")}(3, ${fn([type], key).code})`,
    () =>
      pick(`reduce(${reducer(type)})`, `aggregate(${start.code}, ${adder(start.type, type)}, ${reducer(start.type)})`),
  );
  // A first action that needs little must not spoil a second that reuses its shuffles.
  return `(open, seen, last, agg) => { const data = last(${code});\nreturn [data, async () => [${chance(15) ? "await data.count()" : 0}, await data.${action}]]; }`;
}
