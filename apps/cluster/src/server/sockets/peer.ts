import type { Holder } from "@heddle/manager";
import type { Channel } from "@heddle/transport";

export type Sent<Method extends { request: { encode(message: never): unknown } }> = Parameters<
  Method["request"]["encode"]
>[0];
export type Peer = Readonly<{ session: number; channel: Channel; holder: Holder; managerHost(): string | undefined }>;
