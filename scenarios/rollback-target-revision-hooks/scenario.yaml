formatVersion: 2
claim: Helm takes rollback hooks from the revision it returns to, so a release cannot ship its own undo.
group: rollback
kind: rollback-hooks
links:
  - https://github.com/helm/helm/issues/10233
  - https://github.com/helm/helm/issues/5825
  - https://github.com/helm/helm/pull/12762
steps:
  - op: install
  - op: upgrade
    set:
      - version=2
  - op: rollback
expect:
  helm or argocd:
    rollback:
      - succeeds
      - ConfigMap/undo-2 is never created
  helm:
    rollback:
      - ConfigMap/undo-1 is created
  argocd:
    rollback:
      - ConfigMap/undo-1 is never created
  flux:
    install:
      - succeeds
    upgrade:
      - succeeds
    rollback:
      - is unsupported
