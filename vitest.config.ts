import { defineConfig } from "vitest/config";
import { RUNS_ALL } from "./test/effort.js";

const { NODE_EXTRA_CA_CERTS = "" } = process.env;
const exclude = ["**/node_modules/**", "**/fixtures/**", "**/.work/**"];
/** These send functions, which take along whatever this process has done to the packages that they use. */
const APART = "packages/{closures,datasets,group-ops}/test/**/*.test.ts";

export const common = {
  exclude,
  runner: "./test/runner.ts",
  // Built packages load as Node loads them, once, exactly as they would from a user's node_modules.
  server: { deps: { external: [/\/(dist|gen)\//] } },
  tags: [{ name: "slow", description: "Whole systems under real faults, at size or from npm.", skip: !RUNS_ALL }],
  // Node parses these certificates at each start, which can triple its cost, and tests start it a thousand times.
  env: { NODE_EXTRA_CA_CERTS: "", REGISTRY_CA_CERTS: NODE_EXTRA_CA_CERTS },
  testTimeout: 60_000,
  hookTimeout: 60_000,
};

export default defineConfig({
  test: {
    // One more than two cores, since some files only wait for a heartbeat to lapse.
    maxWorkers: 3,
    projects: [
      { test: { ...common, name: "apart", include: [APART] } },
      {
        test: {
          ...common,
          name: "shared",
          include: ["{apps,packages}/*/test/**/*.test.ts", "{bench,chaos,simulation,test}/**/*.test.ts"],
          exclude: [...exclude, APART],
          // Files take turns in one process, which loads and optimises Heddle once.
          isolate: false,
        },
      },
    ],
  },
});
