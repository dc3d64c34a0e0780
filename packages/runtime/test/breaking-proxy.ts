import { once } from "node:events";
import { connect, createServer } from "node:net";

/**
 * Stands before a URL. The first connection to carry the word `trigger` loses that and all else that goes the same
 * way, and neither end is told: it stays open, and is never closed for the other.
 */
export async function breakingProxy({ onTestFinished }, url, trigger) {
  const sockets = [];
  let broken = false;
  function forward(from, to) {
    let drops = false;
    sockets.push(from);
    from.on("data", (chunk) => {
      if (!broken && chunk.includes(trigger)) broken = drops = true;
      if (!drops) to.write(chunk);
    });
    for (const event of ["error", "end"]) from.on(event, () => drops || to.end());
  }
  const target = new URL(url);
  const server = createServer({ allowHalfOpen: true }, (client) => {
    const upstream = connect({ host: target.hostname, port: Number(target.port), allowHalfOpen: true });
    forward(client, upstream);
    forward(upstream, client);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => {
    server.close();
    for (const socket of sockets) socket.destroy();
  });
  return `${target.protocol}//127.0.0.1:${server.address().port}`;
}
