// Plans, their nodes and their stages are all graphs that can be thousands deep, so nothing here recurses.

interface Linked<Self> {
  readonly inputs: readonly Self[];
}

/** `root` and all that it leads to, each once and after its inputs. */
export function walk<T extends object>(root: T, inputsOf: (node: T) => readonly T[]): T[] {
  const seen = new Set([root]);
  const order: T[] = [];
  const path = [{ node: root, next: 0 }];
  for (let top = path.at(-1); top; top = path.at(-1)) {
    const input = inputsOf(top.node)[top.next++];
    if (!input) {
      order.push(top.node);
      path.pop();
    } else if (!seen.has(input)) {
      seen.add(input);
      path.push({ node: input, next: 0 });
    }
  }
  return order;
}

/** What lies above a node where `stop` holds is left out. */
export const lineageOf = <T extends Linked<T>>(root: T, stop?: (node: T) => boolean): T[] =>
  walk(root, (node) => (stop?.(node) ? [] : node.inputs));

/** Makes something of each node of a lineage, from what was made of its inputs. The root's comes last. */
export function rebuild<T extends Linked<T>, U>(lineage: readonly T[], make: (node: T, inputs: U[]) => U): U[] {
  const made = new Map<T, U>();
  for (const node of lineage) {
    const inputs = node.inputs.map((input) => made.get(input) as U);
    made.set(node, make(node, inputs));
  }
  return [...made.values()];
}

export const rewrite = <T extends Linked<T>, U = T>(root: T, make: (node: T, inputs: U[]) => U): U =>
  rebuild(lineageOf(root), make).at(-1) as U;
