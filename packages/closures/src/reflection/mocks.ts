// A mock is a function that a test watches, so a copy of it would be of no use. It stays in its process.
import { types } from "node:util";
import { classOf, isObject, ownValue } from "./objects.js";

/** By the marks of vitest and Jest, of Sinon, and of node:test, whose mocks are proxies. */
export function isMock(value: unknown): boolean {
  if (typeof value !== "function") return false;
  if (!types.isProxy(value)) return ["_isMockFunction", "isSinonProxy"].some((mark) => ownValue(value, mark) === true);
  return Object(Reflect.get(value, "mock")).constructor?.name === "MockFunctionContext";
}

/** A mock, or the prototype or an instance of a class that is one. */
export function belongsToMock(value: object): boolean {
  if (typeof value === "function" || types.isProxy(value)) return isMock(value);
  return [value, Object.getPrototypeOf(value)].some((each) => isObject(each) && isMock(classOf(each)));
}
