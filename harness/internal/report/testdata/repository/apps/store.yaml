apiVersion: helm.toolkit.fluxcd.io/v2
kind: HelmRelease
metadata: {name: store, namespace: store}
spec:
  interval: 1h
  chart:
    spec:
      chart: ./harness/internal/report/testdata/repository/charts/store
      sourceRef: {kind: GitRepository, name: flux-system, namespace: flux-system}
