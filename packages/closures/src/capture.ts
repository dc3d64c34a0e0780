import { ByteWriter } from "./bytes.js";
import { ClosureError } from "./errors.js";
import type { WrittenSource } from "./functions/code.js";
import type { Compared } from "./functions/comparisons.js";
import { mockRefusal } from "./functions/mocks.js";
import { type Header, PAYLOAD_VERSION } from "./functions/payload.js";
import { classesWith } from "./functions/record-classes.js";
import type { FunctionView } from "./functions/views.js";
import { CodeWriter } from "./functions/writer.js";
import { GraphWriter } from "./graph/writer.js";
import type { Bundle } from "./modules/installed.js";
import { indexBuiltins } from "./modules/references.js";
import { openInspector } from "./reflection/inspector.js";
import { isMock } from "./reflection/mocks.js";
import { journal } from "./settings/journal.js";
import { needsOf } from "./settings/needs.js";
import type { Pack, Setup } from "./settings/setups.js";
import { analyse } from "./syntax/analysis.js";
import { changesMeaning, currentPatches, nameOfPatch, type Patch } from "./worlds/patches.js";

export interface Captured {
  readonly bytes: Uint8Array;
  /** The modules of npm packages that it refers to, for bundlePackages(). */
  readonly packages: readonly string[];
  /** The objects that were sent through their HANDLE method. */
  readonly handles: readonly object[];
  /** A process must restore this before it can decode records that the captured code made. */
  readonly carriesClasses: boolean;
  /** Of a function that travels by value. */
  readonly source?: WrittenSource;
  /** The program has changed what one of the language's own functions or properties does. */
  readonly changesBuiltIns: boolean;
  /** Present if it uses a mock, and so can be restored only in this process. */
  readonly mock?: Header["mock"];
}

/** What is kept of a capture so that it can run together with others. */
export interface Details {
  readonly subject: string;
  readonly sequence: number;
  readonly isFunction: boolean;
  /** The objects in it, by which it is known what it shares with another. For mere data, only `identified`. */
  readonly ids: ReadonlyMap<unknown, number>;
  readonly identified: ReadonlySet<object>;
  readonly compared: readonly Compared[];
  readonly modules: readonly string[];
  readonly setups: ReadonlyMap<number, Setup>;
  /** The classes whose methods it may call on records, as they were at the time. */
  readonly recordClasses: ReadonlyMap<object, Captured>;
  /** The environment variables that it reads on executors, as the driver had them. */
  readonly inherited: ReadonlyMap<string, string | undefined>;
  readonly views: ReadonlyMap<unknown, FunctionView>;
}

const details = new WeakMap<Captured, Details>();

export function detailsOf(captured: Captured): Details {
  return details.get(captured) as Details;
}

/** The program's own functions in a capture. Look at their variables at once, before the program changes them. */
export const viewsOf = (captured: Captured): ReadonlyMap<unknown, FunctionView> => detailsOf(captured).views;

/** Whether two captured functions can reach the same data, which they then share if they run together. */
export function shareData(a: Captured, b: Captured): boolean {
  const { ids } = detailsOf(b);
  for (const value of detailsOf(a).ids.keys()) if (typeof value === "object" && ids.has(value)) return true;
  return false;
}

/** For a capture that is to go to another process. */
export function refuseMocks({ mock }: Captured): void {
  if (!mock) return;
  const error = mockRefusal(mock.subject, mock.path);
  Error.captureStackTrace(error, refuseMocks);
  throw error;
}

/** Checks that this Node can capture functions, and loads what capture() needs. */
export async function prepare(): Promise<void> {
  openInspector();
  analyse("() => {}");
}

function write(value: unknown, subject: string, patches?: readonly Patch[]): CodeWriter {
  indexBuiltins();
  return GraphWriter.run(value, subject, (buffers) => new CodeWriter(buffers, value, patches));
}

