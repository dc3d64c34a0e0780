# What a driver needs in the namespace of its executors. Bind the Role to people who run drivers on their own machines.
apiVersion: v1
kind: ServiceAccount
metadata:
  name: heddle-driver
---
apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata:
  name: heddle-driver
rules:
  - apiGroups: [""]
    resources: [pods]
    verbs: [create, get, list, watch, delete, deletecollection]
  # One for each job. The driver never reads any.
  - apiGroups: [""]
    resources: [secrets]
    verbs: [create, delete]
  # Optional: to say why a pod that has a node does not start.
  - apiGroups: [""]
    resources: [events]
    verbs: [list]
---
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata:
  name: heddle-driver
roleRef:
  apiGroup: rbac.authorization.k8s.io
  kind: Role
  name: heddle-driver
subjects:
  - kind: ServiceAccount
    name: heddle-driver
