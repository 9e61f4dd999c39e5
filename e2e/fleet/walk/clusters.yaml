- name: canary
  labels: {env: test}
  values: {cpu: "2"}
  kubeconfig: {context: canary}
- name: onprem
  labels: {env: prod}
  values: {cpu: "40"}
  kubeconfig: {context: onprem}
