import { useSyncExternalStore } from "react";

/** A value outside React, and a hook that follows a part of it. */
export function createStore<State>(initial: State) {
  const listeners = new Set<() => void>();
  let state = initial;
  const subscribe = (listener: () => void) => {
    listeners.add(listener);
    return () => void listeners.delete(listener);
  };
  return {
    get: () => state,
    subscribe,
    set(change: Partial<State>): void {
      state = { ...state, ...change };
      for (const listener of listeners) listener();
    },
    use: <Part>(select: (state: State) => Part): Part => useSyncExternalStore(subscribe, () => select(state)),
  };
}
