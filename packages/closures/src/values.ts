import { types } from "node:util";
import { ByteReader, type ByteWriter, damaged } from "./bytes.js";
import { ClosureError, Refusal } from "./errors.js";
import { Tag } from "./graph/format.js";
import { identify, isStaticInstance, keyOf } from "./graph/identity.js";
import { AS_THEY_ARE, type Naming, positionsIn } from "./graph/naming.js";
import { GraphReader } from "./graph/reader.js";
import { isWeakCollection, stateKeptFor } from "./graph/weak.js";
import { GraphWriter } from "./graph/writer.js";
import { findReference, type Reference } from "./modules/references.js";
import type { BufferSharing } from "./objects/buffers.js";
import { indexPackageOfClass, searchLoadedModules } from "./objects/discovery.js";
import { nameOf } from "./objects/lineage.js";
import { inspectorIsOpen } from "./reflection/inspector.js";
import { classOf } from "./reflection/objects.js";

const VERSION = 1;

/** Records carry no code: a class is named, by its key or by the module that exports it. */
class RecordWriter extends GraphWriter {
  constructor(buffers: BufferSharing, naming: Naming) {
    super(buffers, false, naming);
    this.out.byte(VERSION);
  }

  protected writeSpecial(value: object): boolean {
    if (typeof value !== "function") {
      if (types.isProxy(value)) throw new Refusal("a Proxy cannot be copied", "Copy its data into a plain object.");
      const prototype = Object.getPrototypeOf(value);
      if (prototype === Object.prototype || prototype === Array.prototype || !keyOf(value)) return false;
      if (!isStaticInstance(value) && !isWeakCollection(value)) return false;
      this.#writeKnown(value, nameOf(prototype));
      return true;
    }
    // Some instances name their class in a property of their own.
    if (keyOf(value) ?? keyOf(value.prototype)) {
      this.#writeKnown(value, value.name);
      return true;
    }
    const reference = searchLoadedModules(value);
    if (!reference) {
      throw new Refusal(
        "a function cannot be part of a record",
        "Keep data in records, and behaviour in the methods of a class.",
      );
    }
    this.writeReference(value, reference);
    return true;
  }

  protected override entriesFor(instance: object, prototype: object): unknown[] {
    return keyOf(prototype) ? stateKeptFor(instance, prototype) : [];
  }

  protected locate(prototype: object): Reference | undefined {
    if (keyOf(prototype)) return undefined;
    if (!searchLoadedModules(prototype)) indexPackageOfClass(prototype);
    return findReference(prototype);
  }

  protected writePrototype(prototype: object): void {
    const reference = this.locate(prototype);
    if (reference) {
      this.writeReference(prototype, reference);
    } else if (keyOf(prototype) || (inspectorIsOpen() && classOf(prototype))) {
      // A driver may yet capture the class, and will then send it under the key given here.
      this.#writeKnown(prototype, nameOf(prototype));
    } else {
      throw new Refusal(
        `no other process knows its class, ${nameOf(prototype)}, which is declared inside a task or hidden in a package`,
        "Declare the class outside the functions given to Heddle, or use a plain object.",
        "UNKNOWN_CLASS",
      );
    }
  }

  #writeKnown(value: object, name: string): void {
    this.out.byte(Tag.Known);
    this.out.string(this.naming.key(identify(value)));
    this.out.string(name);
    this.added(value);
  }
}

let namings = { writing: AS_THEY_ARE, reading: AS_THEY_ARE };

/**
 * While `run` runs, records name classes, symbols and packages by their positions in a fingerprint's `identities`, so
 * that any process with the same fingerprint can decode them. A record that holds any other is refused.
 */
export function withIdentities<T>(identities: readonly string[], run: () => T): T {
  const before = namings;
  namings = positionsIn(identities);
  try {
    return run();
  } finally {
    namings = before;
  }
}

const write = (value: unknown, subject: string, naming: Naming): ByteWriter =>
  GraphWriter.run(value, subject, (buffers) => new RecordWriter(buffers, naming)).out;

const NO_IDENTITIES: readonly string[] = [];

/** A SHA-256 in hex that is the same in every process. The program's classes and symbols must be among `identities`. */
export function digestOf(value: unknown, identities = NO_IDENTITIES): string {
  return write(value, "A value cannot serve as a key", positionsIn(identities).digesting).digest();
}

/** Encodes what structured clone would, and keeps the class of every instance. */
export function encodeValue(value: unknown): Uint8Array {
  return write(value, "A record cannot be sent", namings.writing).finish();
}

export function decodeValue(bytes: Uint8Array): unknown {
  const input = new ByteReader(bytes);
  input.version(VERSION);
  try {
    return new GraphReader(input, namings.reading).readGraph();
  } catch (error) {
    throw error instanceof ClosureError ? error : damaged(String(error));
  }
}
