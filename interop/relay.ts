import { once } from "node:events";
import { createServer, request as forward } from "node:http";
import { onTestFinished } from "vitest";

/**
 * Stands before a test's own server, notes each request, and does to it what `meddle` says: refuse it with a `status`,
 * and perhaps a `body`; `hangUp`; `lose` the reply; or after some `bytes` of it break the connection, or `stall`.
 * A redirection leads to a relay of its own, unless it is to be `direct`.
 */
export async function relay(target, meddle = async (_request) => undefined, requests = []) {
  const onward = new Map();
  const server = createServer(async (request, response) => {
    const { method, url, headers } = request;
    requests.push({ method, url, headers });
    const action = (await meddle({ method, url, headers })) ?? {};
    const { status, body, hangUp, lose, bytes = Number.POSITIVE_INFINITY, stall, direct } = action;
    if (hangUp) return void request.socket.resetAndDestroy();
    if (status) return void request.resume().on("end", () => response.writeHead(status).end(body));
    const upstream = forward(target, { method, path: url, headers }, async (reply) => {
      if (lose) return void reply.resume().on("end", () => response.destroy());
      if (reply.statusCode === 307 && !direct) {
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
