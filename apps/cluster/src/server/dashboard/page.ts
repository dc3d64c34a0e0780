import { readdir, readFile } from "node:fs/promises";
import { extname } from "node:path";
import { notFound } from "@heddle/manager";
import type { FastifyInstance } from "fastify";
import { pageFolder } from "../../own-packages.js";

/** YARN has its page there, and its clients look for it. */
export const PAGE_PATH = "/cluster";

const TYPES: Readonly<Record<string, string>> = {
  ".css": "text/css; charset=utf-8",
  ".js": "text/javascript; charset=utf-8",
  ".svg": "image/svg+xml",
};

const POLICY = [
  "default-src 'none'",
  ...["script", "style", "img", "connect"].map((kind) => `${kind}-src 'self'`),
  ...["base-uri", "form-action", "frame-ancestors"].map((directive) => `${directive} 'none'`),
  // With no policy to make trusted HTML, no string can become markup.
  "require-trusted-types-for 'script'",
  "trusted-types 'none'",
];

const HEADERS = {
  "content-security-policy": POLICY.join("; "),
  "cross-origin-opener-policy": "same-origin",
  "cross-origin-resource-policy": "same-origin",
  "referrer-policy": "no-referrer",
  "x-content-type-options": "nosniff",
};

/** The page holds no data, so anyone may have it. Every view's address gives the same one. */
export function addPageRoutes(server: FastifyInstance): void {
  const options = { config: { access: "public" } } as const;

  server.get("/", options, (_, reply) => reply.redirect(PAGE_PATH));

  for (const path of [PAGE_PATH, `${PAGE_PATH}/*`]) {
    server.get(path, options, async (_, reply) => {
      const page = await readFile(new URL("index.html", pageFolder()));
      return reply.headers(HEADERS).header("cache-control", "no-cache").type("text/html; charset=utf-8").send(page);
    });
  }

  server.get<{ Params: { file: string } }>(`${PAGE_PATH}/assets/:file`, options, async ({ params }, reply) => {
    const folder = new URL("assets/", pageFolder());
    const file = (await readdir(folder)).find((name) => name === params.file);
    const type = file && TYPES[extname(file)];
    if (!file || !type) throw notFound("The dashboard has no such file. Load the page again.");
    const bytes = await readFile(new URL(file, folder));
    // A file's name has the hash of its content.
    return reply.headers(HEADERS).header("cache-control", "max-age=31536000, immutable").type(type).send(bytes);
  });
}
