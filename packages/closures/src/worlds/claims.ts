import { Layer } from "./layers.js";
import { propertySlot, type Slot } from "./slots.js";
import { programLayers, World } from "./world.js";

interface Place {
  readonly slot: Slot;
  /** What it held before any payload asked for something. */
  readonly original: unknown;
}

const places = new WeakMap<object, Map<unknown, Place>>();
/** For each holder, the capture whose values it has outside any world. */
const settled = new WeakMap<object, number>();

/** What one payload wants of the objects that the process has only once. */
export class Claims {
  readonly #values = new Map<object, Map<Slot, unknown>>();

  /** Says that the holder has nothing but what is claimed here, and what it always had. */
  describe(holder: object): Map<Slot, unknown> {
    const values = this.#values.get(holder) ?? new Map();
    this.#values.set(holder, values);
    return values;
  }

  /** `name` tells the holder's slots apart, and `create` makes this one the first time. */
  claim(holder: object, name: unknown, create: () => Slot, value: unknown): void {
    const known = places.get(holder) ?? new Map<unknown, Place>();
    places.set(holder, known);
    const slot = known.get(name)?.slot ?? create();
    if (!known.has(name)) known.set(name, { slot, original: slot.read() });
    this.describe(holder).set(slot, value);
  }

  property(holder: object, key: PropertyKey, descriptor: PropertyDescriptor | undefined): void {
    this.claim(holder, key, () => propertySlot(holder, key), descriptor);
  }

  entries(holders: Iterable<object> = this.#values.keys()): [Slot, unknown][] {
    return [...holders].flatMap((holder) =>
      [...(places.get(holder)?.values() ?? [])].map(({ slot, original }): [Slot, unknown] => {
        const values = this.describe(holder);
        return [slot, values.has(slot) ? values.get(slot) : original];
      }),
    );
  }

  /** Code that says nothing of a class, and only meets its instances, sees it as the latest capture had it. */
  settle(holders: readonly object[], sequence: number): void {
    const behind = holders.filter((holder) => (settled.get(holder) ?? -1) <= sequence);
    for (const holder of behind) settled.set(holder, sequence);
    for (const [slot, value] of this.entries(behind)) slot.write(value);
  }
}

export interface View {
  readonly claims: Claims;
  readonly settings: Layer | undefined;
}

/**
 * `views` are those of payloads that run together, oldest first. Returns the world of the newest, and for each the
 * world that it must be bound to, if that is another. Each sees the older ones' claims, where it has none of its own.
 */
export function worldsOf(views: readonly View[], hasCopies: boolean): { shared: World; own: (World | undefined)[] } {
  const wanted = views.map(({ claims }) => claims.entries());
  const newest = new Map(wanted.flat());
  const settings = views.at(-1)?.settings;
  const base = newest.size > 0 ? new Layer(programLayers.root, newest) : programLayers.root;
  const differing = new Map<Slot, unknown>();
  const own = views.map((view, i) => {
    for (const [slot, value] of wanted[i] ?? []) {
      if (slot.same(value, newest.get(slot))) differing.delete(slot);
      else differing.set(slot, value);
    }
    const isAlike = differing.size === 0 && (view.settings ?? settings) === settings;
    return isAlike ? undefined : new World(new Layer(base, differing), view.settings ?? settings, hasCopies);
  });
  return { shared: new World(base, settings, hasCopies), own };
}
