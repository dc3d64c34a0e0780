import { request } from "node:http";
import { text } from "node:stream/consumers";
import { Ajv2020 } from "ajv/dist/2020.js";
import { expect } from "vitest";

export const YARN = "/ws/v1/cluster";

/** Plain HTTP to the test's own manager, as any YARN client would speak it. The path is sent exactly as it is written. */
export const plainCaller =
  ({ manager, token }) =>
  (path, { method = "GET", body = undefined, ...headers } = {}) =>
    new Promise((resolve, reject) => {
      const all = { authorization: `Bearer ${token}`, ...(body && { "content-type": "application/json" }), ...headers };
      request(manager.url, { path, method, headers: all, agent: false }, async (response) => {
        const { statusCode: status, headers } = response;
        const answer = await text(response);
        resolve({
          status,
          headers,
          body: answer && /json/.test(headers["content-type"]) ? JSON.parse(answer) : answer,
        });
      })
        .on("upgrade", (_, socket) => {
          socket.destroy();
          resolve({ status: 101 });
        })
        .on("error", reject)
        .end(typeof body === "object" && !Buffer.isBuffer(body) ? JSON.stringify(body) : body);
    });

/** Every operation of the manager's OpenAPI document. */
export async function operationsOf(cluster) {
  const { body: document } = await plainCaller(cluster)("/api/v1/openapi.json");
  const operations = Object.entries(document.paths).flatMap(([path, methods]) =>
    Object.entries(methods).map(([method, operation]) => ({ path, method: method.toUpperCase(), ...operation })),
  );
  return { document, operations };
}

const ajv = new Ajv2020({ strict: false });
/** Every manager has the same document, so it is fetched, and each of its schemas compiled, only once. */
const validators = new Map();
let described: Awaited<ReturnType<typeof operationsOf>> | undefined;

/** A caller that also holds every reply to what the OpenAPI document promises. */
export async function checkedCaller(cluster) {
  described ??= await operationsOf(cluster);
  const [{ document, operations }, call] = [described, plainCaller(cluster)];
  return async (path, options = {}) => {
    const reply = await call(path, options);
    const { responses } =
      operations.find(
        (each) =>
          each.method === (options.method ?? "GET") &&
          RegExp(`^${each.path.replace("{id}", "[^/]+")}/?(\\?|$)`).test(path),
      ) ?? {};
    const [type] = reply.headers["content-type"]?.split(";") ?? [];
    if (!responses || !type || options.accept) return reply;
    const { schema } = (responses[reply.status] ?? responses.default).content[type];
    const key = JSON.stringify(schema);
    if (!validators.has(key)) validators.set(key, ajv.compile({ ...schema, components: document.components }));
    validators.get(key)(reply.body);
    expect(validators.get(key).errors, path).toBeNull();
    return reply;
  };
}

export const refusal = (status, exception, words = "") => ({
  status,
  body: { RemoteException: { exception, message: expect.stringContaining(words) } },
});
export const bad = (words = "") => refusal(400, "BadRequestException", words);
