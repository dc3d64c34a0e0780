import { type ByteReader, damaged } from "../bytes.js";
import { ClosureError } from "../errors.js";
import { resolveReference } from "../modules/loading.js";
import { BUILTINS, ORDINARY } from "../objects/builtins.js";
import { allocate, type PrivateField, privateAccess } from "../objects/private-members.js";
import type { AnyFunction } from "../reflection/source.js";
import { type WeakCollection, weakSlot } from "../worlds/slots.js";
import { HAS_EXTRAS, Tag } from "./format.js";
import { recall, remember } from "./identity.js";
import { AS_THEY_ARE, type Naming } from "./naming.js";
import { PropertyReader } from "./properties.js";

type Contents = (value: object) => void;

/** Mirrors GraphWriter, step for step. */
export class GraphReader {
  protected readonly properties = new PropertyReader(this);
  protected readonly values: unknown[] = [];
  readonly #contents: (Contents | undefined)[] = [];

  constructor(
    readonly input: ByteReader,
    private readonly naming: Naming = AS_THEY_ARE,
  ) {}

  readGraph(): unknown {
    const root = this.readRoot();
    for (let id = 0; id < this.values.length; id++) {
      this.#contents[id]?.(this.values[id] as object);
      if (id === this.values.length - 1) this.readTrailer();
    }
    return root;
  }

  read(): unknown {
    const { input } = this;
    const tag = input.byte();
    switch (tag) {
      case Tag.Undefined:
        return undefined;
      case Tag.Null:
        return null;
      case Tag.False:
        return false;
      case Tag.True:
        return true;
      case Tag.Integer: {
        const zigzag = input.count();
        return (zigzag >>> 1) ^ -(zigzag & 1);
      }
      case Tag.Double:
        return input.double();
      case Tag.String:
        return input.string();
      case Tag.BigInt:
        return BigInt(input.string());
      case Tag.Seen:
        return this.values[input.count()];
      case Tag.Object:
        return this.added({}, this.#objectContents);
      case Tag.Array:
        return this.added([], this.#arrayContents);
      case Tag.Instance:
        return this.#readInstance();
      default:
        return this.readSpecial(tag);
    }
  }

  list(): unknown[] {
    const values = [];
    for (let left = this.input.count(); left > 0; left--) values.push(this.read());
    return values;
  }

  protected added(value: unknown, contents?: Contents): unknown {
    this.values.push(value);
    this.#contents.push(contents);
    return value;
  }

  protected readRoot(): unknown {
    return this.read();
  }

  protected readTrailer(): void {}

  protected readSpecial(tag: Tag): unknown {
    const { input } = this;
    switch (tag) {
      case Tag.RegisteredSymbol:
        return this.added(Symbol.for(input.string()));
      case Tag.UniqueSymbol: {
        const key = this.naming.key(input.string());
        const description = this.read() as string | undefined;
        const symbol = recall(key) ?? Symbol(description);
        if (!recall(key)) remember(key, symbol);
        return this.added(symbol);
      }
      case Tag.Reference: {
        const [module, ...path] = JSON.parse(input.string());
        return this.added(resolveReference({ module: this.naming.module(module), path }));
      }
      case Tag.Known: {
        const known = recall(this.naming.key(input.string()));
        const name = input.string();
        if (known) return this.added(known);
        throw new ClosureError(
          "UNKNOWN_CLASS",
          `A record is an instance of ${name}, a class that this process has not been sent`,
          "Declare the class outside the functions given to Heddle, or use a plain object.",
        );
      }
      default:
        throw damaged(`${tag} is not a known tag`);
    }
  }

  readonly #objectContents: Contents = (value) => this.properties.read(value, true);
  readonly #arrayContents: Contents = (value) => this.properties.readArray(value as unknown[]);

  #readInstance(): unknown {
    const kind = this.input.byte();
    const builtin = BUILTINS[kind & ~HAS_EXTRAS];
    if (!builtin) throw damaged("they name an unknown kind of object");
    const prototype = this.read() as object | null | undefined;
    const inherits = builtin === ORDINARY && prototype !== undefined;
    let shell: object = inherits ? Object.create(prototype) : builtin.readShell(this);
    if (!inherits && prototype !== undefined) Object.setPrototypeOf(shell, prototype);

    const classes: AnyFunction[] = [];
    const fields: PrivateField[] = [];
    for (let left = this.input.count(); left > 0; left--) {
      const owner = this.read() as AnyFunction;
      const access = privateAccess(owner);
      classes.push(owner);
      for (const name of access.fields) {
        const late = this.input.byte() === 1;
        fields.push({ access, name, late, value: late ? undefined : this.read() });
      }
    }
    if (classes.length > 0) shell = allocate(shell, classes, fields);

    return this.added(shell, (target) => {
      builtin.readContents?.(target, this);
      for (const { access, name, late, value } of fields) access.set(target, name, late ? this.read() : value);
      if (Array.isArray(target)) this.properties.readArray(target);
      else if (!builtin.opaque) this.properties.read(target, false);
      if (!(kind & HAS_EXTRAS)) return;
      this.properties.read(target, false);
      const entries = this.list();
      for (let i = 0; i < entries.length; i += 3)
        weakSlot(entries[i] as WeakCollection, target).write([entries[i + 2]]);
    });
  }
}
