import { fork } from "node:child_process";
import { once } from "node:events";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import fc from "fast-check";
import { expect, onTestFinished, test } from "vitest";
import { casesOf } from "../../../test/effort.js";
import { capture, fingerprintOf, prepare } from "../dist/index.js";
import { CHANGES, program, STYLES } from "./fixtures/edits.js";
import { project, RUNNER } from "./fixtures/project.mjs";

const FINGERPRINTER = fileURLToPath(new URL("./fixtures/fingerprinter.mjs", import.meta.url));

function inProcess(script, args, execArgv) {
  const child = fork(script, args, { execArgv });
  const ended = once(child, "exit");
  onTestFinished(() => void child.kill());
  return async (path) => {
    child.send(path);
    const [answer] = await Promise.race([once(child, "message"), ended]);
    return answer;
  };
}

const runners = {
  "Heddle's loader": [() => inProcess(RUNNER, [FINGERPRINTER], [])],
  tsx: [() => inProcess(FINGERPRINTER, [], ["--import", "tsx"]), "slow"],
  vitest: [
    () => async (path) => {
      await prepare();
      return fingerprintOf(capture((await import(path)).task), () => undefined, []);
    },
    "slow",
  ],
};

const digestsIn = ({ ingredients }) => Object.fromEntries(ingredients.map(({ name, digest }) => [name, digest]));

for (const [name, [start, ...tags]] of Object.entries(runners)) {
  test(`under ${name}, an edit changes a fingerprint if and only if it has a meaning`, { tags }, async () => {
    // Each program has a folder of its own, and each process has made other captures before.
    const [first, second] = [start(), start()];
    const path = (styles, changes) =>
      join(project({ "package.json": '{ "type": "module" }', ...program(styles, changes) }), "job.ts");
    const [styles, all] = [fc.subarray([...STYLES]), Object.keys(CHANGES)];
    const property = fc.asyncProperty(
      styles,
      styles,
      fc.subarray(all),
      fc.subarray(all, { maxLength: 2 }),
      async (a, b, base, edits) => {
        const edited = all.filter((change) => base.includes(change) !== edits.includes(change));
        const [before, after] = await Promise.all([first(path(a, base)), second(path(b, edited))]);
        const [was, is] = [digestsIn(before), digestsIn(after)];
        expect(Object.keys(is).sort()).toEqual(Object.keys(was).sort());
        expect(new Set(Object.keys(is).filter((key) => is[key] !== was[key]))).toEqual(
          new Set(edits.map((edit) => CHANGES[edit])),
        );
        expect(after.digest === before.digest).toBe(edits.length === 0);
      },
    );
    const examples = [[[], STYLES, [], []], ...(tags.length > 0 ? [] : all.map((change) => [[], [], [], [change]]))];
    await fc.assert(property, { seed: 19, numRuns: examples.length + casesOf(20), examples, endOnFailure: true });
  });
}
