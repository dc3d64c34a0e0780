/** Why a value is not one of its column's type. Not an Error, since an input may have millions. */
export class Misfit {
  /** `reason` follows "which", as in "is not a number". What `isDoubt` may be a good value, so it is never set aside. */
  constructor(
    readonly reason: string,
    readonly advice: string,
    readonly isDoubt = false,
    readonly place?: { readonly column: string; readonly value: unknown },
  ) {}

  at(column: string, value: unknown): Misfit {
    return this.place ? this : new Misfit(this.reason, this.advice, this.isDoubt, { column, value });
  }
}

export const MEND = "Mend the value, or change the column's type.";

/** For a text that is nothing like a value of its type. */
export const unlike = (what: string): Misfit =>
  new Misfit(`is not ${what}`, `${MEND} If it stands for a missing value, list it in the nulls option.`);
