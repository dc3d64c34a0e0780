import { basename, dirname, join } from "node:path";
import { build } from "esbuild";
import { expect, test } from "vitest";
import { APPS, filesIn, manifestOf, PACKAGES, PROMISED, ROOT, read } from "./repository.js";

const MAY_IMPORT = {
  storage: ["hadoop"],
  datasets: ["storage", "runtime", "group-ops", "closures", "transport"],
  "group-ops": ["runtime", "closures", "transport"],
  reservations: ["resources"],
  "capacity-config": ["resources", "hadoop"],
  "mock-scheduler": ["scheduler", "capacity-config", "reservations", "resources"],
  client: ["reservations", "resources", "transport"],
  resources: [],
  base: [],
  manager: ["scheduler", "capacity-config", "reservations", "resources"],
  scheduler: ["capacity-config", "reservations", "resources"],
  runtime: ["closures", "transport", "client", "resources", "hadoop"],
  hadoop: [],
  closures: [],
  transport: [],
  dashboard: ["client", "manager"],
  cluster: PACKAGES.map((folder) => basename(folder)),
};

/** What each source file of a package imports, types included, which a bundler would drop. */
const importsOf = (folder) =>
  [".ts", ".tsx"]
    .flatMap((ending) => filesIn(`${folder}/src`, ending))
    .flatMap((file) =>
      [...read(file).matchAll(/(?:^(?:import|export|\}) ?[^"\n]*?from |^import |\bimport\()"([^"]+)"/gm)].map(
        ([, specifier]) => ({ file, specifier }),
      ),
    );

test.each([...PACKAGES, ...APPS])("%s imports only the layers below it, through their exports", (folder) => {
  const { devDependencies = {}, ...manifest } = manifestOf(folder);
  // The page is built into files that need nothing.
  const dependencies =
    folder === "apps/dashboard" ? devDependencies : { ...manifest.dependencies, ...manifest.optionalDependencies };
  const imports = importsOf(folder);
  expect(imports.length).toBeGreaterThan(0);
  for (const { file, specifier } of imports) {
    const where = `${file} imports ${specifier}`;
    const [, name, subpath] = /^(@[^/]+\/[^/]+|[^/]+)(.*)$/.exec(specifier);
    if (specifier.startsWith(".")) expect(join(dirname(file), specifier).startsWith(`${folder}/`), where).toBe(true);
    else if (!specifier.startsWith("node:"))
      expect(name in dependencies || `@types/${name}` in devDependencies, where).toBe(true);
    if (!name.startsWith("@heddle/")) continue;
    expect(["base", ...MAY_IMPORT[basename(folder)]], where).toContain(basename(name));
    expect(Object.keys(manifestOf(`packages/${basename(name)}`).exports), where).toContain(`.${subpath}`);
  }
});

/** Each circle among the files and folders that share a parent, as its members. A folder imports what its files do. */
function circlesIn(imports) {
  const edges = new Map();
  for (const { file, specifier } of imports.filter((each) => each.specifier.startsWith("."))) {
    const [from, to] = [file, join(dirname(file), specifier)].map((path) =>
      path.replace(/\.[jt]sx?$/, ".*").split("/"),
    );
    const depth = from.findIndex((part, at) => part !== to[at]) + 1;
    const [a, b] = [from, to].map((parts) => parts.slice(0, depth).join("/"));
    edges.set(a, (edges.get(a) ?? new Set()).add(b));
  }
  const cleared = new Set();
  function visit(node, path) {
    if (path.includes(node)) return [[...path.slice(path.indexOf(node)), node].join(" > ")];
    if (cleared.has(node)) return [];
    cleared.add(node);
    return [...(edges.get(node) ?? [])].flatMap((next) => visit(next, [...path, node]));
  }
  return [...edges.keys()].flatMap((node) => visit(node, []));
}

test.each([...PACKAGES, ...APPS])(
  "%s has no circle of imports between files or folders, not even of types",
  (folder) => {
    expect(circlesIn(importsOf(folder))).toEqual([]);
  },
);

test("circles are found between files, and between folders whose files form none", () => {
  const circles = (...pairs) => circlesIn(pairs.map(([file, specifier]) => ({ file, specifier })));
  expect(circles(["a.ts", "./b.js"], ["b.ts", "./a.js"])).toEqual(["a.* > b.* > a.*"]);
  expect(circles(["x/a.ts", "../y/b.js"], ["y/c.ts", "../x/d.js"])).toEqual(["x > y > x"]);
});

test("the page can be built with only the root's development dependencies, as when npm installs from git", () => {
  const { dependencies, devDependencies } = manifestOf("apps/dashboard");
  const libraries = Object.entries(devDependencies).filter(([name]) => !/^@(heddle|types)\//.test(name));
  expect(dependencies).toBeUndefined();
  expect(manifestOf(".").devDependencies).toMatchObject(Object.fromEntries(libraries));
  for (const { file } of importsOf("apps/dashboard"))
    expect(read(file), `${file} takes more than types from the workspace`).not.toMatch(
      /^import (?!type )[^"]*"@heddle\/(?!base\/durations")/m,
    );
});

test.each(["scheduler", "manager"])("the %s has no I/O, clock or timer", async (name) => {
  const options = {
    absWorkingDir: ROOT,
    entryPoints: filesIn(`packages/${name}/src`, ".ts"),
    outdir: "unused",
    write: false,
  };
  for (const { path, text } of (await build(options)).outputFiles) {
    expect(text, path).not.toMatch(
      /"node:|Date\.now|new Date\(\)|performance\.now|\bset(Timeout|Interval|Immediate)\b/,
    );
    // That one seeds a hash table, as V8 does its own, and gives its entries in the order in which they came.
    if (basename(path) !== "id-map.js") expect(text, path).not.toContain("Math.random");
  }
});

test("the root package offers the promised packages, has every package's dependencies, and all share one version", () => {
  const root = manifestOf(".");
  const manifests = [...PACKAGES, ...APPS].map(manifestOf);
  const thirdParty = manifests
    .flatMap(({ dependencies = {} }) => Object.entries(dependencies))
    .filter(([name]) => !name.startsWith("@heddle/"));
  expect(root.dependencies).toEqual(Object.fromEntries(thirdParty));
  expect(root.optionalDependencies).toEqual(Object.assign({}, ...manifests.map((each) => each.optionalDependencies)));
  expect(Object.keys(root.exports)).toEqual([".", ...PROMISED.map((name) => `./${name}`)]);
  expect(new Set(manifests.map(({ version }) => version))).toEqual(new Set([root.version]));
  expect(read("packages/transport/src/handshake.ts")).toContain(`VERSION = "${root.version}"`);
  expect(read("apps/cluster/src/cli/program.ts")).toContain(`.version("${root.version}")`);
});
