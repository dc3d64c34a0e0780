// What the code that the loader adds talks to. A statement's root is replaced by a proxy, which follows the rest of the
// chain on the real values, and surveys the package around each call or assignment.

import { createRequire } from "node:module";
import { isDeepStrictEqual, types } from "node:util";
import { IMPORT_NOTE } from "../loader/files.js";
import {
  findReference,
  GLOBAL,
  indexBuiltins,
  indexModule,
  isPackageModule,
  neverIndex,
  read,
} from "../modules/references.js";
import { isHeddle, packageOf, toPath } from "../paths.js";
import { isObject } from "../reflection/objects.js";
import { Layer } from "../worlds/layers.js";
import { activeWorld, keepOwnSettings, packageLayers } from "../worlds/world.js";
import { type Effects, noticing } from "./effects.js";
import { hasAddon } from "./family.js";
import { doubtAbout, importsSoFar, journal, noteImport } from "./journal.js";
import { operandsOf, type Position, type Route, type Step, surveyBefore, take } from "./routes.js";
import { factsOf, type Reading, Survey } from "./survey.js";

/** One statement of the program. Surveys are slow, so one that keeps running is given up. */
interface Site {
  readonly name: string;
  readonly isSetter: boolean;
  /** How many more of its calls are surveyed. */
  patience: number;
  last?: { readonly route: Route; readonly entries: number };
}

const PATIENCE = { setter: 512, other: 32 };
/** A run that only computed something, or met no package, counts as this part of a site's patience. */
const IDLE_SHARE = 1 / 3;
const ROUTES_PER_MODULE = 5000;
const MAX_DEPTH = 6;

const { cache } = createRequire(import.meta.url);
const sites = new Map<string, Site>();
const routes = new WeakMap<object, Route>([[Reflect, { module: GLOBAL, steps: [["get", "Reflect"]] }]]);
let modulesRouted = 0;

const extended = (route: Route, step: Step): Route => ({ module: route.module, steps: [...route.steps, step] });

function addRoutes(root: unknown, route: Route): void {
  const queue: [unknown, Route][] = [[root, route]];
  for (const [value, way] of queue) {
    if (!isObject(value) || routes.has(value) || types.isProxy(value) || ArrayBuffer.isView(value)) continue;
    if (!isPackageModule(findReference(value)?.module ?? way.module)) continue;
    routes.set(value, way);
    if (way.steps.length >= MAX_DEPTH || Array.isArray(value)) continue;
    for (const key of Object.keys(value).slice(0, Math.max(0, ROUTES_PER_MODULE - queue.length))) {
      // Compilers turn exports into getters.
      const member = read(
        value,
        key,
        way.steps.length === 0 && (types.isModuleNamespaceObject(value) || "__esModule" in value),
      );
      if (isObject(member)) queue.push([member, extended(way, ["get", key])]);
    }
  }
}

/** The way to a value that belongs to a package which the program imports. */
function routeOf(value: unknown): Route | undefined {
  if (modulesRouted < journal.entries.length) {
    indexBuiltins();
    for (const entry of journal.entries.slice(modulesRouted))
      if ("module" in entry) addRoutes(entry.exports, { module: entry.module, steps: [] });
    modulesRouted = journal.entries.length;
  }
  return isObject(value) ? routes.get(value) : undefined;
}

/** Stands for `position.value`, with `links` more members and calls to come. */
function standIn(site: Site, position: Position, known: Route | undefined, links: number): unknown {
  const route = known ?? routeOf(position.value);
  if (links === 0 || !isObject(position.value)) return position.value;
  const perform = (step: Step) => (route ? observe(site, position, route, step) : idle(site, position, step));
  return new Proxy(() => {}, {
    get(_, key) {
      const next = { value: take(position, ["get", key]), receiver: position.value };
      return standIn(site, next, route && extended(route, ["get", key]), links - 1);
    },
    apply(_, __, args) {
      const step: Step = ["call", undefined, ...args];
      const value = perform(step);
      return standIn(site, { value }, route && (routeOf(value) ?? extended(route, step)), links - 1);
    },
    set: (_, key, value) => Boolean(perform(["set", key, value])),
    deleteProperty: (_, key) => Boolean(perform(["delete", key])),
    // A proxy may claim to have a fixed property only if its target has.
    defineProperty: (target, key, descriptor) =>
      Boolean(perform(["define", key, descriptor])) && Reflect.defineProperty(target, key, descriptor),
  });
}

function idle(site: Site, position: Position, step: Step): unknown {
  site.patience -= IDLE_SHARE * PATIENCE[site.isSetter ? "setter" : "other"];
  return take(position, step);
}

