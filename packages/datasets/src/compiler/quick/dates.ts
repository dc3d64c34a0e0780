// Dates as their milliseconds.

import type { Emitter, Quick } from "../emitter.js";
import { rangeOf } from "../operators.js";
import { numericCode, type Simple, simple, typeOf, type Value } from "../value.js";

/** How to take each part from what `calendar` gives. */
export const CALENDAR: Record<string, string> = {
  getUTCFullYear: ">> 12",
  getUTCMonth: ">> 8 & 15",
  getUTCDate: ">> 3 & 31",
  getUTCDay: "& 7",
};

export function timeOf(out: Emitter, value: Value, parse: string): string | undefined {
  if (value.kind !== "text") return undefined;
  const { code } = out.compute("number", `isoDay(${rangeOf(value)})`);
  out.line(`if (${code} !== ${code}) ${code} = ${parse}(${out.real(value)});`);
  return code;
}

export function newDate(out: Emitter, value: Value, more?: Value): Value | undefined {
  if (more) return undefined;
  const isTime = typeOf(value) === "number" || typeOf(value) === "date";
  const time = isTime ? out.compute("date", `clipTime(${numericCode(value)})`).code : timeOf(out, value, "Date.parse");
  return time === undefined ? undefined : simple("date", time);
}

export const onDate =
  (gives: Simple["kind"], code: (time: string) => string): Quick =>
  (out, date) =>
    typeOf(date) === "date" && out.compute(gives, code(numericCode(date)));
