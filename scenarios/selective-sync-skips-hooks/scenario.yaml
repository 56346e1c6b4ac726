formatVersion: 2
claim: A selective sync updates the chosen object and runs no hook.
group: sync
kind: skipped-hooks
links:
  - https://github.com/argoproj/argo-cd/blob/v3.6.7/docs/user-guide/sync-waves.md
documents:
  A20: holds
steps:
  - op: install
  - op: upgrade
    set:
      - version=two
    argocd:
      resources:
        - ConfigMap/app
expect:
  all:
    install:
      - succeeds
    upgrade:
      - succeeds
      - ConfigMap/app changes data.version
  helm:
    upgrade:
      - ConfigMap/marker is recreated
  argocd:
    upgrade:
      - ConfigMap/marker is preserved
