// The source of random functions. Most expressions are of the type that is asked for, and a few are not.

/** What the functions capture. `impure` is a helper that the compiler cannot read. */
export const PRELUDE = `
const LIMIT = 3, NAME = "k", CUT = new Date("2023-06-15"), KEYS = new Set(["a", "é", "abc"]), IDS = new Set([1n, 2n, 3, 2n ** 60n]);
const MANY = new Set("a b c d e f g h i j k l m ab".split(" ")), RATES = new Map([["a", 1.5], ["b", null], [1n, 2], [2, "two"]]);
const TABLE = { a: 1, b: 2.5, nested: { x: 4 } }, LIST = ["a", "b", 7], DEALS = [{ k: "a", least: 1 }, { k: "b", least: 3 }], WORD = /^a/;
const twice = (x) => x + x;
const between = (x, low = 0, high = 5) => x >= low && x <= high;
function grade(x) { if (x > 5) return "high"; else if (x > 1) { return "mid"; } return "low"; }
const field = (holder, name) => holder[name];
const shadowed = (x) => { const Number = (y) => y + 1; return Number(x); };
function impure(x) { let out = x; for (let i = 0; i < 1; i++) out = [out][0]; return out; }
class Money { constructor(amount) { this.amount = amount; } get double() { return this.amount + this.amount; } }
`;

export const SCALARS = ["number", "string", "boolean", "bigint", "date"];
const LITERALS = {
  number: ["0", "1", "2", "5", "-1", "0.1", "12", "25", "-0", "NaN", "LIMIT", "TABLE.b", "2 ** 31", "2023"],
  string: ['"a"', '"b"', '""', '"ab"', '"é"', '"😀"', '"1"', '"\\ud83d"', '"2024-03-01"', "NAME"],
  boolean: ["true", "false"],
  bigint: ["0n", "1n", "3n", "-2n", "2n ** 40n", "9007199254740993n"],
  date: ["CUT", 'new Date("2024-01-01")', "new Date(0)"],
};

export const tuple = (...elements) => ({ kind: "tuple", elements });

/** Every part of a value that has a name, with its type. */
export function partsOf(code, type) {
  const inner =
    type.kind === "object"
      ? Object.entries(type.fields).flatMap(([name, field]) => partsOf(`${code}.${name}`, field))
      : (type.elements?.flatMap((element, at) => partsOf(`${code}[${at}]`, element)) ?? []);
  return [{ code, type }, ...inner];
}

