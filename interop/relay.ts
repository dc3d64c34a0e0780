import { once } from "node:events";
import { createServer, request as forward } from "node:http";
import { onTestFinished } from "vitest";

/**
 * Stands before a test's own server, notes each request, and does to it what `meddle` says: refuse it with a `status`,
 * `hangUp`, or after some `bytes` of the reply break the connection, or `stall`. A redirection leads to a relay of its own.
 */
export async function relay(target, meddle = async (_request) => undefined, requests = []) {
  const onward = new Map();
  const server = createServer(async (request, response) => {
    const { method, url, headers } = request;
    requests.push({ method, url, headers });
    const { status, hangUp, bytes = Number.POSITIVE_INFINITY, stall } = (await meddle({ method, url, headers })) ?? {};
    if (hangUp) return void request.socket.resetAndDestroy();
    if (status) return void request.resume().on("end", () => response.writeHead(status).end());
    const upstream = forward(target, { method, path: url, headers }, async (reply) => {
      if (reply.statusCode === 307) {
        const { origin } = new URL(reply.headers.location);
        if (!onward.has(origin)) onward.set(origin, relay(origin, meddle, requests));
        reply.headers.location = reply.headers.location.replace(origin, (await onward.get(origin)).url);
      }
      response.writeHead(reply.statusCode, reply.headers);
      let left = bytes;
      try {
        for await (const chunk of reply) {
          await new Promise((resolve) => response.write(chunk.subarray(0, left), resolve));
          left -= chunk.length;
          if (left < 0) return void (stall || response.destroy());
        }
        response.end();
      } catch {
        response.destroy();
      }
    });
    response.on("close", () => response.writableFinished || upstream.destroy());
    request.pipe(upstream.on("error", () => response.destroy()));
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => {
    server.close();
    server.closeAllConnections();
  });
  return { url: `http://127.0.0.1:${server.address().port}`, requests };
}
