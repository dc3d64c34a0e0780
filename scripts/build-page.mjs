// Builds the dashboard into apps/dashboard/dist, unless that was built from the very same files.
import { createHash } from "node:crypto";
import { existsSync, readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

const app = fileURLToPath(new URL("../apps/dashboard", import.meta.url));
const stamp = join(app, "dist/.sources");

const sources = readdirSync(join(app, "src"), { recursive: true }).map((file) => join("src", file));
// Taken as source, since npm links no workspace when it installs from git.
const DURATIONS = "../../packages/base/src/durations.ts";
const hash = createHash("sha256");
for (const file of [...sources.sort(), DURATIONS, "package.json", "tsconfig.json", "../../scripts/build-page.mjs"]) {
  if (statSync(join(app, file)).isFile()) hash.update(file).update(readFileSync(join(app, file)));
}
const digest = hash.digest("hex");

if (!existsSync(stamp) || readFileSync(stamp, "utf8") !== digest) {
  // Whatever the caller's environment says, or React's development build could be shipped.
  process.env.NODE_ENV = "production";
  const { build } = await import("vite");
  await build({
    configFile: false,
    root: join(app, "src"),
    base: "/cluster/",
    resolve: { alias: { "@heddle/base/durations": join(app, DURATIONS) } },
    logLevel: "warn",
    build: {
      outDir: join(app, "dist"),
      emptyOutDir: true,
      // The content security policy allows no data: address.
      assetsInlineLimit: 0,
      // One script, so that a page left open through an upgrade never asks for a part that is gone.
      chunkSizeWarningLimit: 1200,
      license: { fileName: "LICENSES.md" },
      reportCompressedSize: false,
      // The libraries' "use client" is meant for React on a server.
      rolldownOptions: { checks: { moduleLevelDirective: false, pluginTimings: false } },
    },
  });
  writeFileSync(stamp, digest);
}
