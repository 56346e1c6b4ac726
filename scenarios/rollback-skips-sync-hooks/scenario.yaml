formatVersion: 2
claim: A hook for both upgrade and rollback runs on every Argo CD sync, but not on an Argo CD rollback.
group: rollback
kind: rollback-hooks
links:
  - https://github.com/argoproj/argo-cd/issues/1927
steps:
  - op: install
  - op: upgrade
    set:
      - version=2
  - op: rollback
expect:
  helm or argocd:
    upgrade:
      - succeeds
      - ConfigMap/migrate is created
    rollback:
      - succeeds
      - ConfigMap/app changes data.version
  helm:
    rollback:
      - ConfigMap/migrate is created
  argocd:
    rollback:
      - ConfigMap/migrate is never created
  flux:
    install:
      - succeeds
    upgrade:
      - succeeds
    rollback:
      - is unsupported
