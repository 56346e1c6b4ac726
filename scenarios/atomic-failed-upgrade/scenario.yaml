formatVersion: 2
claim: With --atomic, Helm rolls back after a failed hook and runs the rollback hooks, while Argo CD keeps the new version.
group: rollback
kind: failure-cleanup
documents:
  F10: holds
steps:
  - op: install
  - op: upgrade
    set:
      - version=two
      - fail=true
    helm:
      atomic: true
expect:
  all:
    install:
      - succeeds
    upgrade:
      - fails
      - ConfigMap/app is updated before Job/check fails
  helm:
    upgrade:
      - message contains "has been rolled back"
      - Job/check fails before ConfigMap/undo is created
  argocd:
    upgrade:
      - ConfigMap/app changes data.version
      - ConfigMap/undo is never created
  flux:
    upgrade:
      - fails
      - ConfigMap/app is updated before Job/check fails
      - Job/check fails before ConfigMap/undo is created
