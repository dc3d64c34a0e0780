// Reads and writes shelves for the executors that run under another account.
import type { Shelf } from "@heddle/storage/internal";
import type { Fetched, ShelfRequest } from "../executor/memo/remote-shelf.js";

/** A folder of entries or answers, or a file in one. The driver may have rights that its executors must not borrow. */
const ENTRY = /^[\da-f]{32}(\/[\da-f][\w.~-]*){0,2}$/;

const lent = new Map<string, Shelf>();

export function lend(shelf: Shelf): void {
  if (shelf.owner !== undefined) lent.set(shelf.directory, shelf);
}

export async function serveShelf(request: ShelfRequest): Promise<unknown> {
  const { directory, name } = request;
  const shelf = lent.get(directory);
  if (!shelf || !ENTRY.test(name)) throw new Error(`No dataset keeps ${name} in ${directory}.`);
  switch (request.kind) {
    case "find":
      return shelf.find(name);
    case "list":
      return shelf.list(name);
    case "put":
      return shelf.put(name, request.content);
    case "remove":
      return shelf.remove([name]);
    case "get": {
      let isDamaged = false;
      const content = await shelf.get(name, () => (isDamaged = true));
      return { content, isDamaged } satisfies Fetched;
    }
  }
}
