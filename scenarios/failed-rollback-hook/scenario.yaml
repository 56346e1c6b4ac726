formatVersion: 2
claim: A failed rollback hook leaves the release pending, so Helm refuses upgrades until a further rollback gets through.
group: rollback
steps:
  - op: install
  - op: upgrade
    set: [mode=b]
  - op: rollback
  - op: upgrade
    name: next-upgrade
    set: [mode=c]
  - op: rollback
    name: hookless-rollback
    helm: {noHooks: true}
expect:
  helm:
    rollback:
      - fails
      - Job/undo fails
      - ConfigMap/app keeps its content
    next-upgrade:
      - fails
      - message contains "another operation"
    hookless-rollback:
      - succeeds
      - Job/undo is never created
      - ConfigMap/app keeps its content
  argocd:
    rollback:
      - succeeds
      - Job/undo is never created
  argocd or flux:
    next-upgrade:
      - succeeds
      - ConfigMap/app changes data.mode
