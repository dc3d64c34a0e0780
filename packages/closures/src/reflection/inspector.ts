import type { Debugger, Runtime, Session } from "node:inspector";
import { createRequire } from "node:module";
import { runInThisContext } from "node:vm";
import { messageOf } from "@heddle/base";
import { ClosureError } from "../errors.js";
import { toPath } from "../paths.js";
import { sourceMapUrlOf, takeIntroductions } from "./introductions.js";
import { type AnyFunction, asWritten } from "./source.js";

export interface Scope {
  /** "Module", "Block", "Closure (main)" and so on. */
  readonly description: string;
  /** A snapshot of the variables. Reading one that is not yet initialised throws. */
  readonly object: Readonly<Record<string, unknown>>;
}

export interface Script {
  readonly id: string;
  readonly url: string;
  readonly isModule: boolean;
  readonly sourceMapUrl: string;
}

export interface Internals {
  readonly location?: { readonly scriptId: string; readonly lineNumber: number; readonly columnNumber: number };
  /** Innermost first, without the global object. */
  readonly scopes: readonly Scope[];
  readonly bound?: { readonly target: AnyFunction; readonly receiver: unknown; readonly args: readonly unknown[] };
}

const require = createRequire(import.meta.url);
const OWN_FOLDER = new URL(".", import.meta.url).href;
const GROUP = "heddle";
const BOX = "__heddleBox";
// The protocol speaks of objects by id. Values pass in and out of it through this box.
const box: { value?: unknown } = {};
const scripts = new Map<string, Script>();
const texts = new WeakMap<Script, string>();
let connection: { readonly session: Session; readonly boxId: string | undefined } | undefined;
let opened = false;
/** Whether a script has been met since the debugger last listed them all, which may have brought others along. */
let mayLackScripts = false;

/** A session in the inspected thread answers before post() returns. */
function post<T>(session: Session, method: string, params: object = {}): T {
  let answer: { error: Error | null; result: unknown } | undefined;
  session.post(method, params, (error, result) => {
    answer = { error, result };
  });
  if (!answer || answer.error) throw answer?.error ?? new Error(`${method} gave no answer`);
  return answer.result as T;
}

function connect() {
  if (connection) return connection;
  const session: Session = new (require("node:inspector").Session)();
  session.connect();
  session.on("Debugger.scriptParsed", ({ params }) => {
    const { scriptId: id, url, isModule = false, sourceMapURL: sourceMapUrl = "" } = params;
    if (!scripts.has(id)) scripts.set(id, { id, url, isModule, sourceMapUrl });
  });
  const { result } = withBoxExposed(() =>
    post<Runtime.EvaluateReturnType>(session, "Runtime.evaluate", { expression: BOX }),
  );
  connection = { session, boxId: result.objectId };
  return connection;
}

function withBoxExposed<T>(work: () => T): T {
  Reflect.set(globalThis, BOX, box);
  try {
    return work();
  } finally {
    Reflect.deleteProperty(globalThis, BOX);
  }
}

function callOnBox(functionDeclaration: string, args: readonly Runtime.RemoteObject[] = []): Runtime.RemoteObject {
  const { session, boxId } = connect();
  return post<Runtime.CallFunctionOnReturnType>(session, "Runtime.callFunctionOn", {
    objectId: boxId,
    objectGroup: GROUP,
    functionDeclaration,
    arguments: args.map(({ objectId, value, unserializableValue }) => ({ objectId, value, unserializableValue })),
  }).result;
}

function unbox(remotes: readonly (Runtime.RemoteObject | undefined)[]): unknown[] {
  callOnBox(
    "function (...values) { this.value = values; }",
    remotes.map((remote) => remote ?? { type: "undefined" }),
  );
  return box.value as unknown[];
}

function released<T>(work: (session: Session) => T): T {
  const { session } = connect();
  try {
    return work(session);
  } finally {
    box.value = undefined;
    post(session, "Runtime.releaseObjectGroup", { objectGroup: GROUP });
  }
}

