// Turns a pod into arguments for bubblewrap, which gives its command a file system and processes of its own.
// The "image" is this checkout, placed as the Dockerfile places it. The network is this machine's loopback.
import { existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { ROOT } from "./jobs.js";
import type { ControlPlane } from "./kubernetes-cluster.js";

export const IMAGE = "heddle:0.1.0";
/** Has Node, but no Heddle. */
export const BARE_IMAGE = "node:20";

const decoded = (data = {}) =>
  Object.fromEntries(Object.entries<string>(data).map(([key, value]) => [key, String(Buffer.from(value, "base64"))]));

export async function sandboxFor(plane: ControlPlane, pod, folder: string) {
  const { metadata, spec } = pod;
  const [container] = spec.containers;
  const get = (path = "") => plane.call("GET", `/api/v1/namespaces/${metadata.namespace}/${path}`);

  async function filesOf({ secret, configMap, projected }): Promise<Record<string, string>> {
    if (configMap) return (await get(`configmaps/${configMap.name}`)).data;
    if (projected) {
      const token = await plane.tokenOf(metadata.namespace, spec.serviceAccountName);
      return { token, namespace: metadata.namespace, "ca.crt": readFileSync(plane.caFile, "utf8") };
    }
    const data = secret ? decoded((await get(`secrets/${secret.secretName}`)).data) : {};
    return secret?.items ? Object.fromEntries(secret.items.map(({ key, path }) => [path, data[key]])) : data;
  }

  async function pathOf(volume): Promise<string> {
    if (volume.hostPath) return volume.hostPath.path;
    if (volume.persistentVolumeClaim) {
      const claim = await get(`persistentvolumeclaims/${volume.persistentVolumeClaim.claimName}`);
      return (await plane.call("GET", `/api/v1/persistentvolumes/${claim.spec.volumeName}`)).spec.hostPath.path;
    }
    const path = join(folder, volume.name);
    mkdirSync(path, { recursive: true });
    for (const [name, text] of Object.entries(await filesOf(volume))) writeFileSync(join(path, name), text);
    return path;
  }

  const env = {
    PATH: dirname(process.execPath),
    HOME: "/home/node",
    KUBERNETES_SERVICE_HOST: "127.0.0.1",
    KUBERNETES_SERVICE_PORT: String(plane.port),
  };
  const expand = (text: string) => text.replace(/\$\$|\$\((\w+)\)/g, (all, name) => (name ? (env[name] ?? all) : "$"));
  const fields = { "metadata.name": metadata.name, "spec.nodeName": spec.nodeName, "status.podIP": "127.0.0.1" };
  for (const { name, value = "", valueFrom: { fieldRef, secretKeyRef: ref } = Object() } of container.env ?? []) {
    if (ref) env[name] = decoded((await get(`secrets/${ref.name}`)).data)[ref.key];
    else env[name] = fieldRef ? fields[fieldRef.fieldPath] : expand(value);
  }

  mkdirSync(folder, { recursive: true });
  const names = ["localhost", metadata.name, ...(await get("services")).items.map(({ metadata }) => metadata.name)];
  writeFileSync(join(folder, "hosts"), `127.0.0.1 ${names.join(" ")}\n`);
  const system = ["/usr", "/bin", "/lib", "/lib64", "/etc/passwd", process.execPath].filter((path) => existsSync(path));
  const args = [
    ...system.flatMap((path) => ["--ro-bind", path, path]),
    ...["--ro-bind", join(folder, "hosts"), "/etc/hosts", "--dir", env.HOME, "--chdir", env.HOME],
    ...(container.image === IMAGE ? ["--ro-bind", ROOT, "/opt/heddle"] : []),
    ...["--unshare-pid", "--unshare-uts", "--hostname", metadata.name, "--proc", "/proc", "--dev", "/dev"],
    "--die-with-parent",
    ...(spec.shareProcessNamespace ? [] : ["--as-pid-1"]),
  ];
  for (const { name, mountPath } of container.volumeMounts ?? [])
    args.push("--bind", await pathOf(spec.volumes.find((volume) => volume.name === name)), mountPath);
  if (container.securityContext?.readOnlyRootFilesystem) args.push("--remount-ro", "/");
  args.push("/usr/bin/setsid");
  const command = [...(container.command ?? HEDDLE), ...(container.args ?? [])].map(expand);
  return { args, command, env };
}

export const HEDDLE = ["node", "/opt/heddle/dist/cli.js"];
