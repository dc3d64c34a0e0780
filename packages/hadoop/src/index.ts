export { type Address, Configuration } from "./configuration/configuration.js";
export { hadoopUser } from "./configuration/environment.js";
export { isRemote, RemoteException } from "./error.js";
export { type CallOptions, method, ONCE, type Patience, RpcClient } from "./rpc/client.js";
