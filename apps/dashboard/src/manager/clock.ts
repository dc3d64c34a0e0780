import { createStore } from "./store.js";

/** The clock of whoever feeds the page. It stands still while the link is lost, as all else on the page does. */
export const clock = createStore({ now: Date.now() });

export const useNow = (): number => clock.use(({ now }) => now);
