import { defineConfig } from "vitest/config";

const { NODE_EXTRA_CA_CERTS = "" } = process.env;

export default defineConfig({
  test: {
    include: ["{apps,packages}/*/test/**/*.test.ts", "{bench,chaos,simulation,test}/**/*.test.ts"],
    exclude: ["**/node_modules/**", "**/fixtures/**", "bench/.work/**"],
    runner: "./test/runner.ts",
    // Built packages load as Node loads them, once, exactly as they would from a user's node_modules.
    server: { deps: { external: [/\/(dist|gen)\//] } },
    tags: [{ name: "slow", description: "Too costly for every change; `pnpm test:slow` runs these." }],
    // Node parses these certificates at each start, which can triple its cost, and tests start it a thousand times.
    env: { NODE_EXTRA_CA_CERTS: "", REGISTRY_CA_CERTS: NODE_EXTRA_CA_CERTS },
    // One more than two cores, since some files only wait for a heartbeat to lapse.
    maxWorkers: 3,
    testTimeout: 60_000,
    hookTimeout: 60_000,
  },
});
