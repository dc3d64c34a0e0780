import { defineConfig } from "vitest/config";
import base from "../vitest.config.js";

export default defineConfig({ test: { ...base.test, include: ["interop/engines/scale.ts"], testTimeout: 600_000 } });
