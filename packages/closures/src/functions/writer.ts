import { types } from "node:util";
import { messageOf } from "@heddle/base";
import { Refusal } from "../errors.js";
import { Tag } from "../graph/format.js";
import { identify, processKey } from "../graph/identity.js";
import { isWeakCollection, WeakCollections } from "../graph/weak.js";
import { GraphWriter, START_AGAIN, type Step, variableStep } from "../graph/writer.js";
import { findReference, HEDDLE, isPackageModule, type Reference } from "../modules/references.js";
import type { BufferSharing } from "../objects/buffers.js";
import { type Binding, type Description, describe } from "../objects/description.js";
import { indexPackage, indexPackageOfClass, indexUnexported } from "../objects/discovery.js";
import { CREATE_IN_TASK, nameOf } from "../objects/lineage.js";
import { privateAccess } from "../objects/private-members.js";
import { packageOf } from "../paths.js";
import { type Internals, inspect, type Script, scopeOf, scriptOf } from "../reflection/inspector.js";
import { belongsToMock } from "../reflection/mocks.js";
import { classOf, isObject, ownValue } from "../reflection/objects.js";
import { type AnyFunction, isNative, sourceOf } from "../reflection/source.js";
import { settingsOf } from "../settings/checks.js";
import type { Habits } from "../syntax/habits.js";
import { encodeValue } from "../values.js";
import { nameOfPatch, type Patch } from "../worlds/patches.js";
import { assignCells, isTopLevel } from "./cells.js";
import { codeOf, partsOf, type WrittenSource, writtenSource } from "./code.js";
import { type Compared, comparedBy } from "./comparisons.js";
import { addedKeys, homeOf, isCompletedLate, noteMethods } from "./methods.js";
import { mocksNamed, mocksNamedByGlobal, nameOfArgument } from "./mocks.js";
import { COMPILED_IMPORT, displayName, importedName } from "./names.js";
import { HANDLE, type Header } from "./payload.js";
import { noteClass } from "./record-classes.js";
import { bind, EXECUTOR_ENV, excerpts, Facility, inheritedBy, PrivateView, wholeEnvironment } from "./variables.js";
import { type FunctionView, viewOf } from "./views.js";
import { metaOf, zodRecipeOf } from "./zod.js";

/** Writes data together with the functions and classes that it leads to. */
export class CodeWriter extends GraphWriter {
  readonly handles: object[] = [];
  /** The way to the first mock that the graph holds or names. */
  mock: string | undefined;
  /** The steps that stand for a compiler's name for a module, each with the function that has it. */
  readonly #modules = new Map<Step, readonly [Description, string]>();
  readonly #functions: { readonly description: Description; readonly bindings: Binding[] }[] = [];
  readonly #identified = new Set<object>();
  readonly #weak = new WeakCollections();
  readonly #excerpts: object[] = [];
  readonly #exports: { readonly value: object; readonly reference: Reference }[] = [];
  /** The function that the user handed over, as opposed to those that it calls. */
  #task: unknown;
  /** It names a function whose source is not read. */
  #usesOthersCode = false;
  readonly #patches: readonly Patch[] | undefined;

  constructor(buffers: BufferSharing, root: unknown, patches: readonly Patch[] | undefined) {
    super(buffers, true);
    this.#task = root;
    this.#patches = patches;
  }

  /** Those of the program's own functions. */
  get habits(): Habits[] {
    return this.#functions.flatMap(({ description }) => (description.fromPackage ? [] : description.analysis.habits));
  }

  get bindings(): Binding[] {
    return this.#functions.flatMap(({ bindings }) => bindings);
  }

