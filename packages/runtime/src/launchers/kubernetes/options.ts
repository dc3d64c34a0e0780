import { type Schema, text } from "../../schema.js";

export interface KubernetesOptions {
  /** An image with Node and this version of Heddle. Default: `HEDDLE_KUBERNETES_IMAGE`, the template's, or the driver's pod's. */
  readonly image?: string;
  /** Default: `HEDDLE_KUBERNETES_NAMESPACE`, or the context's. */
  readonly namespace?: string;
  /** The kubeconfig's context. Default: `HEDDLE_KUBERNETES_CONTEXT`, or the current one. */
  readonly context?: string;
  /** What executors run as. Default: `HEDDLE_KUBERNETES_SERVICE_ACCOUNT`, the template's, or none that has a token. */
  readonly serviceAccount?: string;
  /** A Pod that executors' pods start from, or the path of its YAML or JSON. Default: `HEDDLE_KUBERNETES_POD_TEMPLATE`. */
  readonly podTemplate?: string | object;
}

export const schema: Schema<KubernetesOptions> = {
  image: {
    read: text,
    variable: "KUBERNETES_IMAGE",
    flag: ["--image <image>", "an image built from Heddle's Dockerfile"],
  },
  namespace: {
    read: text,
    variable: "KUBERNETES_NAMESPACE",
    flag: ["--namespace <name>", "where the pods go (default: the context's)"],
  },
  context: {
    read: text,
    variable: "KUBERNETES_CONTEXT",
    flag: ["--kube-context <name>", "the kubeconfig's context (default: the current one)"],
  },
  serviceAccount: {
    read: text,
    variable: "KUBERNETES_SERVICE_ACCOUNT",
    flag: ["--service-account <name>", "what executors run as"],
  },
  podTemplate: {
    read: (given) => given as string | object,
    variable: "KUBERNETES_POD_TEMPLATE",
    flag: ["--pod-template <file>", "a Pod with the volumes, tolerations and so on"],
  },
};
