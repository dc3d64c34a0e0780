import { keyPart, type Shelf, timePart } from "./shelf.js";

export interface Item {
  readonly user: string;
  readonly id: string;
  /** Its age counts from this. */
  readonly at: number;
}

interface Holding {
  readonly user: string;
  bytes: number;
  /** None of the user's items is older. */
  since: number;
}

/**
 * Shares a size between users. While there is too much, whoever holds the most loses their oldest item. So a user
 * who holds no more than an equal share loses nothing, whatever the others do.
 */
export class Quota {
  bytes = 0;
  readonly #holdings = new Map<string, Holding>();

  constructor(
    private readonly shelf: Shelf,
    private readonly prefix: string,
    readonly limit: number,
  ) {
    for (const key of shelf.keys(`${prefix}users/`)) {
      const { user = "", bytes = 0 } = shelf.get<Holding>(key) ?? {};
      this.#holdings.set(keyPart(user), { user, bytes, since: 0 });
      this.bytes += bytes;
    }
  }

  /** Sets an item's size. With none, it is gone. */
  charge({ user, id, at }: Item, bytes: number): void {
    const owner = keyPart(user);
    const key = `${this.prefix}items/${owner}/${timePart(at)}/${id}`;
    const change = bytes - (this.shelf.get<number>(key) ?? 0);
    if (change === 0) return;
    const holding = this.#holdings.get(owner) ?? { user, bytes: 0, since: at };
    holding.bytes += change;
    holding.since = Math.min(holding.since, at);
    this.bytes += change;
    if (holding.bytes > 0) this.#holdings.set(owner, holding);
    else this.#holdings.delete(owner);
    this.shelf.putText(key, bytes > 0 ? String(bytes) : undefined);
    this.shelf.put(`${this.prefix}users/${owner}`, holding.bytes > 0 ? { user, bytes: holding.bytes } : undefined);
  }

  /** Has `drop` remove what is from before a time, and then what there is no room for. It yields after each. */
  *trim(before: number, drop: (id: string) => void): Generator<undefined> {
    const remove = (item: Item) => {
      this.charge(item, 0);
      drop(item.id);
    };
    for (const holding of this.#holdings.values()) {
      while (holding.bytes > 0 && holding.since < before) {
        const oldest = this.#oldestOf(holding);
        holding.since = oldest.at;
        if (oldest.at < before) remove(oldest);
        yield;
      }
    }
    while (this.bytes > this.limit) {
      remove(this.#oldestOf([...this.#holdings.values()].reduce((a, b) => (b.bytes > a.bytes ? b : a))));
      yield;
    }
  }

  #oldestOf({ user }: Holding): Item {
    const [key] = this.shelf.keys(`${this.prefix}items/${keyPart(user)}/`, { limit: 1 });
    if (!key) throw new TypeError(`"${user}" is charged under ${this.prefix}, but has no item there.`);
    const [at, id = ""] = key.split("/").slice(-2);
    return { user, id, at: Number(at) };
  }
}
