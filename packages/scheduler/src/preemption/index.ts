import type { PreemptionRound, PreemptionSnapshot } from "./snapshot.js";

export type * from "./snapshot.js";

/** One round of preemption. Pure: the same snapshot gives the same round. */
export declare function planPreemption(snapshot: PreemptionSnapshot): PreemptionRound;
