import { createRequire } from "node:module";
import type * as ws from "ws";

// An import would first scan each of the package's files for its exports, which triples the time that it takes to load.
export const { WebSocket, WebSocketServer }: typeof ws = createRequire(import.meta.url)("ws");
