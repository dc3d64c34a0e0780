// Jobs load these libraries in several threads. Finding their fifty files takes Node longer than running them, so
// the root package's bundle holds copies.
import { readdirSync, readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { manifestOf, ROOT } from "./sources.mjs";

export const EMBEDDED = ["commander", "hyparquet", "long", "protobufjs", "ws"];

const require = createRequire(join(ROOT, "package.json"));

/** What esbuild needs to embed them. */
export const embedding = {
  // Most are CommonJS, and load Node's modules with `require`.
  banner: 'import { createRequire as requireFrom } from "node:module"; const require = requireFrom(import.meta.url);',
  // These spare ws a search for two optional addons.
  define: { "process.env.WS_NO_BUFFER_UTIL": "true", "process.env.WS_NO_UTF_8_VALIDATE": "true" },
  plugin: {
    name: "embed",
    setup(build) {
      build.onResolve({ filter: new RegExp(`^(${EMBEDDED.join("|")})($|/)`) }, ({ path }) => ({
        path: path.startsWith("hyparquet") ? fileURLToPath(import.meta.resolve(path)) : require.resolve(path),
      }));
      // The transport package loads ws in a way that is quick without a bundler, but that a bundler cannot follow.
      build.onLoad({ filter: /transport[/\\]src[/\\]ws\.ts$/ }, () => ({
        contents: 'export const { WebSocket, WebSocketServer } = require("ws");',
      }));
    },
  },
};

/** Their licences, as Markdown. */
export function embeddedLicences() {
  const sections = EMBEDDED.map((name) => {
    const folder = join("node_modules", name);
    const file = readdirSync(join(ROOT, folder)).find((file) => /^licen[cs]e/i.test(file));
    return `## ${name} ${manifestOf(folder).version}\n\n${readFileSync(join(ROOT, folder, file), "utf8").trim()}\n`;
  });
  return ["# Licences of the libraries in these files\n", ...sections].join("\n");
}
