formatVersion: 2
claim: With --wait, a rollback or an upgrade to a workload that cannot start times out, and the rollback runs no post hook.
group: waiting
steps:
  - op: install
    flux:
      spec: |
        install:
          disableWait: true
  - op: upgrade
    name: mended-upgrade
    set: [config=settings]
  - op: rollback
    helm: {wait: true}
  - op: upgrade
    set: [config=absent]
    helm: {wait: true}
expect:
  all:
    mended-upgrade:
      - succeeds
  helm:
    rollback:
      - times out
      - ConfigMap/done is never created
  helm or flux:
    upgrade:
      - times out
