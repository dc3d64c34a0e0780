// What the compiler has read of a plan's functions.
import { shareData } from "@heddle/closures";
import {
  type Bound,
  type BoundStep,
  binary,
  constant,
  type Expression,
  get,
  make,
  type Obstacle,
  variable,
} from "../compiler/program.js";
import type { Node } from "./node.js";
import { type Builtin, type Code, codeOf, isCode, type Reducer, type Step } from "./operators.js";

const [a, b] = [variable(0), variable(1)];
const BODIES: Partial<Record<Builtin["builtin"], Expression>> = {
  itself: a,
  toKey: make({ op: "array" }, a, constant(null)),
  toCount: make({ op: "array" }, a, constant(1)),
  keyOf: get(a, "0"),
  one: constant(1),
  sum: binary("+", a, b),
  keepFirst: a,
};

export const programOf = (body: Expression): Bound => ({
  program: { body, captured: [], mutates: false },
  captured: [],
});

/** Those of Heddle's own functions. A join's is no program, but an operator of its own. */
export const BUILTIN_PROGRAMS = new Map(
  Object.entries(BODIES).map(([name, body]) => [name as Builtin["builtin"], programOf(body)]),
);

export const boundOf = (fn: Reducer): Bound | undefined =>
  isCode(fn) ? fn.bound : fn.body ? programOf(fn.body) : BUILTIN_PROGRAMS.get(fn.builtin);

/** Whether computing a node again does nothing that could be noticed, and gives the same. */
export const isPure = ({ operator, isSteady = true }: Pick<Node, "operator" | "isSteady">): boolean =>
  isSteady && codeOf(operator).every(({ bound }) => !bound?.program.obstacle);

/** Why each function that runs together with these is not compiled, if it is not. */
export function obstaclesIn(nodes: readonly Node[]): Map<Code, Obstacle> {
  const obstacles = new Map<Code, Obstacle>();
  for (const { operator } of nodes) {
    let follows = false;
    for (const code of codeOf(operator)) {
      const obstacle = code.bound?.program.obstacle;
      if (obstacle || follows)
        obstacles.set(
          code,
          obstacle ?? { reason: "takes its records from a step that is not", position: code.source?.position },
        );
      follows ||= obstacle !== undefined && operator.kind === "loop";
    }
  }
  // Compiled code runs a batch ahead of the rest, and so would miss their changes.
  const written = [...obstacles.keys()];
  for (const code of nodes.flatMap(({ operator }) => codeOf(operator))) {
    if (obstacles.has(code) || !code.bound?.captured.length || !written.some((other) => shareData(code, other)))
      continue;
    obstacles.set(code, {
      reason: "uses an object that a function which is not compiled could change",
      position: code.source?.position,
    });
  }
  return obstacles;
}

/** A loop's steps, for as long as they are compiled. */
export function compiledSteps(steps: readonly Step[], obstacles: ReadonlyMap<object, Obstacle>): BoundStep[] {
  const end = steps.findIndex(
    (step) => step.kind === "foreach" || ("fn" in step && (obstacles.has(step.fn) || !boundOf(step.fn))),
  );
  return steps
    .slice(0, end < 0 ? steps.length : end)
    .map((step) => ({ kind: step.kind as BoundStep["kind"], fn: "fn" in step ? boundOf(step.fn) : undefined }));
}