  get inherited(): Map<string, string | undefined> {
    return new Map(this.#functions.flatMap(({ description }) => inheritedBy(description)));
  }

  get identified(): ReadonlySet<object> {
    return this.#identified;
  }

  /** The values of packages that the graph refers to. */
  get exports(): object[] {
    return this.#exports.map(({ value }) => value);
  }

  get compared(): Compared[] {
    const task = this.#functions.find(({ description }) => description.fn === this.#task);
    return task && !task.description.fromPackage ? comparedBy(task.description, task.bindings) : [];
  }

  /** Of the program's own functions, but not its classes. */
  get views(): Map<unknown, FunctionView> {
    const own = this.#functions.filter(({ description }) => !description.fromPackage && !description.isClass);
    return new Map(own.map(({ description, bindings }) => [description.fn, viewOf(description, bindings)]));
  }

  /** That of the function that the user handed over. */
  sourceIn({ functions }: Header): WrittenSource | undefined {
    const at = this.#functions.findIndex(({ description }) => description.fn === this.#task);
    const [task, code] = [this.#functions[at], functions[at]];
    return task && code && writtenSource(sourceOf(task.description.fn), code);
  }

  header(subject: string, sequence: number): Header {
    const cells = assignCells(this.bindings, subject);
    const links = this.#excerpts.flatMap((excerpt) =>
      cells.flatMap(({ writer, names }, cell) =>
        names
          .filter((name) => Object.hasOwn(excerpt, name) && Object.is(ownValue(excerpt, name), writer.value))
          .flatMap((name) => (isTopLevel(writer) ? [[this.ids.get(excerpt) ?? 0, name, cell] as const] : [])),
      ),
    );
    for (const { description, bindings } of this.#functions) {
      if (description.isClass && !description.fromPackage) noteClass(description, bindings.length > 0);
    }
    return {
      origin: processKey(),
      sequence,
      functions: this.#functions.map(({ description, bindings }) => codeOf(description, bindings)),
      identities: [...this.#identified].map((value) => [this.ids.get(value) ?? -1, identify(value)]),
      cells: cells.map(({ names }) => names),
      patchesKnown: this.#patches !== undefined,
      mutates: this.#usesOthersCode || this.#functions.some(({ description }) => description.analysis.habits.mutates),
      links,
      exports: this.#exports.map(({ value, reference }) => [reference, settingsOf(value)]),
    };
  }

  protected override writeRoot(root: unknown): void {
    super.writeRoot(root);
    this.out.count(this.#patches?.length ?? 0);
    for (const { holder, key, descriptor } of this.#patches ?? []) {
      this.out.count(3);
      for (const part of [holder, key, descriptor]) this.write(part, variableStep(nameOfPatch(holder, key)));
    }
  }

  protected override inUsersWords(steps: readonly Step[]): readonly Step[] {
    return steps.flatMap((step, at) => {
      const module = this.#modules.get(steps[at - 1]);
      if (module && step !== undefined) return variableStep(importedName(...module, String(step)));
      return this.#modules.has(step) ? [] : [step];
    });
  }

  protected writeSpecial(value: object): boolean {
    if (belongsToMock(value)) {
      this.mock ??= this.path() || nameOfArgument();
      this.#writeParts(Tag.Mock, value, [identify(value)]);
      return true;
    }
    if (types.isProxy(value)) throw new Refusal("a Proxy cannot be copied", CREATE_IN_TASK);
    if (value === process.env) throw wholeEnvironment();
    const reference = findReference(value);
    if (typeof value === "function") this.#writeFunction(value, reference);
    else if (reference) this.#writeExport(value, reference);
    else return this.#writeSpecialObject(value);
    return true;
  }

  protected override writeTrailer(values: readonly unknown[]): void {
    this.at(undefined);
    this.list(this.#weak.newEntries(values));
  }

  protected writePrototype(prototype: object): void {
    const module = findReference(prototype)?.module;
    if (module && isPackageModule(module) && isCompletedLate(prototype)) {
      throw new Refusal(`its package puts the class ${nameOf(prototype)} together at run time`, CREATE_IN_TASK);
    }
    // A class answers for its own prototype.
    if (!findReference(prototype) && !classOf(prototype)) this.#identified.add(prototype);
    this.writePart(prototype);
  }

  protected locate(prototype: object): Reference | undefined {
    if (findReference(prototype)) return findReference(prototype);
    if (indexPackageOfClass(prototype)) throw START_AGAIN;
    return findReference(prototype);
  }

  #writeExport(value: object, reference: Reference): void {
    this.#usesOthersCode ||= !reference.module.startsWith(HEDDLE);
    if (isPackageModule(reference.module)) this.#exports.push({ value, reference });
    this.writeReference(value, reference);
  }

  #writeSpecialObject(value: object): boolean {
    const owner = Object.hasOwn(value, "constructor") ? classOf(value) : undefined;
    if (owner) {
      this.#writeClassPrototype(value, owner);
    } else if (HANDLE in value) {
      this.#writeHandle(value);
    } else if (value === EXECUTOR_ENV) {
      this.writeReference(value, { module: "node:process", path: ["env"] });
    } else if (value instanceof Facility) {
      this.#writeParts(Tag.Facility, value, [value.kind, value.file]);
    } else if (value instanceof PrivateView) {
      this.#writeParts(Tag.PrivateView, value, [value.receiver, value.owner]);
    } else if (isWeakCollection(value)) {
      this.#weak.add(value);
      this.#identified.add(value);
      this.#writeParts(Tag.Weak, value, [value instanceof WeakMap]);
    } else if (excerpts.has(value)) {
      this.#excerpts.push(value);
      this.#writeParts(Tag.Excerpt, value, [Object.getPrototypeOf(value)], () => this.properties.write(value, true));
    } else {
      return this.#writeZodSchema(value);
    }
    return true;
  }

  #writeZodSchema(value: object): boolean {
    const recipe = zodRecipeOf(value);
    if (recipe)
      this.#writeParts(Tag.ZodSchema, value, [recipe.constr], () =>
        this.list([recipe.def, recipe.check, metaOf(value)]),
      );
    return recipe !== undefined;
  }

