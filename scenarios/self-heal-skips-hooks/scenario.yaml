formatVersion: 2
claim: Self-heal restores a deleted object without the hooks that a Helm upgrade runs first.
group: sync
kind: skipped-hooks
links:
  - https://github.com/argoproj/argo-cd/issues/9830
documents:
  A15: contradicted
steps:
  - op: install
  - op: upgrade
    deleteFirst:
      - ConfigMap/app
    argocd:
      sync: self-heal
expect:
  all:
    install:
      - succeeds
    upgrade:
      - succeeds
      - ConfigMap/app is created
  helm:
    upgrade:
      - ConfigMap/marker is recreated
  argocd:
    upgrade:
      - ConfigMap/marker is preserved
