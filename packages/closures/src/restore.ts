import { ByteReader } from "./bytes.js";
import { watch } from "./changes.js";
import { comparesCopies } from "./functions/comparisons.js";
import { mockRefusal } from "./functions/mocks.js";
import { type Header, openPayload } from "./functions/payload.js";
import { CodeReader } from "./functions/reader.js";
import { changedAmong } from "./functions/twins.js";
import { restoredVariables } from "./functions/views.js";
import { madeHere } from "./graph/identity.js";
import { preload } from "./modules/loading.js";
import type { Packed, Parcel } from "./parcel.js";
import { isDebugged } from "./reflection/inspector.js";
import { checkPackages } from "./settings/checks.js";
import { journal } from "./settings/journal.js";
import { layerAfter, type Unpack } from "./settings/replay.js";
import type { Step } from "./settings/routes.js";
import type { Setup } from "./settings/setups.js";
import { worldsOf } from "./worlds/claims.js";
import type { Layer } from "./worlds/layers.js";
import { activeWorld, packageLayers, programLayers, World } from "./worlds/world.js";

export interface RestoreOptions {
  revive?(handleData: unknown): unknown;
  /** In the process that captured it, use copies of classes, as any other process must. */
  readonly copies?: boolean;
}

export interface Restored<T> {
  readonly value: T;
  /** Runs a task with classes, built-ins and packages as they were at the capture. */
  run<R>(task: () => R | Promise<R>): Promise<R>;
  /** The same for a function that is called later, from wherever. */
  bind<A extends unknown[], R>(fn: (...args: A) => R): (...args: A) => R;
  /** Names the captured variables whose data has been changed since. */
  changedData(): string[];
}

interface Payload {
  readonly header: Header;
  /** A reader at the start of the graph. */
  open(): ByteReader;
}

function open(bytes: Uint8Array, identities: Packed["identities"] = []): Payload {
  const { header, graph } = openPayload(bytes);
  if (header.mock && !madeHere(header.origin)) throw mockRefusal(header.mock.subject, header.mock.path);
  return {
    header: { ...header, identities: [...header.identities, ...identities] },
    open: () => new ByteReader(graph),
  };
}

function read(
  { header, open }: Payload,
  { revive = (data) => data }: RestoreOptions,
  twins: (object | undefined)[] = [],
) {
  const isWatched = header.functions.length > 0 && madeHere(header.origin) && isDebugged();
  for (;;) {
    const reader = new CodeReader(open(), header, { revive, twins, isDebugged: isWatched });
    const value = reader.readGraph();
    reader.claims.settle(reader.fresh, header.sequence);
    const changed = changedAmong(reader.readings);
    if (changed.size === 0) return { reader, value };
    for (const [id, twin] of twins.entries()) if (twin && changed.has(twin)) twins[id] = undefined;
  }
}

const unpack: Unpack = (bytes, use) => {
  const { reader, value } = read(open(bytes), {});
  const { shared } = worldsOf([{ claims: reader.claims, settings: undefined }], false);
  shared.within(() => use(value as Step[]));
};

/** Loads what may have to be awaited. */
async function preloadAll(payloads: readonly Payload[], setups: readonly Setup[]): Promise<void> {
  const references = payloads.flatMap(({ header }) => header.exports.map(([{ module }]) => module));
  for (const module of new Set([...references, ...setups.flatMap((setup) => (setup.statement ? setup.packages : []))]))
    await preload(module);
}

/** The driver has made every statement itself, and needs only to take back those that came later. */
function settingsFor({ origin, sequence }: Header, setups: readonly Setup[]): Layer {
  if (!madeHere(origin)) return new World().within(() => layerAfter(setups, unpack));
  const last = journal.entries.findLast((entry) => "layer" in entry && entry.sequence <= sequence);
  return last && "layer" in last ? last.layer : packageLayers.root;
}

/** References are looked up with the payload's settings in force, and without anyone's changes to built-ins. */
function readWith<T>(payload: Payload, settings: Layer | undefined, hasCopies: boolean, work: () => T): T {
  return new World(programLayers.root, settings, hasCopies).within(() => {
    if (!madeHere(payload.header.origin)) checkPackages(payload.header);
    return work();
  });
}

