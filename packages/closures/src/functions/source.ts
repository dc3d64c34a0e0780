// biome-ignore lint/complexity/noBannedTypes: users' functions and classes of every signature pass through here
export type AnyFunction = Function;

export function sourceOf(fn: AnyFunction): string {
  return Function.prototype.toString.call(fn);
}

export function isNative(fn: AnyFunction): boolean {
  return /^function [^{]*\{\s*\[native code\]\s*\}$/.test(sourceOf(fn));
}
