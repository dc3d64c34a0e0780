// Services that limit their callers, for real servers and for a virtual clock alike.
import { Pacer } from "../src/driver/pacing/pacer.js";

/** Given the time in milliseconds, refuses a call with the pause that it asks for, or accepts it with undefined. */
export type Limiter = (now: number, tries: number) => { pauseMs?: number } | undefined;

export function tokenBucket(perSecond: number, size: number, saysWhen: boolean): Limiter {
  let [tokens, filledAt] = [size, 0];
  return (now) => {
    [tokens, filledAt] = [Math.min(size, tokens + ((now - filledAt) * perSecond) / 1000), now];
    if (tokens < 1) return saysWhen ? { pauseMs: 1000 * Math.ceil((1 - tokens) / perSecond) } : {};
    tokens--;
  };
}

export function fixedWindow(calls: number, windowMs: number, saysWhen: boolean): Limiter {
  let [window, used] = [0, 0];
  return (now) => {
    if (Math.floor(now / windowMs) > window) [window, used] = [Math.floor(now / windowMs), 0];
    if (used++ >= calls) return saysWhen ? { pauseMs: 1000 * Math.ceil((windowMs - (now % windowMs)) / 1000) } : {};
  };
}

export function seeded(seed: number): () => number {
  let state = seed;
  return () => {
    state = (Math.imul(state, 1_664_525) + 1_013_904_223) >>> 0;
    return state / 2 ** 32;
  };
}

/** Plays a job whose `slots` each make one call after another, and wait after a refusal as a task's do. */
export function play(limiter: Limiter, { seconds, slots = 16, latencyMs = 20, perSecond = undefined, seed = 1 }) {
  const [pacer, random] = [new Pacer(perSecond), seeded(seed)];
  const [queue, accepted, events] = [Array.from({ length: slots }, () => ({ tries: 0 })), [], []];
  const later = (at, run) => events.splice(events.findLastIndex((event) => event.at >= at) + 1, 0, { at, run });
  let [now, refused, mostTries] = [0, 0, 0];
  function call(slot, round) {
    const refusal = limiter(now, slot.tries++);
    mostTries = Math.max(mostTries, slot.tries);
    if (!refusal) {
      accepted.push(now);
      return later(now + latencyMs * (0.5 + random()), () => queue.push({ tries: 0 }));
    }
    refused++;
    later(now + Math.min(latencyMs, 50), () => {
      pacer.refused(now, round, refusal.pauseMs);
      const backoff = Math.min(10_000, 250 * 2 ** slot.tries) * (1 - random() / 2);
      later(now + Math.max(refusal.pauseMs ?? 0, backoff), () => queue.unshift(slot));
    });
  }
  while (now < 1000 * seconds) {
    while (events.at(-1)?.at <= now) events.pop().run();
    const granted = queue.length > 0 ? queue.splice(0, pacer.grant(now, queue.length)) : [];
    const { round } = pacer;
    for (const slot of granted) later(now + 2 * random(), () => call(slot, round));
    now = Math.min(events.at(-1)?.at ?? Infinity, queue.length > 0 ? pacer.nextTurnAt + random() : Infinity);
  }
  return { accepted, refused, mostTries };
}
