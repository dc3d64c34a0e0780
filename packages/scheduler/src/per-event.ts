import type { State } from "./state.js";

/** Remembers what `find` gives for each key until the next event. A listing asks for thousands of reasons to wait. */
export function perEvent<Key, Found>(find: (state: State, key: Key) => Found): (state: State, key: Key) => Found {
  // Each event has its own list of commands.
  const byEvent = new WeakMap<State["commands"], Map<Key, Found>>();
  return (state, key) => {
    const known = byEvent.get(state.commands) ?? new Map<Key, Found>();
    byEvent.set(state.commands, known);
    if (!known.has(key)) known.set(key, find(state, key));
    return known.get(key) as Found;
  };
}
