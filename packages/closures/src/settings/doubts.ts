// Where a statement cannot be repeated, what it may have changed is compared between the driver and the executor.

import { ClosureError } from "../errors.js";
import { wasModule } from "../modules/installed.js";
import { loadModule } from "../modules/loading.js";
import { memberOf, read } from "../modules/references.js";
import type { Binding } from "../objects/description.js";
import { packageOf, toPath } from "../paths.js";
import { isObject, ownValue } from "../reflection/objects.js";
import { type Origin, scanModule } from "../syntax/statements.js";
import { parse } from "../syntax/tree.js";
import type { Layer } from "../worlds/layers.js";
import { packageLayers } from "../worlds/world.js";
import { leadsTo } from "./family.js";
import { type Doubt, journal } from "./journal.js";
import { setterOf } from "./routes.js";
import { factsOf, propertyReading, type Reading, Survey } from "./survey.js";

/** A doubt, with what the driver's package holds there. */
export interface Check extends Doubt {
  readonly facts: readonly string[];
}

/** What captured code uses. */
export interface Usage {
  readonly modules: readonly string[];
  readonly exports: readonly object[];
  readonly members: ReadonlySet<string>;
  readonly bindings: readonly Binding[];
  /** It runs before tasks do, as what `perExecutor` is given does. */
  readonly prepares: boolean;
}

export function settingsDiffer(name: string | undefined, problem: string, options = {}): ClosureError {
  return new ClosureError(
    "PACKAGE_SETTINGS_DIFFER",
    `Executors cannot have the package "${name}" as the driver does: ${problem}`,
    "Make that change inside the function as well, or once on each executor with perExecutor().",
    options,
  );
}

function targetOf(root: unknown, path: readonly string[]): { holder: unknown; key: string; callee: unknown } {
  const holder = memberOf(root, path.slice(0, -1));
  const key = path.at(-1) ?? "";
  const callee =
    path.length === 0 ? root : (setterOf(holder, key) ?? (isObject(holder) ? read(holder, key, true) : undefined));
  return { holder, key, callee };
}

/** Of a function that is not named like a setter, only what it plainly assigns is taken to be a setting. */
function isPlainlyAssigned({ name, writer }: Reading, source: string): boolean {
  const word = String(name).replace(/\W/g, "\\$&");
  const isLazy = new RegExp(`!\\s*[\\w$.]*${word}\\b|\\b${word}\\s*(\\?\\?|\\|\\||===?\\s*(undefined|null|void))`).test(
    source,
  );
  return !isLazy && (writer !== undefined || new RegExp(`\\.${word}\\s*=(?!=)|Object\\.assign\\(`).test(source));
}

function readingsOf({ module, path, isSetter }: Doubt): Reading[] {
  const { holder, key, callee } = targetOf(loadModule(module), path);
  const own =
    isObject(holder) && !setterOf(holder, key)
      ? [propertyReading(holder, key, Object.getOwnPropertyDescriptor(holder, key))]
      : [];
  const survey =
    typeof callee === "function"
      ? new Survey([holder], { calls: [callee], depth: isSetter ? undefined : 1 })
      : new Survey([callee]);
  const readings = survey.readings.filter((reading) => isSetter || isPlainlyAssigned(reading, survey.source));
  return [...(isSetter ? own : []), ...readings].filter((reading) => !survey.isTally(reading));
}

/** The functions that captured code calls, and the members that it assigns, as statements of its own. */
function repeatedIn(bindings: readonly Binding[]): ReturnType<typeof targetOf>[] {
  return [...new Set(bindings.map(({ owner }) => owner))].flatMap((owner) => {
    const values = new Map(
      bindings.flatMap((binding) => (binding.owner === owner ? [[binding.name, binding.value]] : [])),
    );
    const origins = new Map([...values.keys()].map((name): [string, Origin] => [name, { specifier: name, path: [] }]));
    const { statements } = scanModule(parse(owner.analysis.text, "script"), () => false, origins);
    return statements.flatMap(({ origin, path }) =>
      origin ? [targetOf(values.get(origin.specifier), [...origin.path, ...path])] : [],
    );
  });
}

const prepared = new WeakSet<Doubt>();

/** All that code may read through the exports that it names. */
function reachOf({ exports, members }: Usage): Survey {
  const named = exports.flatMap((value) =>
    typeof value === "function" || Object.getPrototypeOf(value) !== Object.prototype || ownValue(value, "constructor")
      ? [value]
      : Object.keys(value).flatMap((key) =>
          members.has(key) || typeof ownValue(value, key) !== "function" ? [read(value, key, true)] : [],
        ),
  );
  return new Survey(named, { calls: named, depth: "all" });
}

/** `remade` names the packages that the code, or code that runs before it, configures for itself. */
export function checksFor(usage: Usage): { checks: Check[]; remade: Set<string | undefined> } {
  // A plugin's module may hand on the package that it adds to.
  const doubts = [...journal.doubts.values()].filter(
    ({ module }) =>
      leadsTo(usage.modules, packageOf(module)?.name ?? "") || usage.exports.includes(Object(loadModule(module))),
  );
  const repeated = doubts.length > 0 ? repeatedIn(usage.bindings) : [];
  const isRepeated = ({ module, path }: Doubt) => {
    const { holder, key, callee } = targetOf(loadModule(module), path);
    return repeated.some((own) =>
      typeof callee === "function" ? own.callee === callee : own.holder === holder && own.key === key,
    );
  };
  const settled = doubts.filter((doubt) => prepared.has(doubt) || isRepeated(doubt));
  if (usage.prepares) for (const doubt of settled) prepared.add(doubt);

  let reach: Survey | undefined;
  const isReached = ({ holder, name, writer }: Reading) => {
    reach ??= reachOf(usage);
    return writer
      ? reach.mentioned.has(`${holder} ${String(name)}`)
      : reach.has(holder) || usage.exports.includes(Object(holder));
  };
  const checks = doubts.flatMap((doubt) => {
    if (settled.includes(doubt)) return [];
    if (doubt.isHidden) throw settingsDiffer(packageOf(doubt.module)?.name, describe(doubt));
    const facts = [...new Set(readingsOf(doubt).filter(isReached).flatMap(factsOf))];
    return facts.length > 0 ? [{ ...doubt, facts }] : [];
  });
  return { checks, remade: new Set(settled.map(({ module }) => packageOf(module)?.name)) };
}

function describe({ path, reason }: Doubt): string {
  return `the statement with ${path.filter((key) => key !== "default").join(".") || "its default export"} is not repeated there, because ${reason}`;
}

/** What was so before any task ran, which is free to change a setting for itself. */
const initial = new WeakMap<Layer, Map<string, Set<string>>>();

export function verify(check: Check): void {
  const known = initial.get(packageLayers.top) ?? new Map<string, Set<string>>();
  const key = [check.module, ...check.path].join(" ");
  const here = known.get(key) ?? new Set(readingsOf(check).flatMap(factsOf));
  initial.set(packageLayers.top, known.set(key, here));
  // Bundling changes the text of an ES module's functions.
  const blur = (fact: string) => (wasModule(toPath(check.module)) ? fact.replace(/= function \d+$/, "") : fact);
  const found = new Set([...here].map(blur));
  const missing = check.facts.find((fact) => !found.has(blur(fact)));
  if (missing === undefined) return;
  const problem = `${describe(check)}, and only the driver has ${missing.replace(/ = function \d+$/, "")}`;
  throw settingsDiffer(packageOf(check.module)?.name, problem);
}
