import type { Inlet, Outlet, PipeReader } from "@heddle/transport";

interface Write {
  readonly parts: Uint8Array[];
  readonly done: (() => void) | undefined;
}

/** A pipe within one process. It has no buffer, so it is stricter than a socket about who waits for whom. */
export function memoryPipe(reader: PipeReader, delayMs: () => number): { inlet: Inlet; outlet: Outlet } {
  const writes: Write[] = [];
  let space = reader.space();
  let state: "idle" | "due" | "paused" | "closed" = "idle";
  let onDrained: (() => void) | undefined;

  function close(): void {
    if (state === "closed") return;
    state = "closed";
    for (const { done } of writes.splice(0)) done?.();
    onDrained?.();
    setImmediate(() => reader.ended());
  }

  function schedule(): void {
    if (state === "idle" && writes.length === 0 && onDrained) close();
    if (state !== "idle" || writes.length === 0) return;
    state = "due";
    const delay = delayMs();
    if (delay > 0) setTimeout(deliver, delay);
    else setImmediate(deliver);
  }

  function deliver(): void {
    const parts = writes[0]?.parts ?? [];
    for (let part = parts.shift(); part && state === "due"; part = parts.shift()) {
      const count = Math.min(part.length, space.length);
      space.set(part.subarray(0, count));
      if (count < part.length) parts.unshift(part.subarray(count));
      const flowing = reader.filled(count);
      space = reader.space();
      if (!flowing && state === "due") {
        state = "paused";
        return;
      }
    }
    if (state !== "due") return;
    writes.shift()?.done?.();
    state = "idle";
    schedule();
  }

  return {
    inlet: {
      resume() {
        if (state === "paused") state = "idle";
        schedule();
      },
      destroy: close,
    },
    outlet: {
      write(parts, done) {
        if (state === "closed") return done?.();
        writes.push({ parts: [...parts], done });
        schedule();
      },
      end: () =>
        new Promise((resolve) => {
          const earlier = onDrained;
          onDrained = () => resolve(earlier?.());
          if (state === "closed") resolve();
          schedule();
        }),
      destroy: close,
    },
  };
}
