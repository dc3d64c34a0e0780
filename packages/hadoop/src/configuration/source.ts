/** Past any of these, reading stops. */
export const FILE_BOUNDS = {
  /** A file together with all that it includes; also all text that entities or variables produce. */
  bytes: 64 * 2 ** 20,
  /** Elements of XML; lists and maps of JSON and YAML. */
  nesting: 200,
  includeDepth: 16,
  includes: 1000,
  properties: 1_000_000,
  propertyName: 4096,
} as const;

/** One setting, under Hadoop's name for it whatever the form of its file. */
export interface Property {
  readonly name: string;
  readonly value: string;
  readonly final?: boolean;
  readonly file?: string | undefined;
  readonly line?: number | undefined;
}

export interface Place {
  readonly file?: string | undefined;
  readonly line?: number | undefined;
  readonly column?: number | undefined;
  readonly property?: string | undefined;
}

type Doubt = "EMPTY_PROPERTY" | "FINAL_PROPERTY" | "DUPLICATE_PROPERTY" | "UNRESOLVED_VARIABLE" | "VARIABLE_CYCLE";
type Fault = "MALFORMED_XML" | "INCLUDE_MISSING" | "INCLUDE_REFUSED" | "UNSUPPORTED_ENTITY" | "LIMIT_EXCEEDED";

/** Where what is wrong with a file goes. */
export abstract class Findings {
  /** Reports what Hadoop would pass over in silence. */
  abstract add(code: Doubt, place: Place, message: string, remedy: string): void;

  /** Reports an error after which nothing more can be learnt. */
  abstract stop(code: Fault, place: Place, message: string, remedy: string): never;

  /** Reports an error that a reader could get past. It stops, except where a broken file is to be salvaged. */
  stumble(code: Fault, place: Place, message: string, remedy: string): void {
    this.stop(code, place, message, remedy);
  }

  stopAtBound(place: Place, excess: string, bound: number): never {
    const message = `${excess}; the limit is ${bound.toLocaleString("en-US")}.`;
    this.stop("LIMIT_EXCEEDED", place, message, "Check that this is the right file, or make it smaller.");
  }
}

/** A text being read, and where its faults go. */
export interface Source<Report extends Findings = Findings> {
  readonly text: string;
  readonly file: string | undefined;
  readonly report: Report;
}

export const placeOf = ({ name, file, line }: Property) => ({ property: name, file, line });

/** Java's `trim`, which takes control characters too but leaves a no-break space. */
export function javaTrim(text: string): string {
  let [start, end] = [0, text.length];
  while (start < end && text.charCodeAt(start) <= 32) start++;
  while (end > start && text.charCodeAt(end - 1) <= 32) end--;
  return text.slice(start, end);
}
