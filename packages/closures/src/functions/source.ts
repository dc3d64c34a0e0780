export function sourceOf(fn: Function): string {
  return Function.prototype.toString.call(fn);
}

export function isNative(fn: Function): boolean {
  return /^function [^{]*\{\s*\[native code\]\s*\}$/.test(sourceOf(fn));
}
