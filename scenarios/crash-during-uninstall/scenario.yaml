formatVersion: 2
claim: Every tool finishes an uninstall in which it was killed, and runs the post-delete hook.
group: failure
steps:
  - op: install
  - op: uninstall
    fault: {kind: crash, when: after, at: ConfigMap/settings is deleted}
    attempts: 2
expect:
  all:
    uninstall:
      - succeeds
      - ConfigMap/settings is absent
      - Job/cleanup succeeds
