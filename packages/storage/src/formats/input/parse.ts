import { excerpt, invalid, isThenable } from "@heddle/base";
import type { StandardSchemaV1 } from "@standard-schema/spec";

/** A Standard Schema, a function that builds one, or a function that returns a row's record and throws if it is bad. */
export type Parse<T, Row = unknown> =
  StandardSchemaV1<unknown, T> | (() => StandardSchemaV1<unknown, T>) | ((value: Row) => T | PromiseLike<T>);

const MOST_ISSUES = 3;

const isSchema = (value: unknown): value is StandardSchemaV1 =>
  (typeof value === "object" || typeof value === "function") && value !== null && "~standard" in value;

export function requireParse(parse: Parse<unknown, never> | undefined): Parse<unknown, never> | undefined {
  if (parse === undefined || typeof parse === "function" || isSchema(parse)) return parse;
  throw invalid(`parse must be a Standard Schema or a function, not ${excerpt(parse)}.`);
}

/** What a schema found wrong with a value. Not an Error, since nobody reads its stack. */
export class Issues {
  readonly message: string;

  constructor(issues: readonly StandardSchemaV1.Issue[]) {
    const described = Array.from(issues)
      .slice(0, MOST_ISSUES)
      .map(({ message, path = [] }) => {
        const keys = Array.from(path, (segment) => String(typeof segment === "object" ? segment.key : segment));
        return keys.length > 0 ? `${keys.join(".")}: ${message}` : message;
      });
    this.message = described.join("; ") + (issues.length > MOST_ISSUES ? "; …" : "");
  }
}

function unwrap(result: StandardSchemaV1.Result<unknown>): unknown {
  if (result.issues) throw new Issues(result.issues);
  return result.value;
}

/** Every kind of `parse` as one function, which may return a promise. */
export function parserOf(parse: Parse<unknown, never>): (value: unknown) => unknown {
  let schema = isSchema(parse) ? parse["~standard"] : undefined;
  return (value) => {
    if (!schema && typeof parse === "function") {
      const made: unknown = parse(value as never);
      // A function that builds a schema shows itself by what it returns.
      if (!isSchema(made) || typeof made["~standard"]?.validate !== "function" || made === value) return made;
      schema = made["~standard"];
    }
    const result = schema!.validate(value);
    return isThenable(result)
      ? Promise.resolve(result as Promise<StandardSchemaV1.Result<unknown>>).then(unwrap)
      : unwrap(result);
  };
}
