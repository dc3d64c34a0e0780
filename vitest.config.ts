import { defineConfig } from "vitest/config";

export default defineConfig({
  test: {
    include: ["{apps,packages}/*/test/**/*.test.ts", "{bench,chaos,test}/**/*.test.ts"],
    exclude: ["**/node_modules/**", "**/fixtures/**", "bench/.work/**"],
    // Built packages load as Node loads them, once, exactly as they would from a user's node_modules.
    server: { deps: { external: [/\/(dist|gen)\//] } },
    maxWorkers: 2,
    testTimeout: 60_000,
    hookTimeout: 60_000,
  },
});
