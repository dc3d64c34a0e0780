// Numbers as people and spreadsheets write them.
import { narrowed } from "./widths.js";

export type DecimalMark = "." | ",";

/** What a text is under each decimal mark that it fits, spelt as JavaScript would take it: `-1234.50`, `1.5e3`. */
export type Numerals = { readonly [Mark in DecimalMark]?: string };

const LONGEST = 1000;
const PLAIN = /^-?\d+$/;
/** No thousands are marked so. */
const WITH_POINT = /^-?(?:\d+\.(?:\d\d?|\d{4,})|(?:0|\d{4,})\.\d{3})$/;
const MINUS = /[\u2010-\u2013\u2212\ufe63]/g;
const DIRECTION = /[\u061c\u200e\u200f]/g;
/** Cents are left out, and so is the M of 5 M€, since they are other units. */
const CURRENCY =
  /(?:R|US|AU?|CA?|NZ|HK|SG?|MX|NT)\$|(?:CN|JP)¥|(?!¢)\p{Sc}|(?<!\p{L})(?:([A-Z]{3})|kr\.?|zł|Kč|Ft|lei|Fr\.|Rs\.?)(?!\p{L})/u;
const AROUND = /^([-+(\s¤]*)([\d.,].*?)([-)\s¤]*)$/;
const SIGNS: Readonly<Record<string, string>> = { n: "", "+n": "", "-n": "-", "n-": "-", "(n)": "-" };

const grouped = (marks: string) => String.raw`[1-9]\d{0,2}(?<group>[${marks} '’])\d{3}(?:\k<group>\d{3})*`;
const INDIAN = String.raw`[1-9]\d?(?:,\d\d)+,\d{3}`;
const shape = (wholes: string, mark: string) =>
  new RegExp(String.raw`^(?<whole>\d*|${wholes})(?:[${mark}](?<fraction>\d*))?(?<exponent>e[-+]?\d{1,4})?$`, "i");
const SHAPES = { ".": shape(`${grouped(",")}|${INDIAN}`, "."), ",": shape(grouped("."), ",") };

let currencies: ReadonlySet<string> | undefined;

function isCurrency(code: string): boolean {
  currencies ??= new Set(Intl.supportedValuesOf("currency"));
  return currencies.has(code);
}

function numeralOf(sign: string, body: string, mark: DecimalMark): string | undefined {
  const { whole = "", fraction = "", exponent = "" } = SHAPES[mark].exec(body)?.groups ?? {};
  const digits = whole.replace(/\D/g, "");
  if (digits + fraction === "" || (exponent && digits !== whole)) return undefined;
  return `${sign}${digits || "0"}${fraction && "."}${fraction}${exponent}`;
}

export function numeralsOf(text: string): Numerals {
  if (text.length > LONGEST) return {};
  if (PLAIN.test(text)) return { ".": text, ",": text };
  if (WITH_POINT.test(text)) return { ".": text };
  const tidy = narrowed(text)
    .replace(DIRECTION, "")
    .replace(MINUS, "-")
    .replace(CURRENCY, (sign, code) => (code && !isCurrency(code) ? sign : "¤"));
  const [, before = "", body, after = ""] = AROUND.exec(tidy) ?? [];
  const sign = SIGNS[`${before}n${after}`.replace(/[\s¤]/g, "")];
  if (body === undefined || sign === undefined) return {};
  const spaced = body.replace(/\s/g, " ");
  return { ".": numeralOf(sign, spaced, "."), ",": numeralOf(sign, spaced, ",") };
}

/** Of a text that is a number. */
export const currencyOf = (text: string): string | undefined => CURRENCY.exec(text)?.[0].replace(".", "");

/** Whether a numeral is like the 1.23457E+15 that a spreadsheet leaves of a long number, and unlike a round 1e6 or 2.5e3. */
export function isAbridged(numeral: string): boolean {
  const [, whole = "", fraction = "", exponent] = /^-?(\d+)(?:\.(\d+))?e\+?(\d+)$/i.exec(numeral) ?? [];
  if (exponent === undefined || Number(exponent) <= fraction.length || Number(numeral) === 0) return false;
  return whole.length + fraction.length > 2 || Math.abs(Number(numeral)) >= 1e11;
}

/** The floats that have no digits. */
export function nonFiniteOf(text: string): number | undefined {
  if (/^nan$/i.test(text)) return Number.NaN;
  const sign = /^([-+−]?)(?:inf|infinity|∞)$/i.exec(text)?.[1];
  return sign === undefined ? undefined : sign === "" || sign === "+" ? Infinity : -Infinity;
}
