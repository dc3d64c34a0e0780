import { quote } from "@heddle/base";
import { javaTrim } from "@heddle/hadoop/properties";
import type { Resource } from "@heddle/resources";
import { isUnit, javaFloat, toMebibytes } from "./numbers.js";
import { bracketed, bracketFault, readVector } from "./vector.js";

/** A capacity string as Hadoop's older reader sees it. That reader runs in both modes; legacy mode uses its numbers. */
export type Scalar =
  | { readonly form: "percentage" | "weight"; readonly value: number }
  /** Without memory, the reader discards the whole amount. */
  | { readonly form: "absolute"; readonly amount: Resource | undefined }
  /** A vector that only the newer reader understands. */
  | { readonly form: "vector" }
  | { readonly form: "fatal"; readonly cause: string };

export function readScalar(text: string): Scalar {
  if (text.endsWith("w")) {
    const value = javaFloat(text.slice(0, text.indexOf("w")));
    if (value === undefined) return { form: "fatal", cause: 'a number must come before the "w"' };
    const inRange = value === -1 || (value >= 0 && Math.fround(value) <= 10_000);
    return inRange ? { form: "weight", value } : { form: "fatal", cause: "a weight lies between 0 and 10000" };
  }
  const inside = bracketed(text);
  if (inside && /^[\w.,= /-]+$/.test(inside)) return readAmounts(inside);
  const compact = bracketed(text.replaceAll(" ", ""));
  if (compact !== undefined && !bracketFault(compact)) return { form: "vector" };
  const value = javaFloat(text);
  if (value !== undefined) return { form: "percentage", value };
  const reading = readVector(text);
  return { form: "fatal", cause: reading.demand ? "it holds a stray space or line break" : reading.cause };
}

function readAmounts(inside: string): Scalar {
  const amounts = new Map<string, number>();
  for (const entry of javaTrim(inside).split(",")) {
    const [written = "", amount = ""] = entry.split("=");
    let end = amount.length;
    while (/[a-z]/i.test(amount.charAt(end - 1))) end--;
    const [name, digits, unit] = [javaTrim(written), amount.slice(0, end), amount.slice(end)];
    if (amount === "" || (unit !== "" && !isUnit(unit))) continue;
    const kind = name === "memory" ? "memory-mb" : name;
    if (/^-?\d{1,18}$/.test(digits)) {
      if (/^[a-z]/i.test(kind)) amounts.set(kind, unit ? toMebibytes(Number(digits), unit) : Number(digits));
    } else if (kind === "memory-mb" || kind === "vcores") {
      const rule = digits.includes(" ") ? "may hold no space" : "must be a whole number";
      return { form: "fatal", cause: `the amount ${quote(amount)} ${rule}` };
    }
  }
  const amount = { "memory-mb": 0, vcores: 0, ...Object.fromEntries(amounts) };
  return { form: "absolute", amount: amount["memory-mb"] === 0 ? undefined : amount };
}
