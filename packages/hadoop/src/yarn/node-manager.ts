import * as pb from "../../gen/yarn.js";
import type { Address, Configuration } from "../configuration/configuration.js";
import { RemoteException } from "../error.js";
import { type CallOptions, method, RpcClient } from "../rpc/client.js";
import type { Token } from "../rpc/digest.js";
import { encodeSecrets } from "./credentials.js";
import { protocolOf } from "./service.js";

const startContainers = method("startContainers", pb.StartContainersRequest, pb.StartContainersResponse);

/** A file that nodes fetch, and then keep for its user by these values. */
export interface SharedFile {
  readonly scheme: string;
  /** `host:port`, a nameservice, or empty. */
  readonly authority: string;
  readonly path: string;
  readonly size: number;
  /** A node refuses a file whose time differs. */
  readonly modifiedAt: number;
}

export interface Launch {
  /** By the names that they get in the container's folder. */
  readonly files: Readonly<Record<string, SharedFile>>;
  /** The node writes this and `env` into a script as they are, and copies that to the container's logs. */
  readonly command: string;
  readonly env: Readonly<Record<string, string>>;
  readonly secrets: Readonly<Record<string, string>>;
}

function localResource({ scheme, authority, path, size, modifiedAt }: SharedFile): pb.LocalResource.$Properties {
  const [, host, port = -1] = /^(.+?)(?::(\d+))?$/.exec(authority) ?? [];
  return {
    resource: { scheme, host, port: Number(port), file: path },
    size,
    timestamp: modifiedAt,
    type: pb.LocalResourceType.FILE,
    visibility: pb.LocalResourceVisibility.PRIVATE,
  };
}

/** Resolves once the node has taken the container on. What goes wrong later comes to the master as a status. */
export async function startContainer(
  node: { readonly configuration: Configuration; readonly address: Address; readonly token: () => Token },
  containerToken: pb.Token.$Properties | null | undefined,
  { files, command, env, secrets }: Launch,
  options: CallOptions,
): Promise<void> {
  const { configuration, address, token } = node;
  const title = "YARN's NodeManager";
  const rpc = new RpcClient({
    title,
    protocol: protocolOf("ContainerManagementProtocolPB"),
    configuration,
    addresses: [address],
    identity: { token },
    // Another node is a better hope than this one's return.
    patience: { firstMs: 200, longestMs: 1000, attempts: 4, withinMs: 5000 },
  });
  const containerLaunchContext = {
    localResources: Object.entries(files).map(([key, file]) => ({ key, value: localResource(file) })),
    environment: Object.entries(env).map(([key, value]) => ({ key, value })),
    command: [command],
    tokens: encodeSecrets(secrets),
  };
  const request = { startContainerRequest: [{ containerLaunchContext, containerToken }] };
  const { failedRequests } = await rpc.call(startContainers, request, options).finally(() => rpc.close());
  const failure = failedRequests[0]?.exception;
  if (failure) throw new RemoteException(`${title} on ${address.host}`, failure.className ?? "", failure.message ?? "");
}
