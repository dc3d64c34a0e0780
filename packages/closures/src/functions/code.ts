import { Refusal } from "../errors.js";
import { type Binding, type Description, isStrict, readVariable } from "../objects/description.js";
import { scopeOf } from "../reflection/inspector.js";
import { sourceOf } from "../reflection/source.js";
import { mapStack, shippedFilename } from "../stacks.js";
import { analyse } from "../syntax/analysis.js";
import { applyEdits } from "../syntax/edits.js";
import { BASE_CLASS, computedKey } from "../syntax/names.js";
import { placeIn } from "./names.js";
import type { FunctionCode } from "./payload.js";

/** The text that executors compile, placed so that its lines and columns are those of the driver's script. */
export function codeOf(description: Description, bindings: readonly Binding[]): FunctionCode {
  const { analysis, script, isClass, fromPackage } = description;
  const boxed = bindings.filter(({ cell }) => isClass || cell !== undefined);
  const boxing = boxed.flatMap(({ name }) => analysis.variables.get(name)?.boxing ?? []);
  const { text, shifts } = applyEdits(analysis.text, [...analysis.edits, ...boxing]);
  const { line, column } = placeIn(description);
  return {
    text,
    isMethod: analysis.form === "method",
    strict: isStrict(description),
    filename: shippedFilename(
      script,
      shifts.map(([l, c, length]) => [line + l, l === 0 ? column + c : c, length]),
    ),
    line,
    column,
    parts: [
      ...(analysis.class?.hasBase ? [BASE_CLASS] : []),
      ...(analysis.class?.keys.map((_, i) => computedKey(i)) ?? []),
    ],
    variables: bindings.map(({ name, cell }) => ({ name, cell })),
    isClass,
    fromPackage,
  };
}

export interface WrittenSource {
  /** As it runs, so after any compiler. */
  readonly text: string;
  /** FILE:LINE:COLUMN in the user's source. It is worked out when asked for, since that reads a source map. */
  readonly position: string;
}

export const writtenSource = (text: string, { filename, line, column }: FunctionCode): WrittenSource => ({
  text,
  get position() {
    return mapStack(`${filename}:${line + 1}:${column + 1}`);
  },
});

/** The values of FunctionCode.parts. */
export function partsOf(description: Description): unknown[] {
  const { fn, analysis } = description;
  if (!analysis.class) return [];
  return [
    ...(analysis.class.hasBase ? [Object.getPrototypeOf(fn)] : []),
    ...analysis.class.keys.map((key, i) => keyValue(description, key, i)),
  ];
}

// A variable that only a key mentions is not kept by V8, so the key is then found among the class's members.
function keyValue(description: Description, expression: string, index: number): PropertyKey {
  try {
    const names = [...analyse(`() => (${expression})`).variables.keys()].filter((name) =>
      scopeOf(description.internals, name),
    );
    const key = new Function(...names, `return (${expression});`)(
      ...names.map((name) => readVariable(description, name)),
    );
    return typeof key === "symbol" ? key : String(key);
  } catch {
    const method = description.analysis.class?.keyedMethods[index];
    for (const holder of [description.fn.prototype, description.fn]) {
      for (const key of Reflect.ownKeys(holder)) {
        const { value, get, set } = Object.getOwnPropertyDescriptor(holder, key) ?? {};
        if ([value, get, set].some((member) => typeof member === "function" && method?.endsWith(sourceOf(member))))
          return key;
      }
    }
    throw new Refusal(
      `the computed key [${expression}] of its class cannot be worked out`,
      "Set that property in the constructor.",
    );
  }
}