export function functionsOf({ below, pick, chance, oneOf, times }) {
  let names = 0;
  const fresh = () => `v${names++}`;

  function scalar(type, scope, depth) {
    if (chance(2))
      return chance(20)
        ? pick("null", "undefined")
        : chance(30)
          ? pick(...scope).code
          : scalar(pick(...SCALARS), scope, depth - 1);
    const known = scope.filter((part) => part.type === type);
    if (known.length > 0 && (depth <= 0 || chance(40))) return pick(...known).code;
    if (depth <= 0) return `(${pick(...LITERALS[type])})`;
    const of = (wanted) => scalar(wanted, scope, depth - 1);
    const literal = (wanted) => `(${pick(...LITERALS[wanted])})`;
    const any = () => of(pick(...SCALARS));
    const over = (write) => {
      const { code, element } = listIn(scope, depth - 1);
      const name = fresh();
      return write(code, name, (wanted) =>
        scalar(wanted, [...partsOf(name, element), ...(chance(30) ? scope : [])], depth - 1),
      );
    };
    if (chance(15))
      return oneOf(
        () => `(${of("boolean")} ? ${of(type)} : ${of(type)})`,
        () => `(${of(type)} ${pick("??", "||", "&&")} ${of(type)})`,
        () => `(${pick(...known, ...known, { code: literal(type) }).code} ?? ${literal(type)})`,
        () => `[${of(type)}, ${any()}][0]`,
        () => `field({ k: ${of(type)}, other: ${any()} }, NAME)`,
        () => (chance(40) ? `impure(${of(type)})` : of(type)),
      );
    return oneOf(
      ...{
        number: [
          () => `((${of("number")}) ${pick("+", "-", "*", "/", "%", "|", ">>>", "**")} ${of("number")})`,
          () => `(${of("number")} ${pick("+", "*")} ${literal("number")})`,
          () => `${pick("Number", "Number", "parseFloat", "parseInt", "Number.parseInt", "+", "-")}(${of("string")})`,
          () => `Number(${any()})`,
          () => `Math.${pick("floor", "round", "abs", "sqrt")}(${of("number")})`,
          () => `Math.${pick("min", "max")}(${of("number")}, ${of("number")})`,
          () => `${of("string")}${pick(".length", "?.length", '.indexOf("a")', ".charCodeAt(0)")}`,
          () =>
            `${of("date")}${pick(".", "?.")}${pick("getTime", "getUTCFullYear", "getUTCMonth", "getUTCDay", "getFullYear", "valueOf")}()`,
          () => `(${of("date")} - ${of("date")})`,
          () => pick(`(RATES.get(${any()}) ?? 0)`, `TABLE[${of("string")}]`, `Date.parse(${of("string")})`),
          () => `${pick("twice", "shadowed")}(${of("number")})`,
          () => over((list) => `${list}.length`),
          () => over((list, x, each) => `${list}.reduce((sum, ${x}) => sum + ${each("number")}, 0)`),
          () =>
            over((list, x, each) =>
              pick(
                `new Set(${list}.map((${x}) => ${each(pick(...SCALARS))})).size`,
                `Math.max(...${list}.map((${x}) => ${each("number")}))`,
              ),
            ),
        ],
        string: [
          () => `\`\${${any()}}${pick("|", "", "é")}\${${any()}}\``,
          () => `(${of("string")} + ${any()})`,
          () =>
            `${of("string")}.${pick("slice", "substring")}(${pick("0, 1", "1", "0, 2", "1, 3", "-1", "-2, -1", "2, 1", "0, 50")})`,
          () =>
            `${of("string")}.${pick("toLowerCase()", "toUpperCase()", "trim()", "trimStart()", "trimEnd()", 'replace(/a/g, "")', "at(0)")}`,
          () => over((list) => `${list}[${below(3)}]`),
          () => over((list, x, each) => `${list}.map((${x}) => ${each("string")}).join()`),
          () =>
            pick(`String(${any()})`, `(typeof ${any()})`, `[${any()}, ${any()}].join("-")`, `grade(${of("number")})`),
          () => `${of("date")}.toISOString()${pick("", ".slice(0, 7)")}`,
        ],
        boolean: [
          ...times(3, () => () => {
            const kind = pick(...SCALARS, "number", "string");
            return `(${of(kind)} ${pick("<", "<=", ">", ">=", "===", "!==", "==")} ${chance(60) ? literal(kind) : chance(85) ? of(kind) : any()})`;
          }),
          () => `(${of("boolean")} ${pick("&&", "||")} ${of("boolean")})`,
          () => `(${any()} ${pick("==", "!=", "===", "!==")} ${pick("null", "undefined")})`,
          () => `${pick("!", "Boolean")}(${any()})`,
          () => `${of("string")}.${pick("startsWith", "endsWith", "includes")}(${literal("string")})`,
          () =>
            `${pick("KEYS.has", "MANY.has", "LIST.includes", '["a", "ab"].includes', "WORD.test", "/b|é/g.test")}(${of("string")})`,
          () =>
            pick(
              `IDS.has(${of(pick("bigint", "number"))})`,
              `between(${of("number")})`,
              `Number.isNaN(${of("number")})`,
            ),
          () =>
            `DEALS.${pick("some", "every", "find", "map")}((deal) => deal.k === ${of("string")} || ${of("number")} > deal.least)`,
          () => over((list, x, each) => `${list}.${pick("some", "every")}((${x}) => ${each("boolean")})`),
        ],
        bigint: [
          () => `(${of("bigint")} ${pick("+", "-", "*", "/", "%")} ${of("bigint")})`,
          () => `(-${of("bigint")})`,
          () => `BigInt(${of("number")} | 0)`,
        ],
        date: [() => `new Date(${of(pick("string", "number", "date"))})`, () => of("date")],
      }[type],
    );
  }

  function listIn(scope, depth) {
    const known = scope.filter(({ type }) => type.kind === "list");
    const part = known.length > 0 && chance(80) ? pick(...known) : undefined;
    const separator = pick(
      '" "',
      '" "',
      '","',
      '""',
      "/\\s+/",
      "/[ ,]/",
      "/\\W+/",
      '"ab"',
      "/a|b/",
      "/(a)|,/",
      "/,+/g",
    );
    const run = pick("/\\w+/g", "/[a-z]+/g", "/\\S+/g", "/[^,]+/g", "/[aé😀]+/g", "/\\d/g", "/\\w+/");
    const text = part ? "" : `${scalar("string", scope, depth - 1)}${pick("", "", ".toLowerCase()")}`;
    const matched = `(${text}.match(${run})${pick(" ?? []", " ?? []", " || []", "")})`;
    let list = part
      ? { code: part.code, element: part.type.element }
      : { code: chance(25) ? matched : `${text}.split(${separator})`, element: "string" };
    while (depth > 0 && chance(30)) {
      const name = fresh();
      const inner = [...partsOf(name, list.element), ...(chance(30) ? scope : [])];
      const mapped = value(inner, depth - 1);
      list = chance(50)
        ? {
            ...list,
            code: `${list.code}.filter(${chance(20) ? "Boolean" : `(${name}) => ${scalar("boolean", inner, depth - 1)}`})`,
          }
        : { code: `${list.code}.map((${name}) => (${mapped.code}))`, element: mapped.type };
    }
    return list;
  }

  /** An expression of any type, with that type. */
  function value(scope, depth = 2) {
    const wholes = scope.filter(({ type }) => type.kind === "object");
    if (depth <= 0 || chance(35)) {
      const type = pick(...SCALARS, "number", "string");
      return chance(40) ? pick(...scope) : { code: scalar(type, scope, depth + 1), type };
    }
    const parts = times(1 + below(3), () => value(scope, depth - 1));
    if (chance(35))
      return { code: `[${parts.map(({ code }) => code)}]`, type: tuple(...parts.map(({ type }) => type)) };
    if (chance(3))
      return {
        code: `new Money(${scalar("number", scope, 1)})`,
        type: { kind: "object", fields: { amount: "number", double: "number" } },
      };
    const named = parts.map((part, at) => [pick(`f${at}`, `f${at}`, "k", "n"), part]);
    const entries = named.map(([name, { code, type }]) => ({ code: `${name}: ${code}`, fields: { [name]: type } }));
    if (wholes.length > 0 && chance(35)) {
      const { code, type } = pick(...wholes);
      entries.splice(below(entries.length + 1), 0, { code: `...${code}`, fields: type.fields });
    }
    return {
      code: `{ ${entries.map(({ code }) => code)} }`,
      type: { kind: "object", fields: Object.assign({}, ...entries.map(({ fields }) => fields)) },
    };
  }

  function key(scope) {
    const part = () => {
      const type = pick("string", "string", "number", "bigint", "date", "boolean");
      return { code: scalar(type, scope, below(2)), type };
    };
    const [a, b] = [part(), part()];
    if (chance(70)) return a;
    return chance(70)
      ? { code: `[${a.code}, ${b.code}]`, type: tuple(a.type, b.type) }
      : { code: `{ z: ${a.code}, y: ${b.code} }`, type: { kind: "object", fields: { z: a.type, y: b.type } } };
  }

  function parameter(type) {
    const name = fresh();
    if (type.kind === "tuple" && chance(70)) {
      const elements = type.elements.map(parameter);
      return { pattern: `[${elements.map(({ pattern }) => pattern)}]`, scope: elements.flatMap(({ scope }) => scope) };
    }
    if (type.kind !== "object" || chance(75)) return { pattern: name, scope: partsOf(name, type) };
    const [taken, ...left] = Object.entries(type.fields).sort(() => below(3) - 1);
    const [one, rest] = [fresh(), { kind: "object", fields: Object.fromEntries(left) }];
    const fallback = chance(30) && LITERALS[taken[1]] ? ` = ${pick(...LITERALS[taken[1]])}` : "";
    const scope = [...partsOf(one, taken[1]), ...(left.length > 0 ? partsOf(name, rest) : [])];
    return { pattern: `{ ${taken[0]}: ${one}${fallback}, ...${name} }`, scope };
  }

  function statement(scope) {
    const [name, type] = [fresh(), pick("number", "string")];
    const test = scalar("boolean", scope, 1);
    const fields = scope.filter((part) => part.type === type && /[.[]/.test(part.code));
    const declare = (code) => {
      scope.push({ code: name, type });
      return code;
    };
    return oneOf(
      () => declare(`const ${name} = ${scalar(type, scope, 2)};`),
      () =>
        declare(
          `let ${name} = ${scalar(type, scope, 1)}; if (${test}) ${name} ${pick("=", "+=", "??=")} ${scalar(type, scope, 1)};`,
        ),
      () =>
        declare(
          `let ${name}; switch (${scalar("string", scope, 0)}) { case "a": case "b": ${name} = ${scalar(type, scope, 1)}; break; default: ${name} = ${scalar(type, scope, 0)}; }`,
        ),
      () =>
        fields.length > 0
          ? `${chance(50) ? `if (${test}) ` : ""}${pick(...fields).code}${pick(` = ${scalar(type, scope, 1)}`, ` += ${scalar(type, scope, 0)}`, "++")};`
          : "",
      () =>
        chance(25)
          ? `if (${test} && ${scalar("boolean", scope, 1)}) throw new Error(\`bad \${${scalar(type, scope, 0)}}\`);`
          : "",
      () => (chance(50) ? `seen.add(${chance(50) ? 1 : `Number(${scalar("number", scope, 0)}) | 0`});` : ""),
      () => {
        const [list, item] = [listIn(scope, 0), fresh()];
        const added = scalar(type, partsOf(item, list.element), 1);
        return chance(40)
          ? declare(
              `let ${name} = ${pick(...LITERALS[type])}; for (const ${item} of ${list.code}) ${name} += ${added};`,
            )
          : "";
      },
    );
  }

  /** A function of some types, and the type that `result` gave it. Each is on a line of its own. */
  function fn(types, result) {
    const parameters = types.map(parameter);
    const scope = parameters.flatMap((each) => each.scope);
    const statements = chance(35) ? times(1 + below(2), () => statement(scope)) : [];
    const { code, type } = result(scope);
    const body = statements.length > 0 ? `{ ${statements.join(" ")} return ${code}; }` : `(${code})`;
    return { code: `\n(${parameters.map(({ pattern }) => pattern)}) => ${body}`, type };
  }

  /** The code that combines two values of one type. */
  function combined(a, b, type) {
    if (chance(12) || type.kind === "list") return pick(a, b);
    if (type.kind === "tuple" && chance(15)) return `${a}.map((x, at) => x + ${b}[at])`;
    if (type.kind === "tuple")
      return `[${type.elements.map((element, at) => combined(`${a}[${at}]`, `${b}[${at}]`, element))}]`;
    if (type.kind !== "object")
      return pick(
        `${a} + ${b}`,
        `${a} + ${b}`,
        `(${a} > ${b} ? ${a} : ${b})`,
        type === "number" ? `Math.max(${a}, ${b})` : `(${a} ?? ${b})`,
        type === "bigint" ? `${a} * ${b} % 1000003n` : b,
      );
    const fields = Object.entries(type.fields).map(
      ([name, field]) => `${name}: ${combined(`${a}.${name}`, `${b}.${name}`, field)}`,
    );
    if (chance(15)) return `(${a}.${Object.keys(type.fields)[0]} > ${b}.${Object.keys(type.fields)[0]} ? ${a} : ${b})`;
    return `({ ${chance(25) ? `...${a}, ${fields[0]}` : chance(10) ? fields.reverse() : fields} })`;
  }

  function reducer(type) {
    const parts = partsOf("", type).filter((part) => part.code !== "" && typeof part.type === "string");
    if (parts.length === 0 || chance(70))
      return `\n(a, b) => ${chance(4) ? "impure" : ""}(${combined("a", "b", type)})`;
    const { code } = pick(...parts);
    return `\n(a, b) => { ${pick(`a${code} += b${code}`, `if (b${code} > a${code}) a${code} = b${code}`)}; return a; }`;
  }

  return { scalar, listIn, value, key, fn, reducer };
}
