import { type Captured, type Details, detailsOf } from "../capture.js";
import { type Header, openPayload } from "../functions/payload.js";
import { Tag } from "../graph/format.js";
import { locate } from "../graph/naming.js";
import { resolveReference } from "../modules/loading.js";
import { isTally } from "../settings/checks.js";
import { digestOfList, type Fingerprint, type Part, Recipe } from "./ingredients.js";
import { meaningOf } from "./meaning.js";
import { outlineOf } from "./outline.js";
import { Printer } from "./printer.js";

type OfHandle = (handle: object) => Fingerprint | undefined;

const fingerprints = new WeakMap<Captured, Fingerprint>();

/**
 * All that a capture's results depend on, as it was at the capture. `ofHandle` answers for broadcasts and the like.
 * A function also depends on the classes whose methods it may call on records. Given `upstream`, the captures whose
 * values may be among those records, only their classes count. Otherwise every class captured before it may.
 */
export function fingerprintOf(captured: Captured, ofHandle: OfHandle, upstream?: readonly Captured[]): Fingerprint {
  const own = fingerprints.get(captured) ?? ofPayload(captured, ofHandle, detailsOf(captured));
  fingerprints.set(captured, own);
  const classes = [...detailsOf(captured).recordClasses].filter(
    ([owner]) => upstream?.some((each) => detailsOf(each).identified.has(owner)) ?? true,
  );
  if (classes.length === 0) return own;
  const recipe = new Recipe();
  for (const each of [own, ...classes.map(([, state]) => fingerprintOf(state, ofHandle))]) {
    const { name = "", position } = each.ingredients[0] ?? {};
    recipe.include(recipe.add(name, position), each);
  }
  return recipe.finish();
}

type Payload = Pick<Captured, "bytes" | "handles" | "packages">;

function ofPayload({ bytes, handles, packages }: Payload, ofHandle: OfHandle, details?: Details): Fingerprint {
  const outline = outlineOf(bytes);
  const recipe = new Recipe();
  for (const [at, part] of new Printer(recipe, outline, details?.isFunction ?? false).handles) {
    const fingerprint = ofHandle(handles[at] as object);
    if (fingerprint) recipe.include(part, fingerprint);
  }
  for (const [name, value] of details?.inherited ?? []) recipe.add(`the environment variable ${name}`).write(value);
  const { mock, origin, sequence } = outline.header;
  // There is no telling what a mock will do, so no two captures of one are alike.
  if (mock) recipe.add(`the mock ${mock.path}`).write(origin, sequence);
  addSettings(recipe, outline.header);
  const installed = packages.flatMap((module) => locate(module) ?? []).sort((a, b) => (a.name < b.name ? -1 : 1));
  for (const { name, folder } of installed) recipe.addPackage(name, folder);
  return recipe.finish();
}

/** What executors do to packages, and what they must then find in them. */
function addSettings(recipe: Recipe, { exports, packages }: Header): void {
  const parts = new Map<string, Part>();
  const note = (module: string, ...facts: unknown[]) => {
    const { name = module, folder = "\0", file } = locate(module) ?? {};
    const part = parts.get(name) ?? recipe.add(`the settings of ${name}`);
    parts.set(name, part);
    return part.write(
      file,
      JSON.stringify(facts, (_, fact) => (typeof fact === "string" ? fact.replaceAll(folder, "") : fact)),
    );
  };
  const { setups = [], checks = [], patches = [] } = packages ?? {};
  // The order of imports that the program takes something from is a formatter's to choose.
  const named = new Set([
    ...exports.map(([{ module }]) => module),
    ...setups.flatMap((each) => (each.statement ? each.packages : [])),
  ]);
  const optional = setups.flatMap(({ module, isOptional }) => (isOptional && !named.has(module) ? [module] : []));
  for (const module of optional.sort()) note(module, "is imported");
  let previous: string | undefined;
  for (const { module, statement } of setups.filter(({ isOptional }) => !isOptional)) {
    const part = note(module, "follows", previous);
    previous = locate(module)?.name;
    if (!statement) continue;
    const steps = { bytes: Buffer.from(statement.steps, "base64"), handles: [], packages: [] };
    recipe.include(
      part,
      ofPayload(steps, () => undefined),
    );
  }
  for (const { module, path, facts } of checks) note(module, path, facts);
  for (const [holder, key, from] of patches) note(from, holder, key);
  for (const [reference, settings] of exports) {
    const isCount = ([key, setting]: [string, string]) =>
      /^\d+$/.test(setting) && isTally(reference, Object(resolveReference(reference)), key);
    const kept = Object.entries(settings).filter((entry) => !isCount(entry));
    if (kept.length > 0) note(reference.module, reference.path, kept);
  }
}

/** A digest of which objects these captures have in common, which no fingerprint of a single one can show. */
export function sharingAmong(captures: readonly Captured[]): string {
  const first = new Map<unknown, readonly [place: number, id: number]>();
  const shared: number[] = [];
  for (const [place, captured] of captures.entries()) {
    for (const [value, id] of detailsOf(captured).ids) {
      const earlier = first.get(value);
      if (earlier) shared.push(place, id, ...earlier);
      else first.set(value, [place, id]);
    }
  }
  return digestOfList(shared);
}

/** How many leading arguments a captured function could observe, or Infinity if there is no telling. */
export function argumentsSeenBy({ bytes }: Captured): number {
  const { header, graph } = openPayload(bytes);
  const code = graph[0] === Tag.Function ? header.functions[0] : undefined;
  return code && !code.fromPackage ? meaningOf(code).arity : Number.POSITIVE_INFINITY;
}
