// Builds the dashboard and the page of a local run into apps/dashboard/dist, unless that was built from the very same files.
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

const shared = {
  configFile: false,
  root: join(app, "src"),
  resolve: { alias: { "@heddle/base/durations": join(app, DURATIONS) } },
  logLevel: "warn",
};
const output = {
  // One script, so that a page left open through an upgrade never asks for a part that is gone.
  chunkSizeWarningLimit: 1200,
  license: { fileName: "LICENSES.md" },
  reportCompressedSize: false,
};
// The libraries' "use client" is meant for React on a server.
const checks = { moduleLevelDirective: false, pluginTimings: false };

/** One file that needs no other, with an empty element for the run's JSON. */
function runPage(files) {
  const textOf = (ending) => {
    const { code, source } = files.find(({ fileName }) => fileName.endsWith(ending));
    return String(code ?? source);
  };
  // HTML would end the element at these, or never, or read another character. They occur only inside literals.
  const script = textOf(".js")
    .replace(/<(?=\/?script|!--)/gi, "\\x3c")
    .replaceAll("\0", "\\x00");
  const style = textOf(".css");
  const only = (text) => `'sha256-${createHash("sha256").update(text).digest("base64")}'`;
  const policy = [
    `default-src 'none'; script-src ${only(script)}; style-src ${only(style)}; img-src data:; connect-src 'self'`,
    "base-uri 'none'; form-action 'none'; require-trusted-types-for 'script'; trusted-types 'none'",
  ];
  return `<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta http-equiv="content-security-policy" content="${policy.join("; ")}">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta name="color-scheme" content="light dark">
<meta name="generator" content="Heddle ${JSON.parse(readFileSync(join(app, "package.json"))).version}">
<title>Heddle</title>
<link rel="icon" href="data:image/svg+xml;base64,${readFileSync(join(app, "src/mark.svg"), "base64")}">
<script type="application/json" id="run"></script>
<style>${style}</style>
</head>
<body>
<noscript>This page needs JavaScript.</noscript>
<div id="page"></div>
<script type="module">${script}</script>
<!--
${textOf(".md").replaceAll("--", "- -")}
-->
</body>
</html>
`;
}

if (!existsSync(stamp) || readFileSync(stamp, "utf8") !== digest) {
  // Whatever the caller's environment says, or React's development build could be shipped.
  process.env.NODE_ENV = "production";
  const { build } = await import("vite");
  await build({
    ...shared,
    base: "/cluster/",
    // The dashboard's content security policy allows no data: address.
    build: {
      ...output,
      outDir: join(app, "dist"),
      emptyOutDir: true,
      assetsInlineLimit: 0,
      rolldownOptions: { checks },
    },
  });
  const input = join(app, "src/run/main.tsx");
  const run = await build({
    ...shared,
    build: { ...output, write: false, assetsInlineLimit: () => true, rolldownOptions: { input, checks } },
  });
  writeFileSync(join(app, "dist/run.html"), runPage(run.output));
  writeFileSync(stamp, digest);
}
