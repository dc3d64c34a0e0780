// biome-ignore lint/complexity/noBannedTypes: users' functions and classes of every signature pass through here
export type AnyFunction = Function;

const ADDED = /\/\*<h\*\/.*?\/\*h>\*\//g;

/** Marks code that the loader puts into a module for the driver's sake alone. */
export function added(code: string): string {
  return `/*<h*/${code}/*h>*/`;
}

/** Blanks such code out, which leaves every column where it is. */
export function asWritten(text: string): string {
  return text.includes("/*<h*/") ? text.replace(ADDED, (code) => " ".repeat(code.length)) : text;
}

export function sourceOf(fn: AnyFunction): string {
  return asWritten(Function.prototype.toString.call(fn));
}

export function isNative(fn: AnyFunction): boolean {
  return /^function [^{]*\{\s*\[native code\]\s*\}$/.test(sourceOf(fn));
}