export function inspect(fn: AnyFunction): Internals {
  return released((session) => {
    box.value = fn;
    const { objectId } = callOnBox("function () { return this.value; }");
    const { internalProperties = [] } = post<Runtime.GetPropertiesReturnType>(session, "Runtime.getProperties", {
      objectId,
      ownProperties: true,
    });
    const slot = (name: string) => internalProperties.find((property) => property.name === `[[${name}]]`)?.value;
    const [scopes = [], target, receiver, args] = unbox(
      ["Scopes", "TargetFunction", "BoundThis", "BoundArgs"].map(slot),
    );
    return {
      location: slot("FunctionLocation")?.value,
      scopes: Array.from(scopes as Scope[]).filter((scope) => scope.description !== "Global"),
      bound: typeof target === "function" ? { target, receiver, args: Array.from(args as unknown[]) } : undefined,
    };
  });
}

export function scopeOf({ scopes }: Internals, name: string): Scope | undefined {
  return scopes.find((scope) => Object.hasOwn(scope.object, name));
}

/** Node 20 shows a variable that is not yet initialised as undefined, unless a flag is set. */
export function inspectStrictly(fn: AnyFunction): Internals {
  if (!process.versions.node.startsWith("20.")) return inspect(fn);
  const { setFlagsFromString } = require("node:v8");
  setFlagsFromString("--experimental-value-unavailable");
  try {
    return inspect(fn);
  } finally {
    // While any flag differs from its default, V8 rejects the code cache of Node's own modules.
    setFlagsFromString("--no-experimental-value-unavailable");
  }
}

/** Reads or, given a value, writes a #private member, as only a debugger's console may from outside its class. */
export function reachPrivate(object: object, name: string, ...value: [] | [unknown]): unknown {
  const job: { object: object; value: unknown; done: boolean } = { object, value: value[0], done: false };
  const member = `${BOX}.value.object.#${name}`;
  const statement = value.length > 0 ? `${member} = ${BOX}.value.value` : `${BOX}.value.value = ${member}`;
  const { session } = connect();
  box.value = job;
  // In this mode the answer comes later, but the statement runs at once.
  const expression = `${statement}; ${BOX}.value.done = true`;
  withBoxExposed(() => session.post("Runtime.evaluate", { expression, replMode: true }));
  box.value = undefined;
  if (!job.done) throw new Error(`#${name} is missing, or is declared by a base class too`);
  return job.value;
}

// Enabling the debugger announces every script. Left on, it would slow the program and stop at `debugger`.
function withDebugger<T>(work: (session: Session) => T): T {
  const { session } = connect();
  post(session, "Debugger.enable");
  try {
    return work(session);
  } finally {
    post(session, "Debugger.disable");
  }
}

/**
 * Whether a debugger is attached or awaited. Node tells only of its port, but while any session is debugging, V8
 * compiles the same text anew each time, where otherwise it would reuse the script.
 */
export function isDebugged(): boolean {
  const scriptId = () => inspect(runInThisContext("() => {}", { filename: "heddle:probe" })).location?.scriptId;
  return require("node:inspector").url() !== undefined || new Set([scriptId(), scriptId()]).size > 1;
}

/** Runs `work` without stopping at any debugger's breakpoints. */
export function withoutBreaks<T>(work: () => T): T {
  let outcome: (() => T) | undefined;
  box.value = () => {
    try {
      const result = work();
      outcome = () => result;
    } catch (error) {
      outcome = () => {
        throw error;
      };
    }
  };
  released((session) =>
    withBoxExposed(() => post(session, "Runtime.evaluate", { expression: `${BOX}.value()`, disableBreaks: true })),
  );
  return (outcome ?? work)();
}

export function noticeNewScripts(): void {
  withDebugger(() => {});
  takeIntroductions();
  mayLackScripts = false;
}

/** Learns the scripts of the modules that have introduced themselves, and returns their URLs. */
function meetModules(): string[] {
  const introductions = takeIntroductions();
  if (introductions.length === 0) return [];
  mayLackScripts = true;
  return released((session) => {
    const propertiesOf = ({ objectId }: Partial<Runtime.RemoteObject> = {}) =>
      post<Runtime.GetPropertiesReturnType>(session, "Runtime.getProperties", { objectId, ownProperties: true });
    box.value = introductions.map(([, witness]) => witness);
    const witnesses = propertiesOf(callOnBox("function () { return this.value; }")).result;
    return introductions.map(([url], i) => {
      const slots = propertiesOf(witnesses[i]?.value).internalProperties;
      const id = slots?.find(({ name }) => name === "[[FunctionLocation]]")?.value?.value.scriptId;
      const script = {
        id,
        url,
        isModule: true,
        get sourceMapUrl() {
          return sourceMapUrlOf(url);
        },
      };
      if (!scripts.has(id)) scripts.set(id, script);
      return url;
    });
  });
}

