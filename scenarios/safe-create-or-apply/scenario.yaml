formatVersion: 2
claim: With before-hook-creation in its policy, a hook Job runs afresh on every deploy under every engine.
group: identity
tags:
  - safe-pattern
kind: create-or-apply
steps:
  - op: install
  - op: upgrade
expect:
  all:
    install:
      - succeeds
      - Job/migrate succeeds
    upgrade:
      - succeeds
      - Job/migrate is recreated
      - Job/migrate succeeds
