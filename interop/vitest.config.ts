import { defineConfig } from "vitest/config";
import base from "../vitest.config.js";

export default defineConfig({
  test: {
    ...base.test,
    include: ["interop/**/*.test.ts"],
    exclude: ["**/node_modules/**", "interop/.work/**"],
    maxWorkers: 2,
    testTimeout: 120_000,
    hookTimeout: 120_000,
  },
});
