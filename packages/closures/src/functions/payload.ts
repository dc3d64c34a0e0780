import { ByteReader } from "../bytes.js";
import type { PackageUse } from "../settings/checks.js";

export const PAYLOAD_VERSION = 1;

/** An object with a method under this key is sent as what the method returns. */
export const HANDLE: unique symbol = Symbol.for("heddle.handle");

export interface FunctionCode {
  /** An expression: the function or, for a method, an object that holds it. */
  readonly text: string;
  readonly isMethod: boolean;
  readonly strict: boolean;
  /** The name to show in stack traces, and the position of `text` in that script. */
  readonly filename: string;
  readonly line: number;
  readonly column: number;
  /** Names whose values are needed to define a class: its base and its computed keys. */
  readonly parts: readonly string[];
  readonly variables: readonly Variable[];
  /** A class outlives its payload, and each payload has values of its own for its variables. */
  readonly isClass: boolean;
  readonly fromPackage: boolean;
}

export interface Variable {
  readonly name: string;
  /** Set if some function assigns the variable. Functions then share a box, and say `name.name`. */
  readonly cell?: number;
}

/** Precedes the graph, and holds what is only known once all of it has been written. */
export interface Header extends PackageUse {
  readonly origin: string;
  /** Counts the captures made in that process. */
  readonly sequence: number;
  readonly functions: readonly FunctionCode[];
  /** Objects, by their number in the graph, that exist once in a process, and the key of each. */
  readonly identities: readonly (readonly [id: number, key: string])[];
  /** For each variable that some function assigns, the names that it goes by. */
  readonly cells: readonly (readonly string[])[];
  /** Whether the graph lists the program's changes to built-ins. Mere data does not. */
  readonly patchesKnown: boolean;
  /** Some function may change an object. */
  readonly mutates: boolean;
  /** What to say in any other process, if it uses a mock. */
  readonly mock?: { readonly subject: string; readonly path: string };
  /** Members of module namespaces that stand for a cell. */
  readonly links: readonly (readonly [id: number, member: string, cell: number])[];
}

export function openPayload(bytes: Uint8Array): { header: Header; graph: Uint8Array } {
  const input = new ByteReader(bytes);
  input.version(PAYLOAD_VERSION);
  return { header: JSON.parse(input.string()), graph: input.rest() };
}
