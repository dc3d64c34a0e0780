// Writes the source of one function.
import { objectLiteral } from "@heddle/storage/internal";
import { generate } from "./generated.js";
import * as support from "./support/index.js";
import {
  booleanOf,
  type Compound,
  choose,
  type Lambda,
  literal,
  MISSING,
  mapChoice,
  NEVER,
  not,
  numericCode,
  type Place,
  type Simple,
  simple,
  typeOf,
  type Value,
} from "./value.js";

/** V8 does not optimise a function that is much longer. */
const MAX_LINES = 1500;
const LONGEST_TEST = 48;

/** V8 optimises a function twice if one call of it lasts long, so each takes only this many rows. */
export const ROWS_PER_CALL = 512;

/** Writes code for a built-in that is quicker than calling it, or gives nothing if it has none for such arguments. */
export type Quick = (out: Emitter, first: Value, ...rest: Value[]) => Value | false | undefined;

/** Thrown where these types of value cannot be compiled for. The functions are then run as written. */
export class Refusal {}

/** A value that holds itself, or is nested too deeply, overflows the compiler's stack. */
export const isRefusal = (error: unknown): boolean => error instanceof Refusal || error instanceof RangeError;

let functions = 0;

export class Emitter {
  /** Where the code that is being written runs. */
  place: Place = { frame: {}, tests: [] };
  /** The objects of the input, and of the functions, that have been made real. */
  readonly boxed: Value[] = [];
  /** Those that were read from the input's lists, of which each reading makes a copy. */
  readonly elements: Value[] = [];
  /** For a string from a small dictionary, the code of that vector and of its row there. */
  readonly entries = new Map<Value, { readonly dictionary: string; readonly row: string }>();
  /** For a value of the input as it came, the code of a vector that has it in the record's row. */
  readonly columns = new Map<Value, string>();
  /** That of the user's function for which code is being written. */
  position: string | undefined;
  readonly #lines: string[] = [];
  readonly #positions: (string | undefined)[] = [];
  readonly #hoisted: Map<string, string>;
  /** The tests that hold for all the code that follows, as a filter's does. */
  #passed: readonly string[] = [];
  readonly #constants: unknown[] = [];
  #declarations: string[] = [];
  #names = 0;

  /** What an earlier emitter has hoisted keeps its name. */
  constructor(earlier?: Emitter) {
    this.#hoisted = new Map(earlier ? earlier.#hoisted : []);
  }

