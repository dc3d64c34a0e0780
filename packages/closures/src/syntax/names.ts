// Names put into users' code. Each is no longer than what it replaces, so that columns stay true.

export const THIS = "$th$";
export const PRIVATE_THIS = "$pv$";
export const ARGUMENTS = "$argument";
export const IMPORT = "$impt$";
export const IMPORT_META = "$impt$meta";
export const BASE_CLASS = "\u1401";
export const CLASS_HOOKS = "$heddleClasses";
/** The global through which modules that the loader rewrote find the recorder. */
export const RECORDER = "$heddleRecorder";
/** A function that gives an arrow's `this`, put in the arrow's scope by the loader. */
export const THIS_GETTER = "$heddleThis";

/** One letter of Canadian syllabics, as a computed key may be a single character. */
export function computedKey(index: number): string {
  return String.fromCharCode(0x1402 + index);
}
