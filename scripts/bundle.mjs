// Builds the root package, `heddle`: every workspace package bundled into dist/, with most third-party ones external.
// npm runs this when it installs from git, so it relies on neither pnpm, turbo nor workspace links.
import { execFileSync } from "node:child_process";
import { cpSync, existsSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { basename, dirname, join, relative } from "node:path";
import { build } from "esbuild";
import { EMBEDDED, embeddedLicences, embedding } from "./embed.mjs";
import { manifestOf, packages, prepareSources, ROOT } from "./sources.mjs";

process.chdir(ROOT);
const sources = await prepareSources();
/** Those that the root package offers. The others are internal. */
const offered = packages.filter((name) => `./${name}` in manifestOf(".").exports);

// A file that is started or loaded by its URL is named NAME.entry.ts, and keeps that name in the flat dist/.
const entryPoints = Object.fromEntries([
  ...offered.map((name) => [name, sources[`@heddle/${name}`]]),
  ...["apps/cluster", ...packages.map((name) => `packages/${name}`)].flatMap((folder) =>
    readdirSync(`${folder}/src`)
      .filter((file) => file.endsWith(".entry.ts"))
      .map((file) => [file === "cli.entry.ts" ? "cli" : basename(file, ".ts"), `${folder}/src/${file}`]),
  ),
]);

// The reason is in packages/closures/src/reflection/introductions.ts.
const INTRODUCTION = '(globalThis[Symbol.for("heddle.introductions")] ??= []).push([import.meta.url, function () {}]);';

/** The third-party packages that one of the workspace needs, however indirectly. */
const librariesOf = (name) => [
  ...new Set(
    Object.keys(manifestOf(`packages/${name}`).dependencies ?? {}).flatMap((each) =>
      each.startsWith("@heddle/") ? librariesOf(basename(each)) : each,
    ),
  ),
];

// YARN's nodes are sent these. The client's zod is for the schemas of the manager's routes.
const JOB_LIBRARIES = librariesOf("datasets").filter((name) => ![...EMBEDDED, "zod"].includes(name));

const options = {
  outdir: "dist",
  bundle: true,
  format: "esm",
  platform: "node",
  target: "node20.19",
  packages: "external",
  alias: sources,
  banner: { js: `${INTRODUCTION}\n${embedding.banner}` },
  define: {
    HEDDLE_BUNDLE: "true",
    // As text, since esbuild would make an array a module that every file imports.
    HEDDLE_JOB_LIBRARIES: JSON.stringify(JOB_LIBRARIES.join()),
    ...embedding.define,
  },
  plugins: [embedding.plugin],
  metafile: true,
  logLevel: "warning",
};
// A thread shares no modules with its process, so each of these is one file, with only the code that it uses.
const THREADS = ["attendant.entry", "loader-hooks.entry"];
const entriesWhere = (test) => Object.fromEntries(Object.entries(entryPoints).filter(([name]) => test(name)));
const builds = await Promise.all([
  build({ ...options, entryPoints: entriesWhere((name) => !THREADS.includes(name)), splitting: true }),
  build({ ...options, entryPoints: entriesWhere((name) => THREADS.includes(name)) }),
]);
for (const file of readdirSync("dist")) {
  const isOutput = builds.some(({ metafile }) => metafile.outputs[`dist/${file}`]);
  if (file !== "types" && !isOutput) rmSync(`dist/${file}`, { recursive: true });
}
dropNeedlessImports(builds[0].metafile.outputs);
writeFileSync("dist/LICENSES.md", embeddedLicences());

await import("./build-page.mjs");
cpSync("apps/dashboard/dist", "dist/dashboard", { recursive: true });

if (!process.argv.includes("--no-types")) emitTypes();

/**
 * Node resolves every import of every file. esbuild has each name all the chunks that it needs through others, and gives
 * each the banner, which few use.
 */
function dropNeedlessImports(outputs) {
  const importsOf = (file) =>
    outputs[file].imports.flatMap(({ path, kind }) => (kind === "import-statement" && outputs[path] ? path : []));
  for (const file of Object.keys(outputs)) {
    const implied = new Set(importsOf(file).flatMap(importsOf));
    for (const chunk of implied) for (const further of importsOf(chunk)) implied.add(further);
    const drop = (line, name) => (implied.has(`dist/${name}`) ? "" : line);
    const code = readFileSync(file, "utf8").replace(/^import "\.\/(chunk-\w+\.js)";\n/gm, drop);
    const bare = code.replace(embedding.banner, "");
    writeFileSync(file, /\brequire\b/.test(bare) ? code : bare);
  }
}

function emitTypes() {
  rmSync("dist/types", { recursive: true, force: true });
  const config = {
    extends: "../tsconfig.base.json",
    compilerOptions: {
      emitDeclarationOnly: true,
      // Each package is checked by its own build, where its development dependencies are installed.
      noCheck: true,
      rootDir: "..",
      outDir: "types",
      paths: Object.fromEntries(Object.entries(sources).map(([name, file]) => [name, [`.${file}`]])),
    },
    files: [entryPoints["heddle.entry"], ...offered.map((name) => entryPoints[name])].map((file) => join("..", file)),
  };
  writeFileSync("dist/tsconfig.json", JSON.stringify(config));
  execFileSync(process.execPath, ["node_modules/typescript/bin/tsc", "-p", "dist"], { stdio: "inherit" });
  rmSync("dist/tsconfig.json");

  for (const name of packages.filter((name) => existsSync(`packages/${name}/gen`))) {
    cpSync(`packages/${name}/gen`, `dist/types/packages/${name}/gen`, {
      recursive: true,
      filter: (file) => !/\.(js|sources)$/.test(file),
    });
  }
  for (const file of readdirSync("dist/types", { recursive: true }).filter((name) => name.endsWith(".d.ts"))) {
    const pathTo = (source) => `./${relative(dirname(file), source).replace(/\.ts$/, ".js")}`;
    const text = readFileSync(`dist/types/${file}`, "utf8");
    writeFileSync(
      `dist/types/${file}`,
      text.replace(/"(@heddle\/[^"]+)"/g, (whole, name) => (sources[name] ? `"${pathTo(sources[name])}"` : whole)),
    );
  }
}
