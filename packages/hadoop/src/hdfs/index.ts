export { Configuration } from "../configuration/configuration.js";
export { isRemote, RemoteException } from "../error.js";
export { type Block, Hdfs, type Status } from "./hdfs.js";
