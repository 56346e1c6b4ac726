formatVersion: 2
claim: A plain Job named after the version runs again on a rollback under every engine.
group: rollback
tags:
  - safe-pattern
kind: rollback-hooks
steps:
  - op: install
  - op: upgrade
    set:
      - version=2
  - op: rollback
expect:
  helm or argocd:
    install:
      - succeeds
      - Job/migrate-1 is created
    upgrade:
      - succeeds
      - Job/migrate-2 is created
      - Job/migrate-1 is absent
    rollback:
      - succeeds
      - Job/migrate-1 is created
      - ConfigMap/app changes data.version
  flux:
    install:
      - succeeds
    upgrade:
      - succeeds
    rollback:
      - is unsupported