function watchIn(world: World, readers: readonly CodeReader[], mayMutate: boolean): () => string[] {
  const borrowed = new Set(readers.flatMap((reader) => [...reader.borrowed]));
  const variables = readers.flatMap((reader) => reader.variables);
  const changed = world.within(() => watch(variables, borrowed, mayMutate));
  return () => world.within(changed);
}

/** Rebuilds what capture() took. This runs the code in `bytes`, so they must come from a trusted driver. */
export async function restore<T>(bytes: Uint8Array, options: RestoreOptions = {}): Promise<Restored<T>> {
  const payload = open(bytes);
  const { origin, packages, sequence } = payload.header;
  const hasCopies =
    madeHere(origin) && payload.header.identities.length > 0 && (options.copies ?? activeWorld()?.hasCopies ?? false);
  await preloadAll([payload], packages?.setups ?? []);
  const settings = packages && settingsFor(payload.header, packages.setups);
  const { reader, value } = readWith(payload, settings, hasCopies, () => {
    const restored = read(payload, options);
    restored.reader.claims.settle(restored.reader.identified, sequence);
    return restored;
  });
  const { shared } = worldsOf([{ claims: reader.claims, settings }], hasCopies);
  return {
    value: value as T,
    run: (task) => shared.run(task),
    bind: (fn) => (shared.isBlank ? fn : shared.bind(fn)),
    changedData: watchIn(shared, typeof value === "function" ? [reader] : [], payload.header.mutates),
  };
}

export type RestoredParcel = Omit<Restored<readonly unknown[]>, "bind">;

/**
 * Rebuilds what packTogether() packed: `value` has an element for each of its captures. A function that was captured
 * in another state of things than the newest is wrapped, so that it sees that state whenever it runs.
 */
export async function restoreTogether(parcel: Parcel, options: RestoreOptions = {}): Promise<RestoredParcel> {
  const payloads = parcel.payloads.map(({ bytes, identities }) => open(bytes, identities));
  await preloadAll(payloads, parcel.setups);
  const hasCopies = payloads.some(({ header }) => madeHere(header.origin) && header.identities.length > 0);
  const readers: CodeReader[] = [];
  const restored = parcel.payloads.map((packed, place) => {
    const payload = payloads[place] as Payload;
    const twins: (object | undefined)[] = [];
    for (let i = 0; i < packed.twins.length; i += 3) {
      twins[packed.twins[i] ?? 0] = readers[packed.twins[i + 1] ?? 0]?.valueAt(packed.twins[i + 2] ?? 0) as object;
    }
    const setups = packed.setups?.map((index) => parcel.setups[index] as Setup);
    const settings = setups && settingsFor(payload.header, setups);
    const { reader, value } = readWith(payload, settings, hasCopies, () => read(payload, options, twins));
    for (const [id, subject, path] of packed.compared) {
      if (!twins[id]) throw comparesCopies(subject, path, "the object changed after an earlier function was given it");
    }
    readers.push(reader);
    return { value, claims: reader.claims, settings };
  });
  const { shared, own } = worldsOf(restored, hasCopies);
  // Heddle's own transforms call the functions that they are given, and are none of the program's.
  const isHeddles = (place: number) =>
    readers[place]?.borrowed.has(restored[place]?.value) && payloads[place]?.header.exports.length === 0;
  const values = restored.map(({ value }, place) =>
    typeof value === "function" && !isHeddles(place) ? (own[place]?.bind(value as () => unknown) ?? value) : value,
  );
  for (const [place, { value }] of restored.entries()) {
    const variables = restoredVariables.get(value as object);
    if (variables) restoredVariables.set(values[place] as object, variables);
  }
  const ofFunctions = readers.filter((_, place) => typeof restored[place]?.value === "function");
  const mutates = payloads.some(({ header }) => header.mutates);
  const mixed = values.some((value, place) => value !== restored[place]?.value);
  return {
    value: parcel.places.map((place) => values[place]),
    run: (task) => shared.run(task, mixed),
    changedData: watchIn(shared, ofFunctions, mutates),
  };
}
