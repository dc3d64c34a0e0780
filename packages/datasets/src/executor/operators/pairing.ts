// The joins of `plan/builtins.ts`, for keys whose two sides are lists in a vector.
import { arrayOf, type Columns, type Fields, type Lists, picked, type Vector } from "@heddle/storage/internal";
import { type JoinType, keepsOneSide } from "../../plan/operators.js";

/** More than this are made one at a time. */
const MAX_PAIRINGS = 2 ** 20;

const isLists = (vector: Vector | undefined): vector is Lists => vector?.kind === "lists";

export function pairUp(type: JoinType, { length, vector }: Columns): Columns | undefined {
  const [keys, sides] = (vector as Partial<Fields>).fields ?? [];
  const [left, right] = (sides as Partial<Fields> | undefined)?.fields ?? [];
  if (!keys || !isLists(left) || !isLists(right)) return undefined;
  // The fewest and the most of a side's values that a key is paired from. An absent one counts.
  const [leastLefts, leastRights] = [
    Number(type === "right" || type === "full"),
    Number(type === "left" || type === "full"),
  ];
  const mostLefts = type === "both" ? 1 : MAX_PAIRINGS + 1;
  const mostRights = type === "semi" ? 1 : mostLefts;
  const [lefts, rights] = [new Int32Array(length), new Int32Array(length)];
  const total = countPairings(
    left,
    right,
    leastLefts,
    type === "anti" ? -1 : leastRights,
    mostLefts,
    mostRights,
    lefts,
    rights,
  );
  if (total > MAX_PAIRINGS) return undefined;
  const rows = [new Int32Array(total), new Int32Array(total), new Int32Array(total)] as const;
  fill(left, right, lefts, rights, ...rows);
  const side = ({ source }: Lists, at: 1 | 2, mayLack: number) =>
    picked(source, rows[at], mayLack ? "undefined" : undefined);
  const values =
    type === "both"
      ? ({ kind: "constant", value: undefined } as const)
      : keepsOneSide(type)
        ? side(left, 1, 0)
        : arrayOf(side(left, 1, leastLefts), side(right, 2, leastRights));
  return { length: total, vector: arrayOf(picked(keys, rows[0]), values) };
}

/** Notes how many of each side's values each key is paired from. With `leastRights` -1, only a key without any has one. */
function countPairings(
  left: Lists,
  right: Lists,
  leastLefts: number,
  leastRights: number,
  mostLefts: number,
  mostRights: number,
  lefts: Int32Array,
  rights: Int32Array,
): number {
  let total = 0;
  for (let key = 0; key < lefts.length; key++) {
    const found = right.ends[key]! - right.starts[key]!;
    lefts[key] = Math.min(mostLefts, Math.max(leastLefts, left.ends[key]! - left.starts[key]!));
    rights[key] = leastRights < 0 ? Number(found === 0) : Math.min(mostRights, Math.max(leastRights, found));
    total += lefts[key]! * rights[key]!;
  }
  return total;
}

function fill(
  left: Lists,
  right: Lists,
  lefts: Int32Array,
  rights: Int32Array,
  keyRows: Int32Array,
  leftRows: Int32Array,
  rightRows: Int32Array,
): void {
  for (let key = 0, at = 0; key < lefts.length; key++) {
    const firstLeft = left.starts[key]! < left.ends[key]! ? left.starts[key]! : -1;
    const firstRight = right.starts[key]! < right.ends[key]! ? right.starts[key]! : -1;
    for (let a = 0, count = rights[key]!; count > 0 && a < lefts[key]!; a++) {
      for (let b = 0; b < count; b++, at++) {
        keyRows[at] = key;
        leftRows[at] = firstLeft + a;
        rightRows[at] = firstRight + b;
      }
    }
  }
}
