import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

export const ROOT = fileURLToPath(new URL("..", import.meta.url));
export const read = (path) => readFileSync(join(ROOT, path), "utf8");
export const manifestOf = (folder) => JSON.parse(read(join(folder, "package.json")));
export const filesIn = (folder, ending) =>
  readdirSync(join(ROOT, folder), { recursive: true })
    .filter((file) => file.endsWith(ending))
    .map((file) => join(folder, file));

const foldersIn = (parent) =>
  readdirSync(join(ROOT, parent))
    .map((name) => `${parent}/${name}`)
    .filter((folder) => existsSync(join(ROOT, folder, "package.json")));
export const PACKAGES = foldersIn("packages");
export const APPS = foldersIn("apps");

/** A page's TypeScript blocks, each with the lines that its `// =>` comments say it prints. */
export const examplesIn = (page) =>
  [...read(page).matchAll(/^```ts\n(.*?)^```/gms)].map(([, code], index) => ({
    page,
    number: index + 1,
    code,
    printed: [...code.matchAll(/\/\/ => (.*)$/gm)].map(([, line]) => line),
  }));

/** The packages whose API is promised, by name. The others are internal. */
export const PROMISED = [
  "capacity-config",
  "client",
  "datasets",
  "group-ops",
  "mock-scheduler",
  "reservations",
  "resources",
  "storage",
];
