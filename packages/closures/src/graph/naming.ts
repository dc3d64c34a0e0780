// The keys of identities hold for one run, and the paths of modules for one copy of a project. Records that outlive
// both name them by their positions in a list that a later run can make again.

import { relative, resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { damaged } from "../bytes.js";
import { Refusal } from "../errors.js";
import { remembered } from "../modules/manifests.js";
import { isPackageModule } from "../modules/references.js";
import { packageOf, toPath } from "../paths.js";

/** Turns keys and modules into what is written for them, or back. */
export interface Naming {
  key(key: string): string;
  module(module: string): string;
}

const POSITION = "#";
/** In a list of identities, this precedes the folder of a package. */
export const PACKAGE = "package:";

const unlessPosition = (name: string): string => {
  if (name.startsWith(POSITION)) throw damaged("they were written for a fingerprint");
  return name;
};

export const AS_THEY_ARE: Naming = { key: unlessPosition, module: unlessPosition };

/** A module of a package, apart from where the package is installed. */
export function locate(module: string): { name: string; folder: string; file: string } | undefined {
  const owner = isPackageModule(module) ? packageOf(module) : undefined;
  if (!owner) return undefined;
  const format = module.startsWith("file:") ? "import" : "require";
  return {
    name: owner.name,
    folder: resolve(owner.folder),
    file: `${format} ${relative(owner.folder, toPath(module))}`,
  };
}

type Namings = Readonly<Record<"writing" | "digesting" | "reading", Naming>>;
const known = new WeakMap<readonly string[], Namings>();

export function positionsIn(identities: readonly string[]): Namings {
  const namings = known.get(identities) ?? namingsFor(identities);
  known.set(identities, namings);
  return namings;
}

function namingsFor(identities: readonly string[]): Namings {
  const positions = new Map(identities.map((key, at) => [key, POSITION + at] as const).reverse());

  function positionOf(key: string, what = "a symbol or a class"): string {
    const position = positions.get(key);
    if (position !== undefined) return position;
    throw new Refusal(
      `a later run would not know it, as it is ${what} that none of the functions was given`,
      "Declare or import it outside the functions given to Heddle, or use plain data or Symbol.for().",
      "UNKNOWN_CLASS",
    );
  }

  function identityAt(position: string): string {
    const identity = position.startsWith(POSITION) ? identities[Number(position.slice(1))] : position;
    if (identity === undefined) throw damaged("they were written for another fingerprint");
    return identity;
  }

  function shorten(module: string, mustBeListed: boolean): string {
    const found = locate(module);
    if (!found) return module;
    const key = PACKAGE + found.folder;
    const isListed = mustBeListed || positions.has(key);
    return `${isListed ? positionOf(key, `from ${found.name}, a package`) : found.name} ${found.file}`;
  }

  function expand(module: string): string {
    const [, position, format, file = ""] = /^(#\d+) (\w+) (.*)$/s.exec(module) ?? [];
    if (!position) return module;
    const path = resolve(identityAt(position).slice(PACKAGE.length), file);
    return format === "import" ? pathToFileURL(path).href : path;
  }

  return {
    writing: { key: positionOf, module: remembered((module) => shorten(module, true)) },
    digesting: { key: positionOf, module: remembered((module) => shorten(module, false)) },
    reading: { key: identityAt, module: remembered(expand) },
  };
}