function finish(writer: CodeWriter, header: Header): Uint8Array {
  const out = new ByteWriter();
  out.byte(PAYLOAD_VERSION);
  out.string(JSON.stringify(header));
  return out.finish(writer.out);
}

const modulesIn = ({ exports }: Header) => [...new Set(exports.map(([{ module }]) => module))];

/** The same arguments give the same bytes, whenever they are packed. */
export const packSteps: Pack = (steps) => {
  const subject = "its arguments cannot be sent";
  const writer = write(steps, subject);
  if (writer.handles.length > 0)
    throw new ClosureError("CANNOT_SEND", `${subject}, as they use a broadcast or the like`, "");
  const header = writer.header(subject, 0);
  const exports = header.exports.map(([reference]) => [reference, {}] as const);
  return { bytes: finish(writer, { ...header, exports }), packages: modulesIn(header) };
};

/** Takes a value, with every function and variable that it leads to, as they are at this moment. */
export function capture(value: unknown, options: { readonly label?: string } = {}): Captured {
  try {
    return take(value, options.label ?? "the value", recordClassesOf);
  } catch (error) {
    // A stack has ten frames, and the user's line must be among them.
    if (error instanceof ClosureError) Error.captureStackTrace(error, capture);
    throw error;
  }
}

function recordClassesOf(writer: CodeWriter): Map<object, Captured> {
  const found = new Map<object, Captured>();
  for (const owner of classesWith(writer.habits.flatMap(({ recordMembers }) => [...recordMembers]))) {
    try {
      if (!writer.identified.has(owner))
        found.set(
          owner,
          take(owner, "a record's class", () => new Map()),
        );
    } catch (error) {
      // The name of a method is no proof that the function has anything to do with this class.
      if (!(error instanceof ClosureError)) throw error;
    }
  }
  return found;
}

function take(value: unknown, label: string, classesBeside: (writer: CodeWriter) => Map<object, Captured>): Captured {
  const subject = `${label} cannot be sent to executors`;
  const isFunction = typeof value === "function";
  const changes = Array.isArray(value) || ArrayBuffer.isView(value) ? undefined : currentPatches();
  // A spy on a built-in stays where it is.
  const patches = changes?.filter(({ descriptor }) => !isMock(descriptor?.value));
  const writer = write(
    value,
    subject,
    patches?.filter(({ from }) => from === undefined),
  );
  const recordClasses = classesBeside(writer);
  const sequence = journal.captures;
  const own = writer.header(subject, sequence);
  const { exports, bindings, identified, compared, handles } = writer;
  const members = new Set(writer.habits.flatMap((each) => [...each.members]));
  const usage = { modules: modulesIn(own), exports, members, bindings, prepares: !isFunction };
  const { modules, setups, needs, packages } = needsOf(usage, patches ?? [], packSteps);
  const spy = changes?.find(({ key, descriptor }) => isMock(descriptor?.value) && members.has(String(key)));
  const path = writer.mock ?? (spy && nameOfPatch(spy.holder, spy.key));
  const mock = path === undefined ? undefined : { subject, path };
  journal.captures++;
  const captured = {
    bytes: finish(writer, { ...own, packages: needs, mock }),
    packages,
    handles,
    carriesClasses: own.identities.length > 0 || modules.length > 0,
    source: writer.sourceIn(own),
    changesBuiltIns: changes?.some(changesMeaning) ?? false,
    mock,
  };
  const ids = isFunction ? writer.ids : new Map([...identified].map((each) => [each, writer.ids.get(each) ?? -1]));
  details.set(captured, {
    subject,
    sequence,
    isFunction,
    ids,
    identified,
    compared,
    modules,
    setups,
    recordClasses,
    inherited: writer.inherited,
    views: writer.views,
  });
  return captured;
}

/** The bundles that hold these modules and all they import. No file is in more than one bundle. */
export async function bundlePackages(packages: readonly string[]): Promise<readonly Bundle[]> {
  return packages.length === 0 ? [] : (await import("./modules/bundler.js")).bundleModules(packages);
}
