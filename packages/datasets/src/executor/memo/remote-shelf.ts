// A shelf on a local disk is its owner's. An executor of another account has the driver read and write for it, so that
// the files need be open to nobody else, and the owner's next run can use and sweep them.
import type { ExecutorContext } from "@heddle/runtime";
import type { FileStatus, Shelf } from "@heddle/storage/internal";

export type ShelfRequest = { readonly directory: string; readonly name: string } & (
  | { readonly kind: "find" | "list" | "get" | "remove" }
  | { readonly kind: "put"; readonly content: Uint8Array }
);

export interface Fetched {
  readonly content: Uint8Array | undefined;
  readonly isDamaged: boolean;
}

export type TaskShelf = Pick<Shelf, "directory" | "find" | "list" | "get" | "put" | "remove">;

export function shelfFor(shelf: Shelf, { ask }: ExecutorContext): TaskShelf {
  if (shelf.owner === undefined || shelf.owner === process.getuid?.()) return shelf;
  const { directory } = shelf;
  const send = <T>(request: ShelfRequest) => ask(request) as Promise<T>;
  return {
    directory,
    find: (name) => send<FileStatus | undefined>({ kind: "find", directory, name }),
    list: (name) => send<Map<string, FileStatus>>({ kind: "list", directory, name }),
    put: (name, content) => send({ kind: "put", directory, name, content }),
    async get(name, damaged) {
      const { content, isDamaged } = await send<Fetched>({ kind: "get", directory, name });
      if (isDamaged) damaged?.();
      return content;
    },
    async remove(names) {
      await Promise.allSettled(names.map((name) => send({ kind: "remove", directory, name })));
    },
  };
}
