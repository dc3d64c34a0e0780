export { type Address, Configuration } from "./configuration/configuration.js";
export { hadoopUser } from "./configuration/user.js";
export { isRemote, RemoteException } from "./error.js";
export { type CallOptions, method, type Patience, RpcClient } from "./rpc/client.js";