type Access = { read(): unknown; write(value: unknown): void };

/**
 * Gives access to a variable that a function can see. Only a paused frame offers that, so the function is called,
 * stopped before its first statement, and then abandoned.
 */
export function reachVariable(fn: AnyFunction, name: string): Access {
  const job: { fn: AnyFunction; access?: Access } = { fn };
  const evaluate = (session: Session, expression: string, timeout?: number) =>
    post<Runtime.EvaluateReturnType>(session, "Runtime.evaluate", { expression, objectGroup: GROUP, timeout }).result;
  released((session) =>
    withDebugger(() =>
      withBoxExposed(() => {
        box.value = job;
        const { objectId } = evaluate(session, `${BOX}.value.fn`);
        post(session, "Debugger.setBreakpointOnFunctionCall", { objectId });
        const paused = ({ params }: { params: Debugger.PausedEventDataType }) => {
          const expression = `${BOX}.value.access = { read: () => ${name}, write: (${BOX}) => { ${name} = ${BOX} } }`;
          session.post("Debugger.evaluateOnCallFrame", {
            callFrameId: params.callFrames[0]?.callFrameId ?? "",
            expression,
          });
          post(session, "Debugger.resume", { terminateOnResume: true });
        };
        session.once("Debugger.paused", paused);
        try {
          // Lists can be destructured either way and call for no default. With a timeout, only this call is terminated.
          evaluate(session, `Reflect.apply(${BOX}.value.fn, undefined, Array(32).fill([]))`, 2 ** 31 - 1);
        } catch {
          // As it should be.
        }
        session.off("Debugger.paused", paused);
      }),
    ),
  );
  if (!job.access) throw new Error(`the variable ${name} of ${fn.name || "a function"} cannot be set back`);
  return job.access;
}

export function scriptOf({ location }: Internals): Script | undefined {
  if (!location) return undefined;
  const id = location.scriptId;
  if (!scripts.has(id)) meetModules();
  if (!scripts.has(id)) noticeNewScripts();
  if (!scripts.has(id)) scripts.set(id, { id, url: "", isModule: false, sourceMapUrl: "" });
  return scripts.get(id);
}

/** The script of a file, which is given as a path or a URL. Copies of its functions come after it. */
export function scriptAt(file: string): Script | undefined {
  const find = () => [...scripts.values()].find(({ url }) => url === file || toPath(url) === file);
  meetModules();
  if (!find()) noticeNewScripts();
  return find();
}

export function textOf(script: Script): string {
  return textsOf([script])[0] ?? "";
}

/** A script whose functions have all been collected has none. */
export function textsOf(wanted: readonly Script[]): string[] {
  const missing = wanted.filter((script) => !texts.has(script));
  const read = (session: Session, scriptId: string) => {
    try {
      return post<Debugger.GetScriptSourceReturnType>(session, "Debugger.getScriptSource", { scriptId }).scriptSource;
    } catch {
      return "";
    }
  };
  if (missing.length > 0) {
    withDebugger((session) => {
      for (const script of missing) texts.set(script, asWritten(read(session, script.id)));
    });
  }
  return wanted.map((script) => texts.get(script) ?? "");
}

/** The scripts seen so far, oldest first. */
export function knownScripts(): Script[] {
  if (mayLackScripts) noticeNewScripts();
  return [...scripts.values()].sort((a, b) => Number(a.id) - Number(b.id));
}

/** True in a process that captures functions. */
export function inspectorIsOpen(): boolean {
  return opened;
}

/** Scopes are an internal of V8 that has changed before, so check that they still look as expected. */
export function openInspector(): void {
  if (opened) return;
  try {
    const witness = {};
    const internals = inspect(() => witness);
    // If the program's modules are strangers, the first capture would need the list, so it is made while executors start.
    if (meetModules().every((url) => url.startsWith(OWN_FOLDER))) noticeNewScripts();
    if (!scriptOf(internals) || !Object.values(internals.scopes[0]?.object ?? {}).includes(witness))
      throw new Error("it shows no scopes");
    opened = true;
  } catch (cause) {
    throw new ClosureError(
      "INSPECTOR_UNAVAILABLE",
      `Heddle reads the variables of a function through node:inspector, which failed in Node ${process.version}: ${messageOf(cause)}`,
      "Use Node 20.19 or later, built with the inspector; with --permission, add --allow-inspector.",
      { cause },
    );
  }
}