  line(code: string): void {
    this.#positions[this.#lines.length] = this.position;
    if (this.#lines.push(code) > MAX_LINES) throw new Refusal();
  }

  name(): string {
    return `t${this.#names++}`;
  }

  /** A name for something that is the same for a whole batch. */
  hoist(code: string): string {
    if (!this.#hoisted.has(code)) this.#hoisted.set(code, `$${this.#hoisted.size}`);
    return this.#hoisted.get(code)!;
  }

  constant(value: unknown): string {
    if (typeof value === "number") return literal(value);
    if (typeof value === "string") return JSON.stringify(value);
    if (value === null || value === undefined || typeof value === "boolean") return String(value);
    if (!this.#constants.includes(value)) this.#constants.push(value);
    return `k${this.#constants.indexOf(value)}`;
  }

  /** Starting as a number or a boolean lets V8 keep a variable unboxed, on whichever branch it is set. */
  variable(kind: Simple["kind"]): string {
    const name = this.name();
    this.#declarations.push(
      `${name} = ${kind === "boolean" ? "false" : ["number", "bigint", "date"].includes(kind) ? "0" : "undefined"}`,
    );
    return name;
  }

  /** Evaluates code here and now. */
  compute(kind: Simple["kind"], code: string): Simple {
    const name = this.variable(kind);
    this.line(`${name} = ${code};`);
    return simple(kind, name);
  }

  /** Leaves the record to the functions as written, if `test` holds. */
  fail(test = "true"): Value {
    if (test !== "false") this.line(`if (${test}) fail();`);
    return NEVER;
  }

  compound(kind: Compound["kind"], fields: Iterable<readonly [string, Value]>): Compound {
    return { kind, fields: new Map(fields), made: this.place };
  }

  array(...elements: Value[]): Compound {
    return this.compound(
      "array",
      elements.map((element, at) => [String(at), element]),
    );
  }

  #within<T>(place: Place, write: () => T): T {
    const before = this.place;
    this.place = place;
    const result = write();
    this.place = before;
    return result;
  }

  /** Code that may run any number of times, and so may change nothing that is outside it. */
  repeatedly<T>(write: () => T): T {
    return this.#within({ frame: {}, tests: this.place.tests }, write);
  }

  loop(length: string, body: (index: string) => void): void {
    const index = this.name();
    this.line(`for (let ${index} = 0; ${index} < ${length}; ${index}++) {`);
    this.repeatedly(() => body(index));
    this.line("}");
  }

  branch(given: string, yes: () => Value, no: () => Value): Value {
    const { frame, tests } = this.place;
    if (given === "true" || tests.includes(given)) return yes();
    if (given === "false" || tests.includes(not(given))) return no();
    const test = given.length > LONGEST_TEST ? this.compute("boolean", given).code : given;
    const start = this.#lines.length;
    this.line(`if (${test}) {`);
    const first = this.#within({ frame, tests: [...tests, test] }, yes);
    this.line("} else {");
    const second = this.#within({ frame, tests: [...tests, not(test)] }, no);
    this.line("}");
    if (this.#lines.length === start + 3) this.#lines.length = start;
    return choose(test, first, second);
  }

  /** Code that runs only if `test` holds, and after which nothing else does. */
  only(test: string, write: () => void): void {
    const [passed, known] = [this.#passed, this.place.tests.length];
    const rest = () => {
      this.#passed = [...passed, ...this.place.tests.slice(known)];
      write();
      this.#passed = passed;
      return NEVER;
    };
    this.branch(test, rest, () => NEVER);
  }

  /** Writes code for each alternative of each of some values. */
  split(values: readonly Value[], write: (...values: Value[]) => Value): Value {
    const at = values.findIndex(({ kind }) => kind === "choice");
    const choice = values[at];
    if (choice?.kind !== "choice") return values.includes(NEVER) ? NEVER : write(...values);
    const given = (value: Value) => () => this.split(values.with(at, value), write);
    return this.branch(choice.test, given(choice.yes), given(choice.no));
  }

  /** Writes statements for each alternative of a value. */
  each(value: Value, write: (alternative: Value) => void): void {
    this.split([value], (alternative) => {
      write(alternative);
      return NEVER;
    });
  }

  /** Without the alternatives that the tests so far have ruled out. */
  narrow(value: Value): Value {
    if (value.kind !== "choice") return value;
    const { tests } = this.place;
    if (tests.includes(value.test)) return this.narrow(value.yes);
    return tests.includes(not(value.test)) ? this.narrow(value.no) : value;
  }

  /** What a variable or a field that was made at `made` holds, once it has been assigned here. */
  assigned(made: Place, value: Value, old: Value): Value {
    if (made.frame !== this.place.frame) throw new Refusal();
    const tests = this.place.tests.filter((test) => !made.tests.includes(test) && !this.#passed.includes(test));
    return choose(tests.length > 1 ? `(${tests.join(" && ")})` : (tests[0] ?? "true"), value, old);
  }

  /** The test of whether a value is truthy. */
  truth(whole: Value): string {
    const truthOf = (value: Value): string => {
      if (value.kind === "known") return String(Boolean(value.value));
      if (value.kind === "boolean") return value.code;
      if (value.kind === "text") return `(${value.end} > ${value.start})`;
      if (value.kind === "joined") return `(${this.real(value)} !== "")`;
      return "code" in value && value.kind !== "date" ? `Boolean(${value.code})` : "true";
    };
    return numericCode(mapChoice(whole, (value) => booleanOf(truthOf(value))));
  }

  /** The code of the real value. Each use of it makes its objects anew, so compiled code never compares two objects. */
  real(value: Value): string {
    switch (value.kind) {
      case "known":
        return value === MISSING ? "undefined" : this.constant(value.value);
      case "never":
        return "undefined";
      case "bigint":
        return `BigInt(${value.code})`;
      case "date":
        this.boxed.push(value);
        return `new Date(${value.code})`;
      case "text":
        return `${this.hoist(`Decoder.of(${value.bytes})`)}.string(${value.start}, ${value.end})`;
      case "joined":
        return `(""${value.parts.map((part) => ` + ${typeOf(part) === "bigint" ? numericCode(part) : this.real(part)}`).join("")})`;
      case "object":
      case "array":
        return this.#realCompound(value);
      case "choice": {
        const name = this.variable("any");
        this.each(value, (each) => this.line(`${name} = ${this.real(each)};`));
        return name;
      }
      case "list": {
        this.boxed.push(value);
        const { code } = this.compute("any", "[]");
        this.loop(value.length, (index) => this.line(`${code}.push(${this.real(value.at(index))});`));
        return code;
      }
      case "function":
      case "foreign":
        throw new Refusal();
      default:
        return value.code;
    }
  }

  #realCompound(value: Compound): string {
    this.boxed.push(value);
    value.made = { frame: undefined, tests: [] };
    const fields = [...value.fields.values()];
    const codes = fields.map((field) => this.real(field));
    if (value.kind === "array") return `[${codes}]`;
    const { code } = this.compute(
      "any",
      objectLiteral([...value.fields.keys()], (at) => codes[at]!),
    );
    for (const [name, field] of value.fields) {
      const isMissing = this.truth(mapChoice(field, (each) => booleanOf(String(each === MISSING))));
      if (isMissing !== "false") this.line(`if (${isMissing}) delete ${code}[${JSON.stringify(name)}];`);
    }
    return code;
  }

  /** A real function, for a built-in to call. */
  callback(lambda: Lambda): string {
    const name = this.variable("any");
    const parameters = Array.from({ length: lambda.arity }, () => this.name());
    this.line(`${name} = (${parameters}) => {`);
    this.body(() => this.line(`return ${this.real(lambda.call(...parameters.map((each) => simple("any", each))))};`));
    this.line("};");
    return name;
  }

  /** Code with variables of its own. */
  body(write: () => void): void {
    const [outer, at] = [this.#declarations, this.#lines.push("") - 1];
    this.#declarations = [];
    this.repeatedly(write);
    if (this.#declarations.length > 0) this.#lines[at] = `let ${this.#declarations.join(", ")};`;
    this.#declarations = outer;
  }

  get lineCount(): number {
    return this.#lines.length;
  }

  /** Whether a guard could fail because two objects are compared. */
  get comparesObjects(): boolean {
    return this.#lines.some((line) => /\bprimitives?\(/.test(line));
  }

  /** Makes a function of the lines so far, which are called as `caller` says. Without any, it is `caller` alone. */
  finish<Compiled>(parameters: string, caller: (call: string) => string, locals = ""): Compiled {
    const lines = this.#lines.join("\n");
    const code = `${lines} ${caller("")}`;
    const used = new Set(code.match(/\$\d+/g));
    const hoisted: (readonly [name: string, value: string])[] = [];
    for (const [value, name] of [...this.#hoisted].reverse()) {
      if (!used.has(name)) continue;
      hoisted.unshift([name, value]);
      for (const inner of value.match(/\$\d+/g) ?? []) used.add(inner);
    }
    const all = [parameters, locals || [], hoisted.map(([name]) => name)].flat().join(", ");
    // V8 shares what it has learnt between functions of the same text, so the name is made to differ.
    const source = `"use strict";
const { ${Object.keys(support)} } = support, [${this.#constants.map((_, at) => `k${at}`)}] = constants;
function compiled${++functions}(${all}) {\n${lines.includes("arena.integers") ? lines : lines.replace("arena.size = 0;", "")}\n}
return (${parameters}) => {
${hoisted.map(([name, value]) => `const ${name} = ${value};`).join("\n")}
${caller(`compiled${functions}(${all})`)}
};`;
    return generate(source, { support, constants: this.#constants }, this.#positionsAfter(3));
  }

  /** For each line of the source. Those that load a record are written before any function's, and count as the first's. */
  #positionsAfter(heading: number): (string | undefined)[] {
    const first = this.#positions.find(Boolean);
    if (!first) return [];
    const own = this.#lines.flatMap((code, at) => code.split("\n").map(() => this.#positions[at] ?? first));
    return [...Array(heading), ...own];
  }
}
