import type { Resource } from "@heddle/resources";

interface Common {
  readonly partition?: Readonly<Record<string, Resource>>;
  readonly site?: string;
  readonly json?: boolean;
}

export type Format = "text" | "github";

export interface CheckFlags extends Common {
  readonly resources?: Resource;
  readonly strict?: boolean;
  readonly format?: Format;
}

export interface ExplainFlags extends Common {
  readonly resources: Resource;
  readonly queue?: string | undefined;
}

export interface DiffFlags extends Common {
  readonly resources: Resource;
  /** In percent. */
  readonly maxLoss?: number;
  readonly format?: Format;
}

export interface ConvertFlags {
  readonly to?: "xml" | "yaml";
  readonly output?: string;
  readonly force?: boolean;
  readonly site?: string;
}

export interface InitFlags {
  readonly queues?: ReadonlyMap<string, string>;
  readonly output: string;
  readonly force?: boolean;
}
