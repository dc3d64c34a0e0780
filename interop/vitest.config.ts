import { defineConfig } from "vitest/config";
import { common } from "../vitest.config.js";

export default defineConfig({
  test: { ...common, include: ["interop/**/*.test.ts"], maxWorkers: 2, testTimeout: 120_000, hookTimeout: 120_000 },
});
