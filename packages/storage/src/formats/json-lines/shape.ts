/** What has been seen at one place in a file's values: of objects, their keys; of arrays, their elements. */
export interface Shape {
  keys?: KeyTree;
  element?: Shape;
  readonly fields: Map<string, Shape>;
}

/** The orders in which keys have come, as a tree. */
export interface KeyTree {
  /** Whether an object has ended here. */
  ends: boolean;
  readonly next: Map<string, KeyTree>;
}

/** Past these, keys are probably data, and the code would take the optimiser longer than it saves. */
const MOST_KEYS = 256;
const MOST_KEYS_IN_OBJECT = 48;
const LONGEST_KEY = 64;
const DEEPEST = 8;

const newShape = (): Shape => ({ fields: new Map() });
const newTree = (): KeyTree => ({ ends: false, next: new Map() });

function entry<T>(map: Map<string, T>, key: string, create: () => T): T {
  const value = map.get(key) ?? create();
  map.set(key, value);
  return value;
}

/** Learns the shape of values, up to a limit. */
export class ShapeLearner {
  readonly root = newShape();
  /** Grows whenever something new is learnt. */
  size = 0;

  learn(value: unknown, shape = this.root, depth = 0): void {
    if (typeof value !== "object" || value === null || depth > DEEPEST || this.size > MOST_KEYS) return;
    if (Array.isArray(value)) {
      if (!shape.element) this.size++;
      shape.element ??= newShape();
      for (const element of value) this.learn(element, shape.element, depth + 1);
      return;
    }
    const fields = Object.entries(value);
    if (fields.length > MOST_KEYS_IN_OBJECT || fields.some(([key]) => key.length > LONGEST_KEY)) return;
    shape.keys ??= newTree();
    let tree = shape.keys;
    for (const [key, field] of fields) {
      if (!tree.next.has(key)) this.size++;
      tree = entry(tree.next, key, newTree);
      this.learn(field, entry(shape.fields, key, newShape), depth + 1);
    }
    if (!tree.ends) this.size++;
    tree.ends = true;
  }
}
