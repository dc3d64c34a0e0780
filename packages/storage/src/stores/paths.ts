export const nameOf = (path: string): string =>
  path.slice(path.lastIndexOf("/") + 1) || (path.split("/").findLast((name) => name !== "") ?? "");

/** All before a path's last name, with the slash. */
export const folderOf = (path: string): string => path.slice(0, path.lastIndexOf("/") + 1);

export const childOf = (directory: string, name: string): string => `${directory.replace(/\/$/, "")}/${name}`;

export const isWithin = (path: string, directory: string): boolean => `${path}/`.startsWith(childOf(directory, ""));

export const withoutLastSlash = (path: string): string => path.replace(/(?<=[^/])\/+$/, "");

/** In the order of stores' listings, which is that of UTF-8. JavaScript's differs only from the surrogates up. */
export const sortsAfter = (name: string, other: string): boolean =>
  /[\ud800-\uffff]/.test(other) ? Buffer.compare(Buffer.from(name), Buffer.from(other)) > 0 : name > other;
