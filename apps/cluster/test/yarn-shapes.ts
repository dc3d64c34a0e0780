import type { Reply } from "./yarn-calls.js";

/** A value with only its types. A list has one item, with the fields of all. */
type Shape = string | Shape[] | { [field: string]: Shape };

export interface Outline {
  status: number;
  location: boolean;
  exception?: string;
  shape: Shape;
}

function merged(a: Shape, b: Shape): Shape {
  if (typeof a === "string" || typeof b === "string") return a;
  const both = Object.entries(b).map(([name, shape]) => [name, name in a ? merged(a[name], shape) : shape]);
  return Object.assign(Array.isArray(a) ? [] : {}, a, Object.fromEntries(both));
}

function shapeOf(value: unknown): Shape {
  if (Array.isArray(value)) return value.length > 0 ? [value.map(shapeOf).reduce(merged)] : [];
  if (typeof value !== "object" || value === null) return value === null ? "null" : typeof value;
  return Object.fromEntries(Object.entries(value).map(([name, each]) => [name, shapeOf(each)]));
}

/** YARN lists queues in no fixed order, which would otherwise show in the order of their fields. */
const sorted = (shape: Shape): Shape =>
  typeof shape === "string"
    ? shape
    : Array.isArray(shape)
      ? shape.map(sorted)
      : Object.fromEntries(
          Object.keys(shape)
            .sort()
            .map((name) => [name, sorted(shape[name])]),
        );

export const outlines = (replies: Record<string, Reply>): Record<string, Outline> =>
  Object.fromEntries(
    Object.entries(replies).map(([call, { status, location, body }]) => [
      call,
      {
        status,
        location,
        exception: Object(body).RemoteException?.exception,
        shape: body === "" ? "empty" : sorted(shapeOf(body)),
      },
    ]),
  );

const kindOf = (shape: Shape | undefined) =>
  typeof shape === "object" ? (Array.isArray(shape) ? "list" : "object") : (shape ?? "absent");

/** Each is a field's path, our type and YARN's. In a listing of reservations, YARN writes a list of one as its item. */
export function* fieldDifferences(ours?: Shape, theirs?: Shape, path = ""): Generator<string[]> {
  const isBareItem = path.startsWith(".reservations") && Array.isArray(ours) && kindOf(theirs) === "object";
  if (isBareItem) yield* fieldDifferences(ours, [theirs], path);
  else if (kindOf(ours) !== kindOf(theirs)) yield [path, kindOf(ours), kindOf(theirs)];
  else if (typeof ours === "object" && typeof theirs === "object") {
    for (const name of new Set([...Object.keys(ours), ...Object.keys(theirs)])) {
      yield* fieldDifferences(ours[name], theirs[name], Array.isArray(ours) ? path : `${path}.${name}`);
    }
  }
}
