// A class, a built-in prototype or a package exists once in a process, but each function must see it as it was when
// that function was captured. A world is one such view. Usually a task has one, and entering it costs a few writes.

import { createHook, executionAsyncResource } from "node:async_hooks";
import { inspectorIsOpen } from "../reflection/inspector.js";
import { isObject } from "../reflection/objects.js";
import { type Layer, Layers } from "./layers.js";

/** The state of the program's own classes, and its changes to built-ins. */
export const programLayers = new Layers();
/** The settings of packages: a layer for each statement that changed some. */
export const packageLayers = new Layers();

/** The world of all code that no other has claimed. */
let ambient: World | undefined;
/** The world of the code that is running, if it has been followed there. */
let followed: World | undefined;
/** In a driver, the settings that its own code runs with. */
let ownSettings: Layer | undefined;
let followers = 0;
const interrupted: (World | undefined)[] = [];
const worlds = new WeakMap<object, World>();

// Slows every promise, so it is on only while worlds take turns.
const hook = createHook({
  init(_id, _type, _trigger, resource) {
    if (followed) worlds.set(resource, followed);
  },
  before() {
    interrupted.push(followed);
    follow(worlds.get(executionAsyncResource()));
  },
  after: () => follow(interrupted.pop()),
});

function follow(world: World | undefined): void {
  followed = world;
  const active = world ?? ambient;
  programLayers.moveTo(active?.program ?? programLayers.root);
  packageLayers.moveTo(active?.settings ?? ownSettings ?? packageLayers.top);
}

function startFollowing(): void {
  if (followers++ === 0) hook.enable();
}

function stopFollowing(): void {
  if (--followers > 0) return;
  hook.disable();
  interrupted.length = 0;
  follow(undefined);
}

export function activeWorld(): World | undefined {
  return followed ?? ambient;
}

export function keepOwnSettings(): void {
  ownSettings = packageLayers.top;
}

export class World {
  constructor(
    readonly program = programLayers.root,
    /** Absent if its functions use no package. */
    readonly settings?: Layer,
    /** It is in the driver's own process, where it has copies of classes beside the originals. */
    readonly hasCopies = false,
  ) {}

  /** It asks for nothing. */
  get isBlank(): boolean {
    return this.program === programLayers.root && !this.settings && !this.hasCopies;
  }

  /** Runs `work` in this world, as far as its first await. */
  within<T>(work: () => T): T {
    const outer = followed;
    try {
      follow(this);
      return work();
    } finally {
      follow(outer);
    }
  }

  /** Runs a whole task in this world. With `mixed`, it calls functions that are bound to others. */
  async run<T>(task: () => T | Promise<T>, mixed = false): Promise<T> {
    if (!mixed && this.isBlank) return task();
    // In the driver, the program's own code runs between the steps of a task.
    if (mixed || activeWorld() || inspectorIsOpen()) return this.bind(async () => task())();
    try {
      ambient = this;
      follow(followed);
      return await task();
    } finally {
      ambient = undefined;
      follow(followed);
    }
  }

  /** A function that is in this world whenever it runs: after an await too, and each time its generator resumes. */
  bind<A extends unknown[], R>(fn: (...args: A) => R): (...args: A) => R {
    return (...args) => {
      startFollowing();
      try {
        const result = this.within(() => fn(...args));
        if (result instanceof Promise) {
          startFollowing();
          return result.finally(stopFollowing) as R;
        }
        return isObject(result) && isGenerator(result) ? (this.#bindGenerator(result) as R) : result;
      } finally {
        stopFollowing();
      }
    };
  }

  #bindGenerator(generator: object): object {
    for (const name of ["next", "return", "throw"]) {
      const resume = Reflect.get(generator, name);
      if (resume) Reflect.set(generator, name, this.bind(resume.bind(generator)));
    }
    return generator;
  }
}

function isGenerator(value: object): boolean {
  return (
    "next" in value && typeof value.next === "function" && (Symbol.iterator in value || Symbol.asyncIterator in value)
  );
}

/** Keeps a function that outlives its task in that task's world. */
export function keepWorld<A extends unknown[], R>(fn: (...args: A) => R): (...args: A) => R | Promise<Awaited<R>> {
  const world = activeWorld();
  return world ? (...args) => world.run(() => fn(...args)) as Promise<Awaited<R>> : fn;
}