function observe(site: Site, position: Position, start: Route, step: Step): unknown {
  const route = extended(start, step);
  // A task's statement, in the driver's process; or one that has just been made with the same arguments.
  if (activeWorld() || (site.last?.entries === journal.entries.length && isDeepStrictEqual(site.last.route, route)))
    return take(position, step);
  const owner = packageOf(route.module);
  // While it holds only its own values, so that none of the program's is taken for an export.
  for (const { module, exports } of importsSoFar())
    if (packageOf(module)?.name === owner?.name) indexModule(module, exports);
  const operands = operandsOf(step);
  const survey = surveyBefore(position, step, operands.filter(routeOf));
  const given = new Survey(
    operands.filter((operand) => !routeOf(operand)),
    { limit: 1000 },
  );
  const effects: Effects = { acted: false, goesOn: false };
  const result = noticing(effects, () => take(position, step));

  const changes = survey.changes();
  const hasChanged = changes.some(({ after }) => !survey.isTally(after));
  if (survey.has(result) && !routeOf(result)) addRoutes(result, route);
  const givesNothing = step[0] !== "call" || result === undefined || routeOf(result) !== undefined;
  const mayConfigure = givesNothing || (site.isSetter && (!isObject(result) || effects.goesOn));
  const giveUp = (reason: string, isHidden = false) => doubtAbout(route, { isSetter: site.isSetter, reason, isHidden });
  const packages = new Set([...survey.packages, ...(owner ? [owner.name] : [])]);
  if (effects.goesOn || effects.acted) {
    if (hasChanged || effects.goesOn) giveUp("it also acts outside the process, or goes on after it returns");
    site.patience -= IDLE_SHARE * PATIENCE[site.isSetter ? "setter" : "other"];
  } else if (site.isSetter && givesNothing && owner && hasAddon(owner.folder)) {
    giveUp("its package has a native addon, which could act outside the process", true);
  } else if (hasChanged || (site.isSetter && givesNothing)) {
    record(site, route, packages, changes, given, survey);
  }
  site.patience -= hasChanged || mayConfigure ? 1 : IDLE_SHARE * PATIENCE[site.isSetter ? "setter" : "other"];
  if (site.patience <= 0 && mayConfigure) giveUp("it ran too many times");
  return result;
}

function record(
  site: Site,
  route: Route,
  packages: Set<string>,
  changes: { before: Reading; after: Reading }[],
  given: Survey,
  survey: Survey,
): void {
  const kept = new Survey(changes.flatMap(({ after }) => after.values));
  let isLive = false;
  // The package took what it wanted from plain data, so later changes to that are of no account.
  function frozenInTime(value: unknown, depth = 0): unknown {
    if (!isObject(value) || routeOf(value)) return value;
    const isPlain = Array.isArray(value) || Object.getPrototypeOf(value) === Object.prototype;
    if (!isPlain || kept.has(value) || depth > MAX_DEPTH || types.isProxy(value)) {
      isLive = true;
      return value;
    }
    const descriptors: PropertyDescriptorMap = Object.getOwnPropertyDescriptors(value as object);
    for (const descriptor of Object.values(descriptors))
      if ("value" in descriptor) descriptor.value = frozenInTime(descriptor.value, depth + 1);
    return Object.defineProperties(Array.isArray(value) ? [] : {}, descriptors);
  }
  const unmarked = new Layer(
    undefined,
    given.changes().map(({ before }) => [before.slot, before.held]),
  );
  unmarked.swap();
  const steps = route.steps.map((step) => step.map((part) => frozenInTime(part)) as unknown as Step);
  unmarked.swap();
  const made = kept.readings.filter(
    (reading) => !given.has(reading.holder) && !routeOf(reading.holder) && typeof reading.holder === "object",
  );
  const facts = [
    ...changes.map(({ after }) => (given.has(after.values[0]) ? { ...after, writer: undefined } : after)),
    ...made.slice(0, 100),
  ]
    .filter((reading) => !survey.isTally(reading) && !Array.isArray(reading.holder))
    .flatMap(factsOf)
    .filter((fact) => !fact.includes("= function "));
  const layer = packageLayers.push(changes.map(({ before }) => [before.slot, before.held]));
  keepOwnSettings();
  // An export that exists only after the statement is no name for anything that the statement was given.
  for (const value of given.objects) if (!routeOf(value)) neverIndex(value);
  for (const { after } of changes) {
    const way = routeOf(after.holder);
    if (way && !given.has(after.values[0])) addRoutes(after.values[0], extended(way, ["get", after.name]));
  }
  const performed = { module: route.module, steps };
  journal.entries.push({
    route: performed,
    name: site.name,
    packages,
    facts,
    isLive,
    unmarked,
    layer,
    sequence: journal.captures,
  });
  site.last = { route: performed, entries: journal.entries.length };
}

function imported(file: string, namespace: unknown, isBare: boolean): void {
  const path = toPath(file);
  const owner = packageOf(path);
  if (!owner || isHeddle(owner.name) || path.endsWith(".json")) return;
  if (cache[path]) noteImport(path, cache[path].exports, isBare);
  else noteImport(file, namespace, isBare);
}

export const recorder = {
  imported,

  at(id: string, name: string, isSetter: boolean, links: number, root: unknown): unknown {
    let site = sites.get(id);
    if (!site) {
      site = { name, isSetter, patience: PATIENCE[isSetter ? "setter" : "other"] };
      sites.set(id, site);
    }
    // Most such statements call one of the program's own functions, whose stack should show nothing of this.
    const isOwn = links === 1 && !routeOf(root);
    return site.patience > 0 && !isOwn ? standIn(site, { value: root }, undefined, links) : root;
  },

  import:
    (isBare: boolean, load: (specifier: string, options?: unknown) => Promise<unknown>) =>
    async (specifier: unknown, options?: unknown) => {
      const namespace = await load(String(specifier), options);
      if (options === undefined) await load(`${IMPORT_NOTE}${Number(isBare)}${specifier}`);
      return namespace;
    },

  require:
    (isBare: boolean, load: NodeJS.Require) =>
    (specifier: string, ...rest: unknown[]) => {
      const exports = Reflect.apply(load, undefined, [specifier, ...rest]);
      if (load.cache === cache) imported(load.resolve(specifier), exports, isBare);
      return exports;
    },
};
