import { generateKeyPairSync, randomBytes } from "node:crypto";
import { once } from "node:events";
import { readFileSync, renameSync, writeFileSync } from "node:fs";
import { request } from "node:https";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { parseAllDocuments } from "yaml";
import { freePorts } from "../ports.js";
import { tool } from "../tools.js";
import type { Daemons } from "./daemons.js";

const CONTROLLERS =
  "garbagecollector,job,deployment,replicaset,statefulset,resourcequota,serviceaccount,persistentvolume-binder";

/** A real control plane on loopback: etcd, the API server under RBAC, the scheduler and some controllers. */
export class ControlPlane {
  readonly #token = randomBytes(16).toString("hex");
  readonly #contexts = new Map<string, { namespace: string; token: string; port: number }>();
  readonly kubeconfig: string;
  readonly caFile: string;
  port = 0;

  constructor(readonly daemons: Daemons) {
    this.kubeconfig = join(daemons.folder, "kubeconfig");
    this.caFile = join(daemons.folder, "certs/apiserver.crt");
  }

  async start(): Promise<void> {
    const { daemons } = this;
    const start = (name: string, args: string) => daemons.start(tool("kubernetes", `bin/${name}`), args.split(/\s+/));
    const [client, peer, port] = await freePorts(3);
    this.port = port;
    const etcd = `http://127.0.0.1:${client}`;
    const { privateKey } = generateKeyPairSync("rsa", { modulusLength: 2048 });
    writeFileSync(join(daemons.folder, "sa.key"), privateKey.export({ type: "pkcs1", format: "pem" }));
    writeFileSync(join(daemons.folder, "tokens.csv"), `${this.#token},admin,1,system:masters\n`);
    start(
      "etcd",
      `--data-dir=etcd --listen-client-urls=${etcd} --advertise-client-urls=${etcd} --listen-peer-urls=http://127.0.0.1:${peer}`,
    );
    start(
      "kube-apiserver",
      `--etcd-servers=${etcd} --bind-address=127.0.0.1 --advertise-address=127.0.0.1 --secure-port=${port}
       --endpoint-reconciler-type=none --cert-dir=certs --token-auth-file=tokens.csv --authorization-mode=RBAC
       --service-cluster-ip-range=10.0.0.0/24 --service-account-issuer=https://127.0.0.1:${port}
       --service-account-key-file=sa.key --service-account-signing-key-file=sa.key
       --enable-admission-plugins=OwnerReferencesPermissionEnforcement
       --disable-admission-plugins=TaintNodesByCondition,StorageObjectInUseProtection`,
    );
    await daemons.ready(() => this.call("GET", "/readyz"));
    const admin = join(daemons.folder, "admin");
    this.#writeConfig(admin, new Map([["admin", { namespace: "default", token: this.#token, port }]]));
    const common = `--kubeconfig=${admin} --secure-port=0 --leader-elect=false`;
    start("kube-scheduler", common);
    start("kube-controller-manager", `${common} --controllers=${CONTROLLERS} --flex-volume-plugin-dir=plugins`);
  }

  /** As the administrator. */
  async call(method: string, path: string, body?: object) {
    const type = method === "PATCH" ? "application/merge-patch+json" : "application/json";
    const payload = body ? JSON.stringify(body) : "";
    const headers = {
      authorization: `Bearer ${this.#token}`,
      "content-type": type,
      "content-length": Buffer.byteLength(payload),
    };
    const options = { method, headers, ca: readFileSync(this.caFile) };
    const [response] = await once(request(`https://127.0.0.1:${this.port}${path}`, options).end(payload), "response");
    const answer = await text(response);
    if (response.statusCode >= 300) throw Object.assign(new Error(answer), { status: response.statusCode });
    return answer.startsWith("{") ? JSON.parse(answer) : answer;
  }

  /** Creates the objects of a manifest, and refuses unknown fields as kubectl does. */
  async apply(namespace: string, manifest: string | object): Promise<void> {
    const objects = typeof manifest === "string" ? parseAllDocuments(manifest).map((each) => each.toJS()) : [manifest];
    for (const object of objects) {
      const { apiVersion = "v1", kind } = object;
      const group = apiVersion === "v1" ? "/api/v1" : `/apis/${apiVersion}`;
      const scope = namespace && `/namespaces/${namespace}`;
      await this.call("POST", `${group}${scope}/${kind.toLowerCase()}s?fieldValidation=Strict`, object);
    }
  }

  async tokenOf(namespace: string, account: string): Promise<string> {
    const path = `/api/v1/namespaces/${namespace}/serviceaccounts/${account}/token`;
    return (await this.call("POST", path, { spec: {} })).status.token;
  }

  /** Adds a context to `kubeconfig` that has the rights of a service account and no more. */
  async addContext(name: string, namespace: string, account: string, port = this.port): Promise<void> {
    this.#contexts.set(name, { namespace, port, token: await this.tokenOf(namespace, account) });
    this.#writeConfig(this.kubeconfig, this.#contexts);
  }

  #writeConfig(file: string, contexts: ReadonlyMap<string, { namespace: string; token: string; port: number }>): void {
    const all = [...contexts];
    const config = {
      "current-context": all[0][0],
      clusters: all.map(([name, { port }]) => ({
        name,
        cluster: { server: `https://127.0.0.1:${port}`, "certificate-authority": this.caFile },
      })),
      users: all.map(([name, { token }]) => ({ name, user: { token } })),
      contexts: all.map(([name, { namespace }]) => ({ name, context: { cluster: name, user: name, namespace } })),
    };
    writeFileSync(`${file}.new`, JSON.stringify(config));
    renameSync(`${file}.new`, file);
  }
}
