import type { Commit, Committer } from "./committer.js";

export interface FileStatus {
  /** The full path, in the form that this file system's methods take. */
  readonly path: string;
  readonly type: "file" | "directory";
  readonly size: number;
  /** The size above which the file is worth cutting into several splits. */
  readonly blockSize?: number;
  /** Changes when the file is replaced. */
  readonly version?: string;
  /** When the file was last written or touched, in milliseconds since 1970. */
  readonly modifiedAt?: number;
  /** True for a device, a pipe or a socket, which no output replaces. */
  readonly isSpecial?: boolean;
  /** @internal Where a directory is once links are followed. */
  readonly realPath?: string;
  /** @internal What `blockLocations` would give, if it came with the listing. */
  readonly blocks?: readonly BlockLocation[];
  /** @internal True if the file is being written, so that only `pin` can find its size. */
  readonly isOpen?: boolean;
}

/** What a reader knows of the bytes that it wants. A file system may ignore it. */
export interface ReadOptions {
  /** Nothing from here on will be read. */
  readonly end?: number;
  /** The file's `version` when it was listed. Reading any other should fail. */
  readonly version?: string;
  /** True if the reader is done with a chunk when it asks for the next, so that its memory may be used again. */
  readonly borrows?: boolean;
}

export interface BlockLocation {
  readonly start: number;
  readonly length: number;
  readonly hosts: readonly string[];
}

/** Where files are read from. Paths use `/`. In a job, it travels to executors as functions do. */
export interface FileSystem {
  /** Makes a path mean the same in every process, for instance by making it absolute. */
  resolve?(path: string): string;
  /** `undefined` when nothing is there. */
  status(path: string): Promise<FileStatus | undefined>;
  /**
   * A directory's children, in any order. Those whose names do not start with `prefix` may be left out, and so may those
   * whose names do not sort after `after`. Stores agree on that order only for ASCII.
   */
  list(directory: string, prefix?: string, after?: string): Promise<readonly FileStatus[]>;
  /** The bytes from `start` to the end of the file. The reader may stop early, and keeps the chunks unless it `borrows`. */
  read(path: string, start: number, options?: ReadOptions): AsyncIterable<Uint8Array>;
  /** Which hosts store which part of the file. */
  blockLocations?(path: string): Promise<readonly BlockLocation[]>;
  /** @internal Adds to the statuses of the files chosen as input what is too costly for every listing. */
  pin?(files: readonly FileStatus[]): Promise<FileStatus[]>;
}

/** How another process makes the same store: `new (await import(module))[name](options)`. */
export interface Recipe {
  /** A `file:` URL. By default, this package. */
  readonly module?: string;
  readonly name: string;
  /** Anything that JSON holds. */
  readonly options?: unknown;
}

/** What every store that can be saved to has, however it commits. */
export interface OutputFileSystem extends FileSystem {
  /** Writes a new file. In a store with directories, it fails if the file exists or its directory does not. */
  write(path: string, chunks: AsyncIterable<Uint8Array>): Promise<void>;
  /**
   * Makes a file whole, durably, and only if its name is free, in a directory that exists. Of racing calls, one gives
   * true. If it throws, the file may have been made. So it may after false, since a repeated request can lose to itself.
   */
  create?(path: string, bytes: Uint8Array): Promise<boolean>;
  /** Makes a file's bytes, or a directory's names, outlast a loss of power, in a store where `write` alone does not. */
  sync?(path: string): Promise<void>;
  /** Removes a file, or a directory with all that it holds. A missing path is no error. */
  remove(path: string): Promise<void>;
  /** The same, for a process that is exiting and cannot wait. */
  removeNow?(path: string): void;
  /** Makes a file's `modifiedAt` the present. Without it, the file is written again for that. */
  touch?(path: string): Promise<void>;
  /** Makes a directory and its missing parents. One that exists is no error. */
  makeDirectory?(path: string): Promise<void>;
  /** A path without its links, so that output replaces what a link points to. The path need not exist. */
  realPath?(path: string): Promise<string>;
  /** With one, a commit whose process is killed is settled at once, rather than by the next save. */
  recipe?(): Recipe | undefined;
}

/** A store whose output is committed by renaming it. */
export interface WritableFileSystem extends OutputFileSystem {
  makeDirectory(path: string): Promise<void>;
  /** Moves a file or directory atomically. A file replaces a file, and a directory only an empty one. */
  rename(from: string, to: string): Promise<void>;
  /** @internal Makes a directory that whoever knows its name can write to, and hides that name. */
  makeDropBox?(path: string): Promise<void>;
}

/** A store that commits in a way of its own, as one of objects must. */
export interface CommittingFileSystem extends OutputFileSystem {
  committer(commit: Commit): Committer;
}

/** Where results can be saved. */
export type Store = WritableFileSystem | CommittingFileSystem;
