// Which way a column of a file is written, where there are two: with a decimal point or comma, with the day or month first.
import { quote } from "@heddle/base";
import { Misfit } from "./misfit.js";
import type { DateOrder } from "./spelling/dates.js";
import type { DecimalMark } from "./spelling/numbers.js";

export type Way = DecimalMark | DateOrder;

/** What a text is under each way that it fits. */
export type Readings<T = unknown> = { readonly [W in Way]?: T };

export type Convention =
  | { readonly by: "option"; readonly way: Way }
  /** `witness` is the column's first value that fits only one way. */
  | { readonly by: "evidence"; readonly way: Way; readonly witness: string }
  /** The column does not show its way, but the rest of the file suggests one. */
  | { readonly by: "presumption"; readonly way: Way }
  | { readonly by: "nothing"; readonly way?: undefined };

export interface Question {
  readonly option: string;
  readonly ways: readonly [Way, Way];
}

export const DECIMAL_MARK: Question = { option: "decimalMark", ways: [".", ","] };
export const DATE_ORDER: Question = { option: "dateOrder", ways: ["dmy", "mdy"] };

const WRITTEN: Record<Way, string> = {
  ".": "a decimal point",
  ",": "a decimal comma",
  dmy: "the day first",
  mdy: "the month first",
  ymd: "the year first",
};

/** The only way that a text fits; "both" if they give different values; undefined if the way makes no difference. */
export function testimonyOf({ ways: [a, b] }: Question, readings: Readings): Way | "both" | undefined {
  if (readings[a] === readings[b]) return undefined;
  return readings[a] === undefined ? b : readings[b] === undefined ? a : "both";
}

const optionsOf = ({ option, ways }: Question) => `Pass ${ways.map((way) => `${option}: "${way}"`).join(" or ")}`;

export function inDoubt(question: Question): Misfit {
  const [a, b] = question.ways.map((way) => WRITTEN[way]);
  return new Misfit(`could have ${a} or ${b}, and the column does not show which`, `${optionsOf(question)}.`, true);
}

/** For a value that fits only `way`, in a column that is written otherwise. */
export function against(question: Question, convention: Convention, way: Way): Misfit {
  if (convention.by === "option")
    return new Misfit(`does not fit ${question.option}: "${convention.way}"`, "Mend the value, or change the option.");
  const others =
    convention.by === "evidence" ? `${quote(convention.witness)} above it has` : "those above it seem to have";
  return new Misfit(
    `has ${WRITTEN[way]}, though ${others} ${WRITTEN[convention.way!]}`,
    `${optionsOf(question)}, which makes bad records of the values that do not fit it.`,
    true,
  );
}
