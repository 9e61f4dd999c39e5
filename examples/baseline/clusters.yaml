- name: canary
  labels: {env: test}
  values: {region: eu-west, cpu: "2"}
  kubeconfig: {context: canary}
- name: onprem
  labels: {env: prod}
  values: {region: eu-central, cpu: "40"}
  kubeconfig: {context: onprem}
- name: openshift
  labels: {env: prod}
  values: {region: us-east, cpu: "24"}
  hive:
    hub: {context: hub}
