import { Decimal } from "../../values/decimal.js";
import { isLarge, type Keeping, parseKeeping } from "../../values/json.js";

const MANY_DIGITS = /[\d.]{16}/;
/** Programs print a double with this many digits at most. */
const DIGITS_OF_A_DOUBLE = 17;

const digitsIn = (token: string) =>
  token
    .replace(/e.*|[-.]/gi, "")
    .replace(/^0+/, "")
    .replace(/(?<!0)0+$/, "");

/** Whether a number is written with digits that are not those of any double. */
function isWide(token: string): boolean {
  if (token.startsWith('"') || !MANY_DIGITS.test(token)) return false;
  const [number, digits] = [Number(token), digitsIn(token)];
  const printed = [String(number), number.toPrecision(Math.min(digits.length || 1, DIGITS_OF_A_DOUBLE))];
  return !printed.map(digitsIn).includes(digits);
}

const EXACT: Keeping = {
  suspect: MANY_DIGITS,
  applies: (token) => isLarge(token) || isWide(token),
  convert: (token) => (isLarge(token) ? BigInt(token) : new Decimal(token)),
};

/** With a bigint or a Decimal wherever a number would lose digits. */
export const parseExactJson = (text: string): unknown => parseKeeping(text, EXACT);
