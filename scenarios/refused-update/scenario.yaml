formatVersion: 2
claim: No tool repeats an update that is throttled with no Retry-After.
group: failure
steps:
  - op: install
  - op: upgrade
    set: [mode=b]
    fault: {kind: refuse, status: 429, at: ConfigMap/settings is updated}
expect:
  all:
    upgrade:
      - fails
      - ConfigMap/settings is never updated
