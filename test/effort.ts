const { HEDDLE_TESTS } = process.env;

/** `HEDDLE_TESTS=all`, as in CI, adds the tests tagged `slow` and plays every case of each property. */
export const RUNS_ALL = HEDDLE_TESTS === "all";

/** How many of a property's seeded cases to play. A quick run plays the first quarter. */
export const casesOf = (cases) => (RUNS_ALL ? cases : Math.ceil(cases / 4));