  #writeParts(tag: Tag, value: object, parts: readonly unknown[], contents?: () => void): void {
    this.out.byte(tag);
    this.out.count(parts.length);
    for (const part of parts) this.writePart(part);
    this.added(value, contents);
  }

  #writeHandle(handle: { [HANDLE]: unknown }): void {
    let data: Uint8Array;
    try {
      data = encodeValue(Reflect.apply(handle[HANDLE] as AnyFunction, handle, []));
    } catch (error) {
      throw new Refusal(messageOf(error), "");
    }
    this.out.byte(Tag.Handle);
    this.out.bytes(data);
    this.handles.push(handle);
    this.added(handle);
  }

  #writeClassPrototype(prototype: object, owner: AnyFunction): void {
    this.#writeParts(Tag.Prototype, prototype, [owner], () => {
      this.write(Object.getPrototypeOf(prototype), "__proto__");
      this.properties.writeDescriptors(prototype, addedKeys(owner, prototype));
    });
  }

  #writeFunction(fn: AnyFunction, reference: Reference | undefined): void {
    const home = homeOf(fn);
    if (home) {
      this.#writeParts(Tag.Member, fn, home);
      return;
    }
    const internals = inspect(fn);
    const script = scriptOf(internals);
    // A program may put its own functions into a package or onto a global, but executors will not find them there.
    if (reference && (!script || isExportedBy(reference, script))) {
      this.#writeExport(fn, reference);
    } else if (internals.bound) {
      const { target, receiver, args } = internals.bound;
      if (fn === this.#task) this.#task = target;
      // The receiver comes first: its class may be where the target is at home.
      this.#writeParts(Tag.Bound, fn, [receiver, target, ...args], () => this.properties.write(fn, false));
    } else if (!script || isNative(fn) || script.url.startsWith("node:")) {
      this.#writeBuiltInClosure(fn, internals, script);
    } else if (!reference && indexPackage(script, fn)) {
      throw START_AGAIN;
    } else {
      const unexported = reference ? undefined : indexUnexported(script, fn);
      if (unexported) this.#writeExport(fn, unexported);
      else this.#writeSource(describe(fn, internals, script));
    }
  }

  #writeBuiltInClosure(fn: AnyFunction, internals: Internals, script: Script | undefined): void {
    const original = script?.url === "node:internal/util" && scopeOf(internals, "argumentNames")?.object.original;
    if (!original) throw new Refusal(`${fn.name || "this function"} was made by Node or by an addon`, CREATE_IN_TASK);
    this.#writeParts(Tag.Promisified, fn, [original]);
  }

  #writeSource(description: Description): void {
    const { fn, isClass, analysis } = description;
    const bindings: Binding[] = [];
    const index = this.#functions.push({ description, bindings }) - 1;
    if (isClass) this.#identified.add(fn);
    if (analysis.class) noteMethods(fn);
    this.#writeParts(Tag.Function, fn, [index, ...partsOf(description)], () => {
      this.#writeVariables(description, bindings);
      for (const name of privateAccess(fn).staticFields) this.write(privateAccess(fn).get(fn, name), `#${name}`);
      if (isClass) {
        this.#identified.add(fn.prototype);
        this.write(fn.prototype, "prototype");
        this.write(Object.getPrototypeOf(fn), "__proto__");
        this.#identifyConstants(fn, bindings);
      }
      this.properties.writeDescriptors(fn, addedKeys(fn, fn));
    });
  }

  /** Code compares such values by identity, so the class and every payload that has it must hold the same ones. */
  #identifyConstants(owner: AnyFunction, bindings: readonly Binding[]): void {
    const statics = Object.keys(owner).map((key) => ownValue(owner, key));
    for (const value of [...statics, ...bindings.map((binding) => binding.value)]) {
      if (!isObject(value) || typeof value === "function" || findReference(value) || HANDLE in value) continue;
      const isMember = Object.prototype.isPrototypeOf.call(owner.prototype, value) && statics.includes(value);
      const isFrozen = Object.isFrozen(value) && Object.getPrototypeOf(value) === Object.prototype;
      if (isMember || (isFrozen && Reflect.ownKeys(value).every((key) => !isObject(ownValue(value, key)))))
        this.#identified.add(value);
    }
  }

  #writeVariables(owner: Description, bindings: Binding[]): void {
    for (const [name, { use, assigned }] of owner.analysis.variables) {
      const step = COMPILED_IMPORT.test(name) ? Symbol(name) : variableStep(displayName(name));
      if (typeof step === "symbol") this.#modules.set(step, [owner, name]);
      this.at(step);
      const bound = bind(owner, name, use);
      const [mock] = owner.fromPackage ? [] : bound ? mocksNamed(bound.value, use) : mocksNamedByGlobal(name, use);
      if (mock) this.mock ??= this.path(...mock);
      if (!bound) continue;
      if (assigned && owner.fn === this.#task && !owner.fromPackage && !owner.isClass) {
        throw new Refusal(
          "the function assigns this variable, and each executor would change only its own copy",
          "Use an accumulator, or return the value and combine it with reduce() or aggregate().",
          "ASSIGNS_CAPTURED_VARIABLE",
        );
      }
      bindings.push({ owner, name, value: bound.value, assigned });
      this.write(bound.value, step);
    }
  }
}

function isExportedBy({ module }: Reference, script: Script): boolean {
  return (
    module.startsWith(HEDDLE) ||
    script.url === "" ||
    script.url.startsWith("node:") ||
    packageOf(script.url) !== undefined
  );
}
