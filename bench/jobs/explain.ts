import type { Dataset } from "heddle";

const ACTIONS = /^(collect|count|first$|take|top$|reduce$|fold$|aggregate$|saveAs)/;

/** Makes every dataset print its plan to standard error before an action, so that a job need not be edited to see it. */
export function explainActions(sample: Dataset<number>): void {
  const prototype = Object.getPrototypeOf(sample);
  for (const name of Object.getOwnPropertyNames(prototype).filter((name) => ACTIONS.test(name))) {
    const action = prototype[name];
    prototype[name] = async function (this: Dataset<unknown>, ...args: unknown[]) {
      console.error(`${name}()\n${await this.explain()}\n`);
      return action.apply(this, args);
    };
  }
}
