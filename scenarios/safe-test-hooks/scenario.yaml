formatVersion: 2
claim: A check that is also a post-install and post-upgrade hook runs under every engine.
group: tests
tags:
  - safe-pattern
kind: test-hooks
steps:
  - op: install
  - op: upgrade
expect:
  all:
    install:
      - succeeds
      - ConfigMap/app is created before Pod/smoke is created
      - Pod/smoke succeeds
    upgrade:
      - succeeds
      - Pod/smoke is recreated
      - Pod/smoke succeeds
