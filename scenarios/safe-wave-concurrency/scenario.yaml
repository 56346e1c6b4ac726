formatVersion: 2
claim: Jobs with weights of their own run one after the other under every engine.
group: order
kind: wave-concurrency
tags: [safe-pattern]
documents:
  A8: holds
steps:
  - op: install
expect:
  all:
    install:
      - succeeds
      - Job/migrate succeeds before Job/load is created
      - Job/load succeeds before ConfigMap/app is created
