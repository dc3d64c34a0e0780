/** Work that grows with history. It yields wherever its host may let others have the thread. */
export type Sliced<Result> = Generator<undefined, Result>;

/** What is either made at once or sliced. */
export type Made<Work> = Work extends Sliced<infer Result> ? Result : Work;

const isSliced = (work: object): work is Sliced<unknown> => Symbol.iterator in work && "next" in work;

export function* made<Work extends object>(work: Work): Sliced<Made<Work>> {
  return (isSliced(work) ? yield* work : work) as Made<Work>;
}

/** For a caller that shares its thread with nobody. */
export function atOnce<Work extends object>(work: Work): Made<Work> {
  for (const slices = made(work); ; ) {
    const { done, value } = slices.next();
    if (done) return value;
  }
}
