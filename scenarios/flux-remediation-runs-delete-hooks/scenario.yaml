formatVersion: 2
claim: Flux remedies a failed install as Helm's --atomic does, by an uninstall that runs the delete hooks, while Argo CD leaves the objects.
group: flux
kind: failure-cleanup
links:
  - https://github.com/cozystack/cozystack/issues/3624
documents:
  F9: holds
steps:
  - op: install
    helm:
      atomic: true
expect:
  all:
    install:
      - fails
      - ConfigMap/app is created before Job/check fails
  flux or helm:
    install:
      - Job/check fails before ConfigMap/drain is created
      - ConfigMap/drain is created before ConfigMap/app is deleted
      - ConfigMap/app is gone before ConfigMap/wipe is created
      - ConfigMap/app is absent
  argocd:
    install:
      - ConfigMap/drain is never created
      - ConfigMap/wipe is never created
      - ConfigMap/app exists
