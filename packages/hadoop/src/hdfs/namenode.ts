import { randomUUID } from "node:crypto";
import { HeddleError, hasCode, retry } from "@heddle/base";
import * as pb from "../../gen/hdfs.js";
import { type Address, Configuration } from "../configuration/configuration.js";
import { isRemote, misconfigured } from "../error.js";
import { type CallOptions, type Method, method, type Patience, RpcClient } from "../rpc/client.js";
import { wireEncryption } from "./settings.js";

const USUAL_PORT = 8020;
/** A namenode remembers a call for ten minutes. One that came again after that would be carried out twice. */
const REMEMBERED_MS = 420_000;

/** The call of this name, whose messages are named after it. */
type Calls = { [Type in keyof typeof pb as Type extends `${infer Name}Request` ? Uncapitalize<Name> : never]: Type };
type Request<Name extends keyof Calls> = Parameters<(typeof pb)[Calls[Name]]["encode"]>[0];
type Reply<Name extends keyof Calls> = InstanceType<(typeof pb)[`${Capitalize<Name>}Response`]>;

export function methodOf<Name extends keyof Calls>(name: Name): Method<Request<Name>, Reply<Name>> {
  const stem = name.replace(/./, (initial) => initial.toUpperCase());
  return method(name, Reflect.get(pb, `${stem}Request`), Reflect.get(pb, `${stem}Response`));
}

/** An authority is a nameservice if the settings list its namenodes. */
function addressesOf(configuration: Configuration, authority: string): Address[] {
  const ids = configuration.list(`dfs.ha.namenodes.${authority}`);
  if (ids.length === 0)
    return [new Configuration({ namenode: authority }).address("namenode", USUAL_PORT) ?? []].flat();
  return ids.map((id) => {
    const name = `dfs.namenode.rpc-address.${authority}.${id}`;
    const address = configuration.address(name, USUAL_PORT);
    if (!address) throw misconfigured(`The nameservice ${authority} has a namenode ${id}, but ${name} is not set.`);
    return address;
  });
}

function patienceOf(configuration: Configuration, canFailOver: boolean): Patience {
  const pacing = canFailOver
    ? {
        attempts: configuration.number("dfs.client.failover.max.attempts", 15),
        firstMs: configuration.number("dfs.client.failover.sleep.base.millis", 500),
        longestMs: configuration.number("dfs.client.failover.sleep.max.millis", 15_000),
      }
    : {
        attempts: configuration.number("ipc.client.connect.max.retries", 10) + 1,
        firstMs: configuration.number("ipc.client.connect.retry.interval", 1000),
      };
  return { ...pacing, withinMs: REMEMBERED_MS };
}

/** One that has a standby asks to be called again meanwhile. One that has none only says so in words. */
const isStarting = (error: unknown) =>
  isRemote(error, "SafeModeException") && error.reason.includes("will be turned off automatically");

/** The namenode of one cluster, or whichever of its namenodes is active, as one user sees it. */
export class Namenode {
  /** Who holds the leases of the files that this client writes. */
  readonly clientName = `heddle_${randomUUID()}`;
  readonly #rpc: RpcClient;
  readonly #whileStarting: Patience;
  #defaults: Promise<pb.FsServerDefaults> | undefined;

  constructor(
    readonly configuration: Configuration,
    readonly authority: string,
    readonly user: string,
  ) {
    const addresses = addressesOf(configuration, authority);
    this.#whileStarting = patienceOf(configuration, true);
    this.#rpc = new RpcClient({
      title: "The namenode",
      protocol: "org.apache.hadoop.hdfs.protocol.ClientProtocol",
      configuration,
      addresses,
      identity: { user },
      patience: patienceOf(configuration, addresses.length > 1),
    });
  }

  call<Name extends keyof Calls>(name: Name, request: Request<Name>, options?: CallOptions): Promise<Reply<Name>> {
    const policy = { ...(options?.patience ?? this.#whileStarting), jitter: true, when: isStarting };
    return retry(() => this.#rpc.call(methodOf(name), request, options), policy).catch((cause) => {
      if (!hasCode(cause, "HADOOP_UNAVAILABLE")) throw cause;
      const advice = `Its port for RPC is usually ${USUAL_PORT}, and a nameservice needs HADOOP_CONF_DIR.`;
      throw new HeddleError("HADOOP_UNAVAILABLE", `${cause.message} ${advice}`, { cause });
    });
  }

  /** Asked before any datanode is, since one that wants encryption only hangs up. */
  async defaults(): Promise<pb.FsServerDefaults> {
    this.#defaults ??= this.call("getServerDefaults", {}).then(
      ({ serverDefaults }) => new pb.FsServerDefaults(serverDefaults),
    );
    const defaults = await this.#defaults.catch((error) => {
      this.#defaults = undefined;
      throw error;
    });
    if (defaults.encryptDataTransfer) throw wireEncryption(`The dfs.encrypt.data.transfer of hdfs://${this.authority}`);
    return defaults;
  }

  close(): void {
    this.#rpc.close();
  }
}
