apiVersion: v1
kind: Namespace
metadata: {name: ingress}
---
apiVersion: source.toolkit.fluxcd.io/v1
kind: HelmRepository
metadata: {name: platform, namespace: ingress}
spec: {url: "https://charts.example.com", interval: 1h}
---
apiVersion: helm.toolkit.fluxcd.io/v2
kind: HelmRelease
metadata: {name: gateway, namespace: ingress}
spec:
  interval: 10m
  chart:
    spec:
      chart: gateway
      version: 2.x
      sourceRef: {kind: HelmRepository, name: platform}
  values: {replicas: 2}
