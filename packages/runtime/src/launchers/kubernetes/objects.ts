import type { V1Affinity, V1Container, V1EnvVar, V1OwnerReference, V1Pod, V1Secret } from "@kubernetes/client-node";
import { furtherKinds } from "../../devices.js";
import { nodeFlags } from "../../executor-command.js";
import type { ExecutorRequest } from "../../launcher.js";
import { SECRET_VARIABLE } from "../../ticket.js";
import { INSTANCE_LABEL } from "./reclaim.js";
import { CONTAINER, type Template } from "./template.js";

/** Where the Dockerfile puts the `heddle` package. A template can set HEDDLE_HOME to another place. */
const HOME = "/opt/heddle";
const SCRATCH = "scratch";

/** What all of an application's pods share. */
export interface Blueprint {
  readonly application: string;
  readonly template: Template;
  readonly image: string;
  readonly serviceAccount: string | undefined;
  /** The driver's own pod, if it is in the executors' namespace. */
  readonly driver: V1Pod | undefined;
}

export const podName = (application: string, id: string): string => `${application}-${id}`;

const labelsOf = (application: string) => ({ "app.kubernetes.io/name": "heddle", [INSTANCE_LABEL]: application });

const ownedBy = (kind: string, { metadata }: V1Pod | V1Secret): V1OwnerReference[] => [
  { apiVersion: "v1", kind, name: metadata?.name ?? "", uid: metadata?.uid ?? "" },
];

/** The secret owns the pods, so that deleting it, or the driver's pod, takes everything away. */
export const secretFor = ({ application, driver }: Blueprint, { env }: ExecutorRequest): V1Secret => ({
  metadata: { name: application, labels: labelsOf(application), ownerReferences: driver && ownedBy("Pod", driver) },
  immutable: true,
  stringData: { [SECRET_VARIABLE]: env[SECRET_VARIABLE] ?? "" },
});

/** Kubernetes knows a device by its vendor's domain, and refuses a name that has none. */
const extendedName = (kind: string): string => (/^(yarn\.io\/)?gpu$/i.test(kind) ? "nvidia.com/gpu" : kind);

function containerFor({ application, template, image }: Blueprint, request: ExecutorRequest): V1Container {
  const { env: given = [], volumeMounts, resources } = template.container;
  const { [SECRET_VARIABLE]: _, ...shown } = request.env;
  const mounts = volumeMounts ?? [];
  const mounted = mounts.find(({ name }) => name === SCRATCH) ?? mounts.find(({ mountPath }) => mountPath === "/tmp");
  const own: V1EnvVar[] = [
    // Kubernetes would expand $(NAME) in a value.
    ...Object.entries(shown).map(([name, value]) => ({ name, value: value.replaceAll("$", () => "$$") })),
    { name: SECRET_VARIABLE, valueFrom: { secretKeyRef: { name: application, key: SECRET_VARIABLE } } },
    { name: "HEDDLE_EXECUTOR_HOST", valueFrom: { fieldRef: { fieldPath: "spec.nodeName" } } },
    // Its own path, or an executor would look for a neighbour's files in its own volume.
    { name: "HEDDLE_EXECUTOR_SCRATCH", value: `${mounted?.mountPath ?? "/tmp"}/${podName(application, request.id)}` },
  ];
  const env = new Map(
    [{ name: "HEDDLE_HOME", value: HOME }, ...(given ?? []), ...own].map((each) => [each.name, each]),
  );
  const memory = `${request.resource["memory-mb"]}Mi`;
  // An extended resource's request must equal its limit.
  const further = Object.fromEntries(furtherKinds(request.resource).map(([kind, n]) => [extendedName(kind), `${n}`]));
  return {
    ...template.container,
    name: CONTAINER,
    image,
    command: ["node"],
    args: [...nodeFlags(request.resource), "$(HEDDLE_HOME)/dist/pod-executor.entry.js"],
    env: [...env.values()],
    resources: {
      ...resources,
      // Without a request, Kubernetes takes the template's limit for one.
      requests: {
        ...(!resources?.limits?.cpu && { cpu: `${request.resource.vcores}` }),
        memory,
        ...resources?.requests,
        ...further,
      },
      limits: { memory, ...resources?.limits, ...further },
    },
    volumeMounts: mounted ? mounts : [{ name: SCRATCH, mountPath: "/tmp" }, ...mounts],
    terminationMessagePolicy: "FallbackToLogsOnError",
  };
}

/** Draws a pod to the data, beside whatever the template asks for. A host that no label could name is left out. */
function affinityFor({ preferredHosts }: ExecutorRequest, given: V1Affinity | undefined): V1Affinity | undefined {
  const values = preferredHosts.filter((host) => /^[a-z\d]([\w.-]{0,61}[a-z\d])?$/i.test(host));
  if (values.length === 0) return given;
  const preference = { matchExpressions: [{ key: "kubernetes.io/hostname", operator: "In", values }] };
  const { preferredDuringSchedulingIgnoredDuringExecution: own = [], ...required } = given?.nodeAffinity ?? {};
  const preferredDuringSchedulingIgnoredDuringExecution = [...own, { weight: 50, preference }];
  return { ...given, nodeAffinity: { ...required, preferredDuringSchedulingIgnoredDuringExecution } };
}

export function podFor(blueprint: Blueprint, request: ExecutorRequest, secret: V1Secret): V1Pod {
  const { application, template, driver } = blueprint;
  const { metadata, spec, sidecars } = template;
  const serviceAccountName = blueprint.serviceAccount ?? spec.serviceAccountName;
  const volumes = spec.volumes ?? [];
  return {
    metadata: {
      name: podName(application, request.id),
      annotations: metadata.annotations,
      labels: { ...metadata.labels, ...labelsOf(application), "app.kubernetes.io/component": "executor" },
      ownerReferences: ownedBy("Secret", secret),
    },
    spec: {
      automountServiceAccountToken: serviceAccountName ? undefined : false,
      enableServiceLinks: false,
      imagePullSecrets: driver?.spec?.imagePullSecrets,
      // As process 1, an executor would be deaf to SIGTERM and could not even kill itself.
      shareProcessNamespace: !spec.hostPID,
      terminationGracePeriodSeconds: 2,
      ...spec,
      affinity: affinityFor(request, spec.affinity),
      serviceAccountName,
      restartPolicy: "Never",
      containers: [containerFor(blueprint, request), ...sidecars],
      volumes: volumes.some(({ name }) => name === SCRATCH) ? volumes : [...volumes, { name: SCRATCH, emptyDir: {} }],
    },
  };
}
