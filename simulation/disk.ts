import type { Write } from "@heddle/manager";
import type { Process, World } from "./world.js";

/** Makes all of a commit or none of it, some time later. */
export class Disk {
  readonly records = new Map<string, string | Uint8Array>();
  fullUntil = 0;
  slowUntil = 0;

  constructor(
    private readonly world: World,
    private readonly onCommitted: (writes: readonly Write[]) => void,
  ) {}

  /** A writer that dies meanwhile loses either the commit, or only the news of it. */
  commit(writer: Process, writes: readonly Write[], done: (isStored: boolean) => void): void {
    const { world } = this;
    const pause = () => world.lasting(world.now < this.slowUntil ? 5000 : 10);
    writer.after(pause(), () => {
      const isStored = world.now >= this.fullUntil;
      if (isStored) {
        for (const [key, value] of writes)
          value === undefined ? this.records.delete(key) : this.records.set(key, value);
        this.onCommitted(writes);
      }
      writer.after(pause(), () => done(isStored));
    });
  }
}
