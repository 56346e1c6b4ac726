formatVersion: 2
claim: A checksum of the hook on a plain object makes a change to the hook start an automated sync.
group: sync
tags:
  - safe-pattern
kind: skipped-hooks
steps:
  - op: install
  - op: upgrade
    set:
      - version=two
    argocd:
      sync: automated
expect:
  all:
    install:
      - succeeds
    upgrade:
      - succeeds
      - ConfigMap/marker is recreated
