formatVersion: 2
claim: Of a hook and a plain account with one name, Helm creates each in turn, Argo CD keeps only the hook, and Flux refuses the chart.
group: flux
kind: object-identity
links:
  - https://github.com/fluxcd/helm-controller/issues/1449
documents:
  F7: holds
steps:
  - op: install
expect:
  flux:
    install:
      - fails
      - message contains "already registered id"
      - ServiceAccount/app is never created
      - ConfigMap/app is never created
  helm:
    install:
      - succeeds
      - ServiceAccount/app is created 2 times
      - ServiceAccount/app exists
  argocd:
    install:
      - succeeds
      - ServiceAccount/app is created
      - ServiceAccount/app is absent
