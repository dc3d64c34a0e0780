import { invalid, show } from "../error.js";
import { ranksOf } from "../settings.js";
import { type ArrayType, arrayOver, bytesOf, describeArray, isTypedArray, type TypedArray, typeOf } from "./arrays.js";

/** Combines two values, and is associative. It is given copies, so it may change or return either. */
export type Reducer<T> = ((a: T, b: T) => T) & { readonly commutative?: boolean };

export type Numeric = number | bigint | TypedArray | readonly number[];

/** Works on numbers and bigints, and element by element on typed arrays and arrays of numbers. */
export type NumericReducer = (<T extends Numeric>(a: T, b: T) => T) & { readonly commutative: true };

/** Combines each `total[i]` with `operand[i]`, in place. */
export type Kernel = (total: TypedArray, operand: TypedArray) => void;

/** Source text in `x` and `y`, for numbers, for bigints, and for integers of up to 32 bits. */
interface Formulas {
  readonly number: string;
  readonly bigint?: string;
  readonly integer?: string;
  readonly integersOnly?: boolean;
}

export interface BuiltIn {
  readonly name: string;
  /** Names the type and length of a value that it can reduce, and throws for any other. */
  shapeOf(value: unknown): string;
  kernel(type: ArrayType): Kernel;
}

/** Elements to a turn of a kernel's loop. V8 checks the arrays anew in each turn. */
const UNROLLED = 8;

const builtIns = new WeakMap<object, BuiltIn>();

/** A loop for each type keeps every one of them monomorphic, which is several times faster than one loop for all. */
function compileKernel(name: string, formulas: Formulas, type: ArrayType): Kernel {
  const special = type.name.startsWith("Big")
    ? formulas.bigint
    : /^(Ui|I)nt\d+Array$/.test(type.name) && formulas.integer;
  const step = (offset: number) =>
    `{ const x = total[i + ${offset}], y = operand[i + ${offset}]; total[i + ${offset}] = ${special || formulas.number}; }`;
  return new Function(`return function ${name}${type.name}(total, operand) {
    const length = total.length;
    let i = 0;
    for (; i + ${UNROLLED} <= length; i += ${UNROLLED}) { ${ranksOf(UNROLLED).map(step).join(" ")} }
    for (; i < length; i++) ${step(0)}
  }`)();
}

function define(name: string, formulas: Formulas): NumericReducer {
  const kernels = new Map<ArrayType, Kernel>();
  let scalar: ((x: unknown, y: unknown) => unknown) | undefined;
  const fits = (value: unknown) =>
    typeof value === "number" && (!formulas.integersOnly || value === (value | 0) || value === value >>> 0);
  const builtIn: BuiltIn = {
    name,
    shapeOf(value) {
      if (fits(value) || typeof value === "bigint") return typeof value;
      if (isTypedArray(value) && !(formulas.integersOnly && typeOf(value).name.startsWith("Float"))) {
        return describeArray(value);
      }
      if (Array.isArray(value) && value.findIndex((item) => !fits(item)) < 0) return `Array[${value.length}]`;
      const takes = formulas.integersOnly ? "32-bit integers" : "numbers";
      throw invalid(`${name} takes ${takes}, bigints, or arrays or typed arrays of ${takes}, not ${show(value)}.`);
    },
    kernel(type) {
      const kernel = kernels.get(type) ?? compileKernel(name, formulas, type);
      kernels.set(type, kernel);
      return kernel;
    },
  };
  const reduce = (a: Numeric, b: Numeric): unknown => {
    const [left, right] = [builtIn.shapeOf(a), builtIn.shapeOf(b)];
    if (left !== right) throw invalid(`${name} cannot combine ${left} with ${right}.`);
    if (isTypedArray(a)) {
      const total = arrayOver(typeOf(a), bytesOf(a).slice());
      builtIn.kernel(typeOf(a))(total, b as TypedArray);
      return total;
    }
    const { number, bigint = number } = formulas;
    scalar ??= new Function(`return (x, y) => typeof x === "bigint" ? ${bigint} : ${number}`)();
    return Array.isArray(a) ? a.map((x, i) => scalar?.(x, (b as number[])[i])) : scalar?.(a, b);
  };
  builtIns.set(reduce, builtIn);
  Object.defineProperty(reduce, "name", { value: name });
  return Object.freeze(Object.assign(reduce, { commutative: true })) as NumericReducer;
}

export const sum = define("sum", { number: "x + y" });
// A product of two 32-bit integers can be too large for a double to keep its low bits.
export const product = define("product", { number: "x * y", integer: "Math.imul(x, y)" });
export const min = define("min", { number: "Math.min(x, y)", bigint: "(x < y ? x : y)" });
export const max = define("max", { number: "Math.max(x, y)", bigint: "(x > y ? x : y)" });
export const bitAnd = define("bitAnd", { number: "x & y", integersOnly: true });
export const bitOr = define("bitOr", { number: "x | y", integersOnly: true });
export const bitXor = define("bitXor", { number: "x ^ y", integersOnly: true });

export const builtInOf = (reducer: object): BuiltIn | undefined => builtIns.get(reducer);

export function requireReducer<T>(reducer: Reducer<T>): Reducer<T> {
  if (typeof reducer === "function") return reducer;
  throw invalid(`reduce must be a function of two values, such as sum, not ${show(reducer)}.`);
}

/** Declares that the order of operands does not matter, which can save messages. The order used is still a fixed one. */
export function commutative<T>(reduce: (a: T, b: T) => T): Reducer<T> {
  requireReducer(reduce);
  return Object.assign((a: T, b: T) => reduce(a, b), { commutative: true });
}

/** The user's functions are not told apart by name, which a bundler may change. */
export const nameOfReducer = <T>(reducer: Reducer<T>): string =>
  builtIns.has(reducer) ? reducer.name : reducer.commutative ? "a commutative function" : "a function";

/** Combines values from the left. The first may be overwritten. */
export function fold<T>(values: readonly T[], reducer: Reducer<T>): T {
  const builtIn = builtIns.get(reducer);
  return values.reduce((total, value) => {
    if (builtIn && isTypedArray(total) && isTypedArray(value) && total.length === value.length) {
      builtIn.kernel(typeOf(total))(total, value);
      return total;
    }
    const combined = reducer(total, value);
    if (typeof Object(combined).then === "function")
      throw invalid("A reduce function must return its result, not a promise.");
    return combined;
  });
}
