formatVersion: 2
claim: Every tool removes an object at the second attempt when its first deletion is refused.
group: failure
steps:
  - op: install
  - op: uninstall
    fault: {kind: refuse, at: ConfigMap/settings is deleted}
    attempts: 2
expect:
  all:
    uninstall:
      - succeeds
      - ConfigMap/settings is deleted
