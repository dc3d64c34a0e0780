// What the user's source says of a frame in a CPU profile, which has only lines of the script that ran.
import type { AnyNode } from "acorn";
import { isUsersFile } from "./places.js";
import { type Script, scriptAt, textOf } from "./reflection/inspector.js";
import { placeOf, sourcePosition } from "./stacks.js";
import { parse, walk, writtenKey } from "./syntax/tree.js";

/** Positions are FILE:LINE:COLUMN in the user's source. */
export interface UsersFunction {
  readonly position: string;
  /** By line of the script that ran, from 1. */
  readonly lines: ReadonlyMap<number, string>;
  /** Its own calls, by the name of the function or method. */
  readonly calls: readonly { readonly name: string; readonly position: string }[];
}

const isFunction = ({ type }: AnyNode) => /^(Arrow)?Function(Expression|Declaration)$/.test(type);

class Outline {
  readonly #functions: AnyNode[] = [];
  readonly #lineStarts: number[];

  constructor(private readonly script: Script) {
    const text = textOf(script);
    this.#lineStarts = [0, ...Array.from(text.matchAll(/\n/g), ({ index }) => index + 1)];
    try {
      walk(
        parse(text, script.isModule ? "module" : "script"),
        (node) => !isFunction(node) || this.#functions.push(node),
      );
    } catch {
      // Each of its functions then counts as one line.
    }
  }

  functionAt(line: number, column: number): UsersFunction {
    const offset = (this.#lineStarts[line] ?? 0) + column;
    const root = this.#functions.findLast(({ start, end }) => start <= offset && offset < end);
    const [lines, calls] = [new Map<number, string>(), [] as UsersFunction["calls"][number][]];
    if (root && "body" in root)
      walk(root.body as AnyNode, (node) => {
        if (isFunction(node)) return false;
        const { line, position } = this.#placeOf(node);
        if (!lines.has(line + 1)) lines.set(line + 1, position);
        if (node.type !== "CallExpression" && node.type !== "NewExpression") return true;
        // Compilers call an imported function as `(0, module.name)()`.
        const callee =
          node.callee.type === "SequenceExpression" ? (node.callee.expressions.at(-1) as AnyNode) : node.callee;
        const key = callee.type === "MemberExpression" ? callee.property : callee;
        return calls.push({ name: writtenKey(key, false) ?? "", position: this.#placeOf(key).position });
      });
    return { position: sourcePosition(this.script, line, column), lines, calls };
  }

  #placeOf({ start }: AnyNode) {
    const line = this.#lineStarts.findLastIndex((each) => each <= start);
    return { line, position: sourcePosition(this.script, line, start - (this.#lineStarts[line] ?? 0)) };
  }
}

const outlines = new WeakMap<Script, Outline>();

/** The function that a frame is in, if it is the user's. It is in a script of this process, or in a copy of part of one. */
export function usersFunctionAt(url: string, line: number, column: number): UsersFunction | undefined {
  const shipped = placeOf(`${url}:${line + 1}:${column + 1}`);
  const script = shipped?.script ?? (isUsersFile(url) && line >= 0 ? scriptAt(url) : undefined);
  if (!script || !isUsersFile(script.url)) return undefined;
  const outline = outlines.get(script) ?? new Outline(script);
  outlines.set(script, outline);
  return outline.functionAt(line, shipped?.column ?? column);
}
