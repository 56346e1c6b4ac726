formatVersion: 2
claim: Every tool fails an upgrade in which it cannot delete the hook of the step before.
group: failure
steps:
  - op: install
  - op: upgrade
    set: [mode=b]
    fault: {kind: refuse, at: Job/migrate is deleted}
expect:
  all:
    upgrade:
      - fails
      - Job/migrate is preserved
      - ConfigMap/settings is never updated
