apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
metadata:
  name: web-readers
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: ClusterRole, name: web-reader}
subjects:
- {apiGroup: rbac.authorization.k8s.io, kind: Group, name: web}
- {kind: ServiceAccount, namespace: web, name: app}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: web-reader
  labels: {example.com/on-call: "true"}
rules:
- {apiGroups: [""], resources: [pods, services], verbs: [get, list, watch]}
- {apiGroups: [""], resources: [configmaps], resourceNames: [flags], verbs: [update]}
- {apiGroups: [apps, batch], resources: ["*"], verbs: [get]}
- {nonResourceURLs: [/metrics], verbs: [get]}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: on-call
  uid: 0b0e1f0c-6f0a-4a57-9d1e-3c1f6a1b2c3d
  resourceVersion: "412"
  creationTimestamp: "2026-01-02T03:04:05Z"
aggregationRule:
  clusterRoleSelectors:
  - matchLabels: {example.com/on-call: "true"}
rules:
- {apiGroups: [""], resources: [pods, services], verbs: [get, list, watch]}
---
apiVersion: flowcontrol.apiserver.k8s.io/v1
kind: FlowSchema
metadata:
  name: scanner
spec:
  priorityLevelConfiguration: {name: noisy}
  matchingPrecedence: 8000
  distinguisherMethod: {type: ByUser}
  rules:
  - subjects: [{kind: ServiceAccount, serviceAccount: {namespace: security, name: scanner}}]
    resourceRules: [{verbs: [list], apiGroups: [""], resources: [pods], namespaces: ["*"], clusterScope: true}]
---
apiVersion: flowcontrol.apiserver.k8s.io/v1
kind: PriorityLevelConfiguration
metadata:
  name: noisy
spec:
  type: Limited
  limited: {nominalConcurrencyShares: 5, lendablePercent: 0, limitResponse: {type: Reject}}
---
apiVersion: v1
kind: Namespace
metadata:
  name: web
---
apiVersion: v1
kind: ConfigMap
metadata: {name: scripts, namespace: web}
data:
  start.sh: |
    #!/bin/sh
    exec app --home "${HOME}"
---
apiVersion: v1
kind: Secret
metadata: {name: db, namespace: web}
data:
  password: aHVudGVyMg==
