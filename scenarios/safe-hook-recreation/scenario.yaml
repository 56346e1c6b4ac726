formatVersion: 2
claim: An account and a claim that are plain objects keep their identity, and a post hook can still use them.
group: identity
kind: hook-recreation
tags: [safe-pattern]
steps:
  - op: install
  - op: upgrade
expect:
  all:
    install:
      - succeeds
      - Job/seed succeeds
    upgrade:
      - succeeds
      - ServiceAccount/worker is preserved
      - PersistentVolumeClaim/data is preserved
      - Job/seed succeeds
