/** Whether an object is no more than its own fields, unlike a Date, a Map or a URL. */
export const isStruct = (value: unknown): value is Record<string, unknown> =>
  typeof value === "object" && Object.prototype.toString.call(value) === "[object Object]";
